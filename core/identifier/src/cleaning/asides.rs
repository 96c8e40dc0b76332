//! Finding the parts of a message that its writer pasted or that a program added: code, quoted
//! replies, signatures and a file's header. Most are known by the marks that Markdown, HTML
//! and mail programs put around them.

use std::ops::Range;

use super::noise::has_at;

/// In a longer text, a line that looks like the start of a signature is only a part of a document.
const MAX_MAIL_BYTES: usize = 64_000;
const ELEMENTS: [[&str; 2]; 3] =
    [["<blockquote", "</blockquote>"], ["<pre", "</pre>"], ["<code", "</code>"]];
/// Words from the line that a phone adds to a mail. It names the device, whatever the language:
/// "Envoyé de mon iPhone".
const DEVICES: [&str; 8] =
    ["iphone", "ipad", "android", "galaxy", "samsung", "outlook", "blackberry", "sent from"];
const MOST_WORDS_FROM_A_DEVICE: usize = 7;
/// How the header of an earlier message begins, in some languages.
const SENDER_FIELDS: [&str; 8] = ["From", "De", "Von", "Da", "Van", "Od", "Fra", "От"];
/// A legal disclaimer has a word from the first list and a word from the second.
const DISCLAIMER: [&[&str]; 2] =
    [&["confidential", "privileged", "intended "], &["recipient", "addressee", "in error"]];
/// A disclaimer's second word comes within this many bytes of the start of its first line.
const DISCLAIMER_BYTES: usize = 400;

/// The byte ranges of the code, quoted replies, signatures and file header in `text`, in no order.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut asides = Vec::new();
    find_code(text, &mut asides);
    find_elements(text, &mut asides);
    find_replies(text, &mut asides);
    asides.extend(settings(text));
    asides
}

/// Each line of `text` as the offset of its start, and the line without its ending.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split_inclusive('\n').scan(0, |start, line| {
        Some((std::mem::replace(start, *start + line.len()), line.trim_end()))
    })
}

/// Markdown's code: between fences of three backticks, or between single ones on one line.
fn find_code(text: &str, asides: &mut Vec<Range<usize>>) {
    let mut at = 0;
    while let Some(start) = text[at..].find('`').map(|offset| at + offset) {
        at = text.len() - text[start..].trim_start_matches('`').len();
        let inside = &text[at..];
        let length = match &text[start..at] {
            // A backtick after a letter is an apostrophe, and one after a space closes nothing.
            "`" if !text[..start].ends_with(char::is_alphanumeric) => inside
                .find(['`', '\n'])
                .filter(|&end| inside[end..].starts_with('`') && !inside[..end].ends_with(' '))
                .map(|end| end + 1),
            "`" | "``" => None,
            fence => Some(inside.find(fence).map_or(inside.len(), |end| end + fence.len())),
        };
        if let Some(length) = length {
            at += length;
            asides.push(start..at);
        }
    }
}

/// HTML's quotations and code, with all that they hold.
fn find_elements(text: &str, asides: &mut Vec<Range<usize>>) {
    for [opening, closing] in ELEMENTS {
        let mut start = 0;
        let mut depth = 0;
        for at in memchr::memchr_iter(b'<', text.as_bytes()) {
            if has_at(text, at, opening) && text[at + opening.len()..].starts_with(['>', ' ']) {
                start = if depth == 0 { at } else { start };
                depth += 1;
            } else if depth > 0 && has_at(text, at, closing) {
                depth -= 1;
                asides.extend((depth == 0).then_some(start..at + closing.len()));
            }
        }
    }
}

/// Finds lines quoted with `>` and the line that introduces them, code between lines of `~~~`, the
/// line that a phone adds, and everything from the start of a signature, a disclaimer or an earlier
/// message to the end.
fn find_replies(text: &str, asides: &mut Vec<Range<usize>>) {
    let mut lines = lines(text).filter(|(_, line)| !line.is_empty()).peekable();
    let mut previous = (0, "");
    while let Some((start, line)) = lines.next() {
        let next = lines.peek().map_or("", |&(_, next)| next);
        // Mail programs wrap a long introduction after the sender's address.
        let is_wrapped = previous.1.contains('@') && !line.contains(|it: char| it.is_ascii_digit());
        let introduction = if is_wrapped { previous.0 } else { start };
        if is_quoted(line) {
            asides.push(start..start + line.len());
        } else if line.starts_with("~~~") {
            let closing = lines.find(|(_, line)| line.starts_with("~~~"));
            asides.push(start..closing.map_or(text.len(), |(end, _)| end));
        } else if is_quoted(next) && introduces_quotation(line) {
            asides.push(introduction..start + line.len());
        } else if text.len() <= MAX_MAIL_BYTES && !previous.1.is_empty() {
            if ends_message(line, next) || is_disclaimer(line, &text[start..]) {
                return asides.push(start..text.len());
            }
            // After a salutation, a line that names a phone is the message itself.
            if is_from_device(line) && !previous.1.ends_with(',') {
                asides.push(start..start + line.len());
            }
        }
        previous = (start, line);
    }
}

fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

/// "On 3 May, Ana wrote:" in any language, but not the writer's own "I get this error:".
fn introduces_quotation(line: &str) -> bool {
    let has_date_or_address = line.contains(|it: char| it.is_ascii_digit() || it == '@');
    line.ends_with("wrote:") || (line.ends_with([':', '：']) && has_date_or_address)
}

/// Whether a signature or an earlier message starts at `line`, above the line `next`.
fn ends_message(line: &str, next: &str) -> bool {
    let is_titled_rule =
        line.starts_with("---") && line.ends_with("---") && line.contains(char::is_alphabetic);
    let is_rule = line.len() >= 8 && line.bytes().all(|byte| byte == b'_');
    let key = line.split_once(':').map_or("", |(key, _)| key.trim_end());
    let is_header = SENDER_FIELDS.contains(&key) && next.contains(':');
    let is_introduction = line.starts_with("On ") && line.ends_with("wrote:");
    line == "--" || is_titled_rule || is_rule || is_header || is_introduction
}

/// Whether a legal disclaimer starts at `line`. `rest` is the text from that line on.
fn is_disclaimer(line: &str, rest: &str) -> bool {
    mentions(line, DISCLAIMER[0])
        && mentions(&rest[..rest.floor_char_boundary(DISCLAIMER_BYTES)], DISCLAIMER[1])
}

fn is_from_device(line: &str) -> bool {
    line.split(' ').nth(MOST_WORDS_FROM_A_DEVICE).is_none()
        && !line.ends_with('?')
        && mentions(line, &DEVICES)
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains(word))
}

/// The header of a file that opens with a `[Section]` and ends in `Key: text` records, as ASS
/// subtitle files do. It is everything above the first line that has the last line's key.
fn settings(text: &str) -> Option<Range<usize>> {
    let (_, first) = lines(text.trim_start_matches('\u{FEFF}')).next()?;
    let title = first.strip_prefix('[')?.strip_suffix(']')?;
    let last = text.trim_end().lines().next_back()?;
    let key = &last[..=last.find(':')?];
    let (end, _) = lines(text).find(|(_, line)| line.starts_with(key))?;
    let has_sections = text[..end].contains("\n[") && !title.contains(':');
    has_sections.then_some(0..end)
}

#[cfg(test)]
mod tests {
    use crate::cleaning::tests::check;

    #[test]
    fn code_is_left_out() {
        check(&[
            ("un\n```rust\nlet a;\n```\ndeux", "un deux"),
            ("un ```let a``` deux `let b` trois\n~~~\nlet c\n~~~\nquatre", "un deux trois quatre"),
            ("un\n```\nnever closed", "un"),
            ("l`eau d`ici, `un' et `deux'", "l eau d ici un et deux"),
            ("un<pre class=a><code>let a</code></pre>deux <precise>", "un deux"),
        ]);
    }

    #[test]
    fn quotations_are_left_out_with_their_introductions() {
        check(&[
            ("un\r\n\r\nLe 3 mai, Ana a écrit :\r\n\r\n> one\r\n>> two\r\ndeux", "un deux"),
            ("un\nOn 3 May, Ana <a@example.org>\nwrote:\n> one", "un"),
            ("voici l'erreur :\n> not found", "voici l erreur"),
            ("un<blockquote>one<blockquote>two</blockquote>three</blockquote>", "un"),
        ]);
    }

    #[test]
    fn signatures_and_earlier_messages_are_left_out() {
        let marks = [
            "-- ",
            "-----Original Message-----",
            "__________",
            "This is confidential, and only for\nits recipient.",
            "De : Ana\nEnvoyé : lundi",
            "From: Ana\nTo: Bo",
        ];
        for mark in marks {
            check(&[(&format!("un\n\n{mark}\none\ntwo"), "un")]);
        }
        check(&[
            ("un\n\nEnvoyé de mon iPhone", "un"),
            ("hi,\nmon iPhone est mort", "hi mon iphone est mort"),
        ]);
        check(&[("un\n---\ndeux -- trois", "un deux trois")]);
    }

    #[test]
    fn asides_count_if_there_is_nothing_else() {
        check(&[("> one\n> two", "one two"), ("@ana +1\n```\none\n```", "one")]);
    }

    #[test]
    fn the_header_of_a_file_of_records_is_left_out() {
        check(&[(
            "[Info]\nTitle: one\n\n[Events]\nFormat: two\nLine: un\nLine: deux\n",
            "line un deux",
        )]);
    }
}
