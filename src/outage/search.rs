//! Tries each zone, each region and each resource by itself.
//!
//! A workload is tried only with the failures that can touch it, so the search grows with the
//! number of workloads, and not with its square.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::evaluation::{Evaluation, Reason, Why};
use super::exposure::Exposure;
use super::failures::Failures;
use super::report::{
    Answer, Cited, Identity, Outage, Outcome, RegionLoss, Row, SinglePoint, Table,
};
use super::{Modelled, Simulation, Status};
use crate::estate::{Cause, Region, ResourceId, has_placeholder};
use crate::topology::Zone;
use crate::topology::graph::{Graph, Relation, Target};
use crate::workload::Site;
use crate::workload::batch::Standbys;
use crate::workload::dependencies::Workload;

/// Enough to keep every core busy. What is found takes more memory before it is merged than after.
const WORKLOADS_AT_ONCE: usize = 4096;

/// The search of one workload.
struct Search<'s, 'a> {
    simulation: &'s Simulation<'a>,
    modelled: Modelled<'a>,
    stops: Vec<Stop>,
    /// Why a failure may stop it. One reason for each need will do.
    undecided: Vec<Reason<'a>>,
}

/// What is found for one workload.
struct Found<'a> {
    stops: Vec<Stop>,
    undecided: Option<Outcome>,
    rows: Vec<Row>,
    stopped_by_regions: Vec<&'a Region>,
}

/// A single failure that stops a workload.
struct Stop {
    point: Point,
    because: String,
    rules: Vec<&'static str>,
    evidence: Vec<Cited>,
}

/// A zone or a resource.
struct Point {
    id: ResourceId,
    /// `None` for a zone of a known region, which all estates share.
    estate: Option<usize>,
    name: String,
    is_zone: bool,
}

impl<'a> Simulation<'a> {
    pub(crate) fn search(&self) -> Outage {
        let regions: BTreeSet<_> =
            self.workloads.iter().flat_map(|it| &it.workload.regions).collect();
        let zones = regions.iter().map(|region| self.zones_to_try(region)).max().unwrap_or(0);
        let search = |&modelled| {
            Search { simulation: self, modelled, stops: Vec::new(), undecided: Vec::new() }
                .run(zones)
        };
        let batches = self.workloads.chunks(WORKLOADS_AT_ONCE);
        let found = batches.flat_map(|batch| batch.par_iter().map(search).collect::<Vec<_>>());
        let (mut points, mut losses) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let (mut undecided, mut rows) = (Vec::new(), Vec::with_capacity(self.workloads.len()));
        for (at, (&Modelled { workload, .. }, found)) in
            self.workloads.iter().zip(found).enumerate()
        {
            for stop in found.stops {
                let key = (stop.point.id.clone(), stop.point.estate);
                points
                    .entry(key)
                    .or_insert_with(|| SinglePoint::new(&stop.point, workload))
                    .add(at, workload, stop);
            }
            for region in found.stopped_by_regions {
                losses.entry(region).or_default().push(workload.name.clone());
            }
            undecided.extend(found.undecided);
            rows.extend(found.rows);
        }
        let mut points = points.into_values().collect_vec();
        points.sort_by_key(|it| (it.is_of_lone_resources, Reverse((it.workloads.len(), it.cores))));
        undecided.sort_by_key(|outcome| Reverse(outcome.status));
        let losses = losses
            .into_iter()
            .map(|(region, workloads)| RegionLoss { region: region.to_string(), workloads });
        let answer = Answer::Search {
            single_points_of_failure: points,
            undecided,
            regions: losses.collect(),
        };
        let columns = (1..=zones).map(|zone| format!("zone {zone}"));
        let columns = columns.chain(["one resource", "region"].map(str::to_owned)).collect();
        let mut outage = Outage::new(answer, Table { columns, rows }, self.gaps);
        let standbys = Standbys::new(&self.sites);
        outage.failover =
            regions.iter().filter_map(|&it| standbys.takeover(&[it.clone()].into())).collect();
        outage.zonal_resources = self.zonal_resources(None);
        outage.notes = regions.iter().filter_map(|region| self.zones.note(region)).collect();
        outage.notes.extend(self.sites.iter().flat_map(Site::unrecognised));
        outage.named(self.names)
    }

    pub(super) fn zones_to_try(&self, region: &Region) -> u64 {
        if self.has_zones(region) == Some(false) { 0 } else { self.zones.count(region) }
    }
}

impl<'a> Search<'_, 'a> {
    /// Gives a row for each of the workload's regions, with a column for each of so many zones.
    fn run(mut self, zones: u64) -> Found<'a> {
        let (workload, mut stopped_by_regions) = (self.modelled.workload, Vec::new());
        let by_region = workload.regions.iter().map(|region| {
            let by_zone = (1..=zones).map(|zone| self.try_zone(region, zone)).collect_vec();
            let whole = self.evaluate(&Failures::of_region(region)).status;
            stopped_by_regions.extend((whole == Status::Down).then_some(region));
            (Some(region.to_string()), by_zone, Some(whole))
        });
        let mut by_region = by_region.collect_vec();
        if by_region.is_empty() {
            by_region.push((None, (0..zones).map(|_| None).collect(), None));
        }
        let by_resource = Some(self.try_resources());
        let rows = by_region.into_iter().map(|(region, by_zone, whole)| {
            let statuses = by_zone.into_iter().chain([by_resource, whole]).collect();
            Row { workload: Identity::new(workload), region, statuses }
        });
        let undecided =
            (!self.undecided.is_empty()).then(|| Outcome::new(self.modelled, &self.undecided));
        Found { stops: self.stops, undecided, rows: rows.collect(), stopped_by_regions }
    }

    fn evaluate(&self, failures: &Failures) -> Evaluation<'a> {
        self.simulation.evaluate(self.modelled, failures)
    }

    /// `None` if there is no such zone.
    fn try_zone(&mut self, region: &Region, zone: Zone) -> Option<Status> {
        let (modelled, zones) = (self.modelled, &self.simulation.zones);
        let failures = (zone <= self.simulation.zones_to_try(region))
            .then(|| Failures::of_zone(region, zone))?;
        let point = |name: String| Point {
            id: ResourceId::new(&format!("zone/{}", name.replace(" of subscription ", "/"))),
            estate: has_placeholder(region.as_str()).then_some(modelled.estate),
            name,
            is_zone: true,
        };
        // Servers that share a zone do so whatever it is called elsewhere.
        for subscription in
            zones.unmapped_subscriptions(modelled, region, &modelled.workload.subscription)
        {
            let evaluation =
                Exposure { subscription, ..Exposure::new(zones, &failures, modelled) }.evaluate();
            if evaluation.status == Status::Down {
                self.record(
                    point(format!("{region}/{zone} of subscription {subscription}")),
                    evaluation,
                );
            }
        }
        Some(self.record(point(format!("{region}/{zone}")), self.evaluate(&failures)))
    }

    /// Gives the worst status.
    fn try_resources(&mut self) -> Status {
        let Modelled { estate, graph, workload } = self.modelled;
        let needed = workload.needed(graph);
        let singles = needed.iter().filter(|target| graph[target.node].is_single == Ok(true));
        let singles = singles.filter_map(|target| Some((graph[target.node].id()?, target)));
        let mut worst = Status::Survives;
        for (id, target) in singles.unique_by(|(id, _)| *id) {
            let resources =
                vec![self.simulation.failed(estate, id, graph[target.node].region.clone())];
            let evaluation = self.evaluate(&Failures { resources, ..Failures::default() });
            let point = Point {
                id: id.clone(),
                estate: Some(estate),
                name: target.name.clone(),
                is_zone: false,
            };
            worst = worst.max(self.record(point, evaluation));
        }
        for target in needed {
            if let Err(cause) = &graph[target.node].is_single {
                worst = worst.max(self.try_what_may_be_single(target, cause));
            }
        }
        worst
    }

    /// It is unknown whether the workload has a single point here, unless it runs without the target.
    fn try_what_may_be_single(&mut self, target: &'a Target, cause: &'a Cause) -> Status {
        let evaluation =
            self.evaluate(&Failures { node: Some(target.node), ..Failures::default() });
        let mut status = Status::Survives;
        for reason in evaluation.reasons.iter().filter(|it| it.status >= Status::Unknown) {
            if let Why::Unmet(need, state) = &reason.why
                && !state.harmed.is_empty()
            {
                status = Status::Unknown;
                self.record_undecided(Reason {
                    status,
                    why: Why::MayBeSinglePoint(need, &target.name, cause),
                });
            }
        }
        status
    }

    fn record(&mut self, point: Point, Evaluation { status, reasons }: Evaluation<'a>) -> Status {
        let (fatal, others): (Vec<_>, Vec<_>) =
            reasons.into_iter().partition(|it| it.status == Status::Down);
        others
            .into_iter()
            .filter(|it| it.status.is_undecided())
            .for_each(|it| self.record_undecided(it));
        if status == Status::Down {
            let Modelled { graph, workload, .. } = self.modelled;
            let roles = fatal.iter().filter_map(|it| Some(it.need()?.role)).collect_vec();
            let assumptions = workload.assumptions.iter().filter(|(role, _)| roles.contains(role));
            let sentences =
                fatal.iter().map(Reason::sentence).chain(assumptions.map(|(_, it)| it.clone()));
            self.stops.push(Stop {
                because: match sentences.unique().join(" ") {
                    text if text.starts_with(&format!("{} ", workload.name)) => text,
                    text => format!("{}: {text}", workload.name),
                },
                rules: fatal.iter().filter_map(|it| remedy(it, graph, point.is_zone)).collect(),
                evidence: Cited::all(&fatal, graph),
                point,
            });
        }
        status
    }

    fn record_undecided(&mut self, reason: Reason<'a>) {
        let need_of = |it: &Reason<'_>| it.need().map(std::ptr::from_ref);
        if self.undecided.iter().all(|held| need_of(held) != need_of(&reason)) {
            self.undecided.push(reason);
        }
    }
}

/// The rule whose fix lets a need outlive the loss of a zone, or else of a resource.
fn remedy(reason: &Reason<'_>, graph: &Graph, is_zone: bool) -> Option<&'static str> {
    let Why::Unmet(need, state) = &reason.why else { return None };
    let (target, effect) = state.harmed.first()?;
    let further_down =
        effect.chain().filter(|(edge, _)| edge.relation != Relation::Includes).last();
    match further_down {
        Some((_, origin)) => origin.remedy.or(graph[origin.node].remedy),
        None if is_zone && need.edge.targets.len() > need.edge.at_least => {
            need.kept_apart_by.or(target.remedy)
        }
        None => target.remedy.or(graph[target.node].remedy),
    }
}

impl SinglePoint {
    fn new(point: &Point, first: &Workload) -> Self {
        Self {
            name: point.name.clone(),
            resource: point.id.clone(),
            workloads: Vec::new(),
            rule: None,
            rules: Vec::new(),
            because: Vec::new(),
            evidence: Vec::new(),
            cores: 0,
            origin: point.estate.and(first.origin.clone()),
            is_zone: point.is_zone,
            is_of_lone_resources: true,
            stopped: Vec::new(),
        }
    }

    fn add(&mut self, at: usize, workload: &Workload, stop: Stop) {
        let cores = workload
            .capacity
            .iter()
            .filter_map(|set| Some(set.nodes?.saturating_mul(set.cores_each?)));
        self.cores = cores.fold(self.cores, u64::saturating_add);
        self.rules = self.rules.iter().copied().chain(stop.rules).unique().collect();
        self.rule = self.rules.first().copied();
        if self.workloads.is_empty() {
            self.evidence = stop.evidence;
        }
        self.is_of_lone_resources &= workload.is_lone;
        self.because.push(stop.because);
        self.workloads.push(workload.name.clone());
        self.stopped.push(at);
    }
}
