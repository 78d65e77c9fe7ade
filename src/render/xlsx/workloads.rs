//! The sheets of workloads and of data protection.

use rust_xlsxwriter::XlsxError;

use super::cell_writer::Cell;
use super::styles::Tone;
use super::table::{Book, Sheet, column};
use crate::assessment::Assessment;
use crate::assessment::overview::conclusion::Standing;
use crate::assessment::overview::protection::Store;
use crate::outage::Status;
use crate::outage::survival::Loss;
use crate::render::survival::{self, way_back};

fn status(loss: &Option<Loss>) -> Cell {
    let tone = match loss.as_ref().map(|it| it.status) {
        Some(Status::Down) => Tone::Bad,
        Some(Status::AtRisk) => Tone::Caution,
        Some(Status::Survives | Status::Degraded) => Tone::Good,
        _ => Tone::Neutral,
    };
    Cell::Toned(survival::status(loss), tone)
}

pub fn workloads(book: &mut Book, workloads: &[Standing<'_>]) -> Result<(), XlsxError> {
    type Row<'a> = Standing<'a>;
    let about = Sheet {
        name: "Workloads",
        holds: "What the loss of a zone and of a region does to each, and how it comes back.",
        if_empty: "No workload was judged.",
        frozen: 1,
    };
    let objective = |it: &Row<'_>| it.objective.as_deref().map(survival::objective);
    let part = |loss: &Option<Loss>, at: usize| way_back(loss)[at].clone().into();
    let columns = vec![
        column("Workload", 28, |it: &Row<'_>| it.survival.workload.label().into()),
        column("Kind", 16, |it: &Row<'_>| it.survival.workload.kind.noun().into()),
        column("Objective", 18, |it: &Row<'_>| objective(it).map(|it| it.0).into()).if_used(),
        column("Objective is", 12, |it: &Row<'_>| objective(it).map(|it| it.1).into()).if_used(),
        column("Zone lost", 12, |it: &Row<'_>| status(&it.survival.zone)),
        column("Back from a zone", 24, |it: &Row<'_>| part(&it.survival.zone, 0)),
        column("Data lost with a zone", 16, |it: &Row<'_>| part(&it.survival.zone, 1)),
        column("Region lost", 12, |it: &Row<'_>| status(&it.survival.region)),
        column("Back from a region", 24, |it: &Row<'_>| part(&it.survival.region, 0)),
        column("Data lost with a region", 16, |it: &Row<'_>| part(&it.survival.region, 1)),
        column("Weakest link", 24, |it: &Row<'_>| it.weakest_link().into()).ends_page(),
        column("Resource id", 110, |it: &Row<'_>| it.survival.workload.resource.as_str().into()),
    ];
    book.add(&about, columns, workloads)
}

pub fn data_protection(book: &mut Book, assessment: &Assessment) -> Result<(), XlsxError> {
    /// The words for a store's second copy, and the store.
    type Row<'a> = ([String; 4], Store<'a>);
    let about = Sheet {
        name: "Data protection",
        holds: "Each data store of a workload, with its second copy and the documented times.",
        if_empty: "No data store of a workload was found.",
        frozen: 1,
    };
    let columns = vec![
        column("Data store", 34, |(_, it): &Row<'_>| it.label().into()),
        column("Kind", 24, |(_, it): &Row<'_>| survival::kind(it.id).into()),
        column("Region", 16, |(_, it): &Row<'_>| survival::region(it.region).into()),
        column("Zones", 16, |(_, it): &Row<'_>| survival::placement(it.placement).into()),
        column("Second copy", 20, |(copy, _): &Row<'_>| copy[0].as_str().into()),
        column("Who fails over", 14, |(copy, _): &Row<'_>| copy[1].as_str().into()),
        column("Time to recover", 16, |(copy, _): &Row<'_>| copy[2].as_str().into()),
        column("Data lost", 16, |(copy, _): &Row<'_>| copy[3].as_str().into()).ends_page(),
        column("Resource id", 110, |(_, it): &Row<'_>| it.id.as_str().into()),
    ];
    let rows = assessment.stores().into_iter().map(|it| (it.protection(), it));
    book.add(&about, columns, &rows.collect::<Vec<_>>())
}
