//! A round as the screen holds it. The engine leads the dialogue, and all that it says is in the step.

use parlor_core::{
    Name, Text,
    twenty::{Answer, Mode, Prompt, RoundEvent, Step},
};
use ratatui::crossterm::event::KeyCode;

use super::suggestions::Suggestions;
use crate::{
    paint::theme,
    widgets::{Button, Buttons, Field, Question},
};

const BUTTONS: [Button; 5] = [
    Button { key: 'y', label: "Yes", colour: theme::GOOD },
    Button { key: 'n', label: "No", colour: theme::BAD },
    Button { key: 'd', label: "Don't know", colour: theme::MUTED },
    Button { key: 'p', label: "Probably", colour: theme::GOOD },
    Button { key: 't', label: "Probably not", colour: theme::BAD },
];
pub(super) const ANSWERS: [Answer; 5] =
    [Answer::Yes, Answer::No, Answer::DontKnow, Answer::Probably, Answer::ProbablyNot];

pub(super) struct Round {
    pub step: Step,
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
        let (focus, field, suggestions) = Default::default();
        Self {
            step,
            focus,
            field,
            suggestions,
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

    /// None while the reply has to be typed.
    pub(super) fn buttons(&self) -> &'static [Button] {
        match (&self.step.prompt, self.step.mode) {
            (Some(Prompt::Thing { .. } | Prompt::NewQuestion { .. }), _) => &[],
            (Some(Prompt::Question { .. }), Mode::Forgiving) if self.step.meant.is_none() => {
                &BUTTONS
            }
            _ => &BUTTONS[..2],
        }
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
