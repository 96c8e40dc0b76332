//! A whole front end: Snake that waits for you, a line of moves at a time.
//!
//!     cargo run --example front_end -- crawl 7

use std::{error::Error, ffi::OsString, io, process::ExitCode};

use parlor_core::{
    Handle,
    frontend::{Exit, FrontEnd},
    snake::{Board, Cell, Control, Direction, FreshSeed, Quit, Setup, Size, Start, Steer},
};

struct Crawl;

impl FrontEnd for Crawl {
    fn name(&self) -> &'static str {
        "crawl"
    }

    fn about(&self) -> &'static str {
        "Play Snake without a clock, on the seed that follows"
    }

    fn run(&self, engine: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        let seed = match args.first() {
            Some(seed) => seed.to_string_lossy().parse()?,
            None => engine.call(FreshSeed)?,
        };
        let setup = Setup { seed, size: Size::new(12, 8)?, ..Setup::default() };
        let mut position = engine.call(Start { setup, control: Control::Scripted })?;
        let game = position.game;
        let mut lines = io::stdin().lines();

        println!("Type moves, such as RRD, and press Enter.");
        while !position.board.is_over() {
            draw(&position.board);
            position = match lines.next().transpose()? {
                Some(line) => {
                    let moves = line.chars().filter_map(Direction::from_letter).collect();
                    engine.call(Steer { game, moves })?
                }
                None => engine.call(Quit { game })?,
            };
        }
        println!("{game}: {}", position.board.summary());
        Ok(Exit::DONE)
    }
}

fn draw(board: &Board) {
    let glyph = |cell| match cell {
        _ if cell == board.snake().head() => " @",
        _ if board.snake().covers(cell) => " o",
        _ if Some(cell) == board.apple() => " *",
        _ => " .",
    };
    let size = board.setup().size;
    for y in 0..size.height() {
        println!("{}", String::from_iter((0..size.width()).map(|x| glyph(Cell { x, y }))));
    }
    println!();
}

fn main() -> ExitCode {
    // This line registers it. All of parlor's own commands and options come along.
    parlor_cli::launch(&[&Crawl], parlor_tui::open)
}
