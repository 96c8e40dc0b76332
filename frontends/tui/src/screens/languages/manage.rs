//! The pop-ups that add, teach and forget languages.

use std::path::PathBuf;

use parlor_core::{
    Changed, Choice, Handle, Name, Result,
    lang::{self, LanguageInfo, Learn, Learner, ListOptions},
};
use ratatui::layout::Rect;

use super::roster::Roster;
use crate::{
    app::{Hint, Input},
    paint::Canvas,
    widgets::{Attempt, Blank, Field, Form, Picker, attempt},
};

const LESSON: [Blank; 2] = [
    Blank { label: "Language", hint: "a new name, or a code such as fr", is_needed: true },
    Blank { label: "File", hint: "a text in it", is_needed: true },
];

pub(super) enum Popup {
    Add(Picker<Name>),
    Forget(Picker<Name>),
    Learn(Form),
    /// The ways to read a file that leaves a doubt.
    Doubt(Picker<Vec<Choice>>, Request),
}

/// A file to learn a language from.
#[derive(Clone)]
pub(super) struct Request {
    language: String,
    file: PathBuf,
}

/// What a pop-up was filled in with.
pub(super) enum Change {
    Add(Name),
    Forget(Name),
    Learn(Request, Vec<Choice>),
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
            Self::Doubt(picker, _) => &picker.filter,
            Self::Learn(form) => form.focused(),
        }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Add(_) | Self::Forget(_) | Self::Doubt(..) => Picker::<Name>::HINTS.into(),
            Self::Learn(_) => Form::HINTS.into(),
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Change> {
        match self {
            Self::Add(picker) => picker.handle(input).map(Change::Add),
            Self::Forget(picker) => picker.handle(input).map(Change::Forget),
            Self::Learn(form) => form.handle(input).then(|| {
                let language = form.fields[0].text().into();
                Change::Learn(Request { language, file: form.fields[1].path() }, Vec::new())
            }),
            Self::Doubt(picker, request) => {
                picker.handle(input).map(|choices| Change::Learn(request.clone(), choices))
            }
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Add(picker) | Self::Forget(picker) => picker.draw(canvas, area),
            Self::Doubt(picker, _) => picker.draw(canvas, area),
            Self::Learn(form) => form.draw(canvas, area),
        }
    }
}

/// Counts a file's letters, which may take long and writes nothing. Also says how it was read.
pub(super) fn lesson(request: &Request, choices: Vec<Choice>) -> Result<Attempt<(Learn, String)>> {
    let language = request.language.parse()?;
    attempt(&request.file, choices, |file, choices| {
        let mut options = ListOptions::default();
        choices.iter().try_for_each(|it| options.set(it.option, &it.value))?;
        let mut learner = Learner::new();
        let reading = learner.read(file, &options)?;
        let counts = learner.finish().expect("a file without words is refused");
        Ok((Learn { language, counts }, reading))
    })
}

/// Commits a lesson, and adds how its file was read to the summary.
pub(super) fn teach(engine: &Handle, (learn, reading): (Learn, String)) -> Result<Changed> {
    let mut changed = engine.call(learn)?;
    changed.summary += &format!("; {reading}");
    Ok(changed)
}
