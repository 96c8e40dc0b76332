//! Rounds of Twenty Questions. The engine leads the dialogue, and this passes the replies on.

use parlor_core::{
    Handle, Name, Result,
    twenty::{Answer, Leave, Mode, Prompt, Reply, Start, Step, farewell},
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use super::{Replies, dialog};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, theme},
    screens::{replay, tree},
    widgets::{Button, Buttons, Field},
};

const BUTTONS: [Button; 5] = [
    Button { key: 'y', label: "Yes", colour: theme::GOOD },
    Button { key: 'n', label: "No", colour: theme::BAD },
    Button { key: 'd', label: "Don't know", colour: theme::MUTED },
    Button { key: 'p', label: "Probably", colour: theme::GOOD },
    Button { key: 't', label: "Probably not", colour: theme::BAD },
];
const ANSWERS: [Answer; 5] =
    [Answer::Yes, Answer::No, Answer::DontKnow, Answer::Probably, Answer::ProbablyNot];

pub(super) struct Round {
    pub mode: Mode,
    pub step: Step,
    pub replies: Replies,
    pub focus: Buttons,
    pub field: Field,
    /// Lines of a long text that are above the dialog.
    pub scroll: usize,
    has_finished_one: bool,
    /// What is left of "yes" or "no" after the letter that answered, while the player may be typing it.
    word_rest: Option<&'static str>,
}

pub(super) fn open(cx: &mut Context, tree: Name, mode: Mode) {
    cx.open("Recalling what I know", move |engine| Round::start(engine, tree, mode));
}

impl Round {
    fn start(engine: &Handle, tree: Name, mode: Mode) -> Result<Self> {
        let step = engine.call(Start { tree: Some(tree), mode })?;
        let (replies, focus, field) = Default::default();
        Ok(Self {
            mode,
            step,
            replies,
            focus,
            field,
            scroll: 0,
            has_finished_one: false,
            word_rest: None,
        })
    }

    /// None while the reply has to be typed.
    pub(super) fn buttons(&self) -> &'static [Button] {
        match (&self.step.prompt, self.mode) {
            (Some(Prompt::Thing { .. } | Prompt::NewQuestion { .. }), _) => &[],
            (Some(Prompt::Question { .. }), Mode::Forgiving) => &BUTTONS,
            _ => &BUTTONS[..2],
        }
    }

    /// Sends a reply. The next prompt's field starts with `draft`.
    fn reply(&self, text: String, draft: Field, cx: &mut Context) {
        let game = self.step.game;
        let work = move |engine: &Handle| {
            let step = engine.call(Reply { game, text })?;
            Ok((Replies(step.replies.clone()), step))
        };
        cx.run(work, |round: &mut Self, (replies, step), _| {
            // A reply that was refused stays in the field, to be mended.
            if step.prompt != round.step.prompt {
                round.field = draft;
            }
            round.has_finished_one |= step.result.is_some();
            (round.step, round.replies, round.focus, round.scroll) =
                (step, replies, Buttons::default(), 0);
        });
    }

    fn take_back(&self, cx: &mut Context) {
        let draft = self.replies.last_typed().map(|text| Field::holding(text));
        self.reply("back".into(), draft.unwrap_or_default(), cx);
    }

    /// Whether `key` is the Enter of someone who typed a whole answer, as on a command line.
    /// It must not answer the next prompt too.
    fn ends_typed_answer(&mut self, key: KeyCode) -> bool {
        let rest = self.word_rest.take();
        if let KeyCode::Char(letter) = key {
            self.word_rest = rest.and_then(|rest| rest.strip_prefix(letter.to_ascii_lowercase()));
        }
        key == KeyCode::Enter && rest.is_some()
    }

    fn press(&self, answer: Answer, cx: &mut Context) {
        let (tree, mode) = (self.step.tree.clone(), self.mode);
        match (&self.step.prompt, answer) {
            (Some(_), _) => self.reply(answer.to_string(), Field::default(), cx),
            (None, Answer::Yes) => cx.run(
                move |engine| Self::start(engine, tree, mode),
                |round: &mut Self, next, _| {
                    *round = Self { has_finished_one: true, word_rest: round.word_rest, ..next }
                },
            ),
            (None, _) => cx.close(),
        }
    }
}

impl Screen for Round {
    fn title(&self) -> String {
        format!("{}, {}", self.step.tree, self.mode)
    }

    fn about(&self) -> &'static str {
        "Answer with a button's underlined letter, with the arrows and Enter, or with the mouse. \
         Guesses count as turns, and after twenty you have won. If parlor misses, tell it what you \
         were thinking of and a question that sets it apart, and it will know next time."
    }

    fn hints(&self) -> Vec<Hint> {
        let (choose, scroll) = (("←→", "choose"), ("pgup pgdn", "scroll a long text"));
        match (&self.step.prompt, self.buttons().len()) {
            (None, _) => {
                vec![
                    ("y", "again"),
                    ("n", "stop"),
                    ("v", "replay"),
                    ("b", "browse the tree"),
                    scroll,
                ]
            }
            (_, 0) => vec![("enter", "go on"), ("↑", "take back")],
            (_, 2) => vec![("y", "yes"), ("n", "no"), ("b", "take back"), choose, scroll],
            _ => vec![("y n d p t", "answer"), ("b", "take back"), choose, scroll],
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        dialog::draw(self, canvas, area);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        use KeyCode::{BackTab, Backspace, Char, Enter, PageDown, PageUp, Up};
        let (buttons, is_over) = (self.buttons(), self.step.prompt.is_none());
        match (input.key(), &input) {
            (key, _) if self.ends_typed_answer(key) => self.field = Field::default(),
            (_, &Input::Scroll(rows)) => self.scroll = self.scroll.saturating_add_signed(rows),
            (PageUp, _) => self.scroll = self.scroll.saturating_sub(5),
            (PageDown, _) => self.scroll += 5,
            (Enter, _) if buttons.is_empty() => {
                self.reply(self.field.text().into(), Field::default(), cx);
            }
            (Up | BackTab, _) if buttons.is_empty() => self.take_back(cx),
            _ if buttons.is_empty() => _ = self.field.handle(&input),
            (Char('v'), _) if is_over => replay::open(cx, self.step.game, None),
            (Char('b'), _) if is_over => tree::open(cx, Some(self.step.tree.clone())),
            (Char('b') | Backspace | Up, _) if !is_over => self.take_back(cx),
            _ => {
                if let Some(pressed) = self.focus.handle(&input, buttons) {
                    let rest = ["es", "o"].get(pressed).copied().unwrap_or_default();
                    self.word_rest = matches!(input.key(), Char(_)).then_some(rest);
                    self.press(ANSWERS[pressed], cx);
                }
            }
        }
    }

    fn field(&self) -> Option<&Field> {
        self.buttons().is_empty().then_some(&self.field)
    }

    fn closing(&mut self, cx: &mut Context) {
        cx.call(Leave { game: self.step.game }, |_: &mut Self, (), _| {});
        if self.has_finished_one {
            cx.tell(farewell(self.step.has_lesson()));
        }
    }
}
