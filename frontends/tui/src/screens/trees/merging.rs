//! Merging one tree into another, and asking for the answers that it takes.

use parlor_core::twenty::{Answer, Fact, Lack, Merge};
use ratatui::layout::Rect;

use crate::{
    app::Input,
    paint::{Canvas, theme},
    widgets::{Button, Question},
};

const BUTTONS: [Button; 3] = [
    Button { key: 'y', label: "Yes", colour: theme::GOOD },
    Button { key: 'n', label: "No", colour: theme::BAD },
    Button { key: 'd', label: "Don't know", colour: theme::MUTED },
];

/// A merge that waits for an answer. Nothing is written until it has them all.
pub(super) struct Asking {
    merge: Merge,
    lack: Lack,
    question: Question,
}

impl Asking {
    /// Asks the first of `lacks`, if there is one.
    pub(super) fn new(merge: Merge, lacks: Vec<Lack>) -> Option<Self> {
        let (answered, open) = (merge.answers.len(), lacks.len());
        let lack = lacks.into_iter().next()?;
        let title =
            format!("Merging into {} · {answered} answered, {open} or more to go", merge.tree);
        let words = vec![format!("For {}:", lack.thing), lack.text.to_string()];
        Some(Self { question: Question::new(title, words, &BUTTONS), merge, lack })
    }

    /// The merge with one more answer, if `input` gives it.
    pub(super) fn handle(&mut self, input: &Input) -> Option<Merge> {
        let answer = match self.question.handle(input)? {
            'y' => Answer::Yes,
            'n' => Answer::No,
            _ => Answer::DontKnow,
        };
        let (Lack { thing, text }, mut merge) = (self.lack.clone(), self.merge.clone());
        merge.answers.push(Fact { thing, text, answer });
        Some(merge)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.question.draw(canvas, area);
    }
}
