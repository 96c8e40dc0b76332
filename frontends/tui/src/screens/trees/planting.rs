//! The forms for a new tree, and what they lead to.

use parlor_core::{
    Changed, Handle, Name, Result, Text,
    twenty::{Describe, Import, New, Source},
};

use super::file;
use crate::widgets::{Blank, Form};

const ABOUT: Blank =
    Blank { label: "Think of", hint: "a dog breed (may be left out)", is_needed: false };
const NEW: [Blank; 3] = [
    Blank { label: "Name", hint: "dogs", is_needed: true },
    Blank { label: "A thing", hint: "the first that I will guess: poodle", is_needed: true },
    ABOUT,
];
const FROM_FILE: [Blank; 3] = [
    file::BLANK,
    Blank { label: "Name", hint: "that of the file, if left out", is_needed: false },
    ABOUT,
];

pub(super) fn new_form() -> Form {
    Form::new("Make a new tree", "It learns a thing from every round that you win.", &NEW)
}

pub(super) fn file_form() -> Form {
    Form::new("Import a file", "It may hold a tree, or a table of answers.", &FROM_FILE)
}

pub(super) struct Planting {
    tree: Name,
    seed: Seed,
    about: Option<Text>,
}

enum Seed {
    Thing(Text),
    File(Source),
}

impl Planting {
    pub(super) fn new(form: &Form) -> Result<Self> {
        let tree = form.fields[0].text().parse()?;
        let thing = Text::new(form.fields[1].text())?;
        Ok(Self {
            tree,
            seed: Seed::Thing(thing),
            about: form.filled(2).map(Text::new).transpose()?,
        })
    }

    pub(super) fn from_file(form: &Form, source: Source) -> Result<Self> {
        let file = form.fields[0].path();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let tree = form.filled(1).unwrap_or(&stem).parse()?;
        Ok(Self {
            tree,
            seed: Seed::File(source),
            about: form.filled(2).map(Text::new).transpose()?,
        })
    }

    pub(super) fn commit(self, engine: &Handle) -> Result<Changed> {
        let tree = self.tree.clone();
        let planted = match self.seed {
            Seed::Thing(thing) => engine.call(New { tree, thing })?,
            Seed::File(source) => engine.call(Import { tree, source, replace: false })?,
        };
        self.about.map(|about| engine.call(Describe { tree: self.tree, about })).transpose()?;
        Ok(planted)
    }
}
