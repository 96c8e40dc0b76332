//! Telling ids, paths and names in code from words.

use std::ops::Range;

/// The run of letters, digits and joining marks around byte `at`. An id is one such run.
pub fn run_around(text: &str, at: usize) -> Range<usize> {
    let is_in_run =
        |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '=' | '/' | 'À'..='ɏ');
    let start = text[..at].trim_end_matches(is_in_run).len();
    start..text.len() - text[at..].trim_start_matches(is_in_run).len()
}

/// Whether a run is a serial number, a `snake_case` name, a `/file/path` or a `u/name` on Reddit.
pub fn is_id(run: &str) -> bool {
    let is_path = run.starts_with('/') && run[1..].contains('/');
    // At the ends of a word, underscores are Markdown's emphasis.
    run.trim_matches('_').contains('_')
        || is_path
        || run.split('-').skip(1).any(is_long_number)
        || ["u/", "r/"].iter().any(|prefix| run.starts_with(prefix))
        || run.split(['-', '=', '/']).any(is_serial)
}

/// An id with what is attached to it, as in "my_notes.txt" or "jo.ana_92@example.org".
pub fn with_attached(text: &str, id: Range<usize>) -> Range<usize> {
    let is_attached = |c: char| c.is_ascii_alphanumeric() || "-_./@%+".contains(c);
    let start = text[..id.start].trim_end_matches(is_attached).len();
    let end = text.len() - text[id.end..].trim_start_matches(is_attached).len();
    start..text[..end].trim_end_matches('.').len()
}

/// As in "TICKET-204", but not "COVID-19".
fn is_long_number(part: &str) -> bool {
    part.len() >= 3 && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `part` mixes letters with a number, as "XK42" does. Digits also stand for letters, in
/// Arabic "3ala" or Russian "o4en", but those come one at a time and are never 0 or 1.
fn is_serial(part: &str) -> bool {
    let has_number = part.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    (has_number || part.contains(['0', '1'])) && part.contains(|it: char| it.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use crate::cleaning::tests::check;

    #[test]
    fn ids_are_left_out() {
        check(&[
            ("un 550e8400-e29b-41d4-face-446655440000, deux", "un deux"),
            ("un ticket_no=XK42ZZ BUG-204 u/the_cat r/cats /usr/share/doc deux", "un deux"),
            ("un my_notes.txt, jo.ana_92@example.org. deux", "un deux"),
            ("_un_ er/sie/es 1990-luvulla ma3ak o4en 2020年", "un er sie es luvulla ma ak o en 年"),
        ]);
    }
}
