//! Turns whole tables and trees into votes, and votes back into a table, within a limit on size.

use super::{Cell, Knowledge};
use crate::twenty::{
    outline::{Entry, Outline},
    packed::PackedTables,
    table::{Table, TableRow},
    votes::Votes,
};

/// Why evidence was refused. The [`Knowledge`] is left as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("that takes {cells} cells, one per thing and question, and the limit is {limit}")]
pub struct TooManyCells {
    cells: usize,
    limit: usize,
}

fn check_limit(limit: usize, cells: usize) -> Result<(), TooManyCells> {
    if cells <= limit { Ok(()) } else { Err(TooManyCells { cells, limit }) }
}

impl Knowledge {
    /// The most cells that may hold a vote. A table or a tree that could exceed this is refused.
    pub const MAX_CELLS: usize = 12_000_000;

    /// Adds a vote for each answer in the table.
    pub fn add_table(&mut self, table: &Table) -> Result<(), TooManyCells> {
        let answers: usize = table.rows.iter().map(|row| row.answers().flatten().count()).sum();
        check_limit(Self::MAX_CELLS, self.cells + answers)?;
        let questions: Vec<_> = table.questions.iter().map(|text| self.question(text)).collect();
        for row in &table.rows {
            let mut votes = Vec::with_capacity(questions.len());
            for (&question, answer) in questions.iter().zip(row.answers()) {
                if let Some(yes) = answer {
                    votes.push(Cell { question, votes: yes.into() });
                }
            }
            let thing = self.thing(&row.thing);
            self.row_mut(thing).in_table = true;
            self.add_row(thing, votes);
        }
        Ok(())
    }

    /// Adds a vote for each answer in the tables, which count as passes over the deck.
    pub fn add_packed(&mut self, tables: &PackedTables) -> Result<(), TooManyCells> {
        let height = tables.things().len();
        let width = tables.questions().len();
        check_limit(Self::MAX_CELLS, self.cells.saturating_add(height.saturating_mul(width)))?;
        // Nearly all answers are no. So start with a no from every table in every cell, and then
        // correct the cells whose answer is yes or blank.
        let votes = Votes { yes: 0, no: tables.count() as u32 };
        let all_no = |text| Cell { question: self.question(text), votes };
        let all_no = Vec::from_iter(tables.questions().iter().map(all_no));
        self.passes.resize(self.questions().len(), 0);
        all_no.iter().for_each(|cell| self.passes[cell.question.index()] += votes.no);
        let mut rows = vec![all_no; height];
        for question in 0..width {
            for (things, answer) in tables.runs(question).filter(|run| run.1 != Some(false)) {
                for row in &mut rows[things] {
                    row[question].votes.no -= 1;
                    row[question].votes.yes += u32::from(answer.is_some());
                }
            }
        }
        for (name, mut votes) in tables.things().iter().zip(rows) {
            votes.retain(|cell| cell.votes.count() > 0);
            let thing = self.thing(name);
            self.row_mut(thing).in_table = true;
            self.row_mut(thing).in_deck = true;
            self.add_row(thing, votes);
        }
        Ok(())
    }

    /// Gives each thing in the tree a vote for every question above its leaf.
    pub fn add_paths(&mut self, tree: &Outline) -> Result<(), TooManyCells> {
        check_limit(Self::MAX_CELLS, self.cells.saturating_add(total_depth(tree)))?;
        let mut path = Vec::new();
        for entry in tree.entries() {
            match entry {
                Entry::Question(text) => path.push((self.question(text), true)),
                Entry::Thing(name) => {
                    let thing = self.thing(name);
                    self.row_mut(thing).leaves += 1;
                    let vote = |&(question, yes)| Cell { question, votes: Votes::from(yes) };
                    self.add_row(thing, path.iter().map(vote).collect());
                    // In preorder, the next entry starts the no branch of the deepest question
                    // whose yes branch has just ended.
                    while path.pop_if(|(_, yes)| !*yes).is_some() {}
                    if let Some((_, yes)) = path.last_mut() {
                        *yes = false;
                    }
                }
            }
        }
        Ok(())
    }

    /// A table of each cell's majority answer.
    pub fn to_table(&self) -> Result<Table, TooManyCells> {
        let width = self.questions().len();
        check_limit(Self::MAX_CELLS, width.saturating_mul(self.things().len()))?;
        let row = |thing| {
            let mut verdicts = vec![None; width];
            for cell in self.row(thing) {
                verdicts[cell.question.index()] = cell.votes.verdict();
            }
            TableRow::new(self.thing_text(thing).clone(), verdicts)
        };
        let rows = self.things().map(row).collect();
        Ok(Table { questions: self.questions.texts.clone(), rows })
    }
}

/// The sum of the depths of the leaves.
fn total_depth(tree: &Outline) -> usize {
    let nodes = tree.entries().iter().zip(tree.depths());
    let leaves = nodes.filter(|(entry, _)| matches!(entry, Entry::Thing(_)));
    leaves.fold(0, |total, (_, depth)| depth.saturating_add(total))
}
