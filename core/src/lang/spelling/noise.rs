//! Letters that are not language: web addresses, e-mail addresses and emoticons.

use std::ops::Range;

use super::letters::continues_word;

/// Endings that make `name.ending` an address even with no `www.`, scheme or path.
const DOMAINS: [&str; 18] = [
    "com", "org", "net", "edu", "gov", "info", "io", "eu", "uk", "de", "fr", "it", "es", "ch",
    "nl", "pt", "br", "ru",
];

/// Scripts from here on are written without spaces, so their letters end an address.
const UNSPACED: char = '\u{2E80}';

/// Whether `bytes` start with a sign of noise. All noise holds one, so a text with none need not
/// be searched.
pub fn is_sign(bytes: &[u8]) -> bool {
    match bytes {
        [b'@', next, ..] => *next > b' ',
        [b'.', first, second, ..] => first.is_ascii_alphabetic() && second.is_ascii_alphabetic(),
        [b':' | b';' | b'=', next, ..] => next.is_ascii_alphabetic() || b"/-".contains(next),
        _ => false,
    }
}

/// The first stretch of noise in `chunk`, which holds no white space.
pub fn find(chunk: &str) -> Option<Range<usize>> {
    if is_emoticon(chunk) {
        return Some(0..chunk.len());
    }
    let mut searched = 0;
    for (at, byte) in chunk.bytes().enumerate() {
        let found = match byte {
            b':' => with_scheme(chunk, at),
            b'@' => mailbox(chunk, at),
            // A name is judged once, at its first dot, which keeps the search linear.
            b'.' if at >= searched => {
                searched = name_end(chunk, at);
                host(chunk, name_start(chunk, at)..searched)
            }
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

fn is_emoticon(chunk: &str) -> bool {
    let [b':' | b';' | b'=', face @ ..] = chunk.as_bytes() else { return false };
    matches!(face, [mouth] | [b'-', mouth] if mouth.is_ascii_alphabetic())
}

fn with_scheme(chunk: &str, colon: usize) -> Option<Range<usize>> {
    let start = chunk[..colon].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let (scheme, rest) = (&chunk[start..colon], &chunk[colon + 1..]);
    let is_mail = scheme.eq_ignore_ascii_case("mailto")
        && rest.starts_with(|c: char| c.is_ascii_alphabetic());
    (is_mail || rest.starts_with("//")).then(|| start..path_end(chunk, colon))
}

fn mailbox(chunk: &str, at: usize) -> Option<Range<usize>> {
    let end = name_end(chunk, at + 1);
    chunk[at..end].trim_end_matches('.').contains('.').then(|| name_start(chunk, at)..end)
}

fn host(chunk: &str, name: Range<usize>) -> Option<Range<usize>> {
    let is_label = |label: &str| label.bytes().take_while(u8::is_ascii_alphabetic).count() >= 2;
    let (front, ending) = chunk[name.clone()].trim_matches('.').rsplit_once('.')?;
    let rest = &chunk[name.end..];
    let is_address = rest.starts_with('/')
        || front.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
        || DOMAINS.iter().any(|domain| domain.eq_ignore_ascii_case(ending));
    let end = || {
        if rest.starts_with(['/', '?', '#', ':']) { path_end(chunk, name.end) } else { name.end }
    };
    (is_address && is_label(ending) && !rest.starts_with('@')).then(|| name.start..end())
}

fn is_in_name(c: char) -> bool {
    c < UNSPACED && (continues_word(c) || c.is_ascii_digit() || "._%+-".contains(c))
}

fn name_start(chunk: &str, inside: usize) -> usize {
    chunk[..inside].trim_end_matches(is_in_name).len()
}

fn name_end(chunk: &str, inside: usize) -> usize {
    chunk.len() - chunk[inside..].trim_start_matches(is_in_name).len()
}

fn path_end(chunk: &str, inside: usize) -> usize {
    let ends = |c| "\"<>".contains(c) || (c >= UNSPACED && !continues_word(c));
    chunk[inside..].find(ends).map_or(chunk.len(), |length| inside + length)
}
