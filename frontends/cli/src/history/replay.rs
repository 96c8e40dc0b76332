//! `parlor replay`.

use std::path::PathBuf;

use clap::Args;
use parlor_core::{
    GameKind, Handle, Result,
    frontend::{Exit, Screen},
    history::Transcript,
    snake::{self, Board, Cell, Recording},
    twenty::{Explain, Moment, Odds},
};

use super::cast;
use crate::{
    args::{Run, examples, find_game, parse_speed},
    console::Console,
};

/// As many as usually fit on a line.
const SUSPECTS_PRINTED: usize = 5;

/// Show a past game: playing in a terminal, and as a transcript elsewhere
#[derive(Args)]
#[command(after_help = examples(&["replay last", "replay twenty-1 --explain", "replay snake-1 --tick 100", "replay snake-1 --cast game.cast"]))]
pub(crate) struct Replay {
    /// A game's name, or last
    game: String,
    /// A multiple of the speed that it was played at [default: 1, or a minute for the autopilot]
    #[arg(long, value_name = "N", value_parser = parse_speed)]
    speed: Option<f64>,
    /// Print the board of a snake game at this tick
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// Write a snake game as an asciicast recording
    #[arg(long, value_name = "FILE", conflicts_with = "tick")]
    cast: Option<PathBuf>,
    /// Print a round with its suspects and their odds after each answer, as they stood then
    #[arg(long, conflicts_with_all = ["speed", "tick", "cast"])]
    explain: bool,
}

impl Run for Replay {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let game = find_game(engine, self.game)?;
        let speed = self.speed;
        match (self.tick, self.cast, game.kind) {
            _ if self.explain => {
                for moment in Explain::whole(engine, game)? {
                    console.item(&moment, explanation)?;
                }
            }
            (Some(tick), ..) => console.item(&engine.call(snake::Seek { game, tick })?, picture)?,
            (_, Some(file), _) => {
                cast::write(&engine.call(snake::Load { game })?, speed, &file)?;
                console.note(format_args!("Wrote {game} to {}.", file.display()))?;
            }
            _ if console.is_for_a_person() => {
                return Ok(Exit::Open(Screen::Replay { game, speed }));
            }
            (.., GameKind::Snake) => frames(&engine.call(snake::Load { game })?, console)?,
            _ => {
                console.table(&engine.call(Transcript { game })?, |it| [it.event.to_string()])?;
            }
        }
        Ok(Exit::DONE)
    }
}

/// An event of a round, and beneath it what parlor then suspected.
fn explanation(Moment { event, odds, .. }: &Moment) -> String {
    let Some(Odds { suspects, split, is_approximate, .. }) = odds else { return event.to_string() };
    let printed = &suspects[..suspects.len().min(SUSPECTS_PRINTED)];
    let mut parts =
        Vec::from_iter(printed.iter().map(|it| format!("{} {}", it.thing, percent(it.belief))));
    if suspects.len() > printed.len() {
        let rest = 1.0 - printed.iter().map(|it| it.belief).sum::<f32>();
        parts.push(format!("others {}", percent(rest)));
    }
    let roughly = if *is_approximate { "roughly: " } else { "" };
    let mut words = format!("{event}\n    {roughly}{}", parts.join(", "));
    if let Some(split) = split {
        let [yes, no] = [split.yes, 1.0 - split.yes].map(percent);
        words += &format!("\n    the next question splits the odds into {yes} yes and {no} no");
    }
    words
}

fn percent(share: f32) -> String {
    match 100.0 * share {
        ..0.005 => "<0.01%".into(),
        percent @ ..0.095 => format!("{percent:.2}%"),
        percent @ ..9.95 => format!("{percent:.1}%"),
        99.5..100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

fn frames(recording: &Recording, console: &mut Console) -> Result<()> {
    let opening = recording.opening();
    let control = recording.control();
    let setup = recording.setup();
    console.note(format_args!("{opening}: {control}, {setup}"))?;
    let mut board = recording.board_at(0);
    loop {
        console.item(&board.frame(), |frame| {
            let apple = frame.apple.map_or("no apple".into(), |apple| format!("apple {apple}"));
            format!("tick {}: head {}, length {}, {apple}", frame.tick, frame.head, frame.length)
        })?;
        if !recording.advance(&mut board) {
            return console.note(recording.summary());
        }
    }
}

fn picture(board: &Board) -> String {
    let size = board.setup().size;
    let summary = board.summary();
    let glyph = |cell| match cell {
        _ if cell == board.snake().head() => "@@",
        _ if board.snake().covers(cell) => "[]",
        _ if Some(cell) == board.apple() => "()",
        _ => "  ",
    };
    let row =
        |y| format!("│{}│\n", String::from_iter((0..size.width()).map(|x| glyph(Cell { x, y }))));
    let edge = "──".repeat(size.width().into());
    let rows = String::from_iter((0..size.height()).map(row));
    format!("┌{edge}┐\n{rows}└{edge}┘\ntick {}, score {}", summary.ticks, summary.score)
}
