//! The table of the class, from which a teacher marks.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{People, Person, Presence};
use crate::{
    Command, Error, Handle, Name, Result, csv_cell, fold_case,
    snake::{Control, Scores},
    twenty::Stats,
};

const CSV_HEADINGS: &str =
    "player,lessons,rounds,best_score,tree,things,depth,mean_depth,tree_rounds,won,win_rate";

/// Asks for a row for each player, in the order of their names.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Report;

/// What one player has done.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ReportRow {
    /// Their name.
    pub player: Name,
    /// Whether they are in the room, if they have a seat.
    pub presence: Option<Presence>,
    /// The things that they taught, without those that are undone.
    pub lessons: u32,
    /// The rounds that they finished.
    pub rounds: u32,
    /// Their most apples in a live game of Snake.
    pub best_score: Option<u32>,
    /// Their most apples in each league that they played in, by its description.
    pub best_scores: BTreeMap<String, u32>,
    /// Their own trees.
    pub trees: Vec<ReportedTree>,
}

/// A guest's tree in figures.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ReportedTree {
    /// Its name.
    pub tree: Name,
    /// Its leaves.
    pub things: usize,
    /// The most questions on a path.
    pub depth: usize,
    /// The mean number of questions on a path.
    pub mean_depth: f64,
    /// The rounds that were finished on it since it was last replaced.
    pub rounds: u64,
    /// How many of those it won.
    pub won: u64,
    /// The share that it won, if there were any.
    pub win_rate: Option<f64>,
}

impl Command for Report {
    type Reply = Vec<ReportRow>;

    fn run(self, engine: &Handle) -> Result<Vec<ReportRow>> {
        let mut rows = BTreeMap::new();
        for Person { player, presence, lessons, rounds, trees, .. } in engine.call(People)? {
            let trees = trees.into_iter().filter_map(|tree| figures(engine, tree).transpose());
            let trees = trees.collect::<Result<_>>()?;
            let key = fold_case(&player);
            rows.insert(key, ReportRow { presence, lessons, rounds, trees, ..blank_row(player) });
        }
        for score in engine.call(Scores::default())?.items {
            let Some(player) = score.player.filter(|_| !score.league.imported) else { continue };
            let row = rows.entry(fold_case(&player)).or_insert_with(|| blank_row(player));
            let apples = score.summary.score;
            // A league is listed from its best game down.
            row.best_scores.entry(score.league.to_string()).or_insert(apples);
            if score.league.control == Control::Live {
                row.best_score = row.best_score.max(Some(apples));
            }
        }
        Ok(rows.into_values().collect())
    }
}

fn blank_row(player: Name) -> ReportRow {
    ReportRow {
        player,
        presence: None,
        lessons: 0,
        rounds: 0,
        best_score: None,
        best_scores: BTreeMap::new(),
        trees: Vec::new(),
    }
}

/// A tree's figures, unless its planting is undone.
fn figures(engine: &Handle, tree: Name) -> Result<Option<ReportedTree>> {
    let stats = match engine.call(Stats { tree }) {
        Err(Error::NotFound(_)) => return Ok(None),
        stats => stats?,
    };
    Ok(Some(ReportedTree {
        tree: stats.tree,
        things: stats.things,
        depth: stats.depth,
        mean_depth: stats.mean_depth,
        rounds: stats.rounds,
        won: (stats.win_rate.unwrap_or(0.0) * stats.rounds as f64).round() as u64,
        win_rate: stats.win_rate,
    }))
}

/// The report for a spreadsheet. It has a line for each tree, and one for each player who has none.
pub fn report_as_csv(rows: &[ReportRow]) -> String {
    let mut csv = format!("{CSV_HEADINGS}\n");
    for ReportRow { player, lessons, rounds, best_score, trees, .. } in rows {
        let best_score = best_score.map(|it| it.to_string()).unwrap_or_default();
        let person = format!("{},{lessons},{rounds},{best_score}", csv_cell(player));
        if trees.is_empty() {
            csv += &format!("{person},,,,,,,\n");
        }
        for ReportedTree { tree, things, depth, mean_depth, rounds, won, win_rate } in trees {
            let tree = csv_cell(tree);
            let rate = win_rate.map(|it| format!("{it:.2}")).unwrap_or_default();
            csv += &format!(
                "{person},{tree},{things},{depth},{mean_depth:.2},{rounds},{won},{rate}\n"
            );
        }
    }
    csv
}
