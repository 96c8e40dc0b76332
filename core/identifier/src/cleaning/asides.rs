//! Finding the parts of a message that its writer pasted or that a program added: code, quoted
//! replies, signatures and a file's header. They are known by the marks that Markdown, HTML and
//! mail programs put around them.

use std::ops::Range;

use super::noise::has_at;

/// In a longer text, a line that looks like the start of a signature is only a part of a document.
const MAX_MAIL_BYTES: usize = 64_000;
const ELEMENTS: [[&str; 2]; 3] =
    [["<blockquote", "</blockquote>"], ["<pre", "</pre>"], ["<code", "</code>"]];
/// How the signatures that phones add begin.
const PHONE_SIGNATURES: [&str; 3] = ["Sent from my ", "Sent from Mail", "Get Outlook for "];
const MAX_PHONE_SIGNATURE_BYTES: usize = 60;

/// The asides of a text, in no order.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut asides = Vec::new();
    find_code(text, &mut asides);
    find_elements(text, &mut asides);
    find_replies(text, &mut asides);
    asides.extend(settings(text));
    asides
}

/// Each line without its ending, after the offset of its start.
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
            // After a letter it is an apostrophe, and before a space it opens nothing.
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

/// Lines quoted with `>` and the line that introduces them, code between lines of `~~~`, and all
/// from a signature or an earlier message on.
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
        } else if text.len() <= MAX_MAIL_BYTES && start > 0 && ends_message(line, next) {
            return asides.push(start..text.len());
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
    let is_header = line.starts_with("From: ")
        && ["Sent: ", "Date: ", "To: "].iter().any(|field| next.starts_with(field));
    let is_from_phone = line.len() <= MAX_PHONE_SIGNATURE_BYTES
        && PHONE_SIGNATURES.iter().any(|opening| has_at(line, 0, opening));
    let is_introduction = line.starts_with("On ") && line.ends_with("wrote:");
    line == "--" || is_titled_rule || is_rule || is_header || is_from_phone || is_introduction
}

/// The header of a file that opens with a `[Section]` and ends in `Key: text` records, as subtitles
/// in ASS do: all above the first line that has the last line's key.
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
            "Sent from my phone",
            "From: Ana\nTo: Bo",
        ];
        for mark in marks {
            check(&[(&format!("un\n\n{mark}\none\ntwo"), "un")]);
        }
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
