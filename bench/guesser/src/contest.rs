//! Rounds played through the engine, by the commands that every front end sends.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;
use fastrand::Rng;
use parlor_core::{
    Clock, Command, Handle, Name,
    twenty::{Answer, Import, Mode, Prompt, Reply, Source, Start, Winner},
};

use crate::{
    player::{Faults, Player, is_same_thing},
    score::{Score, Scores},
};

/// What a contestant knows at first.
pub enum Schooling {
    /// The tree `things`.
    Deck,
    Imported(Source),
}

/// The plain tree and the guesser, each with a log of its own and the same knowledge.
pub struct Contest {
    plain: Contestant,
    guesser: Contestant,
}

impl Contest {
    pub fn new(schooling: &Schooling) -> Result<Self> {
        let contestant = |mode| Contestant::new(schooling, mode);
        Ok(Self { plain: contestant(Mode::Classic)?, guesser: contestant(Mode::Forgiving)? })
    }

    /// Each player has one round against each contestant, in a random order.
    pub fn play(
        &self,
        players: &[Player],
        faults: Faults,
        random: &mut Rng,
        scores: &mut Scores,
    ) -> Result<()> {
        let mut players: Vec<_> = players.iter().collect();
        random.shuffle(&mut players);
        for player in players {
            let answers = player.answers(faults, random);
            let answer = |question: &str| answers.to(question);
            self.plain.play(player.thing, answer, &mut random.fork(), &mut scores.plain)?;
            self.guesser.play(player.thing, answer, &mut random.fork(), &mut scores.guesser)?;
        }
        Ok(())
    }
}

pub struct Contestant {
    pub engine: Handle,
    pub tree: Name,
    mode: Mode,
}

impl Contestant {
    pub fn new(schooling: &Schooling, mode: Mode) -> Result<Self> {
        let engine = Handle::in_memory(Clock::System)?;
        let Schooling::Imported(source) = schooling else {
            return Ok(Self { engine, tree: "things".parse()?, mode });
        };
        let tree: Name = "bench".parse()?;
        engine.call(Import { tree: tree.clone(), source: source.clone(), replace: false })?;
        Ok(Self { engine, tree, mode })
    }

    /// One round, in which nothing is taught. `answer` gives `None` for a question from elsewhere.
    pub fn play(
        &self,
        secret: &str,
        mut answer: impl FnMut(&str) -> Option<Answer>,
        random: &mut Rng,
        score: &mut Score,
    ) -> Result<()> {
        let start = Start { tree: Some(self.tree.clone()), mode: self.mode };
        let mut step = self.timed(start, &mut score.starts)?;
        while let Some(prompt) = &step.prompt {
            let text = match prompt {
                Prompt::Question { text, .. } => {
                    self.accepted(answer(text), text, secret, random).to_string()
                }
                Prompt::Guess { thing, .. } => {
                    Answer::from(is_same_thing(thing, secret)).to_string()
                }
                _ => String::new(),
            };
            step = self.timed(Reply { game: step.game, text }, &mut score.replies)?;
        }
        let win = step.result.filter(|result| result.winner == Winner::Parlor);
        score.rounds.push(win.map(|result| result.turns));
        Ok(())
    }

    /// The nearest answer that this contestant takes.
    fn accepted(
        &self,
        answer: Option<Answer>,
        question: &str,
        secret: &str,
        random: &mut Rng,
    ) -> Answer {
        match (self.mode, answer) {
            (Mode::Forgiving, answer) => answer.unwrap_or(Answer::DontKnow),
            // A plain tree takes no "don't know", so the player tosses a coin.
            (Mode::Classic, Some(answer)) => {
                answer.leaning().unwrap_or_else(|| random.bool()).into()
            }
            // A grown tree asks after things by name where no question tells them apart.
            (Mode::Classic, None) => {
                let name = question.strip_prefix("Is it ");
                name.is_some_and(|name| is_same_thing(name, secret)).into()
            }
        }
    }

    fn timed<C: Command>(&self, command: C, times: &mut Vec<Duration>) -> Result<C::Reply> {
        let start = ProcessTime::now();
        let reply = self.engine.call(command)?;
        times.push(start.elapsed());
        Ok(reply)
    }
}
