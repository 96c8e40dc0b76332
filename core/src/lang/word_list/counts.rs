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
        let starts_well = written.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        if !starts_well || written.split(GROUP_MARKS).skip(1).any(|group| group.len() < 3) {
            return None;
        }
        let number = |digits: &str, unclear_mark, decimal_mark| {
            let value = digits.parse().ok().filter(|value: &f64| value.is_finite())?;
            Some(Self { value, unclear_mark, decimal_mark })
        };
        let written = written.replace(GROUP_MARKS, "");
        let Some((head, tail)) = written.rsplit_once(['.', ',']) else {
            return number(&written, None, None);
        };
        let [mark, other] =
            if written[head.len()..].starts_with('.') { ['.', ','] } else { [',', '.'] };
        let may_be_thousands = tail.len() == 3 && is_digits(tail) && !head.starts_with('0');
        if may_be_thousands && head.contains(mark) {
            number(&written.replace(mark, ""), None, Some(other))
        } else if may_be_thousands && (1..=3).contains(&head.len()) {
            number(&written.replace(mark, ""), Some(mark), None)
        } else {
            number(&format!("{}.{tail}", head.replace(other, "")), None, Some(mark))
        }
    }
}

pub fn is_number(cell: &str) -> bool {
    Number::parse(cell).is_some()
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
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
