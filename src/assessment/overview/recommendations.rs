//! The results as work to be done. Reports share this, so that their numbers agree.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::assessment::policy::answers::Stated;
use crate::assessment::{Assessment, Finding, Summary};
use crate::rules::{Rule, Verdict};

/// A rule that fails, with the failures whose risk is not accepted.
pub struct Recommendation<'a> {
    pub rule: &'a Rule,
    pub failures: Vec<Finding<'a>>,
    /// Of all the rule's results.
    pub counts: Summary,
    pub stated: Option<&'a Stated>,
}

impl Assessment {
    pub(crate) fn title(&self) -> &str {
        self.policy.title.as_deref().unwrap_or("Azure resiliency assessment")
    }

    /// In the order in which to fix them: by impact, then the six checks that are about a whole
    /// cluster or Batch workload, then by consequence and by how many resources fail. Advice comes last.
    pub(crate) fn recommendations(&self) -> Vec<Recommendation<'_>> {
        let by_rule = self.findings_by_consequence(|_| true).chunk_by(|finding| finding.rule.id());
        let all = by_rule.into_iter().filter_map(|(_, findings)| {
            let mut counts = Summary::default();
            let counted = findings.inspect(|it| counts.count(it.verdict, it.suppression.is_some()));
            let failures = counted.filter(Finding::is_to_fix).collect_vec();
            let rule = failures.first()?.rule;
            Some(Recommendation { rule, failures, counts, stated: self.policy.answers.of(rule) })
        });
        all.sorted_by_key(|Recommendation { rule, failures, .. }| {
            let (is_advice, consequence) =
                (failures.iter().all(Finding::is_advice), failures[0].consequence);
            (
                is_advice,
                rule.impact,
                !rule.is_core(),
                Reverse((consequence, failures.len())),
                rule.id(),
            )
        })
        .collect()
    }

    /// What the customer says of rules with a failure or an unknown, and of checklist items.
    pub(crate) fn stated(&self) -> Vec<(&Rule, &Stated)> {
        let open = self.failures_and_unknowns().map(|it| it.rule);
        let rules = open.dedup_by(|one, next| one.id == next.id);
        let rules = rules.chain(self.checklist.iter().map(|item| &item.rule));
        rules.filter_map(|rule| Some((rule, self.policy.answers.of(rule)?))).collect()
    }

    /// The counts of [`summary`](Self::summary) in groups, without those of resources.
    pub(crate) fn counts_by<'a, K: Ord>(
        &'a self,
        key: impl Fn(&Finding<'a>) -> K,
    ) -> BTreeMap<K, Summary> {
        let mut counts: BTreeMap<K, Summary> = BTreeMap::new();
        for finding in self.findings() {
            let summary = counts.entry(key(&finding)).or_default();
            summary.count(finding.verdict, finding.suppression.is_some());
        }
        counts
    }
}

impl Finding<'_> {
    /// A failure whose risk is not accepted. A baseline lets it through the gate, but fixes nothing.
    fn is_to_fix(&self) -> bool {
        self.verdict == Verdict::Fail && self.suppression.is_none()
    }
}
