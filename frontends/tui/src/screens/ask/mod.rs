//! Twenty Questions the other way round: the player types questions about parlor's secret.

mod view;

use parlor_core::{
    Command, GameId, GameKind, Handle, Name, Result,
    twenty::ask::{
        Answered, Ask, Dispute, GiveUp, Hide, Hint as AskForHint, Look, Progress, Rank, Rankings,
        Response, Review, ReviewedTurn, SuggestQuestions, Verdict,
    },
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use super::{game::Game, replay::Story};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    widgets::{Field, List},
};

pub(super) const GAME: Game = Game {
    kind: GameKind::Ask,
    blurb: "I think of something, and you ask.",
    play: |cx| open(cx, None),
    reel: Story::plain,
    race: None,
    resume: Some(resume),
};

const PLACES_SHOWN: usize = 3;

struct Asking {
    progress: Progress,
    response: Option<Response>,
    field: Field,
    suggestions: Vec<String>,
    /// The suggestion that Tab takes next.
    next_suggestion: usize,
    /// Set once the game is over.
    afterwards: Option<Afterwards>,
}

struct Afterwards {
    review: Vec<ReviewedTurn>,
    rankings: Rankings,
    cursor: List,
}

pub(super) fn open(cx: &mut Context, tree: Option<Name>) {
    cx.open("Thinking of something", |engine| {
        Asking::new(engine, engine.call(Hide { tree, ..Hide::default() })?, None)
    });
}

fn resume(cx: &mut Context, game: GameId) {
    cx.open("Recalling the game", move |engine| {
        Asking::new(engine, engine.call(Look { game })?, None)
    });
}

impl Asking {
    fn new(engine: &Handle, progress: Progress, response: Option<Response>) -> Result<Self> {
        let afterwards = match progress.result {
            Some(_) => Some(Afterwards {
                review: engine.call(Review { game: progress.game })?,
                rankings: engine.call(Rank { top: Some(PLACES_SHOWN) })?,
                cursor: List::default(),
            }),
            None => None,
        };
        let suggestions = response.as_ref().map(|it| it.nearest.clone()).unwrap_or_default();
        let field = Field::default();
        Ok(Self { progress, response, field, suggestions, next_suggestion: 0, afterwards })
    }

    /// Asks what is typed. A question that was not understood stays in the field.
    fn ask(&self, cx: &mut Context) {
        let ask = Ask { game: self.progress.game, text: self.field.text().to_owned() };
        cx.run(
            |engine| Self::after(engine, ask),
            |this: &mut Self, mut next, _| {
                if next.response.as_ref().is_some_and(|it| it.answer == Verdict::Unknown) {
                    next.field = std::mem::take(&mut this.field);
                }
                *this = next;
            },
        );
    }

    /// Spends a turn on a hint, and leaves what is typed.
    fn hint(&self, cx: &mut Context) {
        let hint = AskForHint { game: self.progress.game, turn: Some(self.progress.turn) };
        cx.run(
            |engine| Self::after(engine, hint),
            |this: &mut Self, next, _| {
                *this = Self { field: std::mem::take(&mut this.field), ..next };
            },
        );
    }

    fn after(engine: &Handle, turn: impl Command<Reply = Answered>) -> Result<Self> {
        let Answered { response, progress } = engine.call(turn)?;
        Self::new(engine, progress, Some(response))
    }

    fn give_up(&self, cx: &mut Context) {
        let game = self.progress.game;
        Self::change(cx, move |engine| engine.call(GiveUp { game }));
    }

    /// Ends this game, or starts another.
    fn change(cx: &mut Context, send: impl FnOnce(&Handle) -> Result<Progress> + Send + 'static) {
        let work = |engine: &Handle| Self::new(engine, send(engine)?, None);
        cx.run(work, |this: &mut Self, next, _| *this = next);
    }

    fn start(&self, daily: bool, cx: &mut Context) {
        let hide = Hide { tree: Some(self.progress.tree.clone()), daily, ..Hide::default() };
        Self::change(cx, |engine| engine.call(hide));
        if daily {
            cx.tell("This is today's secret.");
        }
    }

    fn suggest(&self, cx: &mut Context) {
        let text = self.field.text().to_owned();
        let query = SuggestQuestions { tree: self.progress.tree.clone(), text: text.clone() };
        let show = move |this: &mut Self, questions, _: &mut Context| {
            if this.field.text() == text {
                this.suggestions = questions;
                this.next_suggestion = 0;
            }
        };
        cx.peek(|engine| engine.call(query), show);
    }

    fn take_suggestion(&mut self, index: usize) {
        if let Some(question) = self.suggestions.get(index) {
            self.field = Field::holding(question);
            self.next_suggestion = (index + 1) % self.suggestions.len();
        }
    }

    fn handle_in_play(&mut self, input: &Input, cx: &mut Context) {
        let typed = self.field.text().trim().to_lowercase();
        match input {
            // These two may be typed, as at the command line.
            Input::Key(KeyCode::Enter) if typed == "hint" => {
                self.field = Field::default();
                self.hint(cx);
            }
            Input::Key(KeyCode::Enter) if typed == "give up" => self.give_up(cx),
            Input::Key(KeyCode::Enter) if !typed.is_empty() => self.ask(cx),
            Input::Key(KeyCode::Tab | KeyCode::Down) => self.take_suggestion(self.next_suggestion),
            &Input::Pick(index) => self.take_suggestion(index),
            Input::Ctrl('t') => self.hint(cx),
            Input::Ctrl('g') => self.give_up(cx),
            // Later on, a slip of the finger would throw a game away.
            Input::Ctrl('y') if self.progress.turn == 0 => self.start(true, cx),
            _ if self.field.handle(input) => self.suggest(cx),
            _ => {}
        }
    }
}

impl Screen for Asking {
    fn title(&self) -> String {
        format!("{}, you ask", self.progress.tree)
    }

    fn about(&self) -> &'static str {
        "parlor keeps a secret. Type yes-or-no questions in your own words, or a guess, and find it \
         in twenty turns. It shows which question it answered. One that it does not know costs no \
         turn. Afterwards you see how many things each answer left, and can dispute one."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.afterwards {
            Some(_) => {
                vec![("y", "again"), ("t", "today's secret"), ("d", "dispute"), ("↑↓", "move")]
            }
            None => {
                let daily = (self.progress.turn == 0).then_some(("^Y", "today's secret"));
                let keys =
                    [("enter", "ask"), ("tab", "complete"), ("^T", "hint"), ("^G", "give up")];
                keys.into_iter().chain(daily).collect()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        view::draw(self, canvas, area);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let Some(afterwards) = &mut self.afterwards else { return self.handle_in_play(&input, cx) };
        match input.key() {
            KeyCode::Char('y') => self.start(false, cx),
            KeyCode::Char('t') => self.start(true, cx),
            KeyCode::Char('d') if !afterwards.review.is_empty() => {
                let turn = afterwards.cursor.selected + 1;
                cx.call(Dispute { game: self.progress.game, turn }, |_: &mut Self, _, cx| {
                    cx.tell("Thank you. I have noted that.");
                });
            }
            _ => _ = afterwards.cursor.handle(&input, afterwards.review.len()),
        }
    }

    fn field(&self) -> Option<&Field> {
        self.afterwards.is_none().then_some(&self.field)
    }
}
