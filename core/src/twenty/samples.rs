//! Helpers for tests: short ways to build a [`Knowledge`], and random tables and trees for property
//! tests.

use proptest::{collection::vec, option, prelude::*};

use super::{Entry, Knowledge, Outline, PackedTables, Table, TableRow, deck, formats::read_table};
use crate::Text;

pub fn text(raw: &str) -> Text {
    raw.parse().unwrap()
}

pub fn from_tables(tables: &[Table]) -> Knowledge {
    let mut knowledge = Knowledge::default();
    tables.iter().for_each(|table| knowledge.add_table(table).unwrap());
    knowledge
}

pub fn from_csv(files: &[&str]) -> Knowledge {
    from_tables(&Vec::from_iter(files.iter().map(|file| read_table(file).unwrap())))
}

pub fn from_packed(tables: &PackedTables) -> Knowledge {
    let mut knowledge = Knowledge::default();
    knowledge.add_packed(tables).unwrap();
    knowledge
}

pub fn from_paths(tree: &Outline) -> Knowledge {
    let mut knowledge = Knowledge::default();
    knowledge.add_paths(tree).unwrap();
    knowledge
}

pub fn animals() -> Knowledge {
    from_packed(&deck::animals().tables)
}

/// A small random table with blanks. Things and questions are named by number, so any two such
/// tables have some in common.
pub fn any_table() -> impl Strategy<Value = Table> {
    let rows =
        (1..30_usize).prop_flat_map(|width| vec(vec(option::of(any::<bool>()), width), 1..20));
    rows.prop_map(|rows| {
        let questions = (0..rows[0].len()).map(|n| text(&format!("Question {n}?"))).collect();
        let row = |(n, answers)| TableRow::new(text(&format!("thing {n}")), answers);
        Table { questions, rows: rows.into_iter().enumerate().map(row).collect() }
    })
}

/// A small tree with a leaf per thing. Branches share questions, but no path has one twice.
pub fn any_tree() -> impl Strategy<Value = Outline> {
    vec(option::weighted(0.6, 1..3_usize), 0..40).prop_map(|steps| {
        let mut steps = steps.into_iter();
        let mut open_branches = vec![0];
        let mut entries = Vec::new();
        while let Some(above) = open_branches.pop() {
            entries.push(match steps.next().flatten() {
                Some(step) => {
                    open_branches.extend([above + step; 2]);
                    Entry::Question(text(&format!("Question {}?", above + step)))
                }
                None => Entry::Thing(text(&format!("thing {}", entries.len()))),
            });
        }
        entries.try_into().unwrap()
    })
}
