//! Merging one tree into another, and asking for the answers that it takes.

use std::collections::VecDeque;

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

/// A merge that waits for answers. Nothing is written until it has them all.
pub(super) struct Asking {
    merge: Merge,
    /// The first is being asked. The last stays until the merge has been tried again.
    lacks: VecDeque<Lack>,
    question: Question,
}

impl Asking {
    /// Asks for `lacks`, if there are any.
    pub(super) fn new(merge: Merge, lacks: Vec<Lack>) -> Option<Self> {
        let question = question(&merge, lacks.first()?, lacks.len());
        Some(Self { merge, lacks: lacks.into(), question })
    }

    /// The merge with its answers, once `input` gives the last. Trying it may take seconds.
    pub(super) fn handle(&mut self, input: &Input) -> Option<Merge> {
        let answer = match self.question.handle(input)? {
            'y' => Answer::Yes,
            'n' => Answer::No,
            _ => Answer::DontKnow,
        };
        let Lack { thing, text } = self.lacks[0].clone();
        let fact = Fact { thing, text, answer };
        if self.lacks.len() == 1 {
            let mut merge = self.merge.clone();
            merge.answers.push(fact);
            return Some(merge);
        }
        self.merge.answers.push(fact);
        self.lacks.pop_front();
        self.question = question(&self.merge, &self.lacks[0], self.lacks.len());
        None
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.question.draw(canvas, area);
    }
}

fn question(merge: &Merge, lack: &Lack, open: usize) -> Question {
    let tree = &merge.tree;
    let answered = merge.answers.len();
    let title = format!("Merging into {tree} · {answered} answered, {open} or more to go");
    Question::new(title, vec![format!("For {}:", lack.thing), lack.text.to_string()], &BUTTONS)
}
