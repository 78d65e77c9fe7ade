//! The verdicts of one run. Every format renders this, and none judges anew.

#[cfg(test)]
mod agreement;
mod consequence;
mod finding;
pub mod history;
mod judging;
pub mod overview;
pub(crate) mod policy;
mod secure_values;
mod simulation;
mod unrun_rules;

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

pub use finding::{Finding, FoundValue};
pub use history::baseline::{Baseline, Regression, Standing};
pub use history::diff::Diff;
pub use policy::Policy;
pub use policy::answers::Answers;
pub use policy::filter::Filter;
pub use policy::gate::{Gate, Level};
pub use policy::mask::Mask;
pub use policy::suppression::Suppression;

use crate::estate::names::Names;
use crate::estate::{Estate, same_word};
use crate::input::{InputScope, Inputs};
use crate::outage::Outage;
use crate::outage::survival::Survival;
use crate::rules::{OBJECTIVE_RULE, Position, Rule, Subject, Subjects, Verdict, simulated_changes};
use crate::source::Notice;
use crate::topology::Topology;
use crate::workload::Workloads;
use crate::workload::dependencies::Dependencies;
use crate::workload::hpc::Cluster;
use consequence::Objectives;
use judging::{Judging, StoredResult};
use overview::checklist;
use overview::unjudged::Unjudged;
use unrun_rules::unrun_rules;

/// In an estate of more resources, to find the workloads would take most of the time of a few rules.
/// So that waits until something asks for them, and is not done only to put failures in order.
const LARGE_ESTATE: usize = 20_000;

/// What the rules make of a set of inputs.
pub struct Assessment {
    pub(crate) policy: Policy,
    pub(crate) scope: InputScope,
    pub(crate) checklist: Vec<checklist::Item>,
    estates: Vec<Judged>,
    /// The admitted subjects of all estates, in the order of their ids.
    subjects: Vec<(usize, Position)>,
    outcomes: Vec<Vec<StoredResult>>,
    resources: usize,
    gaps: Vec<Notice>,
    warnings: Vec<Notice>,
    pub(crate) names: Names,
    single_failures: OnceLock<Outage>,
    survivals: OnceLock<Vec<Survival>>,
    unjudged: OnceLock<Vec<Unjudged>>,
}

/// What is kept of an estate.
struct Judged {
    subjects: Subjects,
    /// Those that the filter admits.
    admitted: Vec<Position>,
    dependencies: OnceLock<Dependencies>,
    objectives: Objectives,
    by_secure_values: secure_values::Verdicts,
}

/// Each result is counted once: a suppressed one is not among `fail` or `unknown`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// The resources in the input, judged or not.
    pub resources: usize,
    /// Failures.
    pub fail: usize,
    /// Results that the input does not decide.
    pub unknown: usize,
    /// Passes.
    pub pass: usize,
    /// Results of a rule that does not apply.
    pub not_applicable: usize,
    /// Failures and unknowns whose risk is accepted.
    pub suppressed: usize,
    /// The resources that no rule judged.
    pub unjudged: usize,
}

impl Summary {
    fn count(&mut self, verdict: Verdict, is_suppressed: bool) {
        *match verdict {
            _ if is_suppressed => &mut self.suppressed,
            Verdict::Fail => &mut self.fail,
            Verdict::Unknown => &mut self.unknown,
            Verdict::Pass => &mut self.pass,
            Verdict::NotApplicable => &mut self.not_applicable,
        } += 1;
    }
}

impl Judged {
    fn from_estate(
        mut estate: Estate,
        policy: &Policy,
        must_find_workloads: bool,
    ) -> (Self, Vec<Notice>) {
        let opened = estate.with_secure_values.take();
        let by_secure_values =
            opened.map(|it| secure_values::verdicts(*it, policy)).unwrap_or_default();
        let finds_workloads = must_find_workloads || estate.store.len() <= LARGE_ESTATE;
        let (topology, mut warnings) = (Topology::new(estate), Vec::new());
        let workloads = finds_workloads
            .then(|| Workloads::find(&topology, &policy.settings, policy.as_of, &mut warnings));
        let subjects = Subjects::new(topology, workloads, policy.catalogue.rules(), policy.as_of);
        let is_admitted =
            |at: &Position| policy.filter.admits(subjects.context.estate(), subjects.at(*at));
        let admitted = subjects.positions().filter(is_admitted).collect();
        let mut judged = Self {
            subjects,
            admitted,
            dependencies: OnceLock::new(),
            objectives: Objectives::default(),
            by_secure_values,
        };
        judged.objectives = Objectives::of(&judged, policy);
        (judged, warnings)
    }

    /// The graph is built on the first call.
    fn dependencies(&self, policy: &Policy) -> &Dependencies {
        self.dependencies.get_or_init(|| {
            Dependencies::build(
                &self.subjects.context.topology,
                self.subjects.workloads(&policy.settings),
                &policy.declarations,
                simulated_changes(),
            )
        })
    }

    /// The clusters, accounts and pools that the filter admits.
    fn admitted_workloads<'a>(&'a self, policy: &'a Policy) -> impl Iterator<Item = Subject<'a>> {
        let all = self.subjects.workloads(&policy.settings).subjects();
        all.filter(|it| policy.filter.admits(self.estate(), *it))
    }

    fn estate(&self) -> &Estate {
        self.subjects.context.estate()
    }

    fn subject(&self, position: Position) -> (Subject<'_>, Option<&str>) {
        (self.subjects.at(position), self.estate().target.as_deref())
    }
}

fn in_order(estates: &[Judged]) -> Vec<(usize, Position)> {
    let all = estates.iter().enumerate();
    let mut subjects =
        all.flat_map(|(at, estate)| estate.admitted.iter().map(move |&it| (at, it))).collect_vec();
    subjects.par_sort_by_cached_key(|&(estate, position)| {
        let (subject, target) = estates[estate].subject(position);
        (subject.id().key(), target, subject.provenance().entry())
    });
    subjects
}

impl Assessment {
    /// Judges the inputs. The error is for a filter or a declared workload that matches nothing,
    /// or for times without a failure to survive.
    pub fn new(inputs: Inputs, mut policy: Policy) -> Result<Self, Notice> {
        // What the filter names may be in the part that was not read.
        if inputs.gaps.is_empty() {
            policy.filter.check(&inputs.estates)?;
            policy.declarations.check(&inputs.estates, &inputs.scope.targets_left_out)?;
        }
        policy.declarations.set_overriding(policy.objective)?;
        let idle_answers = policy.answers.complaints(&policy.catalogue);
        policy
            .suppressions
            .extend(policy::ignore_comments::read(inputs.estates.iter(), &policy.catalogue)?);
        let must_find_workloads = policy.declarations.has_objective()
            || policy.catalogue.rules().iter().any(Rule::may_ask_about_workloads);
        let manual = policy.catalogue.rules.extract_if(.., |rule| !rule.automated).collect();
        let resources = inputs.estates.iter().map(|estate| estate.store.len()).sum();
        let (mut estates, noticed): (Vec<_>, Vec<_>) = inputs
            .estates
            .into_par_iter()
            .map(|estate| Judged::from_estate(estate, &policy, must_find_workloads))
            .unzip();
        let checklist =
            checklist::of(manual, &estates.iter().map(|it| &it.subjects.context).collect_vec());
        let subjects =
            estates.iter().flat_map(|it| it.admitted.iter().map(|at| it.subjects.at(*at)));
        let names = Names::new(estates.iter().map(Judged::estate), subjects.map(Subject::name));
        let runs_rule = policy.catalogue.rules().iter().any(|it| it.id == OBJECTIVE_RULE);
        if runs_rule && policy.declarations.has_objective() {
            simulation::add_objectives(&mut estates, &policy, &names);
        }
        let mut assessment = Self {
            single_failures: OnceLock::new(),
            survivals: OnceLock::new(),
            unjudged: OnceLock::new(),
            names,
            policy,
            scope: inputs.scope,
            checklist,
            subjects: in_order(&estates),
            estates,
            outcomes: Vec::new(),
            resources,
            // Targets that share a template share its gaps and warnings.
            gaps: inputs.gaps.into_iter().unique().collect(),
            warnings: inputs
                .warnings
                .into_iter()
                .chain(noticed.into_iter().flatten())
                .unique()
                .collect(),
        };
        if let Some(baseline) = assessment.policy.baseline.take() {
            assessment.policy.baseline = Some(baseline.following(&assessment));
        }
        let has_matched;
        (assessment.outcomes, has_matched) = Judging::new(&assessment)?.run();
        assessment.weigh_failures();
        let idle =
            [assessment.idle_context(), assessment.idle_suppressions(&has_matched), idle_answers];
        assessment.warnings.extend(idle.concat());
        let unrun = unrun_rules(assessment.estates.iter().map(Judged::estate), assessment.rules());
        assessment.warnings.extend(unrun);
        Ok(assessment)
    }

    fn idle_suppressions(&self, has_matched: &[bool]) -> Vec<Notice> {
        let ran: HashSet<_> = self.rules().iter().map(|rule| &rule.id).collect();
        let is_left_out =
            |name: &String| self.scope.targets_left_out.iter().any(|it| same_word(it, name));
        let suppressions = self.policy.suppressions.iter().zip(has_matched);
        let complaints = suppressions.filter_map(|(suppression, &has_matched)| {
            let could_match = suppression.rules.iter().any(|id| ran.contains(id))
                && !suppression.target().is_some_and(is_left_out);
            suppression.complaint(self.policy.as_of, could_match, has_matched)
        });
        complaints.collect()
    }

    fn idle_context(&self) -> Vec<Notice> {
        if self.estates().all(|it| it.context.is_none()) {
            return Vec::new();
        }
        let workloads =
            || self.estates.iter().map(|it| it.subjects.workloads(&self.policy.settings));
        let of_hpc_pack = workloads()
            .flat_map(|it| &it.hpc.clusters)
            .filter_map(|it| Some(&it.facts.as_ref()?.id));
        let of_cyclecloud =
            workloads().flat_map(|it| &it.cyclecloud).filter_map(|it| it.facts.as_ref());
        let joined: HashSet<_> = of_hpc_pack.chain(of_cyclecloud).collect();
        let offered = self
            .estates
            .iter()
            .filter_map(|judged| judged.estate().context.as_deref())
            .flat_map(|context| &context.facts);
        let idle = offered.filter(|facts| !joined.contains(&facts.id)).unique_by(|facts| &facts.id);
        let message =
            "these facts fit no cluster; its name or a head node's must be known and the same";
        idle.map(|facts| Notice::at(facts.body.span.as_ref(), message)).collect()
    }

    /// With its target.
    fn subject(&self, at: usize) -> (Subject<'_>, Option<&str>) {
        let (estate, position) = self.subjects[at];
        self.estates[estate].subject(position)
    }

    fn finding<'a>(&'a self, outcome: &'a StoredResult) -> Finding<'a> {
        let (subject, target) = self.subject(outcome.subject());
        Finding {
            rule: &self.rules()[outcome.rule()],
            subject,
            verdict: outcome.verdict,
            next_step: outcome.next_step.as_deref().map(String::as_str),
            target,
            suppression: outcome.suppression.map(|at| &self.policy.suppressions[at as usize]),
            standing: outcome.standing,
            regression: outcome.regression,
            objective: outcome.objective,
            overruled: outcome.overruled,
            consequence: outcome.consequence,
            estate: self.estates[self.subjects[outcome.subject()].0].estate(),
            context: &self.estates[self.subjects[outcome.subject()].0].subjects.context,
            names: &self.names,
        }
    }

    pub(crate) fn estates(&self) -> impl Iterator<Item = &Estate> {
        self.estates.iter().map(Judged::estate)
    }

    /// The rules that ran.
    pub fn rules(&self) -> &[Rule] {
        self.policy.catalogue.rules()
    }

    /// Every result, by impact, rule and resource.
    pub fn findings(&self) -> impl Iterator<Item = Finding<'_>> + Clone {
        self.outcomes.iter().flatten().map(|outcome| self.finding(outcome))
    }

    /// The same, without the many that pass or do not apply.
    pub(crate) fn failures_and_unknowns(&self) -> impl Iterator<Item = Finding<'_>> {
        let results = self.outcomes.iter().flatten().filter(|it| it.verdict <= Verdict::Unknown);
        results.map(|it| self.finding(it))
    }

    pub(crate) fn rules_with_results(&self) -> impl Iterator<Item = &Rule> {
        self.outcomes.iter().filter_map(|results| Some(&self.rules()[results.first()?.rule()]))
    }

    /// The counts of resources and results.
    pub fn summary(&self) -> Summary {
        let unjudged = self.unjudged().iter().map(|it| it.count).sum();
        let mut summary = Summary { resources: self.resources, unjudged, ..Summary::default() };
        for outcome in self.outcomes.iter().flatten() {
            summary.count(outcome.verdict, outcome.suppression.is_some());
        }
        summary
    }

    /// What should have been read and was not.
    pub fn gaps(&self) -> &[Notice] {
        &self.gaps
    }

    /// What the user should know, though it hid nothing.
    pub fn warnings(&self) -> &[Notice] {
        &self.warnings
    }

    /// Whether it has anything of HPC Pack, CycleCloud or Batch, or the user chose rules for those.
    pub(crate) fn concerns_hpc(&self) -> bool {
        let is_of_hpc = |(_, at): &(usize, Position)| matches!(at, Position::Workload(_));
        !self.policy.only_rules.is_empty() && self.rules().iter().any(Rule::is_core)
            || self.subjects.iter().any(is_of_hpc)
    }

    /// Each with its target.
    pub(crate) fn clusters(&self) -> Vec<(&Cluster, Option<&str>)> {
        let all = self.estates.iter().flat_map(|estate| {
            estate.admitted_workloads(&self.policy).filter_map(|subject| match subject {
                Subject::Cluster(cluster) => Some((cluster, estate.estate().target.as_deref())),
                _ => None,
            })
        });
        all.sorted_by_key(|(cluster, target)| {
            (&cluster.id, *target, cluster.anchor.provenance.entry())
        })
        .collect()
    }
}
