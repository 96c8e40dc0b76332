//! Finding the fields that a text of several lines only repeats.
//!
//! Subtitles, chat logs and tables have the same labels and names on line after line. A label says
//! no more about the language the hundredth time than the first, so it counts once. A *field* is
//! what lies between two separators, and two fields are the same if their letters are.

use std::ops::Range;

/// This many fields are remembered. A label recurs long before another field takes its slot.
const SLOTS: usize = 512;

/// The fields that an earlier line has too.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut repeats = Vec::new();
    if !super::has_lines(text) {
        return repeats;
    }
    // For each slot, the hash of a field and the line on which it first came.
    let mut seen = [(0, 0); SLOTS];
    let mut line = 0;
    let mut start = 0;
    for field in text.as_bytes().split(|&byte| is_separator(byte)) {
        let end = start + field.len();
        let hash = hash_of_letters(field);
        let slot = &mut seen[(hash >> 32) as usize % SLOTS];
        if hash != 0 && slot.0 != hash {
            *slot = (hash, line);
        } else if hash != 0 && slot.1 < line {
            repeats.push(start..end);
        }
        line += usize::from(text.as_bytes().get(end) == Some(&b'\n'));
        start = end + 1;
    }
    repeats
}

fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b'\n' | b'\t' | b',' | b':' | b';' | b'|' | b'"' | b'=' | b'>' | b']' | b'{' | b'}'
    )
}

/// Zero if the field has no letters.
fn hash_of_letters(field: &[u8]) -> u64 {
    let letters = field.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    letters.fold(0, |hash: u64, byte| {
        (hash.rotate_left(5) ^ u64::from(byte.to_ascii_lowercase()))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}

#[cfg(test)]
mod tests {
    use crate::cleaning::tests::check;

    #[test]
    fn a_field_counts_on_its_first_line_only() {
        check(&[
            (
                "Line: 1,Main,un\nLine: 2,Main,deux\nLine: 3,Main,un deux",
                "line main un deux un deux",
            ),
            (
                "10:01 - Ana Li: un\n10:02 - Bo: deux\n10:05 - Ana Li: trois",
                "ana li un bo deux trois",
            ),
            ("non, non, non\noui", "non non non oui"),
        ]);
    }
}
