//! What a resource is to the workloads: the objective that it is held to, and how much it matters.

use std::cmp::Reverse;
use std::sync::OnceLock;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::judging::StoredResult;
use super::{Assessment, Finding, Judged, Policy};
use crate::estate::{Estate, ResourceId};
use crate::rules::{Guard, Subject, Verdict};
use crate::workload::objective::Survive;

/// By a resource's id. One that is not among them has the default.
#[derive(Default)]
pub struct Objectives {
    default: Option<Survive>,
    own: HashMap<ResourceId, Option<Survive>>,
}

impl Objectives {
    /// A resource that several workloads need has the strictest of their objectives. To have none
    /// is the strictest, since every rule counts then. What only supports others need survive nothing.
    pub fn of(judged: &Judged, policy: &Policy) -> Self {
        let (stated, estate) = (&policy.declarations, judged.estate());
        let mut objectives =
            Self { default: stated.objective(estate, None).survive, own: HashMap::default() };
        if !stated.has_objective() {
            return objectives;
        }
        let dependencies = judged.dependencies(policy);
        let of_members =
            dependencies.workloads.iter().map(|it| (it.members(&dependencies.graph), it.objective));
        let of_selected = stated
            .workloads
            .iter()
            .map(|it| (it.selected(estate), stated.objective(estate, Some(it))));
        for (ids, objective) in of_members.chain(of_selected) {
            for id in ids {
                let held = objectives.own.entry(id.clone()).or_insert(objective.survive);
                *held = held.zip(objective.survive).map(|(one, other)| one.max(other));
            }
        }
        for id in dependencies.supporters.iter().filter(|_| objectives.default.is_some()) {
            objectives.own.entry(id.clone()).or_insert(Some(Survive::Nothing));
        }
        objectives
    }

    pub fn for_subject(&self, subject: Subject<'_>) -> Option<Survive> {
        let mut ids = subject.resources().flat_map(ResourceId::lineage);
        match subject {
            // It has been held against its own.
            Subject::Objective(_) => None,
            _ if self.own.is_empty() => self.default,
            _ => ids.find_map(|id| self.own.get(&id).copied()).unwrap_or(self.default),
        }
    }
}

/// From least to most, by the usual tags.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    NotProduction,
    #[default]
    Untagged,
    Production,
    Critical,
}

impl Importance {
    /// By the tags of the resource, or else of its parents or its group.
    fn of(estate: &Estate, id: &ResourceId) -> Self {
        let holders = id.lineage().chain(std::iter::once_with(|| ResourceId::new(id.group_key())));
        let tagged = holders
            .filter_map(|id| estate.store.get(&id))
            .filter(|it| it.json.may_have_any_word(&["env", "environment", "criticality"]));
        let mut tags = tagged.filter_map(|it| Some(it.json.outline()?.get("tags")?.value()));
        tags.find_map(|it| Self::by_tags(&it)).unwrap_or_default()
    }

    fn by_tags(tags: &crate::estate::Value) -> Option<Self> {
        let tag =
            |keys: &[&str]| keys.iter().find_map(|key| tags.get_str(key)).map(str::to_lowercase);
        let is_critical =
            |it: &String| it == "high" || it.contains("critical") && !it.starts_with("no");
        match (tag(&["criticality"]), tag(&["environment", "env"])) {
            (Some(criticality), _) if is_critical(&criticality) => Some(Self::Critical),
            (_, Some(name)) if ["prod", "prd", "live"].iter().any(|it| name.starts_with(it)) => {
                Some(Self::Production)
            }
            (_, name) => name.map(|_| Self::NotProduction),
        }
    }
}

/// Of a failure. The greater matters more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Consequence {
    /// How many workloads the loss of a zone or a resource stops because of it.
    stops: u32,
    importance: Importance,
}

impl Assessment {
    /// Within an impact, the rules and the failures that matter most come first.
    pub(crate) fn findings_by_consequence(
        &self,
        is_wanted: impl Fn(Verdict) -> bool + Copy,
    ) -> impl Iterator<Item = Finding<'_>> {
        let by_rule = self.outcomes.iter().sorted_by_cached_key(|results| {
            let worst = results.iter().map(|it| it.consequence).max();
            (results.first().map(|it| self.rules()[it.rule()].impact), Reverse(worst))
        });
        let ordered = by_rule.flat_map(move |all| {
            let wanted = all.iter().filter(|it| is_wanted(it.verdict));
            wanted.sorted_by_key(|it| Reverse(it.consequence))
        });
        ordered.map(|it| self.finding(it))
    }

    pub(super) fn weigh_failures(&mut self) {
        let mut by_rule = std::mem::take(&mut self.outcomes);
        let failures = by_rule.iter().flatten().filter(|it| it.verdict == Verdict::Fail);
        if failures.clone().nth(1).is_some() {
            let may_stop = |it: &StoredResult| {
                matches!(self.rules()[it.rule()].guards, Some(Guard::Resource | Guard::Zone))
            };
            let mut is_asked = vec![false; self.estates.len()];
            failures
                .filter(|it| may_stop(it))
                .for_each(|it| is_asked[self.subjects[it.subject()].0] = true);
            let users = |(judged, is_asked): (&Judged, bool)| {
                if is_asked && judged.subjects.has_found_workloads() {
                    users(judged, &self.policy)
                } else {
                    HashMap::default()
                }
            };
            let users: Vec<_> = self.estates.par_iter().zip(is_asked).map(users).collect();
            let importance: Vec<_> = self.subjects.iter().map(|_| OnceLock::new()).collect();
            by_rule.par_iter_mut().flatten().filter(|it| it.verdict == Verdict::Fail).for_each(
                |failure| {
                    let (estate, (subject, _)) =
                        (self.subjects[failure.subject()].0, self.subject(failure.subject()));
                    let stops = match subject {
                        Subject::Objective(_) => u32::MAX,
                        _ if !may_stop(failure) => 0,
                        Subject::Resource(..) => subject
                            .id()
                            .lineage()
                            .find_map(|id| users[estate].get(&id).copied())
                            .unwrap_or(0),
                        _ => 1,
                    };
                    let importance = *importance[failure.subject()].get_or_init(|| {
                        Importance::of(self.estates[estate].estate(), subject.id())
                    });
                    failure.consequence = Some(Consequence { stops, importance });
                },
            );
        }
        self.outcomes = by_rule;
    }
}

/// How many workloads need each resource.
fn users(judged: &Judged, policy: &Policy) -> HashMap<ResourceId, u32> {
    let (dependencies, mut users) = (judged.dependencies(policy), HashMap::default());
    for id in dependencies.workloads.iter().flat_map(|it| it.members(&dependencies.graph)) {
        *users.entry(id.clone()).or_default() += 1;
    }
    users
}
