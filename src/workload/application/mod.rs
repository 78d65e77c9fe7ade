//! Applications. One that is found is all that an entry point reaches. One that is declared is all
//! that its configuration selects.

mod access;
mod edges;
mod nodes;
mod standbys;
mod targets;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::declared::{Declarations, Declared, named};
use super::dependencies::{Finder, Kind, Need, Workload};
use crate::estate::{Estate, Evidence, ResourceId};
use crate::topology::ResourceType;
use crate::topology::change::ChangesByType;
use crate::topology::graph::{Edge, Graph, NodeId, Relation, Target};
use crate::topology::managed::Managers;
use nodes::Nodes;

/// The resources that may be entry points, with their nodes. Which of them are is known only once
/// the graph is finished.
pub struct Candidates {
    /// In the order of their ids.
    all: Vec<Candidate>,
    nodes: HashMap<ResourceId, NodeId>,
    /// What clusters and pools use. It is no application by itself, but a declared one may select it.
    shared: HashSet<ResourceId>,
    /// What only supports others, as boot diagnostics do.
    pub supporters: Vec<ResourceId>,
}

impl Candidates {
    /// Adds them to the graph, with all that they need. `machines` belong to clusters.
    pub fn add(
        finder: &Finder<'_>,
        machines: HashSet<ResourceId>,
        stated: &Declarations,
        changes: &'static ChangesByType,
    ) -> Self {
        let (estate, topology) = (finder.estate, finder.graph.topology);
        let (mut taken, shared) = (machines, finder.graph.added_resources());
        if stated.workloads.is_empty() {
            taken.extend(shared.iter().cloned());
        }
        let ids = estate.store.iter().map(|it| &it.id).collect_vec().into_par_iter();
        let ids =
            ids.filter(|id| !taken.contains(id) && ResourceType::role_of(id).can_be_entry_point());
        let ids: Vec<_> = ids.collect();
        if ids.is_empty() {
            return Self {
                all: Vec::new(),
                nodes: HashMap::default(),
                shared,
                supporters: Vec::new(),
            };
        }
        let (mut nodes, managers) =
            (Nodes::new(finder, stated, changes), Managers::from_estate(estate));
        let read = ids.into_par_iter().filter_map(|id| {
            let resource = topology.lookup.find(id)?;
            let entry = &ResourceType::of_resource(&resource).entry;
            let only_supports = entry.only_supports.iter().any(|it| nodes.surely(it, &resource));
            let supporters =
                if only_supports { vec![id.clone()] } else { nodes.supporters_of(&resource) };
            managers
                .find(&resource)
                .is_none()
                .then(|| (id.clone(), resource.presence(), supporters))
        });
        let mut read: Vec<_> = read.collect();
        let mut supporters: HashSet<_> = read.iter().flat_map(|(.., it)| it.clone()).collect();
        supporters.extend(nodes.supporters_of_others(&taken));
        read.retain(|(id, ..)| !supporters.contains(id));
        read.par_sort_by(|one, other| one.0.cmp(&other.0));
        nodes.note_stores(read.iter().map(|(id, ..)| id));
        let all = read.into_iter().map(|(id, presence, _)| (nodes.target(&id), id, presence));
        let all = all.collect();
        Self { all, nodes: nodes.finish(), shared, supporters: supporters.into_iter().collect() }
    }

    /// The declared applications, and one for each entry point that none of those has.
    pub fn workloads(
        &self,
        graph: &Graph,
        estate: &Estate,
        stated: &Declarations,
    ) -> Vec<Workload> {
        let mut covered = HashSet::default();
        let declared = stated.workloads.iter().filter_map(|declared| {
            let selected: HashSet<_> = declared.selected(estate).into_iter().collect();
            // A database is selected with its server.
            let is_selected = |id: &ResourceId| {
                selected.contains(id) || id.parent().is_some_and(|it| selected.contains(&it))
            };
            let members = self.all.iter().filter(|(_, id, _)| is_selected(id)).collect_vec();
            covered.extend(members.iter().map(|(target, ..)| target.node));
            let mut workload = self.declared(declared, &entry_points(graph, &members), estate)?;
            workload.objective = stated.objective(estate, Some(declared));
            Some(workload)
        });
        let mut workloads = declared.collect_vec();
        let found = self.all.iter().filter(|(_, id, _)| !self.shared.contains(id));
        let found = entry_points(graph, &found.collect_vec());
        let found = found.into_iter().filter(|(target, ..)| !covered.contains(&target.node));
        workloads.extend(found.map(|(target, id, presence)| Workload {
            needs: vec![need(target, presence)],
            anchor: Some(presence.clone()),
            is_lone: is_lone(graph, target.node, id),
            objective: stated.objective(estate, None),
            ..Workload::new(id.name(), Kind::Application, id)
        }));
        workloads
    }

    /// `None` if it selects no entry point in this estate.
    fn declared(
        &self,
        declared: &Declared,
        entry_points: &[&Candidate],
        estate: &Estate,
    ) -> Option<Workload> {
        let optional = declared.optional.iter().flat_map(|name| named(estate, name));
        let with_children = optional
            .flat_map(|id| estate.store.all_children(id).map(|child| &child.id).chain([id]));
        let id = ResourceId::new(&format!("workload/{}", declared.name));
        Some(Workload {
            anchor: Some(entry_points.first()?.2.clone()),
            needs: entry_points
                .iter()
                .map(|(target, _, presence)| need(target, presence))
                .collect(),
            optional: with_children.filter_map(|id| self.nodes.get(id).copied()).collect(),
            ..Workload::new(&declared.name, Kind::Application, &id)
        })
    }
}

type Candidate = (Target, ResourceId, Evidence);

fn need(entry_point: &Target, presence: &Evidence) -> Need {
    let edge = Edge::any(Relation::Uses, vec![entry_point.clone()]).citing(presence);
    Need::new("Entry point", "", edge)
}

fn is_lone(graph: &Graph, node: NodeId, own: &ResourceId) -> bool {
    let mut ids = graph.needed([node]).into_iter().filter_map(|it| graph[it].id());
    ids.all(|id| id == own || !ResourceType::role_of(id).can_be_entry_point())
}

/// Those that no other needs. Of some that need only each other, the first stands for all.
fn entry_points<'c>(graph: &Graph, all: &[&'c Candidate]) -> Vec<&'c Candidate> {
    let below = all.iter().flat_map(|(target, ..)| {
        let node = &graph[target.node];
        let needed = node.needs.iter().filter(|it| it.is_sure()).flat_map(|it| &it.targets);
        needed.chain(node.standbys().iter().map(|it| &it.target)).map(|it| it.node)
    });
    let needed: HashSet<_> = graph.needed_with_standbys(below).into_iter().collect();
    let (mut found, others): (Vec<&Candidate>, Vec<_>) =
        all.iter().partition(|(target, ..)| !needed.contains(&target.node));
    let starts = found.iter().map(|(target, ..)| target.node);
    let mut reached: HashSet<_> = graph.needed_with_standbys(starts).into_iter().collect();
    // What needs comes after what it needs, so from the end each cycle is met before its needs.
    let mut by_node: HashMap<_, _> = others.into_iter().map(|it| (it.0.node, it)).collect();
    let left = all.iter().map(|it| it.0.node).filter(|it| !reached.contains(it)).collect_vec();
    for node in graph.needed_with_standbys(left).into_iter().rev() {
        if let Some(candidate) = by_node.remove(&node).filter(|_| !reached.contains(&node)) {
            reached.extend(graph.needed_with_standbys([node]));
            found.push(candidate);
        }
    }
    found
}
