//! The pop-ups that add, teach and forget languages.

use std::path::{Path, PathBuf};

use parlor_core::{
    Changed, Error, Handle, Name, Result,
    input::Decoding,
    lang::{self, LanguageInfo, Learn, Learner, Material},
};
use ratatui::layout::Rect;

use super::roster::Roster;
use crate::{
    app::{Hint, Input},
    paint::Canvas,
    widgets::{Blank, Field, Form, Picker},
};

const LESSON: [Blank; 2] = [
    Blank { label: "Language", hint: "a new name, or a code such as fr", is_needed: true },
    Blank { label: "File", hint: "a text in it", is_needed: true },
];

pub(super) enum Popup {
    Add(Picker<Name>),
    Forget(Picker<Name>),
    Learn(Form),
}

/// What a pop-up was filled in with.
pub(super) enum Change {
    Add(Name),
    Forget(Name),
    Learn { language: String, file: PathBuf },
}

impl Popup {
    pub(super) fn add(roster: &Roster) -> Self {
        let has_shipped =
            |code: &str| roster.in_use.iter().any(|(_, it)| it.shipped && *it.language == *code);
        let unused = lang::shipped().iter().filter(|it| !has_shipped(it.code));
        let mut choices =
            Vec::from_iter(unused.filter_map(|it| {
                Some((it.code.parse().ok()?, it.name.to_owned(), it.code.into()))
            }));
        choices.sort_by(|a, b| a.1.cmp(&b.1));
        Self::Add(Picker::new("Add a language", choices))
    }

    pub(super) fn forget(roster: &Roster) -> Self {
        let choice = |(place, info): &(usize, LanguageInfo)| {
            (info.language.clone(), roster.name(*place).into(), info.language.to_string())
        };
        Self::Forget(Picker::new("Forget a language", roster.in_use.iter().map(choice)))
    }

    pub(super) fn learn() -> Self {
        let note = "Only counts of letters are kept, not the text.";
        Self::Learn(Form::new("Learn a language from a file", note, &LESSON))
    }

    pub(super) fn field(&self) -> &Field {
        match self {
            Self::Add(picker) | Self::Forget(picker) => &picker.filter,
            Self::Learn(form) => form.focused(),
        }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Add(_) | Self::Forget(_) => Picker::<Name>::HINTS.into(),
            Self::Learn(_) => Form::HINTS.into(),
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Change> {
        match self {
            Self::Add(picker) => picker.handle(input).map(Change::Add),
            Self::Forget(picker) => picker.handle(input).map(Change::Forget),
            Self::Learn(form) => form.handle(input).then(|| Change::Learn {
                language: form.fields[0].text().into(),
                file: form.fields[1].path(),
            }),
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Add(picker) | Self::Forget(picker) => picker.draw(canvas, area),
            Self::Learn(form) => form.draw(canvas, area),
        }
    }
}

/// Counts a file's letters, which may take long and writes nothing.
pub(super) fn lesson(language: &str, file: &Path) -> Result<(Learn, Material)> {
    let language = language.parse()?;
    let mut learner = Learner::new();
    let read = Decoding::default().open(file).and_then(|text| learner.read(text));
    let material = read.map_err(|cause| Error::in_file(file, cause))?;
    let counts = learner.finish().ok_or_else(|| Error::in_file(file, "it has no words"))?;
    Ok((Learn { language, counts }, material))
}

/// Commits a lesson, and says so if it came from only a part of its file.
pub(super) fn teach(engine: &Handle, (learn, material): (Learn, Material)) -> Result<Changed> {
    let mut changed = engine.call(learn)?;
    if let Material::Column { number } = material {
        changed.summary += &format!(" from column {number}");
    }
    Ok(changed)
}
