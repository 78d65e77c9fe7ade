//! The quickest way back from a set of failures. What is all needed takes the worst way, and
//! alternatives take the best that is left.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::Status;
use super::exposure::Exposure;
use super::propagation::Effects;
use crate::estate::Cause;
use crate::topology::Placement;
use crate::topology::graph::{Edge, Node, NodeId, Relation};
use crate::topology::recovery::{Actor, Seconds, Times};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recovery {
    pub by: Actor,
    #[serde(rename = "rtoSeconds")]
    pub rto: Option<Seconds>,
    #[serde(rename = "rpoSeconds")]
    pub rpo: Option<Seconds>,
    /// What someone has to do.
    pub steps: Vec<Arc<str>>,
    /// The names of the resources whose time nobody documents.
    #[serde(skip)]
    pub untimed: Vec<String>,
    /// Why a better way may exist.
    #[serde(skip)]
    pub unseen_standby: Option<Cause>,
}

impl Recovery {
    fn new(by: Actor, Times { rto, rpo }: Times, name: &str) -> Self {
        let is_untimed = by < Actor::Microsoft && rto.and(rpo).is_none();
        let untimed = Vec::from_iter(is_untimed.then(|| name.to_owned()));
        Self { by, rto, rpo, steps: Vec::new(), untimed, unseen_standby: None }
    }

    /// For what goes on as if nothing had failed.
    pub fn not_needed() -> Self {
        Self::new(Actor::Automatic, Times::ZERO, "")
    }

    fn none() -> Self {
        Self::new(Actor::Nobody, Times::default(), "")
    }

    pub fn times(&self) -> Times {
        Times { rto: self.rto, rpo: self.rpo }
    }

    /// Orders ways from the best to the worst.
    pub fn rank(&self) -> (Actor, u64, u64) {
        let or_longest = |time: Option<Seconds>| time.map_or(u64::MAX, |it| it.0);
        (self.by, or_longest(self.rto), or_longest(self.rpo))
    }

    /// The way back when all are needed. They are taken to be carried out side by side.
    fn all(first: Self, others: impl IntoIterator<Item = Self>) -> Self {
        let mut all = others.into_iter().fold(first, Self::and);
        all.steps = all.steps.into_iter().unique().collect();
        all.untimed = all.untimed.into_iter().unique().collect();
        all
    }

    /// It may repeat a step or a name.
    fn and(mut self, other: Self) -> Self {
        let (by, Times { rto, rpo }) = (self.by.max(other.by), self.times().longest(other.times()));
        self.steps.extend(other.steps);
        self.untimed.extend(other.untimed);
        if by == Actor::Nobody {
            self.steps.clear();
        }
        let (own, others) = (self.unseen_standby, other.unseen_standby);
        let unseen_standby = match self.by.cmp(&other.by) {
            std::cmp::Ordering::Less => others,
            std::cmp::Ordering::Equal => own.and(others),
            std::cmp::Ordering::Greater => own,
        };
        Self { by, rto, rpo, unseen_standby, ..self }
    }
}

/// The ways back that are found so far. Like harm, they only ever get worse.
struct Ways<'s, 'a, 'g> {
    exposure: &'s Exposure<'a, 'g>,
    effects: &'s Effects<'g>,
    found: HashMap<NodeId, Recovery>,
}

impl<'g> Exposure<'_, 'g> {
    pub fn recovery(&self) -> Recovery {
        let (effects, workload) = (self.effects(), self.modelled.workload);
        let mut ways = Ways { exposure: self, effects: &effects, found: HashMap::default() };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &id in &workload.nodes {
                let (way, held) = (ways.of_node(id), ways.held(id));
                if way.rank() > held.rank() {
                    ways.found.insert(id, way);
                    has_changed = true;
                }
            }
        }
        let needs = workload.needs.iter().filter(|need| need.only_for.is_none());
        let all = needs.map(|need| ways.through(&need.edge, &workload.name));
        Recovery::all(Recovery::not_needed(), all)
    }
}

impl Ways<'_, '_, '_> {
    fn held(&self, id: NodeId) -> Recovery {
        self.found.get(&id).cloned().unwrap_or_else(Recovery::not_needed)
    }

    fn of_node(&self, id: NodeId) -> Recovery {
        let node = &self.exposure.modelled.graph[id];
        let is_hit = self.exposure.direct_effect(id).is_some();
        let own = if is_hit { Recovery::none() } else { self.zone_failover(node) };
        let edges = node.needs.iter().map(|edge| self.through(edge, node.name()));
        let in_place = Recovery::all(own, edges);
        if in_place.by == Actor::Automatic {
            return in_place;
        }
        let standbys = node.standbys().iter().map(|standby| {
            let steps = vec![Arc::clone(&standby.action)];
            let switch =
                Recovery { steps, ..Recovery::new(standby.by, standby.times, node.name()) };
            Recovery::all(switch, [self.held(standby.target.node)])
        });
        let best =
            standbys.fold(in_place, |best, way| std::cmp::min_by_key(best, way, Recovery::rank));
        let unseen = node.resilience.as_ref().and_then(|it| it.unseen_standby.clone());
        Recovery { unseen_standby: best.unseen_standby.or(unseen.filter(|_| is_hit)), ..best }
    }

    /// What a node goes through that has a part in a lost zone, and outlives it.
    fn zone_failover(&self, node: &Node) -> Recovery {
        let failed = node.region.as_ref().and_then(|it| self.exposure.failures.zones.get(it));
        let is_spread = node.placement.exposure() == 0 && node.placement != Placement::OutsideAzure;
        match &node.resilience {
            Some(it) if is_spread && failed.is_some() => {
                Recovery::new(Actor::Automatic, it.zone_failover, node.name())
            }
            _ => Recovery::not_needed(),
        }
    }

    fn through(&self, edge: &Edge, user: &str) -> Recovery {
        let switch = match edge.relation {
            Relation::UsesToStart | Relation::MayUse => return Recovery::not_needed(),
            _ if !edge.targets.is_empty() && self.effects.is_optional(edge) => {
                return Recovery::not_needed();
            }
            Relation::FailsOver(times) => times,
            _ => Times::default(),
        };
        let ways = edge.targets.iter().map(|it| self.held(it.node)).sorted_by_key(Recovery::rank);
        let mut ways = ways.take(edge.at_least).collect_vec();
        if ways.len() < edge.at_least {
            return Recovery::none();
        }
        let is_lost = |id| self.effects.status(id).is_some_and(|it| it > Status::Degraded);
        if edge.targets.len() > edge.at_least && edge.targets.iter().any(|it| is_lost(it.node)) {
            ways.push(Recovery::new(Actor::Automatic, switch, user));
        }
        Recovery::all(Recovery::not_needed(), ways)
    }
}
