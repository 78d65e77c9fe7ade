//! Makes the node of each resource that an application reaches.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::access::Assignments;
use crate::estate::{Cause, Document, Doubt, Region, ResourceId, types};
use crate::memo::Memo;
use crate::query::{Condition, Evaluator};
use crate::topology::addresses::Addresses;
use crate::topology::behaviour::Role;
use crate::topology::change::{Change, ChangesByType};
use crate::topology::graph::{
    Dependency, Edge, Identity, Node, NodeId, Relation, Resilience, Target, Variant,
};
use crate::topology::recovery::{Actor, Times};
use crate::topology::{Entry, Placement, ResourceType, Topology, region_at};
use crate::workload::declared::{Declarations, named};
use crate::workload::dependencies::Finder;

/// Each host of a resource group may use each of its stores, so the work grows with their product.
const MOST_STORES_TRIED: usize = 100;

pub struct Nodes<'a> {
    pub finder: &'a Finder<'a>,
    pub topology: &'a Topology,
    /// What the configuration says that each resource needs.
    pub declared_needs: HashMap<ResourceId, Vec<ResourceId>>,
    pub measured: HashMap<ResourceId, Times>,
    /// Whether to add the nodes that changes of settings would give.
    tries_changes: bool,
    changes: &'static ChangesByType,
    /// The data stores of each resource group.
    stores: HashMap<String, Vec<ResourceId>>,
    pub addresses: Addresses,
    pub assignments: Assignments,
    /// What each resource stands for, as a server does for its databases.
    pub stood_for: Memo<ResourceId, Arc<[ResourceId]>>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    nodes: HashMap<ResourceId, NodeId>,
    /// Those whose node is still to be made.
    pending: Vec<(ResourceId, NodeId)>,
    stores_of_group: HashMap<String, Target>,
}

impl<'a> Nodes<'a> {
    pub fn new(
        finder: &'a Finder<'a>,
        stated: &Declarations,
        changes: &'static ChangesByType,
    ) -> Self {
        let (estate, mut needs) = (finder.estate, HashMap::<_, Vec<_>>::default());
        let declared = || stated.workloads.iter().filter(|it| it.concerns(estate));
        let one = |name: &str| Some((*named(estate, name).first()?).clone());
        let pairs = declared().flat_map(|it| &it.needs);
        for (from, to) in pairs.filter_map(|(from, to)| one(from).zip(one(to))) {
            needs.entry(from).or_default().push(to);
        }
        let measured = declared().flat_map(|it| &it.measured);
        Self {
            finder,
            topology: finder.graph.topology,
            declared_needs: needs,
            measured: measured.filter_map(|(name, times)| Some((one(name)?, *times))).collect(),
            tries_changes: stated.has_objective(),
            changes,
            stores: HashMap::default(),
            addresses: Addresses::new(finder.graph.topology),
            assignments: Assignments::new(estate),
            stood_for: Memo::default(),
            queue: Mutex::default(),
        }
    }

    /// Takes note of those among the resources that a host of their group may use.
    pub fn note_stores<'i>(&mut self, ids: impl Iterator<Item = &'i ResourceId>) {
        for id in ids.filter(|id| ResourceType::role_of(id) == Role::Store) {
            if !is_needed_to_start(id) {
                self.stores.entry(id.group_key().to_owned()).or_default().push(id.clone());
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The node of a resource. It is made later, so that resources may need each other.
    pub fn target(&self, id: &ResourceId) -> Target {
        self.target_in(&mut self.queue(), id)
    }

    fn target_in(&self, Queue { nodes, pending, .. }: &mut Queue, id: &ResourceId) -> Target {
        let node = *nodes.entry(id.clone()).or_insert_with(|| {
            let node = self.finder.graph.push(unseen(id.name(), &Doubt::not_in_input(id).cause));
            pending.push((id.clone(), node));
            node
        });
        Target { node, name: id.name().to_owned(), remedy: None }
    }

    /// A node that nothing else shares.
    pub fn push(&self, name: &str, node: Node) -> Target {
        Target { node: self.finder.graph.push(node), name: name.to_owned(), remedy: None }
    }

    pub fn unseen(&self, name: &str, Doubt { cause, evidence }: &Doubt) -> Target {
        self.push(name, Node { evidence: evidence.clone(), ..unseen(name, cause) })
    }

    /// One node that needs the data stores of a host's group, but for those that it has an edge to.
    /// The hosts that have none share it. Too many stores are one node that may be any of them.
    pub fn stores_beside(
        &self,
        host: &ResourceId,
        edges: &[Edge],
        cause: &Cause,
    ) -> Option<Target> {
        let (stores, queue) = (self.stores.get(host.group_key())?, &mut *self.queue());
        if let Some(shared) =
            queue.stores_of_group.get(host.group_key()).filter(|_| edges.is_empty())
        {
            return Some(shared.clone());
        }
        let name = "the data stores of its resource group";
        if stores.len() > MOST_STORES_TRIED {
            let any = Dependency::unseen(name, ResourceType::of_stores(), cause).node;
            return Some(self.push(name, Node { may_lie_anywhere: true, ..any }));
        }
        let is_known = |store: &Target| {
            edges.iter().flat_map(|it| &it.targets).any(|it| it.node == store.node)
        };
        let others = stores.iter().map(|id| self.target_in(queue, id)).filter(|it| !is_known(it));
        let needs = others.map(|it| Edge::any(Relation::Uses, vec![it])).collect_vec();
        let node = Some(needs).filter(|it| !it.is_empty());
        let node = Node::junction(Identity::Unseen(name.to_owned()), node?);
        let target = self.push(name, Node { is_single: Err(cause.clone()), ..node });
        if edges.is_empty() {
            queue.stores_of_group.insert(host.group_key().to_owned(), target.clone());
        }
        Some(target)
    }

    /// Makes every node that was asked for, and those that they ask for in turn.
    pub fn finish(self) -> HashMap<ResourceId, NodeId> {
        loop {
            let pending = std::mem::take(&mut self.queue().pending);
            if pending.is_empty() {
                return std::mem::take(&mut self.queue().nodes);
            }
            pending.into_par_iter().for_each(|(id, node)| {
                if let Some(resource) = self.topology.lookup.find(&id) {
                    self.finder.graph.set(node, self.with_variants(&resource));
                }
            });
        }
    }

    fn with_variants(&self, resource: &Document) -> Node {
        let mut node = self.node(resource);
        let is_tried = self.tries_changes && self.finder.estate.store.get(&resource.id).is_some();
        let changes = is_tried.then(|| self.changes_for(resource)).into_iter().flatten();
        let variants = changes.map(|change| Variant {
            change,
            node: self.finder.graph.push(self.node(&change.applied_to(resource))),
        });
        node.resilience.get_or_insert_default().variants = variants.collect();
        node
    }

    fn changes_for(&self, resource: &Document) -> Vec<&'static Change> {
        let of_type = self.changes.get(resource.id.type_key()).into_iter().flatten();
        // As for a rule, a region that is not known is taken to have zones.
        let evaluator = Evaluator::new(&self.topology.lookup, self.topology, resource);
        of_type
            .filter(move |it| {
                matches!(evaluator.answer(&it.when, &resource.root()).holds, Ok(true))
            })
            .collect()
    }

    pub fn surely(&self, condition: &Condition, resource: &Document) -> bool {
        matches!(self.topology.holds(condition, resource, resource), Ok(true))
    }

    fn node(&self, resource: &Document) -> Node {
        let entry = &ResourceType::of_resource(resource).entry;
        let Dependency { node: mut own, remedy, .. } = match resource.id.type_key() {
            types::VM | types::SCALE_SET => self.finder.machine(resource),
            _ => self.finder.graph.resource_in(resource, self.region(resource, entry)),
        };
        let change = || self.changes_for(resource).first().copied();
        own.remedy = remedy
            .or_else(|| Some(change().filter(|_| own.placement.exposure() > 1)?.rule.as_str()));
        let is_global = own.region.as_ref().is_some_and(|it| it.as_str() == "global");
        if own.placement == Placement::Global || is_global {
            own.region = None;
            own.may_lie_anywhere = true;
        }
        if self.tries_changes {
            // Only a node of ours has variants, and a part such as an elastic pool may need one.
            for part in own
                .needs
                .iter_mut()
                .filter(|it| it.relation == Relation::Includes)
                .flat_map(|it| &mut it.targets)
            {
                if let Some(id) = self.finder.graph.resource_of(part.node) {
                    part.node = self.target(&id).node;
                }
            }
        }
        let zone_failover = entry.zone_failover.iter().find(|it| self.surely(&it.when, resource));
        let documented = zone_failover.map(|it| it.times()).unwrap_or_default();
        let zone_failover = self.times(resource, Actor::Automatic, documented);
        own.resilience = Some(Box::new(Resilience { zone_failover, ..Resilience::default() }));
        let edges = self.edges(resource, entry);
        self.with_standbys(resource, own, edges)
    }

    /// What was measured wins over what is documented. When a router or a host fails over by
    /// itself, it has no data to lose.
    pub fn times(&self, resource: &Document, by: Actor, documented: Times) -> Times {
        let times = self.measured.get(&resource.id).map_or(documented, |it| it.or(documented));
        match (ResourceType::role_of(&resource.id), by) {
            (Role::Router | Role::Host | Role::Part, Actor::Automatic) => {
                times.or(Times::without_loss(None))
            }
            _ => times,
        }
    }

    /// A child that states no region lies in its parent's.
    fn region(&self, resource: &Document, entry: &Entry) -> Region {
        let home = entry.home_region.as_ref().and_then(|home| {
            let reached = self.topology.follow(resource, resource, &home.via);
            let place = reached.documents.into_iter().exactly_one().ok()?;
            Some(region_at(&home.at.field(&place.root(), resource)))
        });
        let location = resource.get("location");
        let parent = resource.id.parent().filter(|_| location.is_absent());
        let parent = parent.and_then(|id| self.finder.estate.find(&id));
        home.unwrap_or_else(|| {
            region_at(&parent.as_ref().map_or(location, |it| it.get("location")))
        })
    }
}

pub fn is_needed_to_start(id: &ResourceId) -> bool {
    ResourceType::named(id.type_key()).is_some_and(|it| it.entry.needed_to_start)
}

fn unseen(name: &str, cause: &Cause) -> Node {
    Node { may_lie_anywhere: true, ..Dependency::unseen(name, &[], cause).node }
}
