//! A round as the screen holds it. The engine leads the dialogue, and all that it says is in the step.

use parlor_core::{
    Name, Text,
    twenty::{Answer, Choice, Excerpt, Prompt, RoundEvent, Step},
};
use ratatui::crossterm::event::KeyCode;

use super::suggestions::Suggestions;
use crate::{
    paint::theme,
    widgets::{Button, Buttons, Field, Question},
};

fn button(answer: Answer) -> Button {
    match answer {
        Answer::Yes => Button { key: 'y', label: "Yes", colour: theme::GOOD },
        Answer::No => Button { key: 'n', label: "No", colour: theme::BAD },
        Answer::DontKnow => Button { key: 'd', label: "Don't know", colour: theme::MUTED },
        Answer::Probably => Button { key: 'p', label: "Probably", colour: theme::GOOD },
        Answer::ProbablyNot => Button { key: 't', label: "Probably not", colour: theme::BAD },
    }
}

pub(super) struct Round {
    pub step: Step,
    /// Where a classic round stands in its tree. It comes a moment after the step.
    pub walk: Option<Excerpt>,
    pub focus: Buttons,
    pub field: Field,
    pub suggestions: Suggestions,
    /// Lines of a long text that are above the dialog.
    pub scroll: usize,
    /// Whether to leave in the middle of a lesson, while that is being asked.
    pub leaving: Option<Question>,
    /// Who began the round, if it is one that is carried on.
    pub resumed_by: Option<Name>,
    /// Once a round of this sitting has ended, whether any of them taught a lesson.
    pub was_taught: Option<bool>,
    /// What is left of "yes" or "no" after the letter that answered, while the player may be typing it.
    pub word_rest: Option<&'static str>,
}

impl Round {
    pub(super) fn new(step: Step) -> Self {
        Self {
            step,
            walk: None,
            focus: Buttons::default(),
            field: Field::default(),
            suggestions: Suggestions::default(),
            scroll: 0,
            leaving: None,
            resumed_by: None,
            was_taught: None,
            word_rest: None,
        }
    }

    /// Shows the next step, whose field starts with `draft`.
    pub(super) fn advance(&mut self, step: Step, draft: Field) {
        // A reply that was refused stays in the field, to be mended.
        if step.prompt != self.step.prompt {
            self.field = draft;
            self.suggestions = Suggestions::default();
        }
        if step.result.is_some() {
            self.was_taught = self.was_taught.max(Some(step.has_lesson()));
        }
        self.step = step;
        self.focus = Buttons::default();
        self.scroll = 0;
    }

    /// The answers that the prompt takes, or once the round is over, those to "Play again?".
    pub(super) fn answers(&self) -> Vec<Answer> {
        self.step.prompt.as_ref().unwrap_or(&Prompt::again()).answers().collect()
    }

    /// A button for each of the answers. There are none while the reply has to be typed.
    pub(super) fn buttons(&self) -> Vec<Button> {
        self.answers().into_iter().map(button).collect()
    }

    pub(super) fn takes(&self, choice: &Choice) -> bool {
        self.step.prompt.as_ref().is_some_and(|prompt| prompt.choices().contains(choice))
    }

    pub(super) fn is_naming(&self) -> bool {
        matches!(self.step.prompt, Some(Prompt::Thing { .. }))
    }

    /// Whether the player has begun a lesson, and not finished it.
    pub(super) fn is_teaching(&self) -> bool {
        self.step.prompt.is_some() && (self.step.thing().is_some() || !self.field.is_empty())
    }

    /// The text of the last reply, if it was typed.
    pub(super) fn last_typed(&self) -> Option<&Text> {
        match self.step.replies.last()? {
            RoundEvent::Revealed(text) | RoundEvent::Proposed { question: text, .. } => Some(text),
            _ => None,
        }
    }

    /// Whether `key` is the Enter of someone who typed a whole answer, as on a command line.
    /// It must not answer the next prompt too.
    pub(super) fn ends_typed_answer(&mut self, key: KeyCode) -> bool {
        let rest = self.word_rest.take();
        if let KeyCode::Char(letter) = key {
            self.word_rest = rest.and_then(|rest| rest.strip_prefix(letter.to_ascii_lowercase()));
        }
        key == KeyCode::Enter && rest.is_some()
    }
}
