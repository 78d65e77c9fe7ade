//! The first page, and the sections about workloads that follow it.

use itertools::Itertools;

use super::application::Picture;
use super::excerpt::Excerpt;
use crate::assessment::Assessment;
use crate::assessment::overview::conclusion::Standing;
use crate::assessment::overview::protection::Store;
use crate::outage::objective::Met;
use crate::prose::listed;
use crate::rules::{Guard, Rule};
use crate::workload::dependencies::Kind;

const WORKLOADS: usize = 8;
const PICTURES: usize = 20;
/// Before the annex.
const FIRST_PICTURES: usize = 3;
const STORES: usize = 50;
const CHANGES: usize = 5;

pub struct Opening<'a> {
    pub sentences: Vec<String>,
    pub workloads: Excerpt<Standing<'a>>,
    pub has_objectives: bool,
    /// Each in words, with what it gains.
    pub least_changes: Excerpt<(String, String)>,
    /// With the first failure of each in words, and the number of the others.
    pub retirements: Vec<(&'a Rule, String, usize)>,
    pub pictures: Vec<Picture>,
    pub more_pictures: Excerpt<Picture>,
    pub stores: Excerpt<Store<'a>>,
}

impl<'a> Opening<'a> {
    pub fn from_assessment(assessment: &'a Assessment) -> Self {
        let (conclusion, simulation) = (assessment.conclusion(), assessment.simulation());
        let missed = conclusion
            .workloads
            .iter()
            .filter_map(|it| it.objective.as_deref())
            .filter(|it| it.verdict == Met::Fail);
        let changes = missed.flat_map(|result| {
            result.advice().into_iter().take(result.changes.len()).map(move |it| (it, result))
        });
        let changes = changes.collect_vec();
        let gain = |change: &String| {
            let results = changes.iter().filter(|it| it.0 == *change).map(|it| it.1).collect_vec();
            let lead = if results.iter().all(|it| it.to_add.is_empty() && it.changes.len() == 1) {
                "It meets"
            } else {
                "It is needed for"
            };
            (
                change.clone(),
                format!(
                    "{lead} the objective of {}.",
                    listed(results.iter().map(|it| &it.workload))
                ),
            )
        };
        let least_changes =
            Excerpt::first(changes.iter().map(|it| &it.0).unique().collect_vec(), CHANGES)
                .map(gain);
        let is_drawn = |kind| matches!(kind, Kind::Application | Kind::CyclecloudCluster);
        let drawn = simulation
            .workloads
            .iter()
            .filter(|it| is_drawn(it.workload.kind) && !it.workload.is_lone);
        let drawn = drawn.sorted_by_key(|it| std::cmp::Reverse(it.workload.nodes.len()));
        let mut more_pictures =
            Excerpt::first(drawn, PICTURES).map(|it| Picture::new(assessment, &simulation, *it));
        more_pictures.shown.sort_by_key(|it| !it.is_weak());
        let pictures =
            more_pictures.shown.drain(..FIRST_PICTURES.min(more_pictures.total)).collect_vec();
        more_pictures.total -= pictures.len();
        let ending = assessment
            .recommendations()
            .into_iter()
            .filter(|it| it.rule.guards == Some(Guard::Lifetime));
        let retirements = ending.filter_map(|it| {
            let message = it.failures.first()?.message();
            let said = message.split(" See http").next()?.to_owned();
            Some((it.rule, said, it.failures.len() - 1))
        });
        Self {
            sentences: conclusion.sentences(),
            has_objectives: conclusion.workloads.iter().any(|it| it.objective.is_some()),
            // Those with a date come first.
            retirements: retirements
                .sorted_by_key(|it| !it.1.contains(" 20"))
                .take(CHANGES)
                .collect(),
            stores: Excerpt::first(assessment.stores(), STORES),
            least_changes,
            pictures,
            more_pictures,
            workloads: Excerpt::first(conclusion.workloads, WORKLOADS),
        }
    }
}
