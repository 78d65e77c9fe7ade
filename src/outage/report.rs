//! What a simulation found, in the shape of its JSON.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::evaluation::Reason;
use super::objective::{Met, ObjectiveResult};
use super::recovery::Recovery;
use super::{Modelled, Status};
use crate::estate::Evidence;
use crate::estate::ResourceId;
use crate::source::Notice;
use crate::topology::graph::Graph;
use crate::workload::batch::Takeover;
use crate::workload::dependencies::{Kind, Workload};

/// What a failure does to the workloads, or which single failures stop them.
///
/// It serializes as the JSON of `azresil outage`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outage {
    kind: &'static str,
    schema_version: u32,
    #[serde(flatten)]
    pub(crate) answer: Answer,
    /// Only with an objective, and no scenario.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) objectives: Vec<ObjectiveResult>,
    pub(crate) table: Table,
    pub(crate) failover: Vec<Takeover>,
    pub(crate) zonal_resources: Vec<ZonalResource>,
    pub(crate) notes: Vec<String>,
    pub(crate) gaps: Vec<Notice>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Answer {
    Scenario {
        scenario: Vec<String>,
        workloads: Vec<Outcome>,
    },
    Search {
        single_points_of_failure: Vec<SinglePoint>,
        /// The workloads that further single failures may stop.
        undecided: Vec<Outcome>,
        regions: Vec<RegionLoss>,
    },
}

#[derive(Clone, Serialize)]
pub struct Identity {
    pub name: String,
    pub kind: Kind,
    pub resource: ResourceId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(skip)]
    pub owner: Option<ResourceId>,
    #[serde(skip)]
    pub is_lone: bool,
}

#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub workload: Identity,
    pub status: Status,
    pub because: Box<[String]>,
    /// The steps that would settle what is unknown.
    #[serde(rename = "needs", skip_serializing_if = "<[_]>::is_empty")]
    pub next_steps: Box<[Arc<str>]>,
    pub evidence: Vec<Cited>,
    pub members: Box<[ResourceId]>,
    /// From the workload to the resource that decides its status.
    pub chain: Box<[ResourceId]>,
    /// `None` without a scenario, or if the status is unknown.
    pub recovery: Option<Recovery>,
}

/// A setting that a status rests on. It serializes as its resource, its path and its place.
pub struct Cited(pub Evidence);

#[derive(Serialize)]
pub struct SinglePoint {
    pub name: String,
    /// An id, or `zone/REGION/N`.
    pub resource: ResourceId,
    pub workloads: Vec<String>,
    /// The first of `rules`.
    pub rule: Option<&'static str>,
    /// Those whose fixes together remove it.
    pub rules: Vec<&'static str>,
    pub because: Vec<String>,
    /// For the first of the workloads.
    pub evidence: Vec<Cited>,
    /// Those of the workloads that it stops, as far as they are known.
    pub cores: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(skip)]
    pub is_zone: bool,
    /// Whether all that it stops are applications of one resource.
    #[serde(skip)]
    pub is_of_lone_resources: bool,
    /// The positions of those workloads in the simulation.
    #[serde(skip)]
    pub stopped: Vec<usize>,
}

#[derive(Serialize)]
pub struct RegionLoss {
    pub region: String,
    /// Those that it stops.
    pub workloads: Vec<String>,
}

#[derive(Serialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub workload: Identity,
    /// In a search, a workload has a row for each of its regions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    /// `None` where there is no such zone.
    pub statuses: Vec<Option<Status>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ZonalResource {
    pub zone: String,
    pub name: String,
    pub resource: ResourceId,
}

impl Outage {
    pub(super) fn new(answer: Answer, table: Table, gaps: &[Notice]) -> Self {
        Self {
            kind: "azresil-outage",
            schema_version: 1,
            answer,
            objectives: Vec::new(),
            table,
            failover: Vec::new(),
            zonal_resources: Vec::new(),
            notes: Vec::new(),
            gaps: gaps.to_vec(),
        }
    }

    /// Whether the scenario, or else any single zone or resource, certainly stops a workload.
    pub fn has_down(&self) -> bool {
        match &self.answer {
            Answer::Scenario { workloads, .. } => {
                workloads.iter().any(|it| it.status == Status::Down)
            }
            Answer::Search { single_points_of_failure, .. } => !single_points_of_failure.is_empty(),
        }
    }

    /// Whether there was any workload to try the failures on.
    pub fn has_workloads(&self) -> bool {
        !self.table.rows.is_empty()
    }

    /// Whether a workload certainly misses its objective.
    pub fn misses_objective(&self) -> bool {
        self.objectives.iter().any(|it| it.verdict == Met::Fail)
    }

    /// Whether it may stop one: some workload is `unknown` or `at_risk`, or its objective is unknown.
    pub fn has_undecided(&self) -> bool {
        let (Answer::Scenario { workloads: outcomes, .. }
        | Answer::Search { undecided: outcomes, .. }) = &self.answer;
        outcomes.iter().any(|it| it.status.is_undecided())
            || self.objectives.iter().any(|it| it.verdict == Met::Unknown)
    }
}

impl Identity {
    pub(crate) fn new(workload: &Workload) -> Self {
        let Workload { name, kind, id, origin, owner, .. } = workload;
        let (origin, owner) = (origin.clone(), owner.clone());
        Self {
            name: name.clone(),
            kind: *kind,
            resource: id.clone(),
            origin,
            owner,
            is_lone: workload.is_lone,
        }
    }

    /// Its name, told from its namesakes under other owners and in other templates.
    pub fn label(&self) -> String {
        let owner = self.owner.as_ref().map(|it| format!("{}/", it.name())).unwrap_or_default();
        let origin = self.origin.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        format!("{owner}{}{origin}", self.name)
    }
}

impl Outcome {
    pub(super) fn new(modelled: Modelled<'_>, reasons: &[Reason<'_>]) -> Self {
        let mut because = reasons.iter().map(Reason::sentence).unique().collect_vec();
        if because.is_empty() {
            because.push("Nothing that it depends on is lost.".to_owned());
        }
        let status = reasons.iter().map(|it| it.status).max().unwrap_or(Status::Survives);
        let has_unseen = modelled.nodes().any(|it| {
            it.region.is_none() && !it.may_lie_anywhere && it.placement.cause().is_some()
        });
        if has_unseen && status < Status::Unknown {
            because.push(
                "What the input does not show of it is assumed to lie in its own regions."
                    .to_owned(),
            );
        }
        let Modelled { graph, workload, .. } = modelled;
        // What is assumed of an application could only make it worse.
        if status < Status::Down || workload.kind != Kind::Application {
            because.extend(workload.all_assumptions(graph));
        }
        let chain = reasons.iter().find(|it| it.status == status).map(Reason::chain);
        let chain = chain.into_iter().flatten().filter_map(|target| graph[target.node].id());
        let start = Some(&workload.id).filter(|it| it.subscription().is_some());
        Self {
            workload: Identity::new(modelled.workload),
            status,
            because: because.into(),
            next_steps: reasons.iter().filter_map(Reason::next_step).unique().collect(),
            evidence: Cited::all(reasons, graph),
            members: workload.members(graph).into_iter().cloned().collect(),
            chain: start.into_iter().chain(chain).dedup().cloned().collect(),
            recovery: None,
        }
    }
}

impl Cited {
    pub(super) fn all(reasons: &[Reason<'_>], graph: &Graph) -> Vec<Self> {
        let evidence = reasons.iter().flat_map(|reason| reason.evidence(graph));
        evidence.unique_by(|it| (&it.resource, &it.path)).cloned().map(Self).collect()
    }
}

impl Serialize for Cited {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let source = self.0.span.as_ref().map(|span| span.location());
        json!({ "resource": self.0.resource, "path": self.0.path, "source": source })
            .serialize(serializer)
    }
}
