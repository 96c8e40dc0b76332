//! `parlor twenty import`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use parlor_core::{
    Error, Handle, Name, Result, Text,
    frontend::Exit,
    input::Decoding,
    twenty::{
        self, Source,
        formats::{Format, MAX_FILE_BYTES, ReadOptions, Remedy, Side},
    },
};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, refusal_with, remark},
};

/// Make a tree from a tree file, or from tables of answers
#[derive(Args)]
#[command(after_help = examples(&["twenty import pets pets.txt", "twenty import zoo mine.csv yours.csv"]))]
pub(crate) struct Import {
    /// The tree's name
    tree: Name,
    /// One tree file, or tables that each hold one person's answers
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the place of a tree with this name
    #[arg(long)]
    replace: bool,
    /// What its rounds ask the player to think of, such as "a dog breed"
    #[arg(long, value_name = "TEXT")]
    about: Option<Text>,
    #[command(flatten)]
    reading: FileArgs,
}

/// How to read a tree file or a table.
#[derive(Args, Clone, Copy)]
pub(super) struct FileArgs {
    /// qa, qa-line, hash-q, plain, null-markers, indented, json, yaml or csv [default: from the content]
    #[arg(long)]
    format: Option<Format>,
    /// The branch that means yes, in a file that only calls them left and right
    #[arg(long, value_name = "SIDE")]
    yes: Option<YesSide>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum YesSide {
    Left,
    Right,
}

impl FileArgs {
    /// Reads the file at `path`, and remarks on what was passed over or assumed.
    pub(super) fn read(self, path: &Path) -> Result<Source> {
        let file = Decoding::from(self.decoding).open(path);
        let text = file.and_then(|file| file.into_string(MAX_FILE_BYTES));
        let text = text.map_err(|cause| Error::in_file(path, cause))?;
        let yes = self.yes.map(|side| match side {
            YesSide::Left => Side::Left,
            YesSide::Right => Side::Right,
        });
        let options = ReadOptions { format: self.format, yes };
        let (source, notes) = twenty::read_source(&text, options).map_err(|cause| {
            let flag = match cause.remedy() {
                Some(Remedy::NameFormat) => " with --format",
                Some(Remedy::NameYesSide) => " with --yes left or --yes right",
                None => "",
            };
            Error::in_file(path, format_args!("{cause}{flag}"))
        })?;
        for note in notes {
            remark(&format!("{path:?}: {note}"));
        }
        Ok(source)
    }
}

impl Import {
    fn source(&self) -> Result<Source> {
        let mut tables = Vec::new();
        for path in &self.files {
            match self.reading.read(path)? {
                Source::Tables(more) => tables.extend(more),
                tree if self.files.len() == 1 => return Ok(tree),
                _ => {
                    return Err(Error::in_file(
                        path,
                        "it is a tree, and only tables can be added up",
                    ));
                }
            }
        }
        Ok(Source::Tables(tables))
    }
}

impl Run for Import {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let source = self.source()?;
        let tree = self.tree;
        let import = twenty::Import { source, tree: tree.clone(), replace: self.replace };
        console.changed(
            &engine
                .call(import)
                .map_err(refusal_with("already a tree", "--replace replaces it"))?,
        )?;
        describe(engine, tree, self.about).map(|()| Exit::DONE)
    }
}

pub(super) fn describe(engine: &Handle, tree: Name, about: Option<Text>) -> Result<()> {
    about.map_or(Ok(()), |about| engine.call(twenty::Describe { tree, about }).map(drop))
}
