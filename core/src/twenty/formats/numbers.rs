//! The numbers that some programs write beside each node.

/// Splits `(9) text`, `[9]text` or `text (9)` into the number and the text.
pub(super) fn bracketed(node: &str) -> Option<(u64, &str)> {
    let split = |(open, close)| {
        let before = || {
            let (digits, text) = node.strip_prefix(open)?.split_once(close)?;
            Some((digits.trim().parse().ok()?, text.trim_start()))
        };
        let after = || {
            let (text, digits) = node.strip_suffix(close)?.rsplit_once(open)?;
            Some((digits.trim().parse().ok()?, text.trim_end()))
        };
        before().or_else(after)
    };
    [('(', ')'), ('[', ']')].into_iter().find_map(split).filter(|(_, text)| !text.is_empty())
}

/// As [`bracketed`], and also `9. text`, `#9: text`, `9.1 text` and the like.
pub(super) fn numbered(line: &str) -> Option<(u64, &str)> {
    let leading = || {
        let line = line.strip_prefix('#').unwrap_or(line);
        let (digits, rest) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit())?);
        let sections = rest.split_once(' ').filter(|(sections, _)| {
            sections.starts_with('.') && sections.bytes().all(|it| b".0123456789".contains(&it))
        });
        let rest = sections.map_or(rest, |(_, text)| text).trim_start();
        let text = rest.strip_prefix(['.', ')', ':', '-', ',', ';', '|']).unwrap_or(rest);
        let is_set_apart = text.len() + digits.len() < line.len();
        Some((digits.parse().ok().filter(|_| is_set_apart)?, text.trim_start()))
    };
    leading().or_else(|| bracketed(line))
}

/// What follows the `a.` or `ii)` with which a word processor marks the inner levels of a list.
pub(super) fn lettered(line: &str) -> Option<&str> {
    let (mark, text) = line.split_once(char::is_whitespace)?;
    let is_mark = ["a", "b", "i", "ii"].contains(&mark.strip_suffix(['.', ')'])?);
    is_mark.then(|| text.trim_start())
}
