//! Finding the letters in a text that are not language: addresses, markup, handles, tags, ids and
//! emoticons. They are nearly always English or nonsense, whatever the text around them is in.

use std::{borrow::Cow, iter, ops::Range};

use multiversion::multiversion;

use super::ids;
use crate::letters::{self, continues_word};

/// Endings that make `name.ending` an address even with no `www.`, scheme or path.
const DOMAINS: [&str; 18] = [
    "com", "org", "net", "edu", "gov", "info", "io", "eu", "uk", "de", "fr", "it", "es", "ch",
    "nl", "pt", "br", "ru",
];
/// How the parts of a page that hold no prose open and close.
const HIDDEN: [[&str; 2]; 3] = [["<!--", "-->"], ["<script", "</script>"], ["<style", "</style>"]];
/// Scripts from here on are written without spaces, so their letters end an address.
const UNSPACED: char = '\u{2E80}';
const BLOCK_BYTES: usize = 64;
const MAX_ENTITY_BYTES: usize = 12;

/// Calls `visit` with the place and the folded form of each word of `text` that is not noise.
pub fn for_each_word(text: &str, visit: impl FnMut(Range<usize>, &str)) {
    letters::for_each_word(&blanked(text), &mut String::new(), visit);
}

/// `text` with its noise overwritten by spaces and its escaped letters spelt out. Every word stays
/// at its place.
pub fn blanked(text: &str) -> Cow<'_, str> {
    let mut search =
        Search { text, judged_name_end: 0, judged_run_end: 0, is_never_closed: [false; _] };
    let mut clean = String::new();
    let mut at = 0;
    while let Some(sign) = next_sign(text.as_bytes(), at) {
        at = sign + 1;
        let Some(noise) = search.noise_around(sign, clean.len()) else { continue };
        clean.reserve(text.len() - clean.len());
        clean.push_str(&text[clean.len()..noise.start]);
        if text.as_bytes()[sign] == b'&' {
            spell_out(&text[noise.clone()], &mut clean);
        }
        clean.extend(iter::repeat_n(' ', noise.end - clean.len()));
        at = noise.end;
    }
    if clean.is_empty() {
        return Cow::Borrowed(text);
    }
    clean.push_str(&text[clean.len()..]);
    Cow::Owned(clean)
}

/// The offset of the next [sign](is_sign) from `at` on. A text with none needs no cleaning.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
pub fn next_sign(text: &[u8], mut at: usize) -> Option<usize> {
    while let Some(block) = text[at..].first_chunk() {
        if let Some(offset) = first_sign_in(block) {
            return Some(at + offset);
        }
        at += BLOCK_BYTES;
    }
    let mut padded = [b' '; BLOCK_BYTES + 1];
    padded[..text.len() - at].copy_from_slice(&text[at..]);
    first_sign_in(&padded).map(|offset| at + offset)
}

/// Takes a block with the byte after it. Testing every byte without stopping compiles to SIMD.
#[inline(always)]
fn first_sign_in(block: &[u8; BLOCK_BYTES + 1]) -> Option<usize> {
    let mut first = u8::MAX;
    for offset in 0..BLOCK_BYTES {
        first = first.min(if is_sign(block[offset], block[offset + 1]) {
            offset as u8
        } else {
            u8::MAX
        });
    }
    (first != u8::MAX).then_some(first.into())
}

/// Whether `byte`, which comes before `next`, is a *sign* of something to clean out, such as an
/// address, markup or a quotation. All of those have such a byte, and prose has few.
#[inline(always)]
fn is_sign(byte: u8, next: u8) -> bool {
    let is_digit = |it: u8| it.wrapping_sub(b'0') < 10;
    let is_letter = |it: u8| (it | 0x20).wrapping_sub(b'a') < 26;
    let is_any = |marks: &[u8]| marks.iter().fold(false, |found, &mark| found | (byte == mark));
    let starts_noise = (byte.wrapping_sub(b':') <= b'=' - b':') | is_any(b"@#&]_");
    ((is_any(b"./") | is_digit(byte)) & is_letter(next))
        | ((is_letter(byte) | (byte == b'-')) & is_digit(next))
        | (starts_noise & (next > b' '))
        | is_any(b"\n`")
}

/// What a search remembers, so that it reads no part of the text more than a few times.
struct Search<'a> {
    text: &'a str,
    /// The end of the last dotted name that was tested for being an address.
    judged_name_end: usize,
    /// The end of the last run that was tested for being an id.
    judged_run_end: usize,
    is_never_closed: [bool; HIDDEN.len()],
}

impl Search<'_> {
    /// The range of the address, markup or other noise around byte `sign`. It starts at `floor` or
    /// later.
    #[inline(never)]
    fn noise_around(&mut self, sign: usize, floor: usize) -> Option<Range<usize>> {
        let text = &self.text[floor..];
        let at = sign - floor;
        let found = match text.as_bytes()[at] {
            b':' => with_scheme(text, at)
                .or_else(|| emoticon(text, at))
                .or_else(|| emoji_code(text, at)),
            b';' | b'=' => emoticon(text, at),
            b'@' => mailbox(text, at).or_else(|| handle(text, at)),
            b'#' => handle(text, at),
            b'&' => entity(text, at),
            b']' => link_target(text, at),
            b'<' => self.hidden(text, at).or_else(|| tag(text, at)),
            b'.' if sign >= self.judged_name_end => {
                let name = name_start(text, at)..name_end(text, at);
                self.judged_name_end = floor + name.end;
                host(text, name)
            }
            b'_' | b'/' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'
                if sign >= self.judged_run_end =>
            {
                let run = ids::run_around(text, at);
                self.judged_run_end = floor + run.end;
                ids::is_id(&text[run.clone()]).then(|| ids::with_attached(text, run))
            }
            _ => None,
        };
        found.map(|noise| floor + noise.start..floor + noise.end)
    }

    fn hidden(&mut self, text: &str, at: usize) -> Option<Range<usize>> {
        let kind = HIDDEN.iter().position(|[opening, _]| has_at(text, at, opening))?;
        if self.is_never_closed[kind] {
            return None;
        }
        let closing = HIDDEN[kind][1];
        let mut ends = memchr::memchr_iter(b'>', &text.as_bytes()[at..]).map(|n| at + n + 1);
        let end = ends.find(|end| has_at(text, end.saturating_sub(closing.len()), closing));
        self.is_never_closed[kind] = end.is_none();
        Some(at..end?)
    }
}

pub fn has_at(text: &str, at: usize, wanted: &str) -> bool {
    text.get(at..at + wanted.len()).is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// `<p>`, `</p>`, `<br />` or `<a href="…">`, but not the middle of "a<b and c>d" or `<<quote>>`.
fn tag(text: &str, at: usize) -> Option<Range<usize>> {
    let end = at + 1 + memchr::memchr2(b'<', b'>', &text.as_bytes()[at + 1..])?;
    let inside = &text[at + 1..end];
    let named = inside.trim_start_matches(['/', '!', '?']);
    let rest = named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-:".contains(c));
    let has_attributes = rest.starts_with(char::is_whitespace) && rest.contains('=');
    let is_tag = named.starts_with(|c: char| c.is_ascii_alphabetic())
        && (matches!(rest.trim(), "" | "/") || has_attributes || inside.starts_with('!'));
    (is_tag && text[end..].starts_with('>') && !text[..at].ends_with('<')).then_some(at..end + 1)
}

fn entity(text: &str, at: usize) -> Option<Range<usize>> {
    let name = text[at + 1..].bytes().take(MAX_ENTITY_BYTES);
    let end = at + 1 + name.take_while(|&it| it.is_ascii_alphanumeric() || it == b'#').count();
    (end > at + 2 && text[end..].starts_with(';')).then_some(at..end + 1)
}

/// Writes the letter that an entity such as `&eacute;` stands for, if any. Invisible characters,
/// which folding drops, pad it to the entity's length without breaking its word.
fn spell_out(entity: &str, clean: &mut String) {
    const FILLERS: [char; 2] = ['\u{AD}', '\u{2060}'];
    let letter = html_escape::decode_html_entities(entity);
    if letter.chars().all(continues_word) && letter.len() + 2 <= entity.len() {
        let spare = entity.len() - letter.len();
        clean.push_str(&letter);
        clean.push(FILLERS[spare % 2]);
        clean.extend(iter::repeat_n(FILLERS[0], spare / 2 - 1));
    }
}

/// The second half of Markdown's `[text](target)` or `[text](target "title")`.
fn link_target(text: &str, at: usize) -> Option<Range<usize>> {
    let target = text[at..].strip_prefix("](")?;
    let mut rest = &target[target.find([')', ']', ' ', '\n'])?..];
    if let Some(title) = rest.strip_prefix(" \"") {
        rest = title[title.find(['"', ']', '\n'])?..].strip_prefix('"')?;
    }
    rest.starts_with(')').then_some(at..text.len() - rest.len())
}

/// `:thumbs_up:`, as chat programs export their emoji.
fn emoji_code(text: &str, at: usize) -> Option<Range<usize>> {
    let is_in_code = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_+-".contains(c);
    let end = text.len() - text[at + 1..].trim_start_matches(is_in_code).len();
    let is_apart = !text[..at].ends_with(char::is_alphanumeric);
    (is_apart && end > at + 1 && text[end..].starts_with(':')).then_some(at..end + 1)
}

/// `@name` or `#topic`.
fn handle(text: &str, at: usize) -> Option<Range<usize>> {
    let is_inside_word = text[..at].ends_with(|c: char| c < UNSPACED && c.is_alphanumeric());
    (!is_inside_word).then(|| at..name_end(text, at + 1)).filter(|name| name.len() > 1)
}

fn emoticon(text: &str, at: usize) -> Option<Range<usize>> {
    let mouth = at + 1 + usize::from(text[at + 1..].starts_with('-'));
    let after = text[mouth..].strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let is_apart = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    (is_apart(text[..at].chars().next_back()) && is_apart(after.chars().next()))
        .then_some(at..mouth + 1)
}

fn with_scheme(text: &str, colon: usize) -> Option<Range<usize>> {
    let start = text[..colon].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let scheme = &text[start..colon];
    let rest = &text[colon + 1..];
    let is_mail = scheme.eq_ignore_ascii_case("mailto")
        && rest.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_drive = scheme.len() == 1 && rest.starts_with('\\');
    (is_mail || is_drive || rest.starts_with("//")).then(|| start..path_end(text, colon))
}

fn mailbox(text: &str, at: usize) -> Option<Range<usize>> {
    let end = name_end(text, at + 1);
    text[at..end].trim_end_matches('.').contains('.').then(|| name_start(text, at)..end)
}

fn host(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    let is_label = |label: &str| label.bytes().take_while(u8::is_ascii_alphabetic).count() >= 2;
    let (front, ending) = text[name.clone()].trim_matches('.').rsplit_once('.')?;
    let rest = &text[name.end..];
    let is_address = rest.starts_with('/')
        || has_at(front, 0, "www.")
        || DOMAINS.iter().any(|domain| domain.eq_ignore_ascii_case(ending));
    let end =
        || if rest.starts_with(['/', '?', '#', ':']) { path_end(text, name.end) } else { name.end };
    (is_address && is_label(ending) && !rest.starts_with('@')).then(|| name.start..end())
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '.' | '_' | '%' | '+' | '-')
        || (('\u{80}'..UNSPACED).contains(&c) && continues_word(c))
}

fn name_start(text: &str, inside: usize) -> usize {
    text[..inside].trim_end_matches(is_in_name).len()
}

fn name_end(text: &str, inside: usize) -> usize {
    text.len() - text[inside..].trim_start_matches(is_in_name).len()
}

fn path_end(text: &str, inside: usize) -> usize {
    let ends = |c: char| {
        c.is_whitespace() || matches!(c, '"' | '<' | '>') || (c >= UNSPACED && !continues_word(c))
    };
    text[inside..].find(ends).map_or(text.len(), |length| inside + length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check(cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            let mut words = Vec::new();
            for_each_word(text, |_, word| words.push(word.to_owned()));
            assert_eq!(words.join(" "), *wanted, "{text}");
        }
    }

    #[test]
    fn addresses_are_left_out() {
        check(&[
            ("see https://example.org/the_(best),things now", "see now"),
            ("voir:HTTP://fr.example.org/Été", "voir"),
            ("at www.example.museum, (example.com) or example.ly/this", "at or"),
            ("à <jean.rené+x@example.co.uk>, mailto:a@example.org merci", "à merci"),
            ("看https://example.org/a。好", "看 好"),
            ("dans C:\\Users\\me\\notes.txt", "dans"),
            ("tod@s fin.La z.B.", "tod s fin la z b"),
        ]);
    }

    #[test]
    fn markup_is_left_out() {
        check(&[
            ("<!DOCTYPE html><p class=\"the end\">un<br />deux</P>", "un deux"),
            ("<STYLE>p > b { color: red }</style>un<!-- a <b> note -->deux", "un deux"),
            ("un <script> deux <script>", "un deux"),
            ("a<b et c>d, <<mot>>, x < 3 y > 5", "a b et c d mot x y"),
            ("d&eacute;j&#224;&nbsp;vu &amp; &#x434;&#1072; R&D; A&B", "déjà vu да r d a b"),
            (
                "[voir ici](docs/the-page) ![](a-picture.png) [un](deux trois)",
                "voir ici un deux trois",
            ),
            ("[ici](https://example.org \"the title\") et là", "ici et là"),
        ]);
    }

    #[test]
    fn handles_tags_and_emoticons_are_left_out() {
        check(&[("@the_shop merci #GoodMorning,@a.b C# :D ;-p a:b", "merci c a b")]);
        check(&[("danke :smiling_face::thumbs_up: un:deux:trois", "danke un deux trois")]);
    }

    #[test]
    fn signs_that_lead_nowhere_take_linear_time() {
        for sign in ["<style", "<a ", "](", "a.", "a@", "&a", "a:", "<!--", "](a \""] {
            assert_eq!(blanked(&sign.repeat(300_000)).len(), 300_000 * sign.len());
        }
    }

    proptest! {
        #[test]
        fn every_byte_keeps_its_place(
            text in "(\\PC|[ -@\\]]|www|com|&eacute;|&#x1D400;|<a|<style>|</style>|\\]\\(){0,30}"
        ) {
            prop_assert_eq!(blanked(&text).len(), text.len());
        }

        #[test]
        fn the_search_by_blocks_finds_every_sign(text in "[a-c7 ./_:@#&\\]é]{0,9}[a-c ]{0,200}[a-c7 .@]{0,9}", from in 0..50usize) {
            let text = text.as_bytes();
            let from = from.min(text.len());
            let is_sign_at = |&at: &usize| is_sign(text[at], *text.get(at + 1).unwrap_or(&b' '));
            prop_assert_eq!(next_sign(text, from), (from..text.len()).find(is_sign_at));
        }
    }
}
