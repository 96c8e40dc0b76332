//! Chooses the column with the things' names, and sees whether it holds questions instead.

use super::{cell::Cell, column::Column, grid::Grid};
use crate::{
    FileError,
    twenty::formats::words::{bare, ends_in_question_mark, recurs},
};

/// The likeliest first.
const NAME_HEADINGS: &str = "thing name nombre nom nome naam animalname commonname character animal \
                             object item personaje";
/// These stand over names in one table, and over categories in another.
const LOOSE_HEADINGS: [&str; 2] = ["species", "tier"];
const QUESTION_HEADINGS: &str =
    "question questions feature attribute frage pregunta pergunta domanda vraag";

/// The column with a heading such as `name`, or else the first with a different text in most rows.
/// Without either, the user must choose, since only ids and categories are left.
pub fn column(grid: &Grid) -> Result<usize, FileError> {
    let at = |index: usize| &grid.columns[index];
    let mut candidates = Vec::from_iter(0..grid.columns.len());
    candidates.retain(|&it| 2 * at(it).count(Cell::answers) <= at(it).count(|it| !it.is_blank()));
    candidates.retain(|&it| at(it).filled().next().is_some());
    let find = |test: &dyn Fn(&Column) -> bool| {
        let is_possible = |it: &Column| !grid.holds_senders(it) && !it.holds_remarks();
        candidates.iter().copied().find(|&it| is_possible(at(it)) && test(at(it)))
    };
    let varies = |it: &Column| {
        !it.holds_ids() && !recurs(it.filled().count(), it.count(|cell| !cell.is_blank()))
    };
    let by_heading = |heading| find(&|it| it.is_headed(heading) && varies(it));
    let found = find(&|it| it.is_headed("thing name"))
        .or_else(|| NAME_HEADINGS.split(' ').chain(LOOSE_HEADINGS).find_map(by_heading))
        .or_else(|| find(&|it| bare(&it.heading).ends_with("name") && varies(it)))
        .or_else(|| find(&varies))
        // Things recur in a table that has several people's answers.
        .or_else(|| {
            find(&|it| (it.is_headed(NAME_HEADINGS) || it.heading.is_empty()) && !it.holds_ids())
        });
    let cause = "no column has the things' names, unless it is one of ids or categories";
    found.ok_or_else(|| grid.offer(FileError::at(grid.headings_line, cause), "names", &candidates))
}

/// Whether the column `names` holds questions, so that the headings after it are the things.
pub fn are_questions(grid: &Grid, names: usize) -> bool {
    let column = &grid.columns[names];
    let questions = column.filled().filter(|(text, _)| ends_in_question_mark(text)).count();
    // The titles of songs and films may be questions, but hardly all of them.
    let needed = match column.is_headed(NAME_HEADINGS) || column.is_headed("title") {
        true => column.values.len(),
        false => column.values.len() / 2 + 1,
    };
    (questions >= needed || column.is_headed(QUESTION_HEADINGS))
        && names + 1 < grid.columns.len()
        && !grid.columns.iter().any(|it| ends_in_question_mark(&it.heading))
}
