//! Rounds played through the engine, by the commands that every front end sends.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;
use fastrand::Rng;
use parlor_core::{
    Clock, Command, Handle,
    twenty::{Answer, Import, Mode, Prompt, Reply, Source, Start, Winner},
};

use crate::{
    player::{Answers, Faults, Player},
    score::{Score, Scores},
};

const TREE: &str = "bench";

/// The plain tree and the guesser, each with a log of its own and the same knowledge.
pub struct Contest {
    plain: Contestant,
    guesser: Contestant,
}

impl Contest {
    pub fn new(source: &Source) -> Result<Self> {
        let contestant = |mode| Contestant::new(source.clone(), mode);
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
            self.plain.play(player, &answers, &mut random.fork(), &mut scores.plain)?;
            self.guesser.play(player, &answers, &mut random.fork(), &mut scores.guesser)?;
        }
        Ok(())
    }
}

struct Contestant {
    engine: Handle,
    mode: Mode,
}

impl Contestant {
    fn new(source: Source, mode: Mode) -> Result<Self> {
        let engine = Handle::in_memory(Clock::System)?;
        engine.call(Import { tree: TREE.parse()?, source, replace: false })?;
        Ok(Self { engine, mode })
    }

    fn play(
        &self,
        player: &Player,
        answers: &Answers,
        random: &mut Rng,
        score: &mut Score,
    ) -> Result<()> {
        let start = Start { tree: Some(TREE.parse()?), mode: self.mode };
        let mut step = self.timed(start, &mut score.starts)?;
        while let Some(prompt) = &step.prompt {
            let text = match prompt {
                Prompt::Question { text, .. } => {
                    self.answer(text, player, answers, random).to_string()
                }
                Prompt::Guess { thing, .. } => {
                    Answer::from(player.is_thinking_of(thing)).to_string()
                }
                // The guesser only notes the answers. The plain tree would want a new question.
                // A remark here means that the name was not accepted.
                _ if self.mode == Mode::Forgiving && step.remarks.is_empty() => {
                    player.thing.to_owned()
                }
                _ => String::new(),
            };
            step = self.timed(Reply { game: step.game, text }, &mut score.replies)?;
        }
        let win = step.result.filter(|result| result.winner == Winner::Parlor);
        score.rounds.push(win.map(|result| result.turns));
        Ok(())
    }

    fn answer(
        &self,
        question: &str,
        player: &Player,
        answers: &Answers,
        random: &mut Rng,
    ) -> Answer {
        match (self.mode, answers.to(question)) {
            (Mode::Forgiving, answer) => answer.unwrap_or(Answer::DontKnow),
            // A plain tree takes no "don't know", so the player tosses a coin.
            (Mode::Classic, Some(answer)) => {
                answer.leaning().unwrap_or_else(|| random.bool()).into()
            }
            // A grown tree asks after things by name where no question tells them apart.
            (Mode::Classic, None) => {
                let name = question.strip_prefix("Is it ");
                name.is_some_and(|name| player.is_thinking_of(name)).into()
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
