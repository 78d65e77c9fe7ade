//! Makes the node of a resource from its service file.

use super::Placement;
use super::graph::{Dependency, Edge, GraphBuilder, Identity, Node, Relation};
use super::service::{Limit, ResourceType};
use crate::estate::{Document, Doubt, Field, Region, ResourceId};
use crate::query::{Source, not_of_type};

/// Stands for a region that the input leaves out.
pub const UNKNOWN_REGION: &str = "{region}";

/// The region in a `location`, with a placeholder for what is not known of it.
pub fn region_at(location: &Field<'_>) -> Region {
    Region::new(location.label().as_deref().unwrap_or(UNKNOWN_REGION))
}

impl GraphBuilder<'_> {
    pub fn resource(&self, resource: &Document) -> Dependency {
        self.resource_in(resource, region_at(&resource.get("location")))
    }

    /// For a resource that lies in the region of another, and may not state it.
    pub fn resource_in(&self, resource: &Document, region: Region) -> Dependency {
        let entry = &ResourceType::of_resource(resource).entry;
        let placed = self.topology.placement(resource);
        let mut node = Node {
            evidence: placed.evidence,
            is_single: match placed.placement.cause() {
                Some(cause) if placed.may_be_redundant => Err(cause.clone()),
                _ => Ok(!placed.may_be_redundant),
            },
            attached: self.attached(resource),
            serves_through_children: entry.serves_through_children,
            ..Node::new(
                Identity::Resource(resource.id.clone()),
                Some(region.clone()),
                placed.placement,
            )
        };
        for limit in &entry.limited_by {
            let ids = limit.ids.field(&resource.root(), resource).evidence();
            for part in self.limits(resource, limit, &region) {
                self.include(&mut node, part).evidence = Some(ids.clone());
            }
        }
        let evaluator = self.topology.evaluator(resource);
        let mut fixes = entry.fixed_by.iter();
        let fix = fixes
            .find(|fix| matches!(evaluator.answer(&fix.when, &resource.root()).holds, Ok(true)));
        Dependency { remedy: fix.map(|fix| fix.rule.as_str()), ..Dependency::new(node) }
    }

    /// Makes something a part of a node, and gives the new edge. A node with a single part is
    /// itself a single thing.
    pub fn include<'n>(&self, whole: &'n mut Node, part: Dependency) -> &'n mut Edge {
        if whole.is_single != Ok(true) && part.node.is_single != Ok(false) {
            whole.is_single = part.node.is_single.clone();
        }
        whole.needs.push_mut(self.edge(Relation::Includes, [part]))
    }

    /// The resources that one `limitedBy` names, and a node for any that is not in the input.
    fn limits(&self, resource: &Document, limit: &Limit, region: &Region) -> Vec<Dependency> {
        let source = Source::Referred(limit.ids.clone());
        let (found, doubt) = self.topology.evaluator(resource).members(&source, resource);
        let unseen = |Doubt { cause, evidence }| {
            let identity = Identity::Unseen(format!("a part of {}", resource.id.name()));
            let node = Node::new(identity, Some(region.clone()), Placement::Unknown(cause.clone()));
            Dependency::new(Node { is_single: Err(cause), evidence, ..node })
        };
        let part = |part: &Document| match not_of_type(part, &limit.resource_type) {
            Some(doubt) => unseen(doubt),
            None => self.resource_in(part, region.clone()),
        };
        found.iter().map(part).chain(doubt.map(unseen)).collect()
    }

    /// What is attached to a resource, and what is attached to that: a VM's interfaces, and their subnets.
    fn attached(&self, resource: &Document) -> Vec<ResourceId> {
        let mut attached = attached_directly(resource);
        let has_attachments = |id: &&ResourceId| {
            ResourceType::named(id.type_key()).is_some_and(|it| !it.entry.attached.is_empty())
        };
        let opened = attached
            .iter()
            .filter(has_attachments)
            .filter_map(|id| self.topology.estate().find(id));
        let further: Vec<_> = opened.flat_map(|it| attached_directly(&it)).collect();
        attached.extend(further);
        // The store's own copy of an id takes no more memory.
        let shared =
            |id: &ResourceId| self.topology.estate().store.get(id).map_or(id, |it| &it.id).clone();
        attached.iter().map(shared).collect()
    }
}

fn attached_directly(resource: &Document) -> Vec<ResourceId> {
    let paths = ResourceType::of_resource(resource).entry.attached.iter();
    let fields = paths.flat_map(|path| path.reach(&resource.root(), resource).fields);
    fields.filter_map(|field| Some(ResourceId::new(&field.label()?))).collect()
}
