//! `parlor twenty import`.

use std::path::{Path, PathBuf};

use clap::Args;
use parlor_core::{
    Error, Handle, Name, Result, Text,
    frontend::Exit,
    input::Decoding,
    twenty::{
        self, Source,
        formats::{self, Contents, Format, MAX_FILE_BYTES},
    },
};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, refusal_with},
};

/// Make a tree from a tree file, or from tables of answers
#[derive(Args)]
#[command(after_help = examples(&["twenty import pets pets.txt", "twenty import zoo mine.csv yours.csv"]))]
pub(crate) struct Import {
    /// The tree's name
    tree: Name,
    /// One tree file, or CSV tables that each hold one person's answers
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// qa, qa-line, hash-q, plain, null-markers, indented, json or csv [default: from the content]
    #[arg(long)]
    format: Option<Format>,
    /// Take the place of a tree with this name
    #[arg(long)]
    replace: bool,
    /// What its rounds ask the player to think of, such as "a dog breed"
    #[arg(long, value_name = "TEXT")]
    about: Option<Text>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Import {
    fn read(&self, path: &Path) -> Result<Contents> {
        let file = Decoding::from(self.decoding).open(path);
        let text = file.and_then(|file| file.into_string(MAX_FILE_BYTES));
        let text = text.map_err(|cause| Error::in_file(path, cause))?;
        formats::read(&text, self.format).map_err(|cause| Error::in_file(path, cause))
    }

    fn source(&self) -> Result<Source> {
        let mut tables = Vec::new();
        for path in &self.files {
            match self.read(path)? {
                Contents::Table(table) => tables.push(table),
                Contents::Tree(outline) if self.files.len() == 1 => {
                    return Ok(Source::Outline(outline));
                }
                Contents::Tree(_) => {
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
        let (source, tree) = (self.source()?, self.tree);
        let import = twenty::Import { source, tree: tree.clone(), replace: self.replace };
        console.changed(&engine.call(import).map_err(refusal_with("--replace replaces it"))?)?;
        super::describe(engine, tree, self.about).map(|()| Exit::DONE)
    }
}
