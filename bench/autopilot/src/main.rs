//! Moves and CPU time of the autopilot, beside the plain Hamiltonian cycle on the same seeds.
//!
//! ```sh
//! cargo run --release --manifest-path bench/autopilot/Cargo.toml [-- SIZE...]
//! ```

use std::{env, time::Duration};

use cpu_time::ThreadTime;
use parlor_core::snake::{BadSize, Board, Outcome, Pilot, PilotKind, Setup, Size};

const FIRST_SEED: u64 = 1_000_000;
const USUAL_SIZES: [&str; 4] = ["10x10", "20x20", "30x30", "60x60"];

fn main() -> Result<(), String> {
    let mut names = Vec::from_iter(env::args().skip(1));
    if names.is_empty() {
        names.extend(USUAL_SIZES.map(String::from));
    }
    let sizes: Result<Vec<Size>, BadSize> = names.iter().map(|name| name.parse()).collect();
    let sizes = sizes.map_err(|error| error.to_string())?;

    println!(
        "| Board | Games | Pilot | Moves | Of the cycle's | CPU s a game | Slowest plan, ms |"
    );
    println!("|---|--:|---|--:|--:|--:|--:|");
    sizes.into_iter().for_each(compare);
    Ok(())
}

/// Prints a row for each pilot.
fn compare(size: Size) {
    let games = match size.area() {
        ..=900 => 200,
        901..=3600 => 5,
        _ => 2,
    };
    let mut best = Sample::new(PilotKind::Best);
    let mut cycle = Sample::new(PilotKind::Cycle);
    for seed in FIRST_SEED..FIRST_SEED + games {
        let setup = Setup { seed, size, ..Setup::default() };
        best.play(setup);
        cycle.play(setup);
    }
    for sample in [&best, &cycle] {
        println!(
            "| {size} | {games} | {} | {:.0} ± {:.0} | {:.0}% | {:.3} | {:.1} |",
            sample.kind,
            sample.mean(),
            sample.standard_error(),
            100.0 * sample.mean() / cycle.mean(),
            sample.cpu.as_secs_f64() / games as f64,
            sample.slowest_plan.as_secs_f64() * 1000.0,
        );
    }
}

/// One pilot's games on one board.
struct Sample {
    kind: PilotKind,
    moves: Vec<f64>,
    /// For planning and playing, with no log.
    cpu: Duration,
    slowest_plan: Duration,
}

impl Sample {
    fn new(kind: PilotKind) -> Self {
        Self { kind, moves: Vec::new(), cpu: Duration::ZERO, slowest_plan: Duration::ZERO }
    }

    fn play(&mut self, setup: Setup) {
        let game = ThreadTime::now();
        let mut board = Board::new(setup);
        let mut pilot = Pilot::new(self.kind, setup.size);
        while let Some(apple) = board.apple().filter(|_| !board.is_over()) {
            let plan = ThreadTime::now();
            let route = pilot.route(apple);
            self.slowest_plan = self.slowest_plan.max(plan.elapsed());
            route.into_iter().for_each(|direction| board.step(direction));
        }
        self.cpu += game.elapsed();
        assert_eq!(board.summary().outcome, Outcome::Filled, "{} on {setup}", self.kind);
        self.moves.push(board.summary().ticks as f64);
    }

    fn mean(&self) -> f64 {
        self.moves.iter().sum::<f64>() / self.moves.len() as f64
    }

    fn standard_error(&self) -> f64 {
        let mean = self.mean();
        let games = self.moves.len() as f64;
        let squares: f64 = self.moves.iter().map(|moves| (moves - mean).powi(2)).sum();
        (squares / (games - 1.0) / games).sqrt()
    }
}
