//! `parlor twenty stats`.

use clap::Args;
use parlor_core::{
    Handle, Name, Result, counted,
    frontend::Exit,
    twenty::{self, Growth, MAX_TURNS, TreeStats},
};

use crate::{
    args::{Run, examples},
    console::Console,
    time,
};

const FLAWS_LISTED: usize = 3;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Show a tree's size, its record and its flaws
#[derive(Args)]
#[command(after_help = examples(&["twenty stats animals"]))]
pub(crate) struct Stats {
    /// The tree
    tree: Name,
}

impl Run for Stats {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        console.item(&engine.call(twenty::Stats { tree: self.tree })?, report).map(|()| Exit::DONE)
    }
}

fn report(stats: &TreeStats) -> String {
    let percent = |share: f64| format!("{}%", (share * 1000.0).round() / 10.0);
    let won = stats.win_rate.map(|rate| format!(", of which parlor won {}", percent(rate)));
    let duplicates =
        stats.duplicates.iter().map(|it| format!("“{}” has {} leaves", it.thing, it.nodes.len()));
    let contradictions = stats.contradictions.iter().map(|it| {
        format!("“{}” is node {}, and again node {} below it", it.question, it.first, it.again)
    });
    let lines = [
        ("Things", stats.things.to_string()),
        ("Questions", stats.questions.to_string()),
        ("Depth", format!("{} at most, {:.1} on average", stats.depth, stats.mean_depth)),
        ("Reachable", format!("{} of things within {MAX_TURNS} turns", percent(stats.reachable))),
        ("Rounds", format!("{}{}", stats.rounds, won.unwrap_or_default())),
        ("Duplicates", flaws(duplicates)),
        ("Contradictions", flaws(contradictions)),
        ("Growth", chart(&stats.growth)),
    ];
    let indent = |value: String| value.replace('\n', &format!("\n{:16}", ""));
    lines.map(|(label, value)| format!("{label:16}{}", indent(value))).join("\n")
}

fn flaws(found: impl ExactSizeIterator<Item = String>) -> String {
    let count = found.len().to_string();
    found.take(FLAWS_LISTED).fold(count, |list, flaw| format!("{list}\n{flaw}"))
}

fn chart(growth: &[Growth]) -> String {
    let [first, .., last] = growth else { return "none yet".into() };
    let sizes = || growth.iter().map(|point| point.things);
    let least = sizes().min().unwrap_or(0);
    let most = sizes().max().unwrap_or(0);
    let bar = |things: usize| BARS[(things - least) * (BARS.len() - 1) / (most - least).max(1)];
    let from = time::local(first.time);
    let to = time::local(last.time);
    let bars = String::from_iter(sizes().map(bar));
    format!("{} {bars} {}\nfrom {from} to {to}", first.things, counted(last.things, "thing"))
}
