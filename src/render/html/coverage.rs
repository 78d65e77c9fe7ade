//! What was read, what of it was judged, and what could not be read.

use std::cmp::Reverse;

use itertools::Itertools;

use super::excerpt::Excerpt;
use crate::assessment::{Assessment, Summary};
use crate::estate::has_placeholder;
use crate::rules::Subject;
use crate::source::Notice;

const CLUSTERS: &str = "HPC Pack clusters";
const TYPES: usize = 150;
const NOTICES: usize = 200;

pub struct Coverage<'a> {
    pub subscriptions: Vec<&'a str>,
    pub has_unknown_names: bool,
    /// How many rules have a result.
    pub rules_applied: usize,
    /// Each with the number of its resources, and their results.
    pub types: Excerpt<(String, usize, Summary)>,
    pub gaps: Excerpt<&'a Notice>,
    pub warnings: Excerpt<&'a Notice>,
    /// Whether a warning is about anything but the answers.
    pub warns_of_input: bool,
}

impl<'a> Coverage<'a> {
    pub fn from_assessment(assessment: &'a Assessment) -> Self {
        let inventory = assessment.inventory();
        let ids = inventory.iter().map(|it| &it.resource.id);
        let mut resources = ids.counts_by(|id| id.type_key().to_owned());
        let mut results = assessment.counts_by(|it| match it.subject {
            Subject::Cluster(_) => CLUSTERS.to_owned(),
            subject => subject.id().type_key().to_owned(),
        });
        resources.keys().for_each(|kind| _ = results.entry(kind.clone()).or_default());
        resources.insert(CLUSTERS.to_owned(), assessment.clusters().len());
        let types = results.into_iter().map(|(kind, results)| {
            let count = resources.get(&kind).copied().unwrap_or(0);
            (kind, count, results)
        });
        Self {
            subscriptions: assessment.subscriptions(),
            has_unknown_names: assessment.findings().any(|it| has_placeholder(it.subject.name())),
            rules_applied: assessment.rules_with_results().count(),
            types: Excerpt::first(types.sorted_by_key(|(_, count, _)| Reverse(*count)), TYPES),
            warns_of_input: assessment.warnings().iter().any(|warning| {
                assessment.policy.answers.source.as_ref().is_none_or(|it| it.name != warning.source)
            }),
            gaps: Excerpt::first(assessment.gaps(), NOTICES),
            warnings: Excerpt::first(assessment.warnings(), NOTICES),
        }
    }
}
