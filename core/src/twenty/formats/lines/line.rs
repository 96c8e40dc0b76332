//! Splits a file into its lines that are not blank, and takes their numbers off if all have one.

use crate::{
    FileError,
    file_error::quoted,
    twenty::formats::{
        limits::{MAX_LINES, past},
        numbers::{lettered, numbered, sectioned},
    },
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
    pub fn refuse(self, cause: &str) -> FileError {
        FileError::at(self.number, cause)
    }

    pub fn unexpected(self, wanted: &str) -> FileError {
        self.refuse(&format!("expected {wanted}, found {}", quoted(self.text)))
    }
}

/// The lines of `text`, of which there is at least one.
pub fn split(text: &str) -> Result<Vec<Line<'_>>, FileError> {
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .map(|(number, raw)| Line { number, indent_columns: indent_columns(raw), text: raw.trim() })
        .filter(|line| !line.text.is_empty())
        .take(MAX_LINES + 1)
        .collect();
    match lines.get(MAX_LINES) {
        Some(line) => Err(past(MAX_LINES, "lines", line.number)),
        None if lines.is_empty() => Err(FileError::at(1, "the file is empty")),
        None => Ok(lines),
    }
}

fn indent_columns(line: &str) -> usize {
    let indent = line.chars().take_while(|letter| letter.is_whitespace());
    indent.map(|space| if space == '\t' { TAB_COLUMNS } else { 1 }).sum()
}

/// What the numbers of a file's lines say of their order.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// They fit a question, then its yes branch, then its no branch.
    ByBranch,
    /// They would also fit the root, then its two children, then its four grandchildren.
    MaybeByLevel,
}

/// Takes the numbers off a file that has one on every line. `None` for any other file.
pub fn take_numbers(lines: &mut [Line]) -> Option<Order> {
    // After a marker, a number belongs to the text.
    let is_marked = lines[0].text.starts_with(['Q', 'A']) && lines[0].text[1..].starts_with(':');
    if is_marked || lines.len() < 3 {
        return None;
    }
    take_sections(lines).or_else(|| take_plain_numbers(lines))
}

fn take_sections(lines: &mut [Line]) -> Option<Order> {
    let (sections, texts): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| sectioned(line.text)).collect::<Option<_>>()?;
    // In an outline, section 1.5 comes with a section 1. Otherwise it is as in "1.5 m or taller?".
    sections
        .iter()
        .find(|it| it.len() > 1)
        .filter(|it| sections.contains(&it[..it.len() - 1].into()))?;
    lines.iter_mut().zip(texts).for_each(|(line, text)| line.text = text);
    Some(if sections.is_sorted() { Order::ByBranch } else { Order::MaybeByLevel })
}

fn take_plain_numbers(lines: &mut [Line]) -> Option<Order> {
    fn split(text: &str) -> Option<(u64, &str)> {
        numbered(text).or_else(|| Some((0, lettered(text)?)))
    }
    // A line of `NULL` stands for no node, and so needs no number.
    if !lines.iter().all(|it| it.text.eq_ignore_ascii_case("null") || split(it.text).is_some()) {
        return None;
    }
    let mut numbers = Vec::new();
    for line in lines {
        if let Some((number, text)) = split(line.text) {
            numbers.push(number);
            line.text = text;
        }
    }
    // Where the branches of node n are 2n and 2n + 1, the numbers rise from the start, with gaps.
    let has_gap = numbers.windows(2).any(|pair| pair[1].abs_diff(pair[0]) > 1);
    let may_be_heap = matches!(numbers[..], [0, 1, 2, ..] | [1, 2, 3, ..]) && numbers.is_sorted();
    Some(if may_be_heap && has_gap { Order::MaybeByLevel } else { Order::ByBranch })
}
