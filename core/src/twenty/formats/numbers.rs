//! Splits off the number that some programs, and numbered lists, put beside each node's text.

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

/// As [`bracketed`], and also `9. text`, `#9: text` and the like, but not `9.5 inches`.
pub(super) fn numbered(line: &str) -> Option<(u64, &str)> {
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
pub(super) fn sectioned(line: &str) -> Option<(Vec<u64>, &str)> {
    let (section, text) = line.split_once(char::is_whitespace)?;
    let numbers = section.trim_end_matches(['.', ')']).split('.').map(|it| it.parse().ok());
    Some((numbers.collect::<Option<_>>()?, text.trim_start()))
}

/// What follows the `a.` or `ii)` with which a word processor marks the inner levels of a list.
pub(super) fn lettered(line: &str) -> Option<&str> {
    let (mark, text) = line.split_once(char::is_whitespace)?;
    let is_mark = ["a", "b", "i", "ii"].contains(&mark.strip_suffix(['.', ')'])?);
    is_mark.then(|| text.trim_start())
}
