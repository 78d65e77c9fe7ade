//! The resources that no rule judged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;
use serde::Serialize;

use crate::assessment::Assessment;
use crate::estate::{Resource, ResourceId};
use crate::rules::Subject;

#[derive(Serialize)]
pub struct Unjudged {
    /// In ARM, or in Terraform if it is not mapped.
    #[serde(rename = "type")]
    pub resource_type: String,
    pub count: usize,
}

impl Assessment {
    /// The most numerous first.
    pub(crate) fn unjudged(&self) -> &[Unjudged] {
        self.unjudged.get_or_init(|| {
            let mut judged = vec![HashSet::<&ResourceId>::default(); self.estates.len()];
            let mut has_result = vec![false; self.subjects.len()];
            self.outcomes.iter().flatten().for_each(|it| has_result[it.subject()] = true);
            for at in has_result.into_iter().positions(|it| it) {
                let (subject, _) = self.subject(at);
                // That its workload was simulated says nothing of the settings of a member.
                judged[self.subjects[at].0].extend(
                    subject.resources().filter(|_| !matches!(subject, Subject::Objective(_))),
                );
            }
            let mut counts = BTreeMap::<String, (String, usize)>::new();
            for (estate, judged) in self.estates.iter().map(|it| it.estate()).zip(judged) {
                for type_key in estate.store.types() {
                    let is_read_with_parent =
                        self.rules().iter().any(|rule| rule.reads_children(type_key));
                    let is_judged = |it: &Resource| {
                        judged.contains(&it.id)
                            || is_read_with_parent
                                && it.id.parent().is_some_and(|it| judged.contains(&it))
                    };
                    let mut rest = estate
                        .store
                        .of_type(type_key)
                        .filter(|it| !is_judged(it) && self.policy.filter.matches(estate, &it.id));
                    if let Some(first) = rest.next() {
                        let written = (first.id.written_type(), 0);
                        counts.entry(type_key.to_owned()).or_insert(written).1 += 1 + rest.count();
                    }
                }
                for (kind, count) in &estate.coverage.unmapped {
                    counts.entry(kind.clone()).or_insert((kind.clone(), 0)).1 += count;
                }
            }
            let all = counts
                .into_values()
                .map(|(resource_type, count)| Unjudged { resource_type, count });
            all.sorted_by_key(|it| Reverse(it.count)).collect()
        })
    }
}
