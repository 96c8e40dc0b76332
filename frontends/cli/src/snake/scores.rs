//! `parlor snake scores`.

use clap::Args;
use parlor_core::{Handle, Result, counted, frontend::Exit, snake};

use crate::{
    args::{Run, examples},
    console::{Console, cell, report_damage},
    time,
};

/// Rank the finished games, for each set of rules
#[derive(Args)]
#[command(after_help = examples(&["snake scores --top 3"]))]
pub(crate) struct Scores {
    /// How many games to show for each
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
}

impl Run for Scores {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let scores = engine.call(snake::Scores { top: Some(self.top) })?;
        if scores.items.is_empty() {
            console.note("No game of Snake has been finished yet.")?;
        }
        for (index, league) in scores.items.chunk_by(|a, b| a.league == b.league).enumerate() {
            console.note(format_args!(
                "{}{}",
                if index > 0 { "\n" } else { "" },
                league[0].league
            ))?;
            console.table(league, |score| {
                [
                    format!("{:>3}.", score.rank),
                    counted(score.summary.score, "apple"),
                    counted(score.summary.ticks, "tick"),
                    score.game.to_string(),
                    time::local(score.time),
                    cell(&score.player),
                ]
            })?;
        }
        report_damage(&scores.damage).map(|()| Exit::DONE)
    }
}
