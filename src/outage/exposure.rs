//! What failures do to one node by itself, before harm spreads along the edges.

use std::collections::BTreeSet;

use super::failures::{FailedResource, Failures};
use super::propagation::{Effects, Harm, Leniency, NodeEffect};
use super::zones::Zones;
use super::{Modelled, Status};
use crate::estate::{Cause, same_word};
use crate::topology::graph::{Node, NodeId};
use crate::topology::{MAP_ZONES, Placement, Zone};
use crate::workload::dependencies::KnownRole;

/// One workload under one set of failures.
#[derive(Clone, Copy)]
pub struct Exposure<'a, 'g> {
    pub zones: &'a Zones<'a>,
    pub failures: &'a Failures,
    pub modelled: Modelled<'g>,
    /// The subscription whose zone numbers are used where the reference's cannot be.
    pub subscription: &'a str,
    /// The zones that are taken to fail in a subscription whose numbers cannot be translated.
    pub guessed_zones: Option<&'a BTreeSet<Zone>>,
    /// Whether to take the best of all that the input does not show.
    pub ignores_unknown: bool,
}

impl<'a, 'g: 'a> Exposure<'a, 'g> {
    pub fn new(zones: &'a Zones<'a>, failures: &'a Failures, modelled: Modelled<'g>) -> Self {
        let subscription = &modelled.workload.subscription;
        Self {
            zones,
            failures,
            modelled,
            subscription,
            guessed_zones: None,
            ignores_unknown: false,
        }
    }
}

impl<'g> Exposure<'_, 'g> {
    /// What happens to each node of the workload.
    pub fn effects(&self) -> Effects<'g> {
        let Modelled { graph, workload, .. } = self.modelled;
        let leniency =
            Leniency { optional: &workload.optional, ignores_unknown: self.ignores_unknown };
        Effects::spread(graph, &workload.nodes, leniency, |id| self.direct_effect(id))
    }

    /// The worst that happens to a node. `None` if it is unharmed.
    pub fn direct_effect(&self, id: NodeId) -> Option<NodeEffect<'g>> {
        if self.failures.node == Some(id) {
            return Some(NodeEffect::new(Status::Down, Harm::Fails));
        }
        let node = &self.modelled.graph[id];
        let by_resources =
            self.failures.resources.iter().filter_map(|it| self.by_resource(node, it));
        let all = by_resources.chain(self.by_place(node));
        all.filter(|it| !self.ignores_unknown || it.status != Status::Unknown)
            .max_by_key(|effect| effect.status)
    }

    fn by_resource(&self, node: &Node, failed: &FailedResource) -> Option<NodeEffect<'g>> {
        let name = || failed.id.name().to_owned();
        if node.id() == Some(&failed.id) {
            return Some(NodeEffect::new(Status::Down, Harm::Fails));
        }
        if node.is_lost_with(&failed.id) {
            return Some(NodeEffect::new(Status::Down, Harm::LostWith(name())));
        }
        if node.serves_through_children && node.id().is_some_and(|id| failed.id.is_within(id)) {
            let next_step = "Check by hand whether the workload uses it.";
            let cause = Cause::new(
                "which of its shares and containers are used is not followed",
                next_step,
            );
            return Some(NodeEffect::unknown(Harm::LosesChild(name(), cause)));
        }
        if let Some(unseen) = &node.may_rest_on
            && self.could_serve(node, failed)
            && unseen.types.contains(&failed.id.type_key())
        {
            return Some(NodeEffect::unknown(Harm::MayRestOn(name(), unseen.cause.clone())));
        }
        let is_namesake = node.region.is_none() && same_word(node.name(), failed.id.name());
        let cause = node.placement.cause().filter(|_| is_namesake)?;
        Some(NodeEffect::unknown(Harm::MayBeNamesake(cause.clone())))
    }

    /// Whether a resource could do something for the workload that the input does not show.
    fn could_serve(&self, node: &Node, failed: &FailedResource) -> bool {
        let Modelled { estate, workload, .. } = self.modelled;
        let is_free = match &failed.role {
            Some(KnownRole::ServerOf(own)) => *own == workload.id,
            Some(KnownRole::Worker) => false,
            None => true,
        };
        let is_in_its_region =
            failed.region.as_ref().is_none_or(|it| workload.regions.contains(it));
        let is_in_reach =
            is_in_its_region || workload.has_unknown_region() || node.may_lie_anywhere;
        is_free && failed.estate == estate && is_in_reach
    }

    fn by_place(&self, node: &Node) -> Option<NodeEffect<'g>> {
        let Some(region) = &node.region else {
            // What is not seen is taken to lie in the workload's own regions.
            let is_near = self
                .failures
                .struck_regions()
                .any(|it| node.may_lie_anywhere || self.modelled.workload.regions.contains(it));
            let cause = node.placement.cause().filter(|_| is_near)?;
            return Some(NodeEffect::unknown(Harm::Unplaced(cause.clone())));
        };
        if self.failures.regions.contains(region) && node.placement != Placement::Global {
            return Some(NodeEffect::new(Status::Down, Harm::InFailedRegion(region.clone())));
        }
        by_zones(&node.placement, self.failures.zones.get(region)?.len(), || {
            self.failed_zones(node)
        })
    }

    /// The failed zones of a node's region, as its subscription numbers them.
    pub fn failed_zones(&self, node: &Node) -> Option<BTreeSet<Zone>> {
        let failed = self.failures.zones.get_key_value(node.region.as_ref()?)?;
        let translated =
            self.zones.translate(failed, self.subscription, node.id()?.subscription()?);
        translated.or_else(|| self.guessed_zones.cloned())
    }
}

/// What the loss of so many zones of its region does to a placement. `failed_zones` gives their
/// numbers, if those can be told.
pub fn by_zones<'g>(
    placement: &Placement,
    failing: usize,
    failed_zones: impl FnOnce() -> Option<BTreeSet<Zone>>,
) -> Option<NodeEffect<'g>> {
    let at_risk = |harm| Some(NodeEffect::new(Status::AtRisk, harm));
    if let Some(own) = placement.listed_zones() {
        let Some(failed) = failed_zones() else {
            let cause = Cause::new("its subscription numbers the zones in its own way", MAP_ZONES);
            return Some(NodeEffect::unknown(Harm::Unplaced(cause)));
        };
        if own.is_subset(&failed) {
            return Some(NodeEffect::new(Status::Down, Harm::InFailedZones(own.clone())));
        }
        if own.is_disjoint(&failed) {
            return None;
        }
    }
    match placement {
        Placement::Regional => at_risk(Harm::MayBeInFailedZone { is_zonal: false }),
        Placement::OneOfZones(_) => at_risk(Harm::MayBeInFailedZone { is_zonal: true }),
        Placement::PickedZones(count) if failing >= *count => at_risk(Harm::InTooFewZones(*count)),
        Placement::ZoneRedundant if failing > 1 => at_risk(Harm::BeyondZoneRedundancy),
        Placement::Unknown(cause) => Some(NodeEffect::unknown(Harm::Unplaced(cause.clone()))),
        _ => None,
    }
}
