//! `parlor twenty import`, and the flags that say how to read a tree file or a table.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use parlor_core::{
    Error, Handle, Name, Result, Text,
    frontend::Exit,
    input::open_user_file,
    spreadsheet::FileOptions,
    twenty::{
        self, Source,
        formats::{Format, ReadOptions, Side},
    },
};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, refusal_with, remark},
};

/// Make a tree from a tree file, or from tables of answers in CSV, .xlsx or .ods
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
#[derive(Args, Clone)]
pub(super) struct FileArgs {
    /// qa, qa-line, hash-q, plain, null-markers, indented, json, yaml or csv [default: from the content]
    #[arg(long)]
    format: Option<Format>,
    /// The branch that means yes, in a file that calls them left and right, or lists no first
    #[arg(long, value_name = "SIDE")]
    yes: Option<YesSide>,
    /// The sheet of an .xlsx or .ods workbook, by its name or its number [default: the first]
    #[arg(long)]
    sheet: Option<String>,
    /// The column with the things' names, by its heading or its number [default: from the content]
    #[arg(long, value_name = "COLUMN")]
    names: Option<String>,
    /// The column with the questions, in a table with a row per question
    #[arg(long, value_name = "COLUMN", conflicts_with = "names")]
    questions: Option<String>,
    /// Ask about each value in this column; may be given several times
    #[arg(long, value_name = "COLUMN")]
    categories: Vec<String>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum YesSide {
    Left,
    Right,
}

impl FileArgs {
    /// Reads the file at `path`, and says how it was read.
    pub(super) fn read(&self, path: &Path) -> Result<Source> {
        let Self { format, yes, sheet, names, questions, categories, decoding } = self.clone();
        let yes = yes.map(|side| match side {
            YesSide::Left => Side::Left,
            YesSide::Right => Side::Right,
        });
        let file = FileOptions { decoding: decoding.into(), sheet, asks_for_sheet: false };
        let options = ReadOptions { file, format, yes, names, questions, categories };
        let file = open_user_file(path).map_err(|cause| Error::in_file(path, cause))?;
        let read = twenty::read_source(file, &options);
        let read = read.map_err(|cause| Error::in_file(path, cause.with_flags()))?;
        remark(&format!("{path:?}: {}", read.reading));
        Ok(read.source)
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
