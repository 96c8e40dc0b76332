//! A round in progress, on the caller's side of the channel.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Mode, Prompt, Round, RoundEvent,
    rules::{Decision, Next, Situation},
    script,
    stage::Stage,
};
use crate::{
    GameId, GameKind, Handle, Name, Opening, Result, Stream, Text,
    twenty::{
        Guesser, Move, Turn, Winner,
        tree::{self, Slot, Spellings, Tree},
    },
};

const CANDIDATES_SHOWN: usize = 5;

/// What parlor says after a reply. It has either a prompt or a result.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Step {
    /// The round.
    pub game: GameId,
    /// Its tree.
    pub tree: Name,
    /// What to say first.
    pub remarks: Vec<String>,
    /// What to ask.
    pub prompt: Option<Prompt>,
    /// How the round ended. Its lesson is on disk.
    pub result: Option<RoundResult>,
    /// In a forgiving round, the likeliest things.
    pub candidates: Vec<Candidate>,
}

/// How a round ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RoundResult {
    /// The round.
    pub game: GameId,
    /// Who won.
    pub winner: Winner,
    /// Questions and guesses.
    pub turns: u32,
    /// What it was, if parlor found out.
    pub thing: Option<Text>,
}

/// A thing that the guesser suspects.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Candidate {
    /// The thing.
    pub thing: Text,
    /// How likely it is, from 0 to 1.
    pub belief: f32,
}

pub(super) struct Dialogue {
    game: GameId,
    tree: Name,
    /// Present in a forgiving round.
    guesser: Option<Guesser>,
    stage: Stage,
    /// Each reply that stands, with the stage at which it was given.
    trail: Vec<(Stage, RoundEvent)>,
    turns: u32,
}

impl Dialogue {
    pub(super) fn start(engine: &Handle, tree: Name, mode: Mode) -> Result<Self> {
        let name = tree.clone();
        let root = engine
            .read(move |view| Ok(Stage::walk(&tree::load(view, &name)?.nodes, Slot::Root)))?;
        let guesser = match mode {
            Mode::Classic => None,
            Mode::Forgiving => {
                Some(Guesser::new(tree::recall(engine, &tree, Spellings::Merged)?.1))
            }
        };
        let name = tree.clone();
        let game = engine.write(move |writer| {
            writer.adopt::<Tree>(&Stream::Tree(name.clone()))?;
            let (game, opening) =
                (writer.next_game(GameKind::Twenty)?, Opening::new(writer.player()));
            let started = RoundEvent::Started { opening, tree: name.clone(), mode };
            writer.append(&Stream::Game(game), &[started])?;
            Ok(game)
        })?;
        let mut dialogue = Self { game, tree, guesser, stage: root, trail: Vec::new(), turns: 0 };
        dialogue.stage = dialogue.guesser_stage().unwrap_or(dialogue.stage);
        Ok(dialogue)
    }

    /// Commits what follows from a reply. If that fails, the dialogue is as it was.
    pub(super) fn reply(&mut self, engine: &Handle, reply: String) -> Result<Step> {
        let Decision { events, remarks, next } = self.commit(engine, reply)?;
        let mut events = events.into_iter();
        match (next, events.next()) {
            (Next::Over(_), first) => {
                return Ok(self.ending(first.into_iter().chain(events), remarks));
            }
            (Next::Back, _) => {
                if let Some((stage, reply)) = self.trail.pop() {
                    self.turns -= u32::from(reply.is_turn());
                    self.stage = stage;
                }
            }
            (Next::Stage(stage), Some(reply)) => {
                self.pass(reply);
                self.stage = stage;
            }
            (Next::Guesser, Some(reply)) => {
                self.pass(reply);
                self.stage = self.guesser_stage().unwrap_or(Stage::Reveal(Slot::Root));
            }
            (Next::Same, _) | (_, None) => {}
        }
        Ok(self.step(remarks))
    }

    pub(super) fn step(&self, remarks: Vec<String>) -> Step {
        let candidates = self.guesser.iter().flat_map(|guesser| {
            let leaders = guesser.leaders(&self.guesser_turns(guesser), CANDIDATES_SHOWN);
            let name = |thing| guesser.knowledge().thing_text(thing).clone();
            leaders.into_iter().map(move |(thing, belief)| Candidate { thing: name(thing), belief })
        });
        Step {
            game: self.game,
            tree: self.tree.clone(),
            remarks,
            prompt: Some(self.stage.prompt(self.turns)),
            result: None,
            candidates: candidates.collect(),
        }
    }

    fn commit(&self, engine: &Handle, reply: String) -> Result<Decision> {
        let (game, name, stage) = (self.game, self.tree.clone(), self.stage.clone());
        let mode = if self.guesser.is_some() { Mode::Forgiving } else { Mode::Classic };
        engine.write(move |writer| {
            let mut view = writer.view();
            let (round, tree) =
                (view.state::<Round>(&Stream::Game(game))?, tree::load(&mut view, &name)?);
            let situation = Situation { game, mode, round: &round, nodes: &tree.nodes };
            let decision = situation.decide(&stage, &reply);
            writer.append(&Stream::Game(game), &decision.events)?;
            if let Next::Over(event) = &decision.next {
                writer.append(&Stream::Tree(name.clone()), std::slice::from_ref(event))?;
            }
            Ok(decision)
        })
    }

    fn pass(&mut self, reply: RoundEvent) {
        self.turns += u32::from(reply.is_turn());
        self.trail.push((self.stage.clone(), reply));
    }

    fn ending(&self, mut events: impl Iterator<Item = RoundEvent>, remarks: Vec<String>) -> Step {
        let result = events.find_map(|event| match event {
            RoundEvent::Ended { winner, turns, thing } => {
                Some(RoundResult { game: self.game, winner, turns, thing })
            }
            _ => None,
        });
        let mut step = Step { prompt: None, ..self.step(remarks) };
        if let (Some(guesser), Some(RoundResult { thing: Some(thing), .. })) =
            (&self.guesser, &result)
        {
            step.remarks.extend(self.disagreements(guesser, thing));
        }
        Step { result, ..step }
    }

    /// Where the player's answers went against what the guesser knew of their thing.
    fn disagreements(&self, guesser: &Guesser, name: &Text) -> Vec<String> {
        let knowledge = guesser.knowledge();
        let disagreement = |turn| {
            let Turn::Answered(question, answer) = turn else { return None };
            let taught = knowledge.verdict(knowledge.find_thing(name)?, question)?;
            (answer.leaning()? != taught)
                .then(|| script::disagreement(name, knowledge.question_text(question), taught))
        };
        self.guesser_turns(guesser).into_iter().filter_map(disagreement).collect()
    }

    fn guesser_stage(&self) -> Option<Stage> {
        let guesser = self.guesser.as_ref()?;
        let knowledge = guesser.knowledge();
        Some(match guesser.next_move(&self.guesser_turns(guesser)) {
            Move::Ask(question) => Stage::Question(knowledge.question_text(question).clone(), None),
            Move::Guess(thing) => Stage::Guess(knowledge.thing_text(thing).clone(), Slot::Root),
            Move::GiveUp => Stage::Reveal(Slot::Root),
        })
    }

    fn guesser_turns(&self, guesser: &Guesser) -> Vec<Turn> {
        let knowledge = guesser.knowledge();
        let turns = self.trail.iter().filter_map(|(_, reply)| match reply {
            RoundEvent::Answered { question, answer } => {
                Some(Turn::Answered(knowledge.find_question(question)?, *answer))
            }
            RoundEvent::Guessed { thing, .. } => Some(Turn::Rejected(knowledge.find_thing(thing)?)),
            _ => None,
        });
        turns.collect()
    }
}
