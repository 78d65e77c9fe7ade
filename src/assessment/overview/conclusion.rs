//! What every report opens with: what the workloads survive.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::assessment::Assessment;
use crate::outage::Status;
use crate::outage::objective::ObjectiveResult;
use crate::outage::survival::{Loss, Survival};
use crate::prose::{counted, listed};

pub struct Conclusion<'a> {
    /// Those of several resources with a known outcome come first. Otherwise the weakest do.
    pub workloads: Vec<Standing<'a>>,
}

/// How one workload stands.
pub struct Standing<'a> {
    pub survival: &'a Survival,
    pub objective: Option<Box<ObjectiveResult>>,
}

/// From least to most. A risk that is seen weighs more than an unknown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Weakness {
    None,
    Unknown,
    MayStop,
    Stops,
}

fn weakness(loss: &Option<Loss>) -> Weakness {
    match loss.as_ref().map(|it| it.status) {
        Some(Status::Down) => Weakness::Stops,
        Some(Status::AtRisk) => Weakness::MayStop,
        Some(Status::Unknown) | None => Weakness::Unknown,
        Some(Status::Survives | Status::Degraded) => Weakness::None,
    }
}

impl Assessment {
    /// For a report that is kept short. `None` without workloads, and for whoever chooses rules, who
    /// has asked another question.
    pub(crate) fn conclusion_if_wanted(&self) -> Option<Conclusion<'_>> {
        let conclusion = self.policy.only_rules.is_empty().then(|| self.conclusion());
        conclusion.filter(|it| !it.workloads.is_empty())
    }

    pub(crate) fn conclusion(&self) -> Conclusion<'_> {
        let objectives = self.simulation().objectives().into_iter();
        let mut objectives: std::collections::HashMap<_, _> =
            objectives.map(|it| (it.position, Box::new(it))).collect();
        let all = self.survivals().iter().enumerate();
        let all =
            all.map(|(at, survival)| Standing { survival, objective: objectives.remove(&at) });
        let order = |it: &Standing<'_>| {
            let (weakness, is_lone) = (weakness(&it.survival.zone), it.survival.workload.is_lone);
            (is_lone || weakness == Weakness::Unknown, Reverse(weakness), is_lone)
        };
        Conclusion { workloads: all.sorted_by_key(order).collect() }
    }
}

impl Conclusion<'_> {
    /// A sentence for the loss of a zone, and one for that of a region. Empty without workloads.
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |failure, loss: fn(&Survival) -> &Option<Loss>| {
            let counts = self.workloads.iter().counts_by(|it| weakness(loss(it.survival)));
            let verbs = [
                (Weakness::Stops, "stops", "stop"),
                (Weakness::MayStop, "may stop", "may stop"),
                (Weakness::None, "keeps running", "keep running"),
                (Weakness::Unknown, "is not known", "are not known"),
            ];
            let mut present = verbs
                .iter()
                .filter_map(|(kind, one, several)| Some((*counts.get(kind)?, *kind, one, several)));
            let outcome = match (self.workloads.as_slice(), present.next()?) {
                ([only], (_, Weakness::Unknown, ..)) => {
                    format!("it is not known whether {} keeps running", only.survival.workload.name)
                }
                ([only], (.., one, _)) => format!("{} {one}", only.survival.workload.name),
                (all, (count, _, one, several)) => {
                    let first = format!(
                        "{count} of {} {}",
                        counted(all.len(), "workload"),
                        if count == 1 { one } else { several }
                    );
                    let rest = present.map(|(count, _, one, several)| {
                        format!("{count} {}", if count == 1 { one } else { several })
                    });
                    listed([first].into_iter().chain(rest))
                }
            };
            Some(format!("If a {failure} is lost, {outcome}."))
        };
        sentence("zone", |it| &it.zone)
            .into_iter()
            .chain(sentence("region", |it| &it.region))
            .collect()
    }
}

impl Standing<'_> {
    /// That of the smallest failure that stops it, or may.
    pub fn weakest_link(&self) -> Option<&str> {
        [&self.survival.zone, &self.survival.region]
            .into_iter()
            .filter(|it| weakness(it) >= Weakness::MayStop)
            .find_map(|it| it.as_ref()?.weakest_link.as_deref())
    }
}
