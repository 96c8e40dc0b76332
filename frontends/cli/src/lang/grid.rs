//! Tables with a title on the left of each row and figures to the right.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A cell wider than this does not widen its column, so that it misaligns only its own row.
const MAX_COLUMN_WIDTH: usize = 32;

pub(super) fn aligned(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths = Vec::from_iter((0..columns).map(|column| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.width().min(MAX_COLUMN_WIDTH)).max().unwrap_or(0)
    }));
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
        if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
    };
    let line =
        |row: &Vec<_>| String::from_iter(row.iter().enumerate().map(padded)).trim_end().to_owned();
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// A letter on its own. A combining mark is shown on a dotted circle.
pub(super) fn letter(letter: char) -> String {
    if letter.width() == Some(0) { format!("◌{letter}") } else { letter.into() }
}
