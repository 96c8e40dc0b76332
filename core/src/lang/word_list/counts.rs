//! Reads counts and shares as people write them: `5400`, `5,400`, `5.400`, `5 400` or `60,7 %`.
//!
//! One number alone can be ambiguous, since `1.200` may be 1200 or 1.2. So each is parsed as far as
//! it can be, and the whole column then settles the rest.

use crate::FileError;

/// These separate thousands in some countries, and are nowhere a decimal mark.
const GROUP_MARKS: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\'', '’', '_'];

/// In a list this short, the last count may be the sum of the others by chance, as in 1, 1, 2, 4.
/// So its row is taken for a total only if its word says so.
const MOST_ROWS_ADDING_UP_BY_CHANCE: usize = 12;
const TOTAL_STEMS: [&str; 7] = ["total", "totaal", "sum", "som", "gesamt", "razem", "итого"];

/// A number that is not negative.
#[derive(Clone, Copy)]
pub(super) struct Number {
    /// For a number such as `1,200`, this is 1200.
    pub value: f64,
    /// The point or comma of such a number. If it is a decimal mark, the number is 1.2.
    unclear_mark: Option<char>,
    /// The decimal mark, if the number proves it: `0,5` and `1.000.000` both prove the comma.
    decimal_mark: Option<char>,
}

impl Number {
    pub fn parse(cell: &str) -> Option<Self> {
        let written = cell
            .trim_start_matches(['(', '[', '"'])
            .trim_end_matches([')', ']', '"', ',', ';', '.', '%', ' ', '\u{A0}']);
        if !written.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return None;
        }
        let number = |digits: &str, unclear_mark, decimal_mark| {
            let value = digits.parse().ok().filter(|value: &f64| value.is_finite())?;
            Some(Self { value, unclear_mark, decimal_mark })
        };
        if is_digits(written) {
            return number(written, None, None);
        }
        if let Some((digits, mark)) = ungrouped(written) {
            let other = match mark {
                '.' => Some(','),
                ',' => Some('.'),
                _ => None,
            };
            return match written.matches(mark).count() {
                1 if other.is_some() => number(&digits, Some(mark), None),
                _ => number(&digits, None, other),
            };
        }
        let Some(at) = written.rfind(['.', ',']) else { return number(written, None, None) };
        let whole = &written[..at];
        let mark = written[at..].chars().next();
        let whole = ungrouped(whole).map_or_else(|| whole.to_owned(), |(digits, _)| digits);
        number(&format!("{whole}.{}", &written[at + 1..]), None, mark)
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number with separators between its thousands, and that separator.
fn ungrouped(written: &str) -> Option<(String, char)> {
    let mark = written.chars().find(|letter| !letter.is_ascii_digit())?;
    let groups = Vec::from_iter(written.split(mark));
    let first = groups[0];
    let last = groups[groups.len() - 1];
    let is_grouped = (GROUP_MARKS.contains(&mark) || ".,".contains(mark))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        // In India, all but the last three digits stand in pairs: 1,00,000.
        && groups[1..].iter().all(|group| (2..=3).contains(&group.len()))
        && groups.iter().all(|group| is_digits(group));
    is_grouped.then(|| (groups.concat(), mark))
}

/// How often each entry counts, from a whole column of numbers with their lines. Shares are scaled
/// so that the rarest counts once.
pub(super) fn settle(column: &[(usize, Number)], last_word: &str) -> Result<Vec<u64>, FileError> {
    let shown = |mark| column.iter().any(|(_, number)| number.decimal_mark == Some(mark));
    let decimal_point = shown('.');
    let decimal_comma = shown(',');
    let value = |(_, number): &(usize, Number)| match number.unclear_mark {
        Some('.') if decimal_point => number.value / 1000.0,
        Some(',') if decimal_comma => number.value / 1000.0,
        _ => number.value,
    };
    let mut values = Vec::from_iter(column.iter().map(value));
    // A last row that is the sum of all the others is a spreadsheet's total.
    let sum: f64 = values.iter().sum();
    let last_word = last_word.to_lowercase();
    let is_named = TOTAL_STEMS.iter().any(|stem| last_word.contains(stem));
    if values.len() > if is_named { 3 } else { MOST_ROWS_ADDING_UP_BY_CHANCE } {
        values.pop_if(|last| (2.0 * *last - sum).abs() <= sum * 1e-12);
    }
    // Among plain numbers, 1.200 is taken for 1200 only if the list is then in falling order.
    let has_plain = column.iter().any(|(_, number)| number.unclear_mark.is_none());
    let unclear = column.iter().find(|(_, number)| number.unclear_mark == Some('.'));
    if let Some(&(line, _)) = unclear
        && has_plain
        && !(decimal_point || decimal_comma)
        && !values.is_sorted_by(|above, below| above >= below)
    {
        let cause = "the point may separate thousands or start a fraction; write no separators";
        return Err(FileError::at(line, cause));
    }
    let are_whole = values.iter().all(|value| value.fract() == 0.0);
    let rarest = values.iter().copied().filter(|&value| value > 0.0).fold(f64::INFINITY, f64::min);
    let unit = if are_whole { 1.0 } else { rarest };
    Ok(values.into_iter().map(|value| (value / unit).round() as u64).collect())
}
