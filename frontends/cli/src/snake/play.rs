//! `parlor snake play`.

use clap::Args;
use parlor_core::{
    Error, GameKind, Handle, Result,
    frontend::{Exit, Screen},
    history::FindGame,
    snake::{self, Control, Direction, FreshSeed, Pace, Played, Setup, Size},
};

use crate::{
    args::{Run, examples},
    console::Console,
};

/// Play a game: live in the terminal, or from a list of moves
#[derive(Args)]
#[command(after_help = examples(&[
    "snake play --size 20x12 --speed 1.5 --wrap",
    "snake play --ghost last",
    "snake play --seed 1 --moves RRDDL",
]))]
pub(crate) struct Play {
    /// Decides where the apples fall [default: from the clock]
    #[arg(long)]
    seed: Option<u64>,
    /// The board, from 6x6 to 100x100
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    /// A multiple of the classic speed, from 0.25 to 10
    #[arg(long, value_name = "N")]
    speed: Option<Pace>,
    /// Pass through the edges
    #[arg(long)]
    wrap: bool,
    /// Race a past game, on its seed and settings
    #[arg(long, value_name = "GAME", conflicts_with_all = ["seed", "size", "wrap"])]
    ghost: Option<String>,
    /// Play without a screen: a letter (U, D, L or R) per tick
    #[arg(long, value_parser = parse_moves)]
    moves: Option<Moves>,
}

#[derive(Clone)]
struct Moves(Vec<Direction>);

fn parse_moves(letters: &str) -> Result<Moves, String> {
    let direction =
        |letter| Direction::from_letter(letter).ok_or(format!("{letter:?} is not U, D, L or R"));
    letters
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(direction)
        .collect::<Result<_, _>>()
        .map(Moves)
}

impl Run for Play {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let find = |name| engine.call(FindGame { name, kind: Some(GameKind::Snake) });
        let ghost = self.ghost.map(find).transpose()?;
        let mut setup = match ghost {
            Some(game) => engine.call(snake::Load { game })?.setup(),
            None => {
                let seed = self.seed.map_or_else(|| engine.call(FreshSeed), Ok)?;
                Setup { seed, size: self.size, wrap: self.wrap, ..Setup::default() }
            }
        };
        setup.tick_ms = self.speed.unwrap_or(setup.tick_ms);
        match self.moves {
            Some(Moves(moves)) => {
                let played =
                    engine.call(snake::Play { setup, control: Control::Scripted, moves })?;
                report(console, &played).map(|()| Exit::DONE)
            }
            None if console.is_for_a_person() => {
                let fixed_seed = self.seed.is_some() || ghost.is_some();
                Ok(Exit::Open(Screen::Snake { setup, fixed_seed, ghost }))
            }
            None => {
                Err(Error::Refused("live play needs a terminal; --moves plays without one".into()))
            }
        }
    }
}

pub(super) fn report(console: &mut Console, played: &Played) -> Result<()> {
    console
        .item(played, |Played { game, seed, summary }| format!("{game} (seed {seed}): {summary}"))
}
