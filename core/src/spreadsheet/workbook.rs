//! Turns one sheet of an `.xlsx` or `.ods` workbook into CSV, with calamine.

use std::io::{Cursor, Read};

use calamine::{Cell, Data, DataType, Ods, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use itertools::Itertools;

use super::{
    cell::csv_cell,
    file::FileOptions,
    unpacked::{self, damaged},
};
use crate::{
    FileError,
    file_error::{check_limit, quoted},
};

/// The limit of a workbook's file, and of one sheet as CSV.
const MAX_BYTES: usize = 32 << 20;
/// The limit of an `.xlsx` sheet, from A1 to its last row and column.
const MAX_CELLS: usize = 10_000_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The sheet that `options` choose, as CSV, and the names of the sheets: its own, then the others'.
pub(super) fn sheet_as_csv(
    file: impl Read,
    options: &FileOptions,
) -> Result<(String, Vec<String>), FileError> {
    let mut bytes = Vec::new();
    check_size(file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?)?;
    unpacked::check(&bytes)?;
    let file = Cursor::new(&bytes[..]);
    let mut book = match Xlsx::new(file.clone()) {
        Ok(book) => Sheets::Xlsx(book),
        Err(cause) => Sheets::Ods(Ods::new(file).map_err(|_| damaged(cause))?),
    };
    let shown = book.sheets_metadata().iter().filter(|it| it.visible == SheetVisible::Visible);
    let tabs =
        shown.filter(|it| it.typ == SheetType::WorkSheet).map(|it| it.name.clone()).collect_vec();
    let which = |cause: String| offer_sheets(FileError::new(cause), &tabs);
    if let Some(wanted) = &options.sheet {
        let mut names = book.sheet_names().into_iter();
        let by_name = names.find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let by_number = || Some(tabs.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)?.clone());
        let missing = || which(format!("it has no sheet {}", quoted(wanted)));
        let name = by_name.or_else(by_number).ok_or_else(missing)?;
        return Ok((read_sheet(&mut book, &name)?, vec![name]));
    }
    let sheets = tabs.iter().map(|tab| read_sheet(&mut book, tab)).enumerate();
    let mut filled = sheets.filter(|(_, csv)| !csv.as_ref().is_ok_and(String::is_empty));
    let (first, csv) = filled.next().ok_or_else(|| FileError::new("the workbook is empty"))?;
    if options.asks_for_sheet && filled.next().is_some() {
        return Err(which("it has several sheets".into()));
    }
    Ok((csv?, tabs[first..].to_vec()))
}

pub(super) fn offer_sheets(error: FileError, names: &[String]) -> FileError {
    let label = |name| format!("The sheet {}", quoted(name));
    names.iter().fold(error, |error, name| error.or("sheet", name, &label(name)))
}

fn read_sheet(book: &mut Workbook, name: &str) -> Result<String, FileError> {
    let range = match book {
        Sheets::Xlsx(book) => bounded_range(book, name)?,
        _ => book.worksheet_range(name).map_err(damaged)?,
    };
    let (top, left) = range.start().unwrap_or_default();
    let mut csv = "\n".repeat(top as usize);
    for row in range.rows() {
        if !row.iter().all(is_blank) {
            csv.extend([",".repeat(left as usize), row.iter().map(as_text).join(",")]);
        }
        csv.push('\n');
        check_size(csv.len())?;
    }
    Ok(csv)
}

/// calamine would fill the gap to a cell in a far corner, and copy a shared text without limit.
fn bounded_range(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Range<Data>, FileError> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    let mut height = 0_usize;
    let mut width = 0_usize;
    let mut text_bytes = 0;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let value = match Data::from(cell.value) {
            // Some programs save a formula without its result, which is not an empty cell.
            Data::Empty if cell.formula.is_some() => Data::String("#UNCALCULATED".into()),
            value if is_blank(&value) => continue,
            value => value,
        };
        height = height.max(cell.pos.0 as usize + 1);
        width = width.max(cell.pos.1 as usize + 1);
        text_bytes += value.get_string().map_or(0, str::len);
        check_limit(height.saturating_mul(width).max(cells.len()), MAX_CELLS, "cells", height)?;
        check_size(text_bytes)?;
        cells.push(Cell::new(cell.pos, value));
    }
    Range::from_sparse(cells).map_err(damaged)
}

fn is_blank(value: &Data) -> bool {
    value.is_empty() || value.get_string() == Some("")
}

/// A cell as CSV. Its line breaks become spaces, so that a line's number is that of its row.
fn as_text(value: &Data) -> String {
    match value {
        Data::String(text) => csv_cell(&text.lines().join(" ").replace('\r', " ")),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").into()
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => csv_cell(&text.replace('\n', " ")),
        other => other.to_string(),
    }
}

fn check_size(bytes: usize) -> Result<(), FileError> {
    let cause = || format!("it is larger than the limit of {} MB", MAX_BYTES >> 20);
    if bytes > MAX_BYTES { Err(FileError::new(cause())) } else { Ok(()) }
}
