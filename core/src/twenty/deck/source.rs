//! The deck's files as built into the binary, and their lines. Each line knows its file and number,
//! so that a mistake in the data can be reported where it is.

use std::{fmt, path::Path};

use include_dir::{Dir, include_dir};

use crate::Text;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/things");

/// A mistake in the deck's files, as `FILE:LINE: what is wrong`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("data/things/{0}")]
pub(super) struct Mistake(pub String);

/// One of the deck's files.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'static> {
    /// The shipped file of this name, or the files in the folder of this name.
    pub fn shipped(name: &str) -> Vec<Self> {
        let files =
            FILES.get_dir(name).into_iter().flat_map(Dir::files).chain(FILES.get_file(name));
        let lists = files.filter(|file| file.path().extension().is_some_and(|it| it == "txt"));
        let source = |file: &'static include_dir::File| Self {
            path: file.path(),
            text: file.contents_utf8().unwrap_or_else(|| panic!("{:?} is not UTF-8", file.path())),
        };
        lists.map(source).collect()
    }
}

impl<'a> Source<'a> {
    /// The lines that are neither blank nor comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let path = self.path;
        let lines = self.text.trim_start_matches('\u{feff}').lines().zip(1..);
        let lines = lines.map(move |(text, number)| Line { path, number, text: text.trim() });
        lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    path: &'a Path,
    number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn mistake(self, what: impl fmt::Display) -> Mistake {
        Mistake(format!("{}:{}: {what}", self.path.display(), self.number))
    }

    /// Splits a line `[name] rest` into its two parts. Any other line gives `None`.
    pub fn heading(self) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.text.strip_prefix('[')?.split_once(']')?;
        Some((name, rest.trim()))
    }

    /// Splits the line at its first colon.
    pub fn sides(self) -> Result<(&'a str, &'a str), Mistake> {
        let (left, right) = self.text.split_once(':').ok_or_else(|| self.mistake("no colon"))?;
        Ok((left.trim(), right.trim()))
    }

    pub fn checked(self, part: &str) -> Result<Text, Mistake> {
        Text::new(part).map_err(|cause| self.mistake(cause))
    }
}

/// The items of a comma-separated list.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
