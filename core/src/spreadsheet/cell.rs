//! People's text as cells of a CSV file, in which a spreadsheet finds no formula to run.

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet may split at any of these, and would then find a cell with no guard.
const NEEDS_QUOTES: [char; 4] = [',', ';', '|', '"'];

/// A line of text as a cell, with an apostrophe in front if it starts like a formula.
pub fn csv_cell(text: &str) -> String {
    let guard = if needs_guard(text) { "'" } else { "" };
    if text.contains(NEEDS_QUOTES) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A cell's text without the apostrophe that [`csv_cell`] gave it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// Apostrophes are looked past, so that a text's own is never taken for the one that guards it.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
