//! What stops if a zone, a region or a resource fails. This module knows graphs and placements,
//! and no type of Azure resource and no rule.

mod capacity;
pub(crate) mod drawing;
mod evaluation;
mod exposure;
mod failures;
mod least_change;
mod naming;
pub(crate) mod objective;
mod propagation;
pub(crate) mod recovery;
pub(crate) mod report;
mod scenario;
mod search;
mod status;
pub(crate) mod survival;
mod wording;
mod zones;

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;

pub use report::Outage;
pub use scenario::Scenario;
pub use status::Status;

use crate::estate::names::Names;
use crate::estate::{Platform, Region, Resource, ResourceId};
use crate::source::Notice;
use crate::topology::graph::{Graph, Node};
use crate::topology::region_at;
use crate::workload::Site;
use crate::workload::dependencies::Workload;
use evaluation::Evaluation;
use exposure::{Exposure, by_zones};
use failures::{FailedResource, Failures};
use report::ZonalResource;
use zones::Zones;

pub(crate) struct Simulation<'a> {
    sites: Vec<Site<'a>>,
    gaps: &'a [Notice],
    names: &'a Names,
    /// Those that are reported on, by kind and name.
    pub workloads: Vec<Modelled<'a>>,
    zones: Zones<'a>,
    /// What Azure offers, as the estates have it. Most of them share one.
    offerings: Vec<&'a Platform>,
}

/// A workload, with the graph of its estate.
#[derive(Clone, Copy)]
pub(crate) struct Modelled<'a> {
    /// The position of its estate. Two templates may declare the same id.
    pub estate: usize,
    pub graph: &'a Graph,
    pub workload: &'a Workload,
}

impl<'a> Modelled<'a> {
    pub fn nodes(self) -> impl Iterator<Item = &'a Node> {
        self.workload.nodes.iter().map(|&id| &self.graph[id])
    }
}

impl<'a> Simulation<'a> {
    pub fn new(sites: Vec<Site<'a>>, gaps: &'a [Notice], names: &'a Names) -> Self {
        let all = sites.iter().enumerate().flat_map(|(estate, site)| {
            let graph = &site.dependencies.graph;
            site.dependencies.workloads.iter().map(move |workload| Modelled {
                estate,
                graph,
                workload,
            })
        });
        let mut workloads = all.collect_vec();
        workloads.sort_by_cached_key(|&Modelled { workload: it, .. }| {
            (it.kind, it.is_lone, it.name.to_lowercase(), &it.id, &it.origin)
        });
        let zones = Zones::new(&sites.iter().map(Site::estate).collect_vec(), &workloads);
        // Only now, so that a filter changes neither the zones' numbers nor any status.
        workloads.retain(|it| sites[it.estate].admitted.contains(&it.workload.id));
        let offerings = sites.iter().map(|site| site.estate().offerings());
        let offerings =
            offerings.unique_by(|&it| (!it.is_empty()).then_some(std::ptr::from_ref(it))).collect();
        Self { sites, gaps, names, workloads, zones, offerings }
    }

    /// Tries the scenario or, if it names no failure, each single failure in turn.
    pub fn run(mut self, scenario: &Scenario) -> Result<Outage, Notice> {
        self.narrow(&scenario.workloads)?;
        Ok(if scenario.is_empty() {
            let mut outage = self.search();
            outage.objectives = self.objectives();
            outage
        } else {
            self.simulate(&self.resolve(scenario)?).named(self.names)
        })
    }

    fn evaluate(&self, modelled: Modelled<'a>, failures: &Failures) -> Evaluation<'a> {
        Exposure::new(&self.zones, failures, modelled).evaluate()
    }

    fn failed(&self, estate: usize, id: &ResourceId, region: Option<Region>) -> FailedResource {
        let role = self.sites[estate].dependencies.known_roles.get(id).cloned();
        FailedResource { id: id.clone(), estate, region, role }
    }

    /// `None` if that is not known.
    fn has_zones(&self, region: &Region) -> Option<bool> {
        self.offerings.iter().find_map(|it| it.has_zones(region))
    }

    /// With no HPC Pack cluster or Batch pool, the resources in zones that `failures` take, or else all
    /// that are in one zone.
    fn zonal_resources(&self, failures: Option<&Failures>) -> Vec<ZonalResource> {
        if self.workloads.iter().any(|it| it.workload.kind.is_core()) {
            return Vec::new();
        }
        let all =
            self.sites.iter().flat_map(|site| site.estate().store.iter().map(move |it| (site, it)));
        let lost = all
            .collect_vec()
            .into_par_iter()
            .filter_map(|(site, it)| self.if_lost(site, it, failures));
        lost.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn if_lost(
        &self,
        site: &Site<'_>,
        resource: &Resource,
        failures: Option<&Failures>,
    ) -> Option<ZonalResource> {
        let document = resource.open();
        let placement = site.topology.placement(&document).placement;
        let (zones, region) = (placement.listed_zones()?, region_at(&document.get("location")));
        let is_lost = match failures {
            None => placement.only_zone().is_some(),
            Some(failures) if failures.regions.contains(&region) => true,
            Some(failures) => {
                let (failed, own) = (failures.zones.get(&region)?, resource.id.subscription()?);
                let translated = || self.zones.translate((&region, failed), own, own);
                by_zones(&placement, failed.len(), translated)?.status == Status::Down
            }
        };
        is_lost.then(|| ZonalResource {
            zone: zones.iter().map(|zone| format!("{region}/{zone}")).join(", "),
            name: resource.id.name().to_owned(),
            resource: resource.id.clone(),
        })
    }
}
