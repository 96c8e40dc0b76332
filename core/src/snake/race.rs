//! Who won a race against a ghost, which is a past game that is played back beside a live one.
//!
//! Only apples count. Ticks do not, so 12 apples to 12 is a draw however long each game took. A game
//! that is not over may still gain apples, so its player has neither lost nor drawn yet.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, Recording, Summary};
use crate::{Command, GameId, Handle, Result};

/// Who won a race.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RaceWinner {
    /// The player ate more apples.
    Player,
    /// The ghost ate more apples.
    Ghost,
    /// It is a draw.
    Nobody,
    /// Whoever is not ahead has yet to finish.
    Undecided,
}

/// The result of a race.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Race {
    /// Who won.
    pub winner: RaceWinner,
    /// The same in words, such as "Ann wins the race".
    pub verdict: String,
    /// The two scores, the higher first, such as "12 to 9".
    pub scores: String,
}

/// One side of a race.
#[derive(Debug, Clone, Copy)]
pub struct Racer<'a> {
    /// What the verdict calls them, if they have a name.
    pub name: Option<&'a str>,
    /// The result of their game.
    pub summary: Summary,
}

impl Racer<'_> {
    fn is_done(self) -> bool {
        self.summary.outcome != Outcome::Unfinished
    }
}

impl Race {
    /// Judges a race.
    pub fn between(player: Racer, ghost: Racer) -> Self {
        let ours = player.summary.score;
        let theirs = ghost.summary.score;
        let winner = match ours.cmp(&theirs) {
            Ordering::Greater if ghost.is_done() => RaceWinner::Player,
            Ordering::Less if player.is_done() => RaceWinner::Ghost,
            Ordering::Equal if player.is_done() && ghost.is_done() => RaceWinner::Nobody,
            _ => RaceWinner::Undecided,
        };
        let verdict = match (winner, player.name, ghost.name) {
            (RaceWinner::Player, Some(name), _) => format!("{name} wins the race"),
            (RaceWinner::Player, None, _) => "You win the race".into(),
            (RaceWinner::Ghost, _, Some(name)) => format!("{name}'s ghost wins"),
            (RaceWinner::Ghost, _, None) => "The ghost wins".into(),
            (RaceWinner::Nobody, ..) => "The race is a draw".into(),
            (RaceWinner::Undecided, ..) => "The race is still open".into(),
        };
        Self { winner, verdict, scores: format!("{} to {}", ours.max(theirs), ours.min(theirs)) }
    }
}

/// Asks who won a race between two recorded games.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JudgeRace {
    /// The player's game.
    pub game: GameId,
    /// The game that they raced.
    pub ghost: GameId,
}

impl Command for JudgeRace {
    type Reply = Race;

    fn run(self, engine: &Handle) -> Result<Race> {
        let game = Recording::load(engine, self.game)?;
        let ghost = Recording::load(engine, self.ghost)?;
        Ok(Race::between(racer(&game), racer(&ghost)))
    }
}

fn racer(game: &Recording) -> Racer<'_> {
    Racer { name: game.opening().player.as_ref().map(|name| &name[..]), summary: game.summary() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn racer(name: Option<&str>, score: u32, ticks: u64) -> Racer<'_> {
        Racer { name, summary: Summary { outcome: Outcome::Wall, ticks, length: 3 + score, score } }
    }

    #[test]
    fn apples_alone_decide() {
        let judge = |player, ghost| {
            let race = Race::between(player, ghost);
            format!("{}, {}", race.verdict, race.scores)
        };
        let bob = racer(Some("Bob"), 2, 50);
        assert_eq!(judge(racer(Some("Ann"), 3, 900), bob), "Ann wins the race, 3 to 2");
        assert_eq!(judge(racer(None, 1, 9), bob), "Bob's ghost wins, 2 to 1");
        assert_eq!(judge(racer(None, 2, 9), bob), "The race is a draw, 2 to 2");
    }

    #[test]
    fn a_ghost_that_is_still_playing_can_win_but_cannot_lose() {
        let mut ghost = racer(Some("Bob"), 2, 50);
        ghost.summary.outcome = Outcome::Unfinished;
        let winners = [1, 2, 3].map(|score| Race::between(racer(None, score, 9), ghost).winner);
        assert_eq!(winners, [RaceWinner::Ghost, RaceWinner::Undecided, RaceWinner::Undecided]);
    }
}
