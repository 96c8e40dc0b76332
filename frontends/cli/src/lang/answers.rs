//! Prints verdicts: in words for a person, as bare codes for a pipe, or as JSON.

use std::io::{self, Write};

use parlor_core::lang::{Guess, Identified, Identifier, Shipped, Span, UNDETERMINED};
use serde::Serialize;

use super::{explain, lines::LineBatch};
use crate::console::Console;

/// Who reads the answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    Person,
    Pipe,
    Json,
}

impl Reader {
    pub(super) fn of(console: &Console) -> Self {
        match (console.is_json(), console.is_for_a_person()) {
            (true, _) => Self::Json,
            (_, true) => Self::Person,
            _ => Self::Pipe,
        }
    }

    /// A verdict in one line of text.
    pub(super) fn line(self, guess: Guess) -> String {
        if self == Self::Person { in_words(guess) } else { guess.code().to_owned() }
    }
}

/// An identifier and the form of its answers. Any thread may use it.
#[derive(Clone, Copy)]
pub(super) struct Answers<'a> {
    pub identifier: &'a Identifier,
    pub reader: Reader,
    pub has_words: bool,
    pub has_spans: bool,
    /// The file that each answer names, when there are several.
    pub file: Option<&'a str>,
}

#[derive(Serialize)]
struct InFile<'a> {
    file: &'a str,
    #[serde(flatten)]
    answer: &'a Identified,
}

impl Answers<'_> {
    /// Prints the answer for one text.
    pub(super) fn print(&self, text: &str, printed: &mut Vec<u8>) -> io::Result<()> {
        let identified = |has_spans| {
            Identified::by(self.identifier, text, self.has_words, has_spans)
                .map_err(io::Error::other)
        };
        if self.reader == Reader::Json {
            let answer = &identified(self.has_spans)?;
            match self.file {
                Some(file) => serde_json::to_writer(&mut *printed, &InFile { file, answer })?,
                None => serde_json::to_writer(&mut *printed, answer)?,
            }
            return writeln!(printed);
        }
        let explained = self.has_words.then(|| identified(false)).transpose()?;
        let reader = if self.has_words { Reader::Person } else { self.reader };
        if let Some(file) = self.file {
            write!(printed, "{}\t", on_one_line(file))?;
        }
        write!(printed, "{}", reader.line(self.identifier.guess(text)))?;
        if self.has_spans {
            print_spans(text, &self.identifier.spans(text), reader, printed)?;
        }
        if let Some(Identified { verdict, words: Some(words), .. }) = explained {
            write!(printed, "{}", explain::details(&verdict, &words))?;
        }
        writeln!(printed)
    }

    /// Prints the answer for each line.
    pub(super) fn print_lines(&self, batch: &LineBatch, printed: &mut Vec<u8>) -> io::Result<()> {
        let text = batch.text();
        if self.reader != Reader::Pipe || self.has_words || self.has_spans {
            return text.lines().enumerate().try_for_each(|(index, line)| {
                self.print(line, printed)
                    .map_err(|cause| batch.fault(index, format!("is too long: {cause}")))
            });
        }
        let file = self.file.map(|file| on_one_line(file) + "\t").unwrap_or_default();
        self.identifier.for_each_line(&text, |language| {
            printed.extend_from_slice(file.as_bytes());
            printed.extend_from_slice(language.unwrap_or(UNDETERMINED).as_bytes());
            printed.push(b'\n');
        });
        Ok(())
    }
}

/// For a person, a line for each span. For a script, their [`compact`] form after a tab.
fn print_spans(
    text: &str,
    spans: &[Span],
    reader: Reader,
    printed: &mut Vec<u8>,
) -> io::Result<()> {
    if reader != Reader::Person && !spans.is_empty() {
        return write!(printed, "\t{}", compact(spans));
    }
    spans.iter().try_for_each(|span| {
        write!(printed, "\n  {:3}  {}", span.code(), on_one_line(&text[span.start..span.end]))
    })
}

/// Each span's bytes and language, as in `0-12:de 14-30:fr`.
pub(super) fn compact(spans: &[Span]) -> String {
    let shown = |span: &Span| format!("{}-{}:{}", span.start, span.end, span.code());
    Vec::from_iter(spans.iter().map(shown)).join(" ")
}

/// `text` with spaces for line breaks and other control characters, which a terminal would obey.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Writes a number from 0 to 1 with three decimals. `{:.3}` would add a quarter to a row's time.
pub(super) fn write_thousandths(share: f64, printed: &mut Vec<u8>) {
    let thousandths = (share * 1000.0 + 0.5) as u16;
    let digit = |unit: u16| b'0' + (thousandths / unit % 10) as u8;
    printed.extend_from_slice(&[digit(1000), b'.', digit(100), digit(10), digit(1)]);
}

fn in_words(guess: Guess) -> String {
    let Some(language) = guess.language else {
        return format!("{UNDETERMINED}  no known language");
    };
    let name = Shipped::find(language).map(|it| format!("{}, ", it.name)).unwrap_or_default();
    format!("{language}  {name}{:.0}% sure", 100.0 * guess.confidence)
}
