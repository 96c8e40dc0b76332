//! A command on one stream, as a pure function.

use parlor_store::Seq;

use super::{Changed, Command, Event, Handle, State};
use crate::{Error, GameId, GameKind, Name, Result, Stream};

/// A command on one stream. It is handed nothing to do I/O with, so it cannot do any.
///
/// Every `Decide` is a [`Command`]. It is `Clone` because the very first write to a log is tried
/// out beforehand, so that a refused command leaves no file behind.
pub trait Decide: Clone + Send + 'static {
    /// What the stream's events add up to.
    type State: State;
    /// What the caller hears once the events are on disk.
    type Reply: Send + 'static;

    /// The stream that the command is about.
    fn target(&self) -> Result<Target>;

    /// The events that follow from the newest state, and the reply. An error writes nothing.
    fn decide(self, state: &Self::State, occasion: Occasion) -> Decided<Self>;
}

/// What [`Decide::decide`] gives: events, and a reply.
pub type Decided<D> = Result<(Vec<<<D as Decide>::State as State>::Event>, <D as Decide>::Reply)>;

/// The stream that a command is about.
#[derive(Debug, Clone)]
pub enum Target {
    /// The next game of this kind, which has no events yet.
    NewGame(GameKind),
    /// A tree, a language or a game. A game that is missing, over or imported is refused.
    Stream(Stream),
}

/// All that a decision knows beside its state.
#[derive(Debug, Clone)]
pub struct Occasion {
    /// The stream that the events will extend.
    pub stream: Stream,
    /// Who gave the command, if they said.
    pub player: Option<Name>,
    /// The number that the first of the events will get.
    pub seq: Seq,
}

impl Occasion {
    /// The game, which is how a command that starts one learns its name.
    pub fn game(&self) -> Result<GameId> {
        self.stream.game().ok_or_else(|| Error::Invalid(format!("{} is no game", self.stream)))
    }

    /// Decides on `events` as one change, and replies with the last of them.
    pub fn change<E: Event>(self, events: Vec<E>) -> Result<(Vec<E>, Changed)> {
        let last = events.last().ok_or_else(|| Error::Refused("nothing would change".into()))?;
        let seq = self.seq + events.len() as u64 - 1;
        let summary = last.to_string();
        Ok((events, Changed { seq, stream: self.stream, summary }))
    }
}

impl<D: Decide> Command for D {
    type Reply = D::Reply;

    fn run(self, engine: &Handle) -> Result<D::Reply> {
        let target = self.target()?;
        if let Target::Stream(stream) = target.clone()
            && stream.game().is_none()
        {
            // A first reading of a tree may be long, and other processes should not wait for it.
            engine.read(move |view| view.state::<D::State>(&stream).map(drop))?;
        }
        engine.write(move |writer| {
            let (stream, state) = match target {
                Target::NewGame(kind) => {
                    (Stream::Game(writer.next_game(kind)?), Default::default())
                }
                Target::Stream(stream) => {
                    let state = writer.view().open_state::<D::State>(&stream)?;
                    (stream, state)
                }
            };
            let copy = writer.missing_copy::<D::State>(&stream)?;
            let seq = writer.head() + u64::from(copy.is_some()) + 1;
            let occasion = Occasion { stream: stream.clone(), player: writer.player(), seq };
            let (events, reply) = self.decide(&state, occasion)?;
            // The events are applied in place only if nobody else holds the state.
            drop(state);
            if !events.is_empty() {
                writer.append::<D::State>(&stream, copy.as_slice())?;
                writer.append::<D::State>(&stream, &events)?;
            }
            Ok(reply)
        })
    }
}
