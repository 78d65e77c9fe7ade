//! Runs the rules on every core, and keeps little of each result.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::consequence::Consequence;
use super::policy::suppression::Sieve;
use super::{Assessment, Baseline, Policy, Regression, Standing};
use crate::rules::{ByType, Opened, Verdict};
use crate::source::Notice;
use crate::workload::objective::Survive;

/// Enough to keep every core busy. To collect all before sorting them would take twice the memory.
const SUBJECTS_AT_ONCE: usize = 8192;

/// A large tenant has millions of these, so message and evidence are made only when shown.
pub struct StoredResult {
    rule: u32,
    subject: u32,
    pub verdict: Verdict,
    /// Reports group every unknown by it, also those that they do not show.
    pub next_step: Option<Arc<String>>,
    pub suppression: Option<u32>,
    pub standing: Option<Standing>,
    pub regression: Option<Regression>,
    /// The objective that its subject is held to.
    pub objective: Option<Survive>,
    pub overruled: Option<Overruled>,
    /// For a failure, once they are weighed.
    pub consequence: Option<Consequence>,
}

impl StoredResult {
    /// Its position among the assessment's rules.
    pub fn rule(&self) -> usize {
        self.rule as usize
    }

    /// Its position among the assessment's subjects.
    pub fn subject(&self) -> usize {
        self.subject as usize
    }
}

/// Why a verdict is not the one that its rule gives.
#[derive(Clone, Copy)]
pub enum Overruled {
    BeyondObjective,
    /// The rule at this position of its `coveredBy` fails too.
    Covered(u8),
    BySecureValue,
}

pub struct Judging<'a> {
    assessment: &'a Assessment,
    rules: ByType,
    suppressions: Sieve,
    has_matched: Vec<AtomicBool>,
    /// Each step that would settle an unknown, once.
    steps: Mutex<HashSet<Arc<String>>>,
}

impl<'a> Judging<'a> {
    pub fn new(assessment: &'a Assessment) -> Result<Self, Notice> {
        let suppressions = &assessment.policy.suppressions;
        Ok(Self {
            assessment,
            rules: ByType::new(assessment.rules()),
            suppressions: Sieve::new(suppressions)?,
            has_matched: suppressions.iter().map(|_| AtomicBool::new(false)).collect(),
            steps: Mutex::default(),
        })
    }

    /// Each rule's outcomes, by impact and rule; and whether each suppression covers any.
    pub fn run(self) -> (Vec<Vec<StoredResult>>, Vec<bool>) {
        let rules = self.assessment.rules();
        let mut by_rule: Vec<Vec<StoredResult>> = rules.iter().map(|_| Vec::new()).collect();
        for batch in &(0..self.assessment.subjects.len()).chunks(SUBJECTS_AT_ONCE) {
            let judged = batch.collect_vec().into_par_iter().map(|at| self.outcomes(at));
            for outcome in judged.collect::<Vec<_>>().into_iter().flatten() {
                by_rule[outcome.rule()].push(outcome);
            }
        }
        by_rule.sort_by_key(|outcomes| Some(rules[outcomes.first()?.rule()].impact));
        (by_rule, self.has_matched.into_iter().map(AtomicBool::into_inner).collect())
    }

    fn outcomes(&self, at: usize) -> Vec<StoredResult> {
        let (assessment, rules) = (self.assessment, self.assessment.rules());
        let ((subject, _), judged) =
            (assessment.subject(at), &assessment.estates[assessment.subjects[at].0]);
        let (opened, objective) = (subject.open(), judged.objectives.for_subject(subject));
        let declaration = judged.estate().declarations.get(subject.id());
        let suppressions =
            self.suppressions.candidates(subject, declaration, assessment.names.of(subject.name()));
        let judge = |rule: usize| {
            let judgement = rules[rule].verdict(subject, opened.as_ref())?;
            let is_beyond =
                rules[rule].guards.zip(objective).is_some_and(|(guard, it)| guard.is_beyond(it));
            let by_secure_value =
                || judged.by_secure_values.get(&(subject.id().clone(), rule)).copied();
            let (verdict, overruled) = match judgement.verdict {
                Verdict::NotApplicable => (Verdict::NotApplicable, None),
                _ if is_beyond => (Verdict::NotApplicable, Some(Overruled::BeyondObjective)),
                Verdict::Unknown if let Some(verdict) = by_secure_value() => {
                    (verdict, Some(Overruled::BySecureValue))
                }
                verdict => (verdict, None),
            };
            Some((rule, verdict, overruled, judgement))
        };
        let all = self.rules.candidates(subject).filter_map(judge).collect_vec();
        let fails = |id: &String| {
            all.iter()
                .any(|(rule, verdict, ..)| *verdict == Verdict::Fail && rules[*rule].id == *id)
        };
        let outcomes = all.iter().map(|(rule, verdict, overruled, judgement)| {
            let cover = rules[*rule]
                .covered_by
                .iter()
                .position(fails)
                .filter(|_| *verdict <= Verdict::Unknown);
            let (verdict, overruled) = match cover.and_then(|it| it.try_into().ok()) {
                Some(cover) => (Verdict::NotApplicable, Some(Overruled::Covered(cover))),
                None => (*verdict, *overruled),
            };
            let next_step = judgement.next_step.as_ref().filter(|_| verdict == Verdict::Unknown);
            let outcome = StoredResult {
                rule: *rule as u32,
                subject: at as u32,
                verdict,
                next_step: next_step
                    .map(|step| self.shared(assessment.names.in_text(step.clone()))),
                suppression: None,
                standing: None,
                regression: None,
                objective,
                overruled,
                consequence: None,
            };
            self.weighed(outcome, opened.as_ref(), &suppressions)
        });
        outcomes.collect()
    }

    fn shared(&self, step: String) -> Arc<String> {
        let mut steps = self.steps.lock().unwrap_or_else(PoisonError::into_inner);
        steps.get(&step).cloned().unwrap_or_else(|| {
            let step = Arc::from(step);
            steps.insert(Arc::clone(&step));
            step
        })
    }

    /// Holds a failure or an unknown against these suppressions and the baseline.
    fn weighed(
        &self,
        outcome: StoredResult,
        opened: Option<&Opened>,
        candidates: &[usize],
    ) -> StoredResult {
        let Policy { suppressions, baseline, as_of, .. } = &self.assessment.policy;
        if outcome.verdict > Verdict::Unknown {
            return outcome;
        }
        let finding = self.assessment.finding(&outcome);
        let covers =
            |&at: &usize| suppressions[at].holds_on(*as_of) && suppressions[at].covers(&finding);
        // The first takes the finding, but the others are not idle either.
        let covering = candidates.iter().copied().filter(covers);
        let suppression =
            covering.inspect(|&at| self.has_matched[at].store(true, Ordering::Relaxed)).min();
        let suppression = suppression.map(|at| at as u32);
        let standing = |it: &Baseline| {
            Some(it.standing(&finding, &finding.rule.judge(finding.subject, opened)?))
        };
        let (standing, regression) = baseline.as_ref().and_then(standing).unzip();
        StoredResult { suppression, standing, regression: regression.flatten(), ..outcome }
    }
}
