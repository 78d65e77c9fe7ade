//! The sheet of single points of failure.

use itertools::Itertools;
use rust_xlsxwriter::XlsxError;

use super::cell_writer::Cell;
use super::table::{Book, Sheet, column};
use crate::assessment::Assessment;
use crate::assessment::overview::recommendations::Recommendation;
use crate::outage::report::{Answer, SinglePoint};
use crate::render::words;

/// Gives their number.
pub fn single_points(
    book: &mut Book,
    assessment: &Assessment,
    plan: &[Recommendation<'_>],
) -> Result<usize, XlsxError> {
    // No other sheet needs it, so it does not stay in memory.
    let outage = assessment.simulation().search();
    let if_empty = if outage.table.rows.is_empty() {
        "No workload was judged."
    } else if outage.has_undecided() || !assessment.gaps().is_empty() {
        "None was found, but some could not be ruled out. `azresil outage` says why."
    } else {
        "No single zone or resource stops a workload."
    };
    let about = Sheet {
        name: "Single points of failure",
        holds: "Each zone or resource whose loss alone stops a workload.",
        if_empty,
        frozen: 1,
    };
    let fix = |id: &&str| match plan.iter().find_position(|it| it.rule.id() == *id) {
        Some((at, it)) => format!("Action {}: {} ({id})", at + 1, it.rule.title()),
        None => format!("See `azresil explain {id}`"),
    };
    let cores = |it: &SinglePoint| (it.cores > 0).then_some(Cell::Number(it.cores as f64)).into();
    let columns = vec![
        column("Zone or resource", 24, |it: &SinglePoint| words::name_of(it).into()),
        column("Stops", 24, |it: &SinglePoint| it.workloads.join(", ").into()),
        column("Known cores", 11, cores),
        column("Why", 60, |it: &SinglePoint| it.because.join("\n").into()),
        column("Fix", 50, |it: &SinglePoint| it.rules.iter().map(fix).join("\n").into())
            .ends_page(),
        column("Declared in", 40, |it: &SinglePoint| it.origin.as_deref().into()).if_used(),
        column("Resource id", 110, |it: &SinglePoint| it.resource.as_str().into()),
    ];
    let points = match &outage.answer {
        Answer::Search { single_points_of_failure, .. } => single_points_of_failure.as_slice(),
        Answer::Scenario { .. } => &[],
    };
    book.add(&about, columns, points)?;
    Ok(points.len())
}
