//! The language identifier, at work on every keystroke. Only a submitted phrase is recorded.

mod manage;
mod phrase;
mod reading;
mod replay;
mod roster;
mod view;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parlor_core::{
    Changed, GameId, Handle, Result, Text,
    lang::{Add, Finish, Forget, Said, Say, Verdict},
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use self::{
    manage::{Change, Popup},
    reading::Reading,
    roster::Roster,
    view::View,
};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    widgets::{Attempt, Field},
};

pub(super) const GAME: super::game::Game = super::game::Game {
    kind: parlor_core::GameKind::Lang,
    blurb: "Type anything, and I name its language.",
    play: open,
    reel: replay::reel,
    race: None,
    resume: None,
};

const FRAME: Duration = Duration::from_millis(25);
/// The share of its remaining way that a bar goes in a frame.
const EASING: f64 = 0.4;
/// Less than an eighth of a column, on any bar.
const SETTLED: f64 = 0.001;

struct Languages {
    roster: Roster,
    field: Field,
    reading: Reading,
    /// The bars as drawn, on their way to the reading's shares.
    bars: Vec<f64>,
    next_frame: Option<Instant>,
    game: Option<GameId>,
    said: Vec<(Text, Verdict)>,
    popup: Option<Popup>,
}

fn open(cx: &mut Context) {
    cx.open("Getting the languages ready", |engine| {
        let roster = Roster::load(engine)?;
        let bars = vec![0.0; roster.len()];
        let (field, reading, said) = Default::default();
        Ok(Languages {
            roster,
            field,
            reading,
            bars,
            next_frame: None,
            game: None,
            said,
            popup: None,
        })
    });
}

impl Languages {
    fn read(&mut self, cx: &mut Context) {
        let text = self.field.text().to_owned();
        let identifier = self.roster.identifier.clone();
        let work = |_: &Handle| Ok((Reading::of(text, &identifier), identifier));
        cx.peek(work, |this: &mut Self, (reading, identifier), cx| {
            if Arc::ptr_eq(&identifier, &this.roster.identifier) {
                this.reading = reading;
                this.next_frame.get_or_insert(cx.now);
            }
        });
    }

    /// Records the phrase and empties the field. The bars stay until the next key.
    fn submit(&mut self, cx: &mut Context) {
        let Ok(phrase) = Text::new(self.field.text()) else { return };
        let say = Say { game: self.game, phrase: phrase.clone() };
        cx.call(say, |this: &mut Self, Said { game, verdict }, _| {
            this.said.push((phrase, verdict));
            (this.game, this.field) = (Some(game), Field::default());
        });
    }

    fn change(change: Change, cx: &mut Context) {
        match change {
            Change::Add(code) => Self::commit(cx, |engine| engine.call(Add { codes: vec![code] })),
            Change::Forget(language) => {
                Self::commit(cx, |engine| Ok(vec![engine.call(Forget { language })?]));
            }
            Change::Learn(request, choices) => cx.load(
                "Reading the file",
                move |_| Ok((manage::lesson(&request, choices)?, request)),
                |this: &mut Self, (attempt, request), cx| match attempt {
                    Attempt::Read(lesson) => {
                        Self::commit(cx, |engine| Ok(vec![manage::teach(engine, lesson)?]));
                    }
                    Attempt::Doubt(cause, picker) => {
                        cx.tell(cause);
                        this.popup = Some(Popup::Doubt(picker, request));
                    }
                },
            ),
        }
    }

    fn commit(
        cx: &mut Context,
        make: impl FnOnce(&Handle) -> Result<Vec<Changed>> + Send + 'static,
    ) {
        let work = |engine: &Handle| Ok((make(engine)?, Roster::load(engine)?));
        cx.run(work, |this: &mut Self, (changes, roster), cx| {
            (this.bars, this.reading) = (vec![0.0; roster.len()], Reading::default());
            (this.roster, this.popup) = (roster, None);
            this.read(cx);
            if let Some(Changed { seq, stream, summary }) = changes.first() {
                cx.tell(format!("{stream}: {summary} (“parlor undo {seq}” takes it back)"));
            }
        });
    }
}

impl Screen for Languages {
    fn title(&self) -> String {
        "Languages".into()
    }

    fn about(&self) -> &'static str {
        "Each language is a Markov chain over letters. The bars show how sure parlor is of the \
         whole text, and each stretch of it has the colour of its own language. The languages in \
         use have a head start: add others to them, or teach a new one from a text file."
    }

    fn hints(&self) -> Vec<Hint> {
        let own = [
            ("enter", "submit"),
            ("^N", "add"),
            ("^O", "learn a file"),
            ("^X", "forget"),
            ("^U", "clear"),
        ];
        self.popup.as_ref().map_or(own.into(), Popup::hints)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let Self { roster, field, reading, bars, game, said, popup, .. } = self;
        view::draw(&View { roster, field, reading, bars, game: *game, said }, canvas, area);
        popup.iter_mut().for_each(|popup| popup.draw(canvas, area));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        match (&mut self.popup, &input) {
            (Some(popup), _) => popup.handle(&input).map_or((), |change| Self::change(change, cx)),
            (None, Input::Key(KeyCode::Enter)) => self.submit(cx),
            (None, Input::Ctrl('n')) => self.popup = Some(Popup::add(&self.roster)),
            (None, Input::Ctrl('o')) => self.popup = Some(Popup::learn()),
            (None, Input::Ctrl('x')) => self.popup = Some(Popup::forget(&self.roster)),
            (None, _) => {
                if self.field.handle(&input) {
                    self.read(cx);
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        if self.popup.take().is_none() {
            cx.close();
        }
    }

    fn field(&self) -> Option<&Field> {
        Some(self.popup.as_ref().map_or(&self.field, Popup::field))
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_frame
    }

    fn tick(&mut self, cx: &mut Context) {
        self.next_frame = None;
        for (index, bar) in self.bars.iter_mut().enumerate() {
            let share = self.reading.share(index);
            if (share - *bar).abs() < SETTLED {
                *bar = share;
            } else {
                *bar += (share - *bar) * EASING;
                self.next_frame = Some(cx.now + FRAME);
            }
        }
    }

    fn closing(&mut self, cx: &mut Context) {
        if let Some(game) = self.game {
            cx.call(Finish { game }, |_: &mut Self, (), _| {});
        }
    }
}
