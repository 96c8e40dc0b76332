//! Plays the forgiving guesser and a plain tree against the same simulated players.

mod contest;
mod crowd;
mod lessons;
mod player;
mod score;

use std::{env, fs, slice};

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use parlor_core::{
    Clock, Handle, Name,
    twenty::{Export, Import, Outline, Source, Table, TableRow, formats},
};

use crate::{
    contest::{Contest, Schooling},
    player::{Faults, Player},
    score::Scores,
};

const USAGE: &str = "usage: guesser-bench MODE FILE...
  deck              players answer from the shipped deck, and toss a coin at its blanks
  crowd INTEL218    people's answers, against the shipped deck
  lessons           the deck again, after ever more lessons
  table TABLE       players answer from the table, and toss a coin at its blanks
  filled TABLE      the same, with blanks read as no
  strangers TABLE.. each table is one person's, who plays against the others' on a new log
  people TABLE...   the same, but each person plays all their things on one log
  practice TABLE    from a bare tree, with every thing played again and again
  tree TREE         players answer along a path of the tree, and know nothing else";
/// A small table is played over, from a fresh log, until there are this many rounds.
const MIN_ROUNDS: usize = 500;
/// How many of a tree's leaves are played.
const LEAVES: usize = 200;
const PRACTICE_PASSES: usize = 6;
/// How often each person plays all their things, from a fresh log and in another order.
const SITTINGS: usize = 3;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let Some((mode, paths)) = arguments.split_first() else { bail!(USAGE) };
    let read = |path| fs::read_to_string(path).with_context(|| format!("cannot read {path}"));
    let texts = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    let random = &mut Rng::with_seed(1);
    match (mode.as_str(), &texts[..]) {
        ("deck", []) => {
            let table = crowd::deck_table()?;
            let players = random.choose_multiple(Player::from_table(&table), MIN_ROUNDS);
            with_each_fault(&Schooling::Deck, &players, 1, random)
        }
        ("lessons", []) => lessons::play(random),
        ("crowd", [text]) => crowd::play(&formats::read_table(text)?, random),
        ("table", [text]) => on_table(&formats::read_table(text)?, random),
        ("filled", [text]) => on_table(&blanks_as_no(formats::read_table(text)?), random),
        ("practice", [text]) => on_practice(&formats::read_table(text)?, random),
        ("tree", [text]) => on_tree(&formats::read_tree(text, None)?, random),
        ("people" | "strangers", [_, _, ..]) => {
            let tables = texts.iter().map(|text| formats::read_table(text));
            on_people(&tables.collect::<Result<Vec<_>, _>>()?, mode == "people", random)
        }
        _ => bail!(USAGE),
    }
}

fn blanks_as_no(mut table: Table) -> Table {
    for row in &mut table.rows {
        *row = TableRow::new(row.thing.clone(), row.answers().map(|cell| cell.or(Some(false))));
    }
    table
}

fn on_table(table: &Table, random: &mut Rng) -> Result<()> {
    let source = Source::Tables(vec![table.clone()]);
    let players = Player::from_table(table);
    with_each_fault(
        &Schooling::Imported(source),
        &players,
        MIN_ROUNDS.div_ceil(players.len()),
        random,
    )
}

fn on_tree(tree: &Outline, random: &mut Rng) -> Result<()> {
    let players = random.choose_multiple(Player::from_paths(tree), LEAVES);
    with_each_fault(&Schooling::Imported(Source::Outline(tree.clone())), &players, 1, random)
}

fn with_each_fault(
    schooling: &Schooling,
    players: &[Player],
    logs: usize,
    random: &mut Rng,
) -> Result<()> {
    Scores::print_heading();
    for (label, faults) in Faults::CASES {
        let mut scores = Scores::default();
        for _ in 0..logs {
            Contest::new(schooling)?.play(players, faults, random, &mut scores)?;
        }
        scores.print(label);
    }
    Ok(())
}

/// Each person plays against all the others' tables, and then against the next one alone.
fn on_people(tables: &[Table], is_one_log: bool, random: &mut Rng) -> Result<()> {
    Scores::print_heading();
    for known in [tables.len() - 1, 1] {
        let mut scores = Scores::default();
        for (index, table) in tables.iter().enumerate() {
            let others = tables.iter().cycle().skip(index + 1).take(known);
            let schooling = Schooling::Imported(Source::Tables(others.cloned().collect()));
            let players = Player::from_table(table);
            let sittings = if is_one_log {
                vec![&players[..]; if known > 1 { SITTINGS } else { 1 }]
            } else {
                players.iter().map(slice::from_ref).collect()
            };
            for players in sittings {
                Contest::new(&schooling)?.play(players, Faults::NONE, random, &mut scores)?;
            }
        }
        scores.print(&format!("Knowing {known} of the others"));
    }
    Ok(())
}

/// The tree that grows from `table`, without the table behind it.
fn bare_tree(table: &Table) -> Result<Outline> {
    let engine = Handle::in_memory(Clock::System)?;
    let tree = "table".parse::<Name>()?;
    let source = Source::Tables(vec![table.clone()]);
    engine.call(Import { tree: tree.clone(), source, replace: false })?;
    Ok(formats::read_tree(&engine.call(Export { tree, format: formats::Format::Qa })?, None)?)
}

fn on_practice(table: &Table, random: &mut Rng) -> Result<()> {
    let contest = Contest::new(&Schooling::Imported(Source::Outline(bare_tree(table)?)))?;
    Scores::print_heading();
    for pass in 1..=PRACTICE_PASSES {
        let mut scores = Scores::default();
        contest.play(&Player::from_table(table), Faults::FEW, random, &mut scores)?;
        scores.print(&format!("5% wrong, pass {pass}"));
    }
    Ok(())
}
