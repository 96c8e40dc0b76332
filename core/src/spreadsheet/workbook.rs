//! Turns one sheet of an `.xlsx` or `.ods` workbook into CSV, with calamine.

use std::{
    io::{Cursor, Read},
    iter::repeat_n,
};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::{
    cell::csv_cell,
    file::FileOptions,
    unpacked::{self, Kind, damaged},
};
use crate::{FileError, file_error::quoted};

/// The limit of a workbook's file, and of one sheet as CSV.
const MAX_BYTES: usize = 32 << 20;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The name and the cells of the sheet that `options` choose. `tabs` is given all the sheets' names.
pub(super) fn sheet_as_csv(
    file: impl Read,
    options: &FileOptions,
    tabs: &mut Vec<String>,
) -> Result<(String, String), FileError> {
    let mut bytes = Vec::new();
    if file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        return Err(too_large());
    }
    let mut book = match unpacked::check(&bytes)? {
        Kind::Xlsx => Sheets::Xlsx(Xlsx::new(Cursor::new(&bytes[..])).map_err(damaged)?),
        Kind::Ods => Sheets::Ods(Ods::new(Cursor::new(&bytes[..])).map_err(damaged)?),
    };
    let sheets = book.sheets_metadata().iter();
    let shown = sheets.filter(|it| it.visible == SheetVisible::Visible);
    tabs.extend(shown.filter(|it| it.typ == SheetType::WorkSheet).map(|it| it.name.clone()));
    let which = |cause: String| offer_sheets(FileError::new(cause), tabs);
    if let Some(wanted) = &options.sheet {
        let mut names = book.sheet_names().into_iter();
        let by_name = names.find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let by_number = || Some(tabs.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)?.clone());
        let missing = || which(format!("it has no sheet {}", quoted(wanted)));
        let name = by_name.or_else(by_number).ok_or_else(missing)?;
        return read_sheet(&mut book, &name).map(|csv| (name, csv));
    }
    let mut first = None;
    for tab in &*tabs {
        match (read_sheet(&mut book, tab), &first) {
            (Ok(csv), _) if csv.is_empty() => {}
            (_, Some(_)) => return Err(which("it has several sheets".into())),
            (csv, None) if options.asks_for_sheet => first = Some((tab.clone(), csv?)),
            (csv, None) => return Ok((tab.clone(), csv?)),
        }
    }
    first.ok_or_else(|| FileError::new("the workbook is empty"))
}

pub(super) fn offer_sheets(error: FileError, names: &[String]) -> FileError {
    names
        .iter()
        .fold(error, |error, name| error.or("sheet", name, &format!("The sheet {}", quoted(name))))
}

fn read_sheet(book: &mut Workbook, name: &str) -> Result<String, FileError> {
    let mut sheet = Sheet::default();
    if let Sheets::Xlsx(book) = book {
        // Reading cell by cell, a stray cell in a far corner costs no memory for the gap.
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let text = match Data::from(cell.value) {
                // Some programs save a formula without its result, which is not an empty cell.
                Data::Empty if cell.formula.is_some() => "#UNCALCULATED".into(),
                value => as_text(&value),
            };
            sheet.add(cell.pos.0 as usize, cell.pos.1 as usize, &text)?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.add(top as usize + row, left as usize + column, &as_text(value))?;
        }
    }
    Ok(sheet.into_csv())
}

/// A cell as CSV. Its line breaks become spaces, so that a line's number is that of its row.
fn as_text(value: &Data) -> String {
    match value {
        Data::String(text) => csv_cell(&Vec::from_iter(text.lines()).join(" ").replace('\r', " ")),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").into()
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => csv_cell(&text.replace('\n', " ")),
        other => other.to_string(),
    }
}

fn too_large() -> FileError {
    FileError::new(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20))
}

/// The rows that hold anything, as lines of CSV that are not yet padded to one width.
#[derive(Default)]
struct Sheet {
    lines: Vec<Line>,
    last_column: usize,
    text_bytes: usize,
}

struct Line {
    row: usize,
    last_column: usize,
    text: String,
}

impl Sheet {
    /// Adds a cell. Cells come row by row, from the left.
    fn add(&mut self, row: usize, column: usize, text: &str) -> Result<(), FileError> {
        if text.is_empty() {
            return Ok(());
        }
        match self.lines.last() {
            Some(line) if (line.row, line.last_column) >= (row, column) => {
                return Err(damaged("its cells are out of order"));
            }
            Some(line) if line.row == row => {}
            _ => self.lines.push(Line { row, last_column: 0, text: String::new() }),
        }
        self.last_column = self.last_column.max(column);
        self.text_bytes += text.len();
        if self.text_bytes + row + self.lines.len() * self.last_column > MAX_BYTES {
            return Err(too_large());
        }
        let line = self.lines.last_mut().expect("the row has a line by now");
        line.text.extend(repeat_n(',', column - line.last_column));
        line.text += text;
        line.last_column = column;
        Ok(())
    }

    fn into_csv(self) -> String {
        let mut csv = String::new();
        let mut next_row = 0;
        for line in self.lines {
            csv.extend(repeat_n('\n', line.row - next_row));
            csv += &line.text;
            csv.extend(repeat_n(',', self.last_column - line.last_column).chain(['\n']));
            next_row = line.row + 1;
        }
        csv
    }
}
