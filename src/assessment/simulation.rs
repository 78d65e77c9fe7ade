//! Hands an assessment's workloads to the outage simulation, and its objectives back to the rules.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Assessment, Judged, Policy};
use crate::estate::Doubt;
use crate::estate::names::Names;
use crate::outage::objective::{Met, ObjectiveResult};
use crate::outage::survival::Survival;
use crate::outage::{Outage, Scenario, Simulation};
use crate::rules::{Judgement, ObjectiveSubject, Position, Subject};
use crate::source::Notice;
use crate::workload::Site;

impl Assessment {
    /// What the scenario does to the workloads. The error is for a zone, a region, a resource or a
    /// workload that does not exist.
    pub fn outage(&self, scenario: &Scenario) -> Result<Outage, Notice> {
        self.simulation().run(scenario)
    }

    /// What each single failure does. It is searched on the first call, and kept for the next.
    pub(crate) fn single_failures(&self) -> &Outage {
        self.single_failures.get_or_init(|| self.simulation().search())
    }

    /// What the loss of a zone and of a region does to each workload.
    pub(crate) fn survivals(&self) -> &[Survival] {
        self.survivals.get_or_init(|| self.simulation().survivals())
    }

    pub(crate) fn simulation(&self) -> Simulation<'_> {
        simulation(&self.estates, &self.policy, &self.gaps, &self.names)
    }
}

fn simulation<'a>(
    estates: &'a [Judged],
    policy: &'a Policy,
    gaps: &'a [Notice],
    names: &'a Names,
) -> Simulation<'a> {
    let sites = estates.iter().map(|judged| {
        let topology = &judged.subjects.context.topology;
        let workloads = judged.subjects.workloads(&policy.settings);
        let dependencies = judged.dependencies(policy);
        let mut admitted: HashSet<_> = judged.admitted_workloads(policy).map(Subject::id).collect();
        // Such a workload is no subject of a rule, and is admitted if any of its resources is.
        for workload in dependencies.workloads.iter().filter(|it| !it.kind.is_core()) {
            let members =
                || workload.members(&dependencies.graph).into_iter().chain([&workload.id]);
            let filter = &policy.filter;
            if filter.is_open() || members().any(|id| filter.matches(judged.estate(), id)) {
                admitted.insert(&workload.id);
            }
        }
        Site { topology, workloads, dependencies, admitted }
    });
    Simulation::new(sites.collect(), gaps, names)
}

/// Makes each workload that has an objective a subject of the rules.
pub(super) fn add_objectives(estates: &mut [Judged], policy: &Policy, names: &Names) {
    let simulation = simulation(estates, policy, &[], names);
    let subjects = simulation.objectives().into_iter().filter_map(|result| {
        let modelled = simulation.workloads[result.position];
        let subject = ObjectiveSubject {
            id: modelled.workload.id.clone(),
            name: result.workload.clone(),
            anchor: modelled.workload.anchor.clone()?,
            members: modelled.workload.members(modelled.graph).into_iter().cloned().collect(),
            judgement: judgement(&result),
        };
        Some((modelled.estate, subject))
    });
    for (estate, subject) in subjects.collect_vec() {
        let Judged { subjects, admitted, .. } = &mut estates[estate];
        admitted.push(Position::Objective(subjects.objectives.len()));
        subjects.objectives.push(subject);
    }
}

fn judgement(result: &ObjectiveResult) -> Judgement {
    let (headline, because) = (result.headline(), result.because.join(" "));
    let judgement = match result.verdict {
        Met::Pass => Judgement::pass(format!("{headline}. {because}").trim_end().to_owned()),
        Met::Fail => Judgement::fail(format!("{headline}. {because}"))
            .noting(Some(result.advice().join(" ")).filter(|it| !it.is_empty()))
            .with_offenders(&result.offenders),
        Met::Unknown => {
            let step = result.next_step.as_deref().unwrap_or_default();
            Judgement::unknown(&headline, &Doubt::new(because.trim_end_matches('.'), step))
        }
    };
    judgement.citing(result.evidence.iter().map(|it| &it.0))
}
