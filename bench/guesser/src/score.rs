//! What is measured, and how it is printed.

use std::time::Duration;

#[derive(Default)]
pub struct Scores {
    pub plain: Score,
    pub guesser: Score,
}

#[derive(Default)]
pub struct Score {
    /// The turns that each round took, if it was won.
    pub rounds: Vec<Option<u32>>,
    /// CPU time from starting a round to its first prompt.
    pub starts: Vec<Duration>,
    /// CPU time from a reply to the next prompt.
    pub replies: Vec<Duration>,
}

impl Scores {
    pub fn print_heading() {
        println!("| Player | Rounds | Plain tree | Guesser | Start, ms | Reply, ms |");
        println!("|---|---|---|---|---|---|");
    }

    pub fn print(self, label: &str) {
        let Self { plain, guesser } = self;
        let rounds = guesser.rounds.len();
        let wins = [plain.wins(), guesser.wins()].join(" | ");
        let starts = times(guesser.starts, plain.starts);
        let replies = times(guesser.replies, plain.replies);
        println!("| {label} | {rounds} | {wins} | {starts} | {replies} |");
    }
}

impl Score {
    pub fn wins(&self) -> String {
        let wins = self.rounds.iter().flatten();
        let count = wins.clone().count();
        let percent = 100.0 * count as f64 / self.rounds.len() as f64;
        let turns = f64::from(wins.sum::<u32>()) / count.max(1) as f64;
        format!("{percent:.1}% in {turns:.1} turns")
    }
}

fn times(guesser: Vec<Duration>, plain: Vec<Duration>) -> String {
    let [median, slow] = percentiles_ms(guesser);
    let [plain, _] = percentiles_ms(plain);
    format!("{median:.1} ({:.0} × plain), 99% under {slow:.1}", median / plain)
}

/// The 50th and the 99th.
pub fn percentiles_ms(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3)
}
