//! A round's keys, and passing the replies on.

use parlor_core::{
    Error, GameId, Handle, Name,
    history::{AnyEvent, Transcript},
    twenty::{Answer, Choice, Explain, Mode, Resume, RoundEvent, Start, Step, Suggest, farewell},
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use super::{dialog, round::Round, suggestions::Suggestions};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, theme},
    screens::{players, tree},
    widgets::{Button, Field, Question},
};

const STAY_OR_LEAVE: [Button; 2] = [
    Button { key: 's', label: "Stay", colour: theme::GOOD },
    Button { key: 'l', label: "Leave", colour: theme::BAD },
];

pub(super) fn open(cx: &mut Context, tree: Name, mode: Mode) {
    cx.open("Recalling what I know", move |engine| {
        engine.call(Start { tree: Some(tree), mode }).map(Round::new)
    });
}

/// Carries on a round, whose player's turn it then is.
pub(in crate::screens) fn resume(cx: &mut Context, game: GameId) {
    let load = move |engine: &Handle| {
        let player = engine.call(Transcript { game })?.into_iter().find_map(|it| match it.event {
            AnyEvent::Round(RoundEvent::Started { opening, .. }) => opening.player,
            _ => None,
        });
        Ok(Round { resumed_by: player, ..Round::new(engine.call(Resume { game })?) })
    };
    cx.open("Recalling the round", load);
}

impl Round {
    fn show(&mut self, step: Step, draft: Field, cx: &mut Context) {
        self.advance(step, draft);
        self.look_up_walk(cx);
    }

    fn look_up_walk(&self, cx: &mut Context) {
        if self.step.mode == Mode::Classic {
            let explain = Explain { game: self.step.game, from: Some(self.step.step) };
            cx.peek(
                |engine| engine.call(explain),
                |round: &mut Self, explained, _| {
                    round.walk = explained.moments.into_iter().next().and_then(|it| it.walk);
                },
            );
        }
    }

    /// Sends a reply. The next prompt's field starts with `draft`.
    fn reply(&self, choice: Choice, draft: Field, cx: &mut Context) {
        let reply = self.step.reply(choice);
        let send = |engine: &Handle| Ok(engine.call(reply));
        cx.run(send, |round: &mut Self, outcome, cx| match outcome {
            Ok(step) => round.show(step, draft, cx),
            Err(Error::Stale(cause)) => round.catch_up(cause, cx),
            Err(error) => cx.warn(error),
        });
    }

    /// Shows the present step of a round that was played on from elsewhere, or leaves it if it ended.
    fn catch_up(&self, cause: String, cx: &mut Context) {
        let resume = Resume { game: self.step.game };
        cx.run(
            |engine| Ok(engine.call(resume)),
            |round: &mut Self, present, cx| {
                match present {
                    Ok(step) => round.show(step, Field::default(), cx),
                    Err(Error::NotFound(_)) => cx.close(),
                    Err(error) => return cx.warn(error),
                }
                cx.warn(cause);
            },
        );
    }

    fn take_back(&self, cx: &mut Context) {
        let draft = self.last_typed().map(|text| Field::holding(text));
        self.reply(Choice::Back, draft.unwrap_or_default(), cx);
    }

    fn press(&self, answer: Answer, cx: &mut Context) {
        match (&self.step.prompt, answer) {
            (Some(_), _) => self.reply(Choice::Answer(answer), Field::default(), cx),
            (None, Answer::Yes) => {
                let again = Start { tree: Some(self.step.tree.clone()), mode: self.step.mode };
                cx.call(again, |round: &mut Self, step, cx| round.show(step, Field::default(), cx));
            }
            (None, _) => cx.close(),
        }
    }

    fn type_reply(&mut self, input: &Input, cx: &mut Context) {
        if let Some(thing) = self.suggestions.handle(input) {
            self.field = Field::holding(thing);
            return;
        }
        match (input, input.key()) {
            (_, KeyCode::Enter) => {
                let text = self.field.text().to_owned();
                let choice =
                    if self.is_naming() { Choice::Thing(text) } else { Choice::Question(text) };
                self.reply(choice, Field::default(), cx);
            }
            (_, KeyCode::Up | KeyCode::BackTab) => self.take_back(cx),
            (Input::Ctrl('g'), _) if self.takes(&Choice::GoOn) => {
                self.reply(Choice::GoOn, Field::default(), cx);
            }
            _ if self.field.handle(input) && self.is_naming() => self.suggest(cx),
            _ => {}
        }
    }

    fn suggest(&self, cx: &mut Context) {
        let tree = self.step.tree.clone();
        let text = self.field.text().to_owned();
        let suggest = Suggest { tree, text: text.clone() };
        cx.peek(
            |engine| engine.call(suggest),
            move |round: &mut Self, mut things, _| {
                if round.is_naming() && round.field.text() == text {
                    things.retain(|thing| !was_guessed(&round.step, thing));
                    round.suggestions = Suggestions::new(things);
                }
            },
        );
    }
}

fn was_guessed(step: &Step, name: &str) -> bool {
    step.replies
        .iter()
        .any(|it| matches!(it, RoundEvent::Guessed { thing, .. } if **thing == *name))
}

impl Screen for Round {
    fn title(&self) -> String {
        format!("{}, {}", self.step.tree, self.step.mode)
    }

    fn about(&self) -> &'static str {
        "Answer with a button's underlined letter, with the arrows and Enter, or with the mouse. \
         Guesses count as turns, and after twenty you have won. If parlor misses, tell it what you \
         were thinking of and a question that sets it apart, and it will know next time."
    }

    fn hints(&self) -> Vec<Hint> {
        let choose = ("←→", "choose");
        let scroll = ("pgup pgdn", "scroll a long text");
        match (&self.step.prompt, self.buttons().len()) {
            _ if self.leaving.is_some() => vec![("s", "stay"), ("l", "leave")],
            (None, _) => vec![
                ("y", "again"),
                ("n", "stop"),
                ("p", "player"),
                ("v", "replay"),
                ("b", "browse the tree"),
                scroll,
            ],
            (_, 0) => {
                let complete = (!self.suggestions.is_empty()).then_some(("tab", "complete"));
                let go_on = self.takes(&Choice::GoOn).then_some(("^G", "go on"));
                [Some(("enter", "tell me")), complete, go_on, Some(("↑", "take back"))]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            (_, 2) => vec![("y", "yes"), ("n", "no"), ("b", "take back"), choose, scroll],
            _ => vec![("y n d p t", "answer"), ("b", "take back"), choose, scroll],
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        dialog::draw(self, canvas, area);
        self.leaving.iter_mut().for_each(|question| question.draw(canvas, area));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        use KeyCode::{Backspace, Char, PageDown, PageUp, Up};
        if let Some(question) = &mut self.leaving {
            return match question.handle(&input) {
                Some('l') => cx.close(),
                Some(_) => self.leaving = None,
                None => {}
            };
        }
        let buttons = self.buttons();
        let is_over = self.step.prompt.is_none();
        match (input.key(), &input) {
            (key, _) if self.ends_typed_answer(key) => {
                self.field = Field::default();
                self.suggestions = Suggestions::default();
            }
            (_, &Input::Scroll(rows)) => self.scroll = self.scroll.saturating_add_signed(rows),
            (PageUp, _) => self.scroll = self.scroll.saturating_sub(5),
            (PageDown, _) => self.scroll += 5,
            _ if buttons.is_empty() => self.type_reply(&input, cx),
            (Char('p'), _) if is_over => players::open(cx),
            (Char('v'), _) if is_over => cx.replay(self.step.game),
            (Char('b'), _) if is_over => tree::open(cx, Some(self.step.tree.clone())),
            (Char('b') | Backspace | Up, _) if !is_over => self.take_back(cx),
            _ => {
                if let Some(pressed) = self.focus.handle(&input, &buttons) {
                    let rest = ["es", "o"].get(pressed).copied().unwrap_or_default();
                    self.word_rest = matches!(input.key(), Char(_)).then_some(rest);
                    self.press(self.answers()[pressed], cx);
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        if self.leaving.take().is_none() {
            self.quit(cx);
        }
    }

    fn quit(&mut self, cx: &mut Context) {
        if !self.is_teaching() {
            return cx.close();
        }
        let words = "I have not learned your lesson yet. If you leave, you can carry on with this \
                     round from the menu, but what is still in the field will be gone.";
        self.leaving = Some(Question::new("Leave the lesson?", vec![words.into()], &STAY_OR_LEAVE));
    }

    fn field(&self) -> Option<&Field> {
        (self.buttons().is_empty() && self.leaving.is_none()).then_some(&self.field)
    }

    fn opened(&mut self, cx: &mut Context) {
        self.look_up_walk(cx);
        if let Some(player) = self.resumed_by.take() {
            cx.play_as(Some(player));
        }
    }

    fn closing(&mut self, cx: &mut Context) {
        if let Some(was_taught) = self.was_taught {
            cx.tell(farewell(was_taught));
        }
    }
}
