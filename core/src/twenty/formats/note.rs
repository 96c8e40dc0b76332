//! What a reader made of a file that its owner might not expect.

use std::fmt;

use super::error::Excerpt;

/// Something to tell the person who imports a file. It is one line, safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The columns with these headings hold ids, pictures, remarks or measurements.
    PassedOver(Vec<String>),
    /// Each value in the columns with these headings became a question.
    Categories(Vec<String>),
    /// The table marks only what is so.
    BlanksAreNo,
    /// The table's answers run from -1 to 1.
    ZeroIsUnknown,
    /// The table has a row per question.
    Transposed,
    /// The row on this line holds sums or means.
    Totals(usize),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PassedOver(headings) => write!(f, "passed over {}", columns(headings)),
            Self::Categories(headings) => {
                write!(f, "made a question of each value in {}", columns(headings))
            }
            Self::Totals(line) => write!(f, "passed over line {line}, as a row of totals or means"),
            Self::BlanksAreNo => f.write_str("took an empty cell beside marks for no"),
            Self::ZeroIsUnknown => f.write_str("took 1 for yes, -1 for no and 0 for unknown"),
            Self::Transposed => {
                f.write_str("took the rows for questions and the columns for things")
            }
        }
    }
}

fn columns(headings: &[String]) -> String {
    const MAX_NAMED: usize = 20;
    let named = headings.iter().take(MAX_NAMED).map(|it| Excerpt::from(it.as_str()).to_string());
    let named = Vec::from_iter(named).join(", ");
    match headings.len() {
        1 => format!("the column {named}"),
        ..=MAX_NAMED => format!("the columns {named}"),
        all => format!("the columns {named} and {} more", all - MAX_NAMED),
    }
}
