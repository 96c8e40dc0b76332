//! Decisions: commands that are a pure function from a state to events.
//!
//! A decision names its stream and gives its events. The rest is done here, alike for all of them:
//! taking the write lock, loading the newest state, and appending the events.

use std::sync::Arc;

use parlor_store::{Seq, Version};

use super::{Changed, Command, Event, Handle, State, Writer};
use crate::{Error, GameId, GameKind, Name, Result, Stream};

/// A command on one stream. It is handed nothing to do I/O with, so it cannot do any.
///
/// Every `Decide` is a [`Command`]. It is `Clone` because it runs twice while the log has no file:
/// once to see whether it would write, so that a refused command makes no file, and then for real.
pub trait Decide: Clone + Send + 'static {
    /// What the stream's events add up to.
    type State: State;
    /// What the caller gets back once the events are on disk.
    type Reply: Send + 'static;

    /// The stream that the command is about.
    fn target(&self) -> Result<Target>;

    /// The events that follow from the newest state, and the reply. An error writes nothing.
    fn decide(self, state: &Self::State, occasion: Occasion) -> Decided<Self>;
}

/// What [`Decide::decide`] gives: events, and a reply.
pub type Decided<D> = Result<(Vec<<<D as Decide>::State as State>::Event>, <D as Decide>::Reply)>;

/// A [`Decide`] that also reads a second stream, and may write to it in the same transaction.
///
/// A player's reply in Twenty Questions is an example: it reads its round and the tree, and the
/// last reply of a round teaches the tree. [`Writer::decide_across`] runs it.
pub(crate) trait DecideAcross: Clone + Send + 'static {
    type State: State;
    type Second: State;
    type Reply;

    /// The streams of `State` and of `Second`, in that order.
    fn targets(&self) -> (Target, Stream);

    fn decide(
        self,
        state: &Self::State,
        second: &Self::Second,
        occasion: Occasion,
    ) -> Result<DecidedAcross<Self>>;
}

/// What [`DecideAcross::decide`] gives.
pub(crate) struct DecidedAcross<D: DecideAcross> {
    pub events: Vec<<D::State as State>::Event>,
    /// Appended after `events`, to the second stream.
    pub second_events: Vec<<D::Second as State>::Event>,
    pub reply: D::Reply,
}

/// The stream that a command is about.
#[derive(Debug, Clone)]
pub enum Target {
    /// The next game of this kind, which has no events yet.
    NewGame(GameKind),
    /// A tree, a language or a game. A game that is missing, over or imported is refused.
    Stream(Stream),
    /// As `Stream`, provided that the stream still has this many events. Otherwise the command was
    /// prepared for a state that is gone, and fails with [`Error::Stale`].
    Unchanged(Stream, Version),
}

/// The context of a decision: all that it knows other than its state.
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
    /// The stream as a game. A command that starts a game learns the new name from this.
    pub fn game(&self) -> Result<GameId> {
        self.stream.game().ok_or_else(|| Error::Invalid(format!("{} is no game", self.stream)))
    }

    /// The result of a decision that makes a change: `events`, and a reply that describes the last
    /// of them. Without events, the command is refused.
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
            // Replaying a tree or a language for the first time can be slow. Load it into the cache
            // before taking the write lock, so that other processes need not wait for that.
            engine.read(move |view| view.state::<D::State>(&stream).map(drop))?;
        }
        engine.write(move |writer| writer.decide(target, self))
    }
}

impl Writer<'_, '_> {
    fn decide<D: Decide>(&mut self, target: Target, decision: D) -> Result<D::Reply> {
        let (stream, state) = self.state_of::<D::State>(target)?;
        let copy = self.missing_copy::<D::State>(&stream)?;
        let occasion = self.occasion(&stream, copy.as_slice());
        let (events, reply) = decision.decide(&state, occasion)?;
        // Appending would have to copy a state that is still held.
        drop(state);
        if !events.is_empty() {
            self.append::<D::State>(&stream, copy.as_slice())?;
            self.append::<D::State>(&stream, &events)?;
        }
        Ok(reply)
    }

    /// Runs a decision on the newest states of its two streams, and appends its events.
    ///
    /// If the second stream is one that ships with parlor, it is first copied into the log, even
    /// when it gets no event, because the events of the first stream depend on it.
    pub(crate) fn decide_across<D: DecideAcross>(&mut self, decision: D) -> Result<D::Reply> {
        let (target, second_stream) = decision.targets();
        let (stream, state) = self.state_of::<D::State>(target)?;
        let second = self.view().state::<D::Second>(&second_stream)?;
        let copy = self.missing_copy::<D::Second>(&second_stream)?;
        let occasion = self.occasion(&stream, copy.as_slice());
        let decided = decision.decide(&state, &second, occasion)?;
        drop((state, second));
        if !decided.events.is_empty() || !decided.second_events.is_empty() {
            self.append::<D::Second>(&second_stream, copy.as_slice())?;
            self.append::<D::State>(&stream, &decided.events)?;
            self.append::<D::Second>(&second_stream, &decided.second_events)?;
        }
        Ok(decided.reply)
    }

    fn state_of<S: State>(&mut self, target: Target) -> Result<(Stream, Arc<S>)> {
        match target {
            Target::NewGame(kind) => Ok((Stream::Game(self.next_game(kind)?), Arc::default())),
            Target::Stream(stream) => self.view().open_state(&stream).map(|state| (stream, state)),
            Target::Unchanged(stream, version) => {
                self.view().unchanged_state(&stream, version).map(|state| (stream, state))
            }
        }
    }

    /// The context for a decision on `stream`, whose events will be appended after `earlier`.
    fn occasion(&self, stream: &Stream, earlier: &[impl Event]) -> Occasion {
        let seq = self.head() + earlier.len() as u64 + 1;
        Occasion { stream: stream.clone(), player: self.player(), seq }
    }
}
