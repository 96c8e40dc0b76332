//! A file as its lines that are not blank.

use crate::twenty::formats::{
    error::{Cause, ParseError},
    limits::MAX_LINES,
    numbers::{lettered, numbered, sectioned},
};

const TAB_COLUMNS: usize = 4;

/// A trimmed line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1, blank lines included.
    pub number: usize,
    pub indent_columns: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn unexpected(self, wanted: &'static str) -> ParseError {
        Cause::Expected(wanted, self.text.into()).at(self.number)
    }
}

/// The lines of `text`, of which there is at least one.
pub fn split(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .map(|(number, raw)| Line { number, indent_columns: indent_columns(raw), text: raw.trim() })
        .filter(|line| !line.text.is_empty())
        .take(MAX_LINES + 1)
        .collect();
    match lines.get(MAX_LINES) {
        Some(line) => Err(Cause::TooManyLines.at(line.number)),
        None if lines.is_empty() => Err(Cause::Empty.at(1)),
        None => Ok(lines),
    }
}

fn indent_columns(line: &str) -> usize {
    let indent = line.chars().take_while(|letter| letter.is_whitespace());
    indent.map(|space| if space == '\t' { TAB_COLUMNS } else { 1 }).sum()
}

/// What the numbers of a file's lines say of their order.
#[derive(PartialEq)]
pub enum Order {
    /// Nothing speaks against a question, its yes branch and then its no branch.
    ByBranch,
    MaybeByLevel,
}

/// Takes the numbers off a file that has one on every line.
pub fn take_numbers(lines: &mut [Line]) -> Order {
    // After a marker, a number belongs to the text.
    let is_marked = lines[0].text.starts_with(['Q', 'A']) && lines[0].text[1..].starts_with(':');
    if is_marked || lines.len() < 3 {
        return Order::ByBranch;
    }
    take_sections(lines).unwrap_or_else(|| take_plain_numbers(lines))
}

fn take_sections(lines: &mut [Line]) -> Option<Order> {
    let (sections, texts): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| sectioned(line.text)).collect::<Option<_>>()?;
    // "1.5 m or taller?" and "2.5 ton truck" are no outline, since neither is a part of the other.
    sections
        .iter()
        .find(|it| it.len() > 1)
        .filter(|it| sections.contains(&it[..it.len() - 1].into()))?;
    lines.iter_mut().zip(texts).for_each(|(line, text)| line.text = text);
    Some(if sections.is_sorted() { Order::ByBranch } else { Order::MaybeByLevel })
}

fn take_plain_numbers(lines: &mut [Line]) -> Order {
    // A line of `NULL` stands for no node.
    let has_number = |line: &Line| {
        line.text.eq_ignore_ascii_case("null")
            || numbered(line.text).is_some()
            || lettered(line.text).is_some()
    };
    if !lines.iter().all(has_number) {
        return Order::ByBranch;
    }
    let take = |line: &mut Line| {
        let (number, text) = numbered(line.text).or_else(|| Some((0, lettered(line.text)?)))?;
        line.text = text;
        Some(number)
    };
    let numbers = Vec::from_iter(lines.iter_mut().filter_map(take));
    if may_be_a_heap(&numbers) { Order::MaybeByLevel } else { Order::ByBranch }
}

/// In a heap the branches of node n are 2n and 2n + 1, so its numbers rise from the start, with gaps.
fn may_be_a_heap(numbers: &[u64]) -> bool {
    let has_gap = numbers.windows(2).any(|pair| pair[1].abs_diff(pair[0]) > 1);
    matches!(numbers, [0, 1, 2, ..] | [1, 2, 3, ..]) && numbers.is_sorted() && has_gap
}
