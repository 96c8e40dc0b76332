//! A snake game as an asciicast, version 2.

use std::{
    fmt::Write as _,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use parlor_core::{
    Error, Result,
    input::refuse_log_file,
    snake::{Board, Cell, Colour, Recording},
};
use serde_json::json;

const MAX_FRAMES_PER_SECOND: f64 = 60.0;
const HEADER_START: &str = r#"{"version":2,"#;
/// Room for the status line under the smallest board.
const MIN_COLUMNS: usize = 50;
const EMPTY: &str = "\x1b[0m  ";

pub(super) fn write(recording: &Recording, speed: Option<f64>, path: &Path) -> Result<()> {
    refuse_log_file(path).map_err(|cause| Error::in_file(path, cause))?;
    if !may_replace(path) {
        return Err(Error::in_file(path, "it already exists, and is not a recording"));
    }
    let speed = speed.unwrap_or_else(|| recording.natural_speed());
    let written =
        File::create(path).and_then(|file| record(recording, speed, BufWriter::new(file)));
    written.map_err(|cause| Error::in_file(path, cause))
}

/// A slip of the hand must not cost someone a file.
fn may_replace(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(HEADER_START.len() as u64).read_to_end(&mut start);
    !path.is_file()
        || (File::open(path).and_then(read).is_ok() && HEADER_START.as_bytes().starts_with(&start))
}

fn record(recording: &Recording, speed: f64, mut out: impl Write) -> io::Result<()> {
    let setup = recording.setup();
    let last = recording.summary().ticks;
    let width = usize::from(setup.size.width());
    let height = usize::from(setup.size.height());
    let columns = (2 * width + 2).max(MIN_COLUMNS);
    let rows = height + 4;
    let game = recording.game();
    writeln!(out, r#"{HEADER_START}"width":{columns},"height":{rows},"title":"parlor {game}"}}"#)?;
    let tick_seconds = setup.tick_ms.tick().as_secs_f64() / speed;
    let ticks_per_frame = (1.0 / (MAX_FRAMES_PER_SECOND * tick_seconds)).ceil() as usize;
    let mut screen =
        Screen { width, shown: vec![EMPTY; width * height], output: border(width, height) };
    let mut board = recording.board_at(0);
    for tick in (0..last).step_by(ticks_per_frame).chain([last]) {
        while board.summary().ticks < tick && recording.advance(&mut board) {}
        screen.draw(&board);
        if tick == last {
            write!(screen.output, ": {}\r\n\x1b[?25h", recording.summary().outcome).ok();
        }
        let seconds = (tick as f64 * tick_seconds * 1e6).round() / 1e6;
        writeln!(out, "{}", json!([seconds, "o", std::mem::take(&mut screen.output)]))?;
    }
    out.flush()
}

fn border(width: usize, height: usize) -> String {
    let edge = "──".repeat(width);
    let side = format!("│{}│\r\n", "  ".repeat(width));
    format!("\x1b[?25l\x1b[2J\x1b[H┌{edge}┐\r\n{}└{edge}┘", side.repeat(height))
}

/// What the viewer's terminal shows, so that a frame sends only what changed.
struct Screen {
    width: usize,
    shown: Vec<&'static str>,
    output: String,
}

impl Screen {
    fn draw(&mut self, board: &Board) {
        let mut wanted = vec![EMPTY; self.shown.len()];
        let index = |cell: Cell| usize::from(cell.y) * self.width + usize::from(cell.x);
        for node in board.snake().nodes() {
            wanted[index(node.cell())] = match node.colour {
                Colour::Red => "\x1b[31m██",
                Colour::Green => "\x1b[32m██",
                Colour::Blue => "\x1b[34m██",
                Colour::White => "\x1b[37m██",
            };
        }
        if let Some(apple) = board.apple() {
            wanted[index(apple)] = "\x1b[33m()";
        }
        for (at, glyph) in wanted.iter().enumerate().filter(|&(at, glyph)| self.shown[at] != *glyph)
        {
            write!(self.output, "\x1b[{};{}H{glyph}", at / self.width + 2, at % self.width * 2 + 2)
                .ok();
        }
        let row = wanted.len() / self.width + 3;
        let summary = board.summary();
        write!(self.output, "\x1b[{row};1H\x1b[0mscore {}, tick {}", summary.score, summary.ticks)
            .ok();
        self.shown = wanted;
    }
}
