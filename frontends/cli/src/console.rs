//! Standard output, for a person or for a script.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
};

use parlor_core::{Changed, Error, Listing, Result};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::progress;

/// The key that ends the input at a terminal.
pub(crate) const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// Longer cells push their row out of line, and not the whole table.
const MAX_COLUMN_WIDTH: usize = 60;

pub(crate) struct Console {
    json: bool,
    out: BufWriter<Output>,
}

/// Standard output by where it leads, which decides what becomes of the sign of progress.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Terminal,
    File,
    /// Its reader may be using the terminal, as a pager does.
    Pipe,
}

impl Output {
    fn of_this_process() -> Self {
        if io::stdout().is_terminal() {
            Self::Terminal
        } else if stdout_is_a_file() {
            Self::File
        } else {
            Self::Pipe
        }
    }
}

#[cfg(unix)]
fn stdout_is_a_file() -> bool {
    std::path::Path::new("/dev/stdout").is_file()
}

#[cfg(windows)]
fn stdout_is_a_file() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdout()).is_ok_and(|kind| kind.is_disk())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Terminal => return progress::make_way(|| io::stdout().write(bytes)),
            Self::File => {}
            Self::Pipe => progress::end(),
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Console {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, out: BufWriter::with_capacity(64 << 10, Output::of_this_process()) }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Whether someone is looking at the output as it comes.
    pub(crate) fn is_for_a_person(&self) -> bool {
        !self.json && *self.out.get_ref() == Output::Terminal
    }

    /// One line: `value` as JSON, or else what `words` makes of it.
    pub(crate) fn item<T: Serialize, W: Display>(
        &mut self,
        value: &T,
        words: impl FnOnce(&T) -> W,
    ) -> Result<()> {
        if self.json {
            serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
            return Ok(writeln!(self.out)?);
        }
        Ok(writeln!(self.out, "{}", words(value))?)
    }

    /// A line for people only.
    pub(crate) fn note(&mut self, words: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { Ok(writeln!(self.out, "{words}")?) }
    }

    /// Tells someone at a terminal why they see no lines. A script gets none.
    pub(crate) fn note_if_empty<T>(&mut self, items: &[T], words: &str) -> Result<()> {
        if items.is_empty() && self.is_for_a_person() { self.note(words) } else { Ok(()) }
    }

    /// A whole document, which JSON carries in a field.
    pub(crate) fn text(&mut self, text: impl Display) -> Result<()> {
        if self.json {
            return self.item(&serde_json::json!({ "text": text.to_string() }), |_| "");
        }
        Ok(write!(self.out, "{text}")?)
    }

    /// A line per item: JSON, or else the cells that `cells` gives, in columns.
    pub(crate) fn table<T: Serialize, const N: usize>(
        &mut self,
        items: &[T],
        cells: impl Fn(&T) -> [String; N],
    ) -> Result<()> {
        let rows = Vec::from_iter(items.iter().filter(|_| !self.json).map(cells));
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: [_; N] = std::array::from_fn(|column| width(column).min(MAX_COLUMN_WIDTH));
        let line = |row: &[String; N]| {
            let filled = row.iter().zip(widths).filter(|&(_, width)| width > 0);
            let padded = filled.map(|(cell, width)| {
                format!("{cell}{:1$}  ", "", width.saturating_sub(cell.width()))
            });
            padded.collect::<String>().trim_end().to_owned()
        };
        items
            .iter()
            .enumerate()
            .try_for_each(|(index, item)| self.item(item, |_| line(&rows[index])))
    }

    /// A [`Console::table`] of what could be read, and then an error if anything could not.
    pub(crate) fn listing<T: Serialize, const N: usize>(
        &mut self,
        listing: &Listing<T>,
        cells: impl Fn(&T) -> [String; N],
    ) -> Result<()> {
        self.table(&listing.items, cells)?;
        report_damage(&listing.damage)
    }

    pub(crate) fn changed(&mut self, changed: &Changed) -> Result<()> {
        self.item(changed, change_line)
    }
}

pub(crate) fn change_line(Changed { seq, stream, summary }: &Changed) -> String {
    let name = stream.name().map_or_else(|| stream.to_string(), ToString::to_string);
    format!("{name}: {summary} (event {seq})")
}

/// Adds to a refusal that holds `words` the flag that gets past it, which core knows nothing of.
pub(crate) fn refusal_with(words: &str, hint: &str) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Refused(cause) if cause.contains(words) => {
            Error::Refused(format!("{cause}; {hint}"))
        }
        other => other,
    }
}

/// A failure, or something else to know. It goes to stderr, out of a script's way.
pub(crate) fn remark(words: &str) {
    // It may quote a file's name or its bytes.
    let words = words.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}");
    progress::make_way(|| writeln!(io::stderr(), "parlor: {words}")).ok();
}

pub(crate) fn report_damage(damage: &[String]) -> Result<()> {
    if damage.is_empty() { Ok(()) } else { Err(Error::Refused(damage.join("\nparlor: "))) }
}

/// A table's cell for a value that may be absent.
pub(crate) fn cell(value: &Option<impl Display>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
