//! A sheet that is one table, within Excel's limits.

use itertools::Itertools;
use rust_xlsxwriter::{
    DataValidation, Format, Table, TableColumn, TableStyle, Workbook, Worksheet, XlsxError,
};

use super::cell_writer::{Cell, CellWriter};
use super::styles;
use crate::assessment::Mask;
use crate::prose::counted;

/// Beside the header.
const MOST_ROWS: usize = 1_048_575;
/// A longer sheet goes through a temporary file. It has a filter in place of a table, and its rows
/// have no set height, since the writer keeps both in memory for every row.
const MOST_ROWS_IN_MEMORY: usize = 10_000;
/// Each takes about 3 KB until the workbook is saved.
const MOST_LINKS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Always,
    /// Left out if it is empty in every row.
    IfUsed,
    /// The customer's to fill in, with one of these words if there are any.
    Stated(&'static [&'static str]),
}

pub struct Column<'a, R> {
    header: &'static str,
    width: u16,
    role: Role,
    ends_page: bool,
    cell: Box<dyn Fn(&R) -> Cell + 'a>,
}

pub fn column<'a, R>(
    header: &'static str,
    width: u16,
    cell: impl Fn(&R) -> Cell + 'a,
) -> Column<'a, R> {
    Column { header, width, role: Role::Always, ends_page: false, cell: Box::new(cell) }
}

impl<R> Column<'_, R> {
    pub fn if_used(self) -> Self {
        Self { role: Role::IfUsed, ..self }
    }

    /// The columns after it are not printed, so that the others are large enough to read.
    pub fn ends_page(self) -> Self {
        Self { ends_page: true, ..self }
    }

    pub fn stated(self, choices: &'static [&'static str]) -> Self {
        Self { role: Role::Stated(choices), ..self }
    }
}

pub struct Sheet {
    pub name: &'static str,
    pub holds: &'static str,
    /// What it says when it has no rows.
    pub if_empty: &'static str,
    /// How many columns stay in view.
    pub frozen: u16,
}

/// A workbook, and what each of its tables holds.
pub struct Book {
    pub workbook: Workbook,
    pub contents: Vec<Content>,
    pub mask: Mask,
    most_rows: usize,
    most_rows_in_memory: usize,
    most_links: usize,
}

pub struct Content {
    pub sheet: String,
    pub holds: String,
    pub rows: usize,
}

impl Book {
    pub fn new(mask: Mask) -> Self {
        let (most_rows, most_links) = (MOST_ROWS, MOST_LINKS);
        Self {
            workbook: Workbook::new(),
            contents: Vec::new(),
            mask,
            most_rows,
            most_rows_in_memory: MOST_ROWS_IN_MEMORY,
            most_links,
        }
    }

    pub fn add<R>(
        &mut self,
        about: &Sheet,
        columns: Vec<Column<'_, R>>,
        rows: &[R],
    ) -> Result<(), XlsxError> {
        self.add_made(about, columns, rows, |row, use_it| use_it(row))
    }

    /// Each row is made from its item when it is needed, and in a long table goes to a temporary file. Rows that a sheet
    /// cannot hold go on in the next.
    pub fn add_made<I, R>(
        &mut self,
        about: &Sheet,
        columns: Vec<Column<'_, R>>,
        items: &[I],
        with_row: impl Fn(&I, &mut dyn FnMut(&R)),
    ) -> Result<(), XlsxError> {
        let has_numbers = survey(&columns, items, &with_row);
        let shown = columns
            .into_iter()
            .zip(has_numbers)
            .filter(|(column, has_numbers)| column.role != Role::IfUsed || has_numbers.is_some());
        let (columns, has_numbers): (Vec<_>, Vec<_>) = shown.unzip();
        let parts = items.chunks(self.most_rows).pad_using(1, |_| &[]);
        for (at, rows) in parts.enumerate() {
            let name =
                if at == 0 { about.name.into() } else { format!("{} {}", about.name, at + 1) };
            let is_long = rows.len() > self.most_rows_in_memory;
            let sheet = match is_long {
                true => self.workbook.add_worksheet_with_constant_memory()?,
                false => self.workbook.add_worksheet(),
            };
            sheet.set_name(&name)?;
            styles::page(sheet, &name).set_landscape();
            let mut writer = CellWriter::new(&self.mask, self.most_links);
            if rows.is_empty() {
                sheet.set_column_width(0, 130)?.write_string(1, 0, about.if_empty)?;
                sheet.write_string_with_format(0, 0, &name, &styles::heading(13))?;
            } else {
                sheet.set_freeze_panes(1, about.frozen)?.set_repeat_rows(0, 0)?;
                let headers = lay_out(sheet, &columns, &has_numbers, rows.len() as u32)?;
                match is_long {
                    true => add_filter(sheet, headers, rows.len() as u32)?,
                    false => add_table(sheet, &name, headers, rows.len() as u32)?,
                }
                fill(sheet, &mut writer, &columns, rows, &with_row, !is_long)?;
            }
            let mut holds = about.holds.to_owned();
            if writer.unlinked > 0 {
                let links = counted(writer.unlinked, "link");
                holds += &format!(" Only the address is given for {links}.");
            }
            self.contents.push(Content { sheet: name, holds, rows: rows.len() });
        }
        Ok(())
    }
}

/// For each column, whether its first cell that is not empty is a number. `None` if all are empty.
fn survey<I, R>(
    columns: &[Column<'_, R>],
    items: &[I],
    with_row: impl Fn(&I, &mut dyn FnMut(&R)),
) -> Vec<Option<bool>> {
    let mut has_numbers = vec![None; columns.len()];
    for item in items {
        if has_numbers.iter().all(Option::is_some) {
            break;
        }
        with_row(item, &mut |row| {
            for (found, column) in has_numbers.iter_mut().zip(columns).filter(|it| it.0.is_none()) {
                let cell = Some((column.cell)(row)).filter(|it| !matches!(it, Cell::Empty));
                *found = cell.map(|it| matches!(it, Cell::Number(_) | Cell::Share(_)));
            }
        });
    }
    has_numbers
}

type Header = (&'static str, Format);

/// Sets the widths, the lists to choose from and the print area, and gives the headers.
fn lay_out<R>(
    sheet: &mut Worksheet,
    columns: &[Column<'_, R>],
    has_numbers: &[Option<bool>],
    last_row: u32,
) -> Result<Vec<Header>, XlsxError> {
    let mut headers = Vec::new();
    for ((at, Column { header, width, role, .. }), has_numbers) in
        (0..).zip(columns).zip(has_numbers)
    {
        sheet.set_column_width(at, *width)?;
        let is_stated = matches!(role, Role::Stated(_));
        let format = styles::header(if is_stated { styles::STATED } else { styles::INK });
        let format = if *has_numbers == Some(true) { styles::centred(format) } else { format };
        headers.push((*header, format));
        if let Role::Stated(choices @ [_, ..]) = role {
            let list = DataValidation::new().allow_list_strings(choices)?;
            sheet.add_data_validation(1, at, last_row, at, &list)?;
        }
    }
    if let Some(last) = columns.iter().position(|column| column.ends_page) {
        sheet.set_print_area(0, 0, last_row, last as u16)?;
    }
    sheet.set_row_height(0, 32)?;
    Ok(headers)
}

fn add_filter(sheet: &mut Worksheet, headers: Vec<Header>, last_row: u32) -> Result<(), XlsxError> {
    sheet.autofilter(0, 0, last_row, headers.len() as u16 - 1)?;
    for (at, (title, format)) in (0..).zip(headers) {
        sheet.write_string_with_format(0, at, title, &format)?;
    }
    Ok(())
}

fn add_table(
    sheet: &mut Worksheet,
    name: &str,
    headers: Vec<Header>,
    last_row: u32,
) -> Result<(), XlsxError> {
    let column =
        |(title, format): Header| TableColumn::new().set_header(title).set_header_format(format);
    let headers = headers.into_iter().map(column).collect_vec();
    let table = Table::new().set_name(name.replace(' ', "_")).set_style(TableStyle::Light1);
    let table = table.set_banded_rows(false).set_columns(&headers);
    sheet.add_table(0, 0, last_row, headers.len() as u16 - 1, &table)?;
    Ok(())
}

fn fill<I, R>(
    sheet: &mut Worksheet,
    writer: &mut CellWriter<'_>,
    columns: &[Column<'_, R>],
    items: &[I],
    with_row: impl Fn(&I, &mut dyn FnMut(&R)),
    sets_heights: bool,
) -> Result<(), XlsxError> {
    for (row, item) in (1..).zip(items) {
        let (mut lines, mut cells) = (1, Vec::new());
        with_row(item, &mut |made| cells.extend(columns.iter().map(|it| (it.cell)(made))));
        for ((at, column), cell) in (0..).zip(columns).zip(cells) {
            if let Cell::Text(text) = &cell {
                lines = lines.max(styles::lines(text, column.width));
            }
            writer.write(sheet, row, at, cell)?;
        }
        if sets_heights {
            sheet.set_row_height(row, styles::height(lines))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use calamine::{Reader, Xlsx};

    use super::*;

    #[test]
    fn rows_go_on_in_the_next_sheet_and_spare_links_show_their_address() {
        let mut book = Book { most_rows: 3, most_links: 2, ..Book::new(Mask::new(false)) };
        let link = |n: &usize| Cell::Link("Open", format!("https://example.com/{n}"));
        let about = Sheet { name: "Long", holds: "Links.", if_empty: "", frozen: 0 };
        book.add(&about, vec![column("Link", 9, link)], &[1, 2, 3, 4]).unwrap();
        assert!(book.contents[0].holds.contains("address is given for 1 link."));
        let mut read = Xlsx::new(Cursor::new(book.workbook.save_to_buffer().unwrap())).unwrap();
        let mut cells = |name| {
            read.worksheet_range(name).unwrap().rows().map(|it| it[0].to_string()).collect_vec()
        };
        assert_eq!(cells("Long"), ["Link", "Open", "Open", "https://example.com/3"]);
        assert_eq!(cells("Long 2"), ["Link", "Open"]);
    }

    #[test]
    fn a_sheet_that_goes_through_a_file_has_the_same_cells() {
        let cells = |most_rows_in_memory| {
            let mut book = Book { most_rows_in_memory, ..Book::new(Mask::new(false)) };
            let columns = vec![
                column("Number", 9, |n: &usize| (*n).into()),
                column("Text", 9, |n: &usize| format!("={n}").into()),
                column("Unused", 9, |_: &usize| Cell::Empty).if_used(),
            ];
            let about = Sheet { name: "Long", holds: "", if_empty: "", frozen: 1 };
            book.add(&about, columns, &[1, 2]).unwrap();
            let mut read = Xlsx::new(Cursor::new(book.workbook.save_to_buffer().unwrap())).unwrap();
            read.worksheet_range("Long").unwrap().rows().map(|it| it.iter().join(" ")).collect_vec()
        };
        assert_eq!(cells(1), ["Number Text", "1 =1", "2 =2"]);
        assert_eq!(cells(1), cells(2));
    }
}
