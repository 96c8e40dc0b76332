//! The pop-ups that add, teach and forget languages.

use std::path::{Path, PathBuf};

use parlor_core::{
    Error, Name, Result,
    input::Decoding,
    lang::{self, LanguageInfo, Learn, Learner},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
};

use super::roster::Roster;
use crate::{
    app::{Hint, Input},
    paint::{Canvas, centred, theme},
    widgets::{Field, Picker, form_row},
};

pub(super) enum Popup {
    Add(Picker<Name>),
    Forget(Picker<Name>),
    /// The language's name and the file, and which of them has the keyboard.
    Learn([Field; 2], usize),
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
        Self::Learn(Default::default(), 0)
    }

    pub(super) fn field(&self) -> &Field {
        match self {
            Self::Add(picker) | Self::Forget(picker) => &picker.filter,
            Self::Learn(fields, focus) => &fields[*focus],
        }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Add(_) | Self::Forget(_) => Picker::<Name>::HINTS.into(),
            Self::Learn(..) => vec![("tab", "other field"), ("enter", "learn")],
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Change> {
        use KeyCode::{BackTab, Down, Enter, Tab, Up};
        let (fields, focus) = match self {
            Self::Add(picker) => return picker.handle(input).map(Change::Add),
            Self::Forget(picker) => return picker.handle(input).map(Change::Forget),
            Self::Learn(fields, focus) => (fields, focus),
        };
        match (input.key(), fields.iter().position(|field| field.text().trim().is_empty())) {
            (Tab | BackTab | Up | Down, _) => *focus = 1 - *focus,
            (Enter, Some(blank)) => *focus = blank,
            (Enter, None) => {
                let (language, file) = (fields[0].text().into(), fields[1].path());
                return Some(Change::Learn { language, file });
            }
            _ => _ = fields[*focus].handle(input),
        }
        None
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (fields, focus) = match self {
            Self::Add(picker) | Self::Forget(picker) => return picker.draw(canvas, area),
            Self::Learn(fields, focus) => (fields, *focus),
        };
        let inside = canvas.popup(centred(area, 70, 6), "Learn a language from a file");
        let [form, note] = inside.layout(&Layout::vertical([Length(2), Length(1)]).spacing(1));
        let labels = [("Language", "a new name, or a code such as fr"), ("File", "a text in it")];
        for (index, (row, (label, hint))) in form.rows().zip(labels).enumerate() {
            let value = form_row(canvas, row, label, index == focus);
            if index == focus {
                fields[index].draw(canvas, value, hint);
            } else {
                canvas.line(value, fields[index].text());
            }
        }
        canvas.line(note, theme::aside("Only counts of letters are kept, not the text."));
    }
}

/// Counts a file's letters, which may take long and writes nothing.
pub(super) fn lesson(language: &str, file: &Path) -> Result<Learn> {
    let (language, mut learner) = (language.parse()?, Learner::new());
    let read = Decoding::default().open(file).and_then(|text| learner.read(text));
    read.map_err(|cause| Error::in_file(file, cause))?;
    let counts = learner.finish().ok_or_else(|| Error::in_file(file, "it has no words"))?;
    Ok(Learn { language, counts })
}
