//! Takes off the number that some programs, and numbered lists, put on each line.

use super::Line;
use crate::twenty::formats::nodes::bracketed;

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
    if lines.len() < 3 || lines[0].text.starts_with("Q:") {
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

/// As [`bracketed`], and also `9. text`, `#9: text` and the like, but not `9.5 inches`.
pub fn numbered(line: &str) -> Option<(u64, &str)> {
    let leading = || {
        let line = line.strip_prefix('#').unwrap_or(line);
        let (digits, rest) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit())?);
        let has_fraction = matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..]);
        let rest = rest.trim_start();
        let text = rest.strip_prefix(['.', ')', ':', '-', ',', ';', '|']).unwrap_or(rest);
        let is_set_apart = text.len() + digits.len() < line.len() && !has_fraction;
        Some((digits.parse().ok().filter(|_| is_set_apart)?, text.trim_start()))
    };
    leading().or_else(|| bracketed(line))
}

/// Splits `2.1 text` or `2.1. text` into the number at each level and the text.
fn sectioned(line: &str) -> Option<(Vec<u64>, &str)> {
    let (section, text) = line.split_once(char::is_whitespace)?;
    let numbers = section.trim_end_matches(['.', ')']).split('.').map(|it| it.parse().ok());
    Some((numbers.collect::<Option<_>>()?, text.trim_start()))
}

/// What follows the `a.` or `ii)` with which a word processor marks the inner levels of a list.
fn lettered(line: &str) -> Option<&str> {
    let (mark, text) = line.split_once(char::is_whitespace)?;
    let is_mark = ["a", "b", "i", "ii"].contains(&mark.strip_suffix(['.', ')'])?);
    is_mark.then(|| text.trim_start())
}
