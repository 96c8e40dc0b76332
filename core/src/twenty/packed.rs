//! Run-length encoded tables, the form in which the deck is copied into a log.
//!
//! The deck has a table for each labelling pass, and nearly all its answers are no. Stored as runs,
//! they take about a tenth of a byte per cell.

use std::ops::{Range, RangeInclusive};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Text;

/// The characters that stand for a run of each answer, from the shortest run to the longest.
const ALPHABETS: [(Option<bool>, RangeInclusive<u8>); 3] =
    [(Some(false), b'a'..=b'z'), (Some(true), b'A'..=b'Z'), (None, b'1'..=b'9')];

/// Tables that share their things and questions.
///
/// A column is stored as runs of equal answers, a character each: `a` to `z` are 1 to 26 times no,
/// `A` to `Z` as many times yes, and `1` to `9` are blanks. So `cB1` is no, no, no, yes, yes, blank.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Unchecked")]
pub struct PackedTables {
    things: Vec<Text>,
    questions: Vec<Text>,
    /// For each table, a column per question.
    tables: Vec<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct Unchecked {
    things: Vec<Text>,
    questions: Vec<Text>,
    tables: Vec<Vec<String>>,
}

impl TryFrom<Unchecked> for PackedTables {
    type Error = &'static str;

    fn try_from(Unchecked { things, questions, tables }: Unchecked) -> Result<Self, Self::Error> {
        let cells = |column: &str| column.bytes().map(|it| Some(run(it)?.1)).sum::<Option<usize>>();
        let is_whole = |table: &Vec<String>| {
            table.len() == questions.len()
                && table.iter().all(|column| cells(column) == Some(things.len()))
        };
        if !tables.iter().all(is_whole) {
            return Err("a packed table does not have an answer for each thing and question");
        }
        Ok(Self { things, questions, tables })
    }
}

impl PackedTables {
    /// An empty set of tables about these things and questions.
    pub fn new(things: Vec<Text>, questions: Vec<Text>) -> Self {
        Self { things, questions, tables: Vec::new() }
    }

    /// Adds a table. `answer` is called with the index of a thing and the index of a question.
    pub fn push(&mut self, answer: impl Fn(usize, usize) -> Option<bool>) {
        let column = |question| {
            pack(&Vec::from_iter((0..self.things.len()).map(|thing| answer(thing, question))))
        };
        self.tables.push((0..self.questions.len()).map(column).collect());
    }

    /// The row headings.
    pub fn things(&self) -> &[Text] {
        &self.things
    }

    /// The column headings.
    pub fn questions(&self) -> &[Text] {
        &self.questions
    }

    /// How many tables there are.
    pub fn count(&self) -> usize {
        self.tables.len()
    }

    /// The runs of equal answers in one question's column, table after table. Each is a range of
    /// things' indices, with their answer.
    pub fn runs(&self, question: usize) -> impl Iterator<Item = (Range<usize>, Option<bool>)> {
        self.tables.iter().flat_map(move |table| {
            table[question].bytes().filter_map(run).scan(0, |end, (answer, length)| {
                *end += length;
                Some((*end - length..*end, answer))
            })
        })
    }

    /// The row headings, to rename.
    pub(super) fn things_mut(&mut self) -> &mut [Text] {
        &mut self.things
    }

    /// Every thing and question, to reword or redact.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.questions.iter_mut().chain(&mut self.things)
    }
}

fn pack(column: &[Option<bool>]) -> String {
    let mut packed = String::new();
    for equal in column.chunk_by(|one, next| one == next) {
        for (_, alphabet) in ALPHABETS.iter().filter(|(answer, _)| *answer == equal[0]) {
            let character = |run: &[_]| char::from(alphabet.start() + (run.len() - 1) as u8);
            packed.extend(equal.chunks(alphabet.len()).map(character));
        }
    }
    packed
}

/// Decodes one character of a column into its answer and the length of its run.
fn run(character: u8) -> Option<(Option<bool>, usize)> {
    let (answer, alphabet) = ALPHABETS.iter().find(|(_, it)| it.contains(&character))?;
    Some((*answer, usize::from(character - alphabet.start()) + 1))
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, option, prelude::*};

    use super::*;
    use crate::twenty::samples::text;

    fn one_column(answers: &[Option<bool>]) -> PackedTables {
        let mut tables = PackedTables::new(vec![text("ox"); answers.len()], vec![text("Big?")]);
        tables.push(|thing, _| answers[thing]);
        tables
    }

    #[test]
    fn a_column_is_text_in_an_export() {
        let json = serde_json::to_value(one_column(&[Some(false), Some(false), None, Some(true)]));
        assert_eq!(json.unwrap()["tables"], serde_json::json!([["b1A"]]));
    }

    #[test]
    fn a_table_of_the_wrong_shape_is_refused() {
        let read = |table: &str| {
            let json =
                format!(r#"{{"things":["ox","rat"],"questions":["Big?"],"tables":[{table}]}}"#);
            serde_json::from_str::<PackedTables>(&json)
        };
        assert!(read(r#"["Aa"]"#).is_ok());
        for table in [r#"["A"]"#, r#"["Ab"]"#, r#"["A?a"]"#, r#"["Aa","Aa"]"#, "[]"] {
            assert!(read(table).is_err(), "{table}");
        }
    }

    proptest! {
        #[test]
        fn answers_come_back(runs in vec((option::of(any::<bool>()), 1..60_usize), 0..9)) {
            let answers: Vec<_> = runs.iter().flat_map(|&(it, length)| vec![it; length]).collect();
            let bytes = postcard::to_stdvec(&one_column(&answers)).unwrap();
            let tables: PackedTables = postcard::from_bytes(&bytes).unwrap();
            let read = tables.runs(0).flat_map(|(things, answer)| things.map(move |_| answer));
            prop_assert_eq!(Vec::from_iter(read), answers);
        }
    }
}
