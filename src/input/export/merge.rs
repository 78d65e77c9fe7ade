//! Puts the exports, snapshots and cluster facts of one call together as one estate.

use super::observations::{self, Disputes};
use super::pages::{self, Page};
use super::{Export, Row, batch_pool, platform};
use crate::estate::snapshot::Snapshot;
use crate::estate::{Estate, Listing, Resource, ResourceId, Value};
use crate::source::Notice;

#[derive(Default)]
pub struct Merged {
    estate: Estate,
    pages: Vec<Page>,
    batch_pools: Vec<Value>,
    /// What broken files name.
    pub unread: Vec<ResourceId>,
    /// They are applied together, once all their dates are known.
    snapshots: Vec<Snapshot>,
    disputes: Disputes,
    gaps: Vec<Notice>,
    warnings: Vec<Notice>,
    /// A template that declares nothing is still worth a report, and so is a scope that could not
    /// be read.
    is_worth_a_report: bool,
}

impl Merged {
    pub fn add_export(&mut self, export: Export) {
        self.estate.store.reserve(export.rows.len());
        for row in export.rows {
            match row {
                Row::Resource(resource) => self.observe(resource, true),
                Row::Facts(facts) => self.estate.facts.push(facts),
                Row::Platform(row) => row.add_to(&mut self.estate.platform),
                Row::BatchPool(pool) => self.batch_pools.push(pool),
            }
        }
        self.pages.extend(export.pages);
        self.gaps.extend(export.gaps);
        self.warnings.extend(export.warnings);
    }

    pub fn add_snapshot(&mut self, mut snapshot: Snapshot) {
        self.is_worth_a_report |= snapshot.provenance.is_declared()
            || !snapshot.gaps.is_empty()
            || !snapshot.resources.is_empty();
        self.estate.collected_on.extend(snapshot.collected_on);
        self.gaps.append(&mut snapshot.gaps);
        self.warnings.append(&mut snapshot.warnings);
        self.snapshots.push(snapshot);
    }

    /// From the earliest to the latest, so that the latest has the last word.
    fn apply_snapshots(&mut self) {
        let mut snapshots = std::mem::take(&mut self.snapshots);
        self.warnings.extend(observations::keep_latest(&mut snapshots));
        for snapshot in snapshots {
            self.estate.store.reserve(snapshot.resources.len());
            for resource in snapshot.resources {
                match resource.provenance.is_declared() {
                    true => self.estate.store.write(resource),
                    false => self.observe(resource, snapshot.coverage.is_none()),
                }
            }
            let coverage = &mut self.estate.coverage;
            for listing in snapshot.coverage.into_iter().flatten() {
                match snapshot.collected_at {
                    Some(_) => coverage.renew(listing),
                    None => coverage.add(listing),
                }
            }
            snapshot.incomplete.into_iter().for_each(|listing| coverage.cut_short(listing));
            coverage.unread_templates.extend(snapshot.unread_templates);
            for row in snapshot.platform.iter().map(super::classify) {
                if let Some(Ok(Row::Platform(row))) = row {
                    row.add_to(&mut self.estate.platform);
                }
            }
        }
    }

    fn observe(&mut self, resource: Resource, covers_its_listing: bool) {
        if covers_its_listing {
            self.estate.coverage.add_listing_of(&resource.id);
        }
        self.disputes.observe(&mut self.estate.store, resource);
    }

    /// Whether there is anything in it to judge.
    pub fn is_worth_a_report(&self) -> bool {
        self.is_worth_a_report
            || self.estate.store.len() > 0
            || !self.batch_pools.is_empty()
            || !self.estate.facts.is_empty()
    }

    pub fn finish(mut self, gaps: &mut Vec<Notice>, warnings: &mut Vec<Notice>) -> Estate {
        self.apply_snapshots();
        for pool in batch_pool::resources(&self.batch_pools, &self.estate.store) {
            self.observe(pool, true);
        }
        let Estate { store, coverage, .. } = &mut self.estate;
        let missing = self.unread.iter().filter(|id| store.get(id).is_none());
        missing.for_each(|id| coverage.cut_short(Listing::of(id)));
        warnings.extend(platform::drop_regions_without_zone_data(&mut self.estate.platform));
        gaps.append(&mut self.gaps);
        gaps.extend(pages::unfinished(&self.pages, &mut self.estate.coverage));
        warnings.append(&mut self.warnings);
        warnings.extend(self.disputes.warning());
        self.estate
    }
}
