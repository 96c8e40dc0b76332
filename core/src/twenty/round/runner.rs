//! What the commands of a round do around their decisions: reading the log, and using the caches.

use std::{sync::Arc, time::Duration};

use parlor_store::Version;

use super::{
    Mode, Round, Said, Step,
    decisions::{StartRound, TakeReply},
    guessers::{Guessers, LazyGuesser, TreeWrite},
    position::Position,
    script,
    shown::{Shown, ShownPrompts},
    stage::Stage,
};
use crate::{
    Error, GameId, GameKind, Handle, Name, Result, Stream,
    engine::{DecideAcross, View},
    room::Room,
    twenty::{Knowledge, tree},
};

/// Runs the parts of one command.
pub(super) struct Runner<'a> {
    engine: &'a Handle,
    caches: Arc<Caches>,
}

/// What an engine keeps for its rounds between commands. All of it follows from the log.
#[derive(Default)]
pub(super) struct Caches {
    guessers: Guessers,
    pub prompts: ShownPrompts,
}

/// A step that still lacks the guesser's part, which is too slow to work out inside the engine.
pub(super) struct Draft {
    position: Position,
    /// Absent in a classic round.
    guesser: Option<Arc<LazyGuesser>>,
}

/// What a write to this tree costs the next forgiving round, whose guesser must be fitted again.
pub(crate) fn refit_time(engine: &Handle, tree: &Name, write: TreeWrite) -> Duration {
    engine.local::<Caches>().guessers.refit_time(tree, write)
}

impl<'a> Runner<'a> {
    pub(super) fn on(engine: &'a Handle) -> Self {
        Self { engine, caches: engine.local() }
    }

    /// Reads the tree and fits its guesser. Either can fail, and then no round should have begun.
    pub(super) fn prepare(&self, start: StartRound) -> Result<()> {
        let caches = self.caches.clone();
        let guesser = self.engine.read(move |view| match start.mode {
            Mode::Classic => tree::load(view, &start.tree).map(|_| None),
            Mode::Forgiving => caches.guessers.current(view, &start.tree).map(Some),
        })?;
        guesser.as_deref().map(LazyGuesser::get).transpose().map(drop)
    }

    /// Runs a decision. The guesser is picked under the same lock, so that it is the one for the
    /// tree that the decision saw.
    pub(super) fn commit<D: DecideAcross<Reply = Position>>(
        &self,
        decision: impl FnOnce(&mut View) -> D + Clone + Send + 'static,
    ) -> Result<Draft> {
        let caches = self.caches.clone();
        self.engine.write(move |writer| {
            let decision = decision(&mut writer.view());
            let position = writer.decide_across(decision)?;
            let Position { tree, round, .. } = &position;
            let guesser = caches.guessers.for_round(&mut writer.view(), tree, round)?;
            Ok(Draft { position, guesser })
        })
    }

    /// Takes the reply to the prompt `shown`.
    pub(super) fn take_reply(&self, game: GameId, shown: Shown, said: Said) -> Result<Draft> {
        let may_name_known_thing = matches!(shown.stage, Stage::Reveal | Stage::DoYouMean(_));
        let judge = if may_name_known_thing { self.judge(game, shown.tree.clone())? } else { None };
        self.commit(move |view| {
            // Damage to the room must not keep anyone from playing.
            let room = view.state::<Room>(&Stream::Room).unwrap_or_default();
            TakeReply { game, may_teach: room.may_teach(game, &shown.tree), shown, said, judge }
        })
    }

    /// A fitted guesser to judge the round's answers by. A classic round has one only on the deck,
    /// since on other trees it learns the thing again wherever the answers lead.
    fn judge(&self, game: GameId, name: Name) -> Result<Option<Arc<LazyGuesser>>> {
        let caches = self.caches.clone();
        let judge = self.engine.read(move |view| {
            let is_forgiving = view.state::<Round>(&Stream::Game(game))?.mode == Mode::Forgiving;
            let is_judged = is_forgiving || tree::load(view, &name)?.is_from_deck();
            is_judged.then(|| caches.guessers.current(view, &name)).transpose()
        })?;
        Ok(judge.filter(|judge| judge.get().is_ok()))
    }

    /// Works out where an unfinished round stands, provided that it is at `step`, if that is given.
    ///
    /// It reads the log as it was just after the round's last event, because later changes to the
    /// tree must not change a prompt that the player may be looking at.
    pub(super) fn recall(&self, game: GameId, step: Option<Version>) -> Result<Draft> {
        let stream = game.stream_of(GameKind::Twenty)?;
        let (last_event, round) = self.engine.read(move |view| {
            let waiting = match step {
                Some(step) => view.unchanged_state::<Round>(&stream, step),
                None => view.open_state::<Round>(&stream),
            };
            match waiting {
                Ok(_) => view.dated_state::<Round>(&stream),
                Err(Error::Refused(_)) => {
                    Err(Error::NotFound(format!("{game} is not waiting for a reply")))
                }
                Err(Error::Stale(_)) => Err(Error::Stale(script::MOVED_ON.into())),
                Err(other) => Err(other),
            }
        })?;
        let caches = self.caches.clone();
        self.engine.at(last_event)?.read(move |view| {
            let name = round.tree.clone().ok_or_else(|| game.missing())?;
            let tree = tree::load(view, &name)?;
            let guesser = caches.guessers.for_round(view, &name, &round)?;
            let position = Position::new(game, Arc::unwrap_or_clone(round), name, &tree);
            Ok(Draft { position, guesser })
        })
    }

    /// Finishes the step, and remembers its prompt for the reply that will come.
    pub(super) fn show(&self, draft: Draft) -> Result<Step> {
        let (step, shown) = draft.finish()?;
        self.caches.prompts.set(step.game, shown);
        Ok(step)
    }

    /// The prompt that this engine last showed for the round, if it still has it.
    pub(super) fn remembered(&self, game: GameId) -> Option<Shown> {
        self.caches.prompts.get(game)
    }
}

impl Draft {
    /// Lets the guesser think. Gives the step, and what it waits for unless the round is over.
    pub(super) fn finish(self) -> Result<(Step, Option<Shown>)> {
        let guesser = self.guesser.as_deref().map(LazyGuesser::get).transpose()?;
        Ok(self.position.into_step(guesser))
    }
}

/// Runs `work` on all that a tree knows now. That is kept with the guesser which rounds share.
pub(in crate::twenty) fn with_knowledge<T>(
    engine: &Handle,
    tree: &Name,
    work: impl FnOnce(&Knowledge) -> Result<T>,
) -> Result<T> {
    work(shared_guesser(engine, tree)?.get()?.knowledge())
}

/// The guesser for the tree as `engine` sees it, which rounds share if that is its newest state.
pub(super) fn shared_guesser(engine: &Handle, tree: &Name) -> Result<Arc<LazyGuesser>> {
    let caches = engine.local::<Caches>();
    let tree = tree.clone();
    engine.read(move |view| caches.guessers.current(view, &tree))
}
