//! Writes people's text as CSV cells that a spreadsheet shows as text, and never runs as formulas.

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet may split a row at any of these. Unquoted, `a;=b` could then start a formula.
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

/// A text such as `'=1` needs an apostrophe too, or reading it back would take its own off.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
