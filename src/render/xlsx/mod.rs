//! The action plan, as an Excel workbook.

mod cell_writer;
mod outages;
mod results;
mod sheets;
mod styles;
mod summary;
mod table;
mod workloads;

use std::io::{self, Seek, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use crate::assessment::Assessment;
use crate::assessment::history::diff::Change;
use crate::rules::{Impact, Rule};
use cell_writer::{Cell, excel_date};
use styles::Tone;
use table::Book;

/// A larger workbook goes through a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;

/// Writes the workbook. It is no text, so `out` must pass every byte on as it is.
pub fn xlsx(assessment: &Assessment, mut out: impl Write) -> io::Result<()> {
    // The library saves only to what can be sent to another thread, and `out` need not be.
    let mut saved = tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY);
    workbook(assessment)
        .and_then(|mut it| it.save_to_writer(&mut saved))
        .map_err(io::Error::other)?;
    saved.rewind()?;
    io::copy(&mut saved, &mut out).map(drop)
}

fn workbook(assessment: &Assessment) -> Result<Workbook, XlsxError> {
    let mut book = Book::new(assessment.mask_for_customer());
    let (plan, changes) = (assessment.recommendations(), assessment.changes());
    let (changes, portal) = (changes.as_ref(), assessment.portal());
    sheets::plan(&mut book, &plan, changes)?;
    let points = outages::single_points(&mut book, assessment, &plan)?;
    let conclusion = assessment.conclusion();
    workloads::workloads(&mut book, &conclusion.workloads)?;
    workloads::data_protection(&mut book, assessment)?;
    results::failures(&mut book, &plan, changes, &portal)?;
    results::unknowns(&mut book, assessment, changes, &portal)?;
    results::accepted(&mut book, assessment, &portal)?;
    changes.map_or(Ok(()), |changes| results::changes(&mut book, changes))?;
    sheets::checklist(&mut book, assessment)?;
    sheets::quota(&mut book, assessment)?;
    sheets::inventory(&mut book, assessment, &portal)?;
    sheets::gaps(&mut book, assessment)?;
    let summary =
        summary::sheet(&book, assessment, &conclusion.sentences(), &plan, points, changes)?;
    book.workbook.worksheets_mut().insert(0, summary);
    // The clock would make each run's bytes differ.
    let created = excel_date(assessment.policy.as_of);
    let created = created.map_or_else(|| ExcelDateTime::from_ymd(1900, 1, 1), Ok)?;
    let title = super::printable(&book.mask.text(assessment.title()));
    let properties = DocProperties::new().set_title(title).set_creation_datetime(&created);
    book.workbook.set_properties(&properties);
    Ok(book.workbook)
}

impl From<Impact> for Cell {
    fn from(impact: Impact) -> Self {
        match impact {
            Impact::High => Self::Toned("High", Tone::Bad),
            Impact::Medium => Self::Toned("Medium", Tone::Caution),
            Impact::Low => Self::Toned("Low", Tone::Neutral),
        }
    }
}

impl From<Change> for Cell {
    fn from(change: Change) -> Self {
        match change {
            Change::New => Self::Toned(change.title(), Tone::Bad),
            Change::Fixed => Self::Toned(change.title(), Tone::Good),
            Change::NotSeen => Self::Toned(change.title(), Tone::Caution),
            Change::Settled | Change::Unchanged => change.title().into(),
        }
    }
}

fn guidance(rule: &Rule) -> Cell {
    if rule.link.is_empty() { Cell::Empty } else { Cell::Link("Read", rule.link.clone()) }
}

fn in_portal(address: Option<String>) -> Cell {
    address.map(|address| Cell::Link("Open", address)).into()
}
