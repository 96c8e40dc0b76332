//! Between the log and the rules: reading a round, committing a reply, and making the next step.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use parlor_store::Seq;

use super::{
    Mode, Round, RoundEvent, RoundResult, Step,
    guessers::{Fitting, Guessers, Reading, lock},
    rules::{Decision, Situation},
    script,
    stage::Stage,
};
use crate::{
    Error, Game, GameId, GameKind, Handle, Name, Result, Stream,
    engine::{Stamp, State, View, Writer},
    twenty::{Tree, tree},
};

/// The most rounds whose prompts are kept. The others' are worked out again from the log.
const PROMPTS_KEPT: usize = 4096;

/// What an engine keeps between commands. All of it follows from the log.
#[derive(Default)]
pub(super) struct Dialogues {
    shown: Mutex<BTreeMap<GameId, Shown>>,
    guessers: Guessers,
}

/// The prompt that a round's next reply answers.
#[derive(Clone)]
struct Shown {
    /// The round's newest event. If it has a newer one, someone else has replied.
    seq: Seq,
    tree: Name,
    stage: Stage,
}

/// A round just after one of its events, with all that its step needs from the log.
struct Scene {
    seq: Seq,
    round: Arc<Round>,
    /// Absent if the guesser must choose, or the round is over.
    stage: Option<Stage>,
    fitting: Option<Arc<Fitting>>,
    has_more_to_ask: bool,
    /// The step, but for what the guesser adds.
    step: Step,
}

impl Dialogues {
    pub(super) fn start(self: Arc<Self>, engine: &Handle, name: Name, mode: Mode) -> Result<Step> {
        // Reading and fitting may be slow or fail, so they come before the lock and the first event.
        let dialogues = self.clone();
        let tree = name.clone();
        let fitting = engine.read(move |view| {
            let state = tree::load(view, &tree)?;
            dialogues.fitting(view, &tree, &state, mode)
        })?;
        fitting.as_deref().map(Fitting::guesser).transpose()?;
        let dialogues = self.clone();
        let scene = engine.write(move |writer| {
            writer.adopt::<Tree>(&Stream::Tree(name.clone()))?;
            let game = writer.next_game(GameKind::Twenty)?;
            let opening = Round::opening(writer.player());
            let started = RoundEvent::Started { opening, tree: name, mode };
            writer.append::<Round>(&Stream::Game(game), &[started])?;
            dialogues.scene(&mut writer.view(), game)
        })?;
        self.show(scene)
    }

    /// The step that the round's last event led to, worked out from the log as it stood then.
    pub(super) fn resume(self: Arc<Self>, engine: &Handle, game: GameId) -> Result<Step> {
        let seq = engine.read(move |view| Ok(open_round(view, game)?.0))?;
        let dialogues = self.clone();
        self.show(engine.at(seq)?.read(move |view| dialogues.scene(view, game))?)
    }

    pub(super) fn reply(
        self: Arc<Self>,
        engine: &Handle,
        game: GameId,
        reply: &str,
    ) -> Result<Step> {
        loop {
            let shown = lock(&self.shown).get(&game).cloned();
            if let Some(shown) = shown {
                // A round's last step speaks of what was known before it.
                let known_before = self.guessers.latest(&shown.tree);
                let dialogues = self.clone();
                let reply = reply.to_owned();
                let commit =
                    move |writer: &mut Writer| dialogues.commit(writer, game, &shown, &reply);
                if let Some(mut scene) = engine.write(commit)? {
                    if scene.step.result.is_some() && scene.step.mode == Mode::Forgiving {
                        scene.fitting = known_before;
                    }
                    return self.show(scene);
                }
            }
            self.clone().resume(engine, game)?;
        }
    }

    pub(super) fn forget(&self, game: GameId) {
        lock(&self.shown).remove(&game);
    }

    /// Writes what follows from a reply, unless the round has moved on since `shown`.
    fn commit(
        &self,
        writer: &mut Writer,
        game: GameId,
        shown: &Shown,
        reply: &str,
    ) -> Result<Option<Scene>> {
        let mut view = writer.view();
        let (seq, round) = open_round(&mut view, game)?;
        if seq != shown.seq {
            return Ok(None);
        }
        let tree = tree::load(&mut view, &shown.tree)?;
        let Decision { events, for_tree, remarks } =
            Situation { game, round: &round, tree: &tree }.decide(&shown.stage, reply);
        let ending =
            for_tree.as_ref().map(|_| Scene::ending(game, &round, &shown.tree, &tree, &events));
        drop((round, tree));
        writer.append::<Round>(&Stream::Game(game), &events)?;
        writer.append::<Tree>(&Stream::Tree(shown.tree.clone()), for_tree.as_slice())?;
        let mut scene = ending.map_or_else(|| self.scene(&mut writer.view(), game), Ok)?;
        if events.is_empty() {
            scene.stage = Some(shown.stage.clone());
        }
        scene.step.remarks = remarks;
        Ok(Some(scene))
    }

    fn scene(&self, view: &mut View, game: GameId) -> Result<Scene> {
        let (seq, round) = open_round(view, game)?;
        let name = round.tree.clone().ok_or_else(|| game.missing())?;
        let tree = tree::load(view, &name)?;
        // During a lesson the guesser only lists its suspects, which is not worth a new fit.
        let is_lesson = round.mode == Mode::Forgiving && round.thing().is_some();
        let fitting = match self.guessers.latest(&name).filter(|_| is_lesson) {
            Some(latest) => Some(latest),
            None => self.fitting(view, &name, &tree, round.mode)?,
        };
        Ok(Scene {
            seq,
            stage: Stage::of(&round, &tree),
            fitting,
            has_more_to_ask: Situation { game, round: &round, tree: &tree }.can_go_on(),
            step: bare_step(game, &round, &name, &tree),
            round,
        })
    }

    fn fitting(
        &self,
        view: &mut View,
        name: &Name,
        tree: &Arc<Tree>,
        mode: Mode,
    ) -> Result<Option<Arc<Fitting>>> {
        (mode == Mode::Forgiving).then(|| self.guessers.fitting(view, name, tree)).transpose()
    }

    /// Lets the guesser think, on the caller's thread, and remembers the prompt.
    fn show(&self, scene: Scene) -> Result<Step> {
        let Scene { seq, round, stage, fitting, has_more_to_ask, mut step } = scene;
        let guesser = fitting.as_deref().map(Fitting::guesser).transpose()?;
        let reading = guesser.map(|guesser| Reading::new(guesser, &round));
        step.candidates = reading.iter().flat_map(Reading::candidates).collect();
        if let Some(RoundResult { thing, .. }) = &step.result {
            let disagreements =
                reading.iter().zip(thing).flat_map(|(it, thing)| it.disagreements(thing));
            step.remarks.extend(disagreements);
            self.forget(step.game);
            return Ok(step);
        }
        let stage = stage.or_else(|| reading.map(|it| it.stage(&round))).unwrap_or(Stage::Reveal);
        step.prompt = Some(stage.prompt(&round));
        step.can_go_on = has_more_to_ask && stage == Stage::Reveal;
        if let Stage::Confirm(known) = &stage {
            step.meant = Some(known.clone());
        }
        let mut shown = lock(&self.shown);
        if shown.len() >= PROMPTS_KEPT {
            shown.pop_first();
        }
        shown.insert(step.game, Shown { seq, tree: step.tree.clone(), stage });
        Ok(step)
    }
}

impl Scene {
    /// The scene after `events`, which end the round.
    fn ending(
        game: GameId,
        round: &Round,
        name: &Name,
        tree: &Tree,
        events: &[RoundEvent],
    ) -> Self {
        let mut round = round.clone();
        // The writer applies them too, and refuses the whole reply if one does not fit.
        events.iter().for_each(|event| _ = round.apply(Stamp::default(), event));
        let result = events.iter().find_map(|event| match event.clone() {
            RoundEvent::Ended { winner, turns, thing } => {
                Some(RoundResult { game, winner, turns, thing })
            }
            _ => None,
        });
        let step = Step { result, ..bare_step(game, &round, name, tree) };
        Self {
            seq: Seq(0),
            round: round.into(),
            stage: None,
            fitting: None,
            has_more_to_ask: false,
            step,
        }
    }
}

fn bare_step(game: GameId, round: &Round, name: &Name, tree: &Tree) -> Step {
    Step {
        game,
        tree: name.clone(),
        mode: round.mode,
        opening: script::opening(&tree.about()),
        replies: round.replies.clone(),
        remarks: Vec::new(),
        prompt: None,
        can_go_on: false,
        meant: None,
        result: None,
        candidates: Vec::new(),
    }
}

/// A round that can be replied to, with its newest event.
fn open_round(view: &mut View, game: GameId) -> Result<(Seq, Arc<Round>)> {
    let stream = game.stream_of(GameKind::Twenty)?;
    match view.open_state::<Round>(&stream) {
        Err(Error::Refused(_)) => {
            Err(Error::NotFound(format!("{game} is not waiting for a reply")))
        }
        Err(other) => Err(other),
        Ok(_) => view.dated_state(&stream),
    }
}
