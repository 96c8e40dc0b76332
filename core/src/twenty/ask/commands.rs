//! The commands that play for a secret.
//!
//! A question is understood and answered on the caller's thread. Only recording it takes the write lock.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Answered, AskEvent, Asking, Progress, Response, Told, english::Listener, state::Hidden,
    suspects::Suspects,
};
use crate::{
    Command, Error, Game, GameId, GameKind, Handle, Result, Text,
    engine::{Decide, Decided, Occasion, Target},
    twenty::{knowledge::ThingId, round::with_knowledge, wording::as_question},
};

/// Asks a question or makes a guess. One that is not understood, or was asked before, uses no turn.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ask {
    /// An unfinished game.
    pub game: GameId,
    /// The player's own words.
    pub text: String,
}

impl Command for Ask {
    type Reply = Answered;

    fn run(self, engine: &Handle) -> Result<Answered> {
        let Self { game, text } = self;
        play(engine, game, |_, listener, secret| {
            let Some(heard) = listener.hear(&text) else {
                return Ok(Move::Free(Response::unknown(listener, &text)));
            };
            if heard.names.contains(&secret) {
                return Ok(Move::Turn(AskEvent::Found(Text::new(&as_question(text.trim()))?)));
            }
            let heard = heard.narrowed(listener.knowledge, secret);
            let (answer, note) = heard.answer(listener.knowledge, secret);
            Ok(Move::Turn(AskEvent::Asked {
                text: Text::new(&text)?,
                heard: Text::new(&heard.text)?,
                answer,
                note: note.as_deref().map(Text::new).transpose()?,
            }))
        })
    }
}

/// Spends a turn on a hint.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    /// An unfinished game.
    pub game: GameId,
    /// The turns that the player knows to be used. If more are, the error is `stale`.
    pub turn: Option<usize>,
}

impl Command for Hint {
    type Reply = Answered;

    fn run(self, engine: &Handle) -> Result<Answered> {
        play(engine, self.game, |asking, listener, secret| {
            if self.turn.is_some_and(|turn| turn != asking.turns.len()) {
                return Err(Error::Stale("the game has moved on, so no hint was given".into()));
            }
            let mut suspects = Suspects::all(listener);
            let told = Vec::from_iter(asking.turns.iter().filter_map(Told::of));
            told.iter().for_each(|told| suspects.narrow(told));
            Ok(Move::Turn(AskEvent::Hinted(Text::new(&suspects.hint(secret, &told))?)))
        })
    }
}

enum Move {
    Turn(AskEvent),
    Free(Response),
}

/// Lets `choose` work out a move from the game, its tree and its secret, and records that.
fn play(
    engine: &Handle,
    game: GameId,
    choose: impl Fn(&Asking, &Listener, ThingId) -> Result<Move>,
) -> Result<Answered> {
    engine.retry_if_redacted(|engine| {
        let stream = game.stream_of(GameKind::Ask)?;
        let asking = engine.read(move |view| view.open_state::<Asking>(&stream))?;
        let Hidden { tree, thing } = asking.hidden();
        let chosen = with_knowledge(engine, tree, |knowledge| {
            let is_gone =
                || Error::Refused("my secret has left the tree; give up to see it".into());
            let secret = knowledge.find_thing(thing).ok_or_else(is_gone)?;
            choose(&asking, &Listener::new(knowledge), secret)
        })?;
        match chosen {
            Move::Turn(event) => engine.call(TakeTurn { game, event }),
            Move::Free(response) => {
                Ok(Answered { response, progress: Progress::of(game, &asking) })
            }
        }
    })
}

#[derive(Clone)]
struct TakeTurn {
    game: GameId,
    event: AskEvent,
}

impl Decide for TakeTurn {
    type State = Asking;
    type Reply = Answered;

    fn target(&self) -> Result<Target> {
        Asking::in_progress(self.game)
    }

    fn decide(self, asking: &Asking, _: Occasion) -> Decided<Self> {
        let mut told = Told::of(&self.event).expect("a move uses a turn");
        let mut events = vec![self.event];
        let after = asking.after(&events);
        let earlier = asking.turns.iter().filter_map(Told::of).find(|it| it.heard == told.heard);
        if let Some(earlier) = earlier.filter(|_| !matches!(events[0], AskEvent::Found(_))) {
            events.clear();
            told = Told { note: Some("I told you that before, so it is free.".into()), ..earlier };
        } else if after.is_decided() {
            events.push(after.ending());
        }
        let progress = Progress::of(self.game, &asking.after(&events));
        Ok((events, Answered { response: told.into(), progress }))
    }
}

/// Ends a game, and shows its secret.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GiveUp {
    /// An unfinished game.
    pub game: GameId,
}

impl Decide for GiveUp {
    type State = Asking;
    type Reply = Progress;

    fn target(&self) -> Result<Target> {
        Asking::in_progress(self.game)
    }

    fn decide(self, asking: &Asking, _: Occasion) -> Decided<Self> {
        let events = vec![asking.ending()];
        let progress = Progress::of(self.game, &asking.after(&events));
        Ok((events, progress))
    }
}

/// Asks how a game stands.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// The game.
    pub game: GameId,
}

impl Command for Look {
    type Reply = Progress;

    fn run(self, engine: &Handle) -> Result<Progress> {
        Ok(Progress::of(self.game, &*Asking::load(engine, self.game)?))
    }
}
