//! Reads `asking.txt`, which says which of the deck's questions are hard to answer, and which make
//! sense for each kind of thing.

use std::sync::LazyLock;

use super::{
    catalogue::{CATALOGUE, Catalogue},
    source::{Line, Mistake, Source},
};
use crate::Text;

pub static ASKING: LazyLock<Asking> = LazyLock::new(|| {
    let source = Source::shipped("asking.txt")[0];
    Asking::read(&CATALOGUE, source).unwrap_or_else(|mistake| panic!("{mistake}"))
});

/// How a question suits a kind of thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suitability {
    Sensible,
    /// It makes no sense, as "Is it a job?" of a footballer.
    Odd,
    /// It could give offence, as "Is it heavy?" of a real person.
    Rude,
}

/// The contents of `asking.txt`.
pub struct Asking {
    pub questions: Vec<Guidance>,
    /// How many kinds there are. The last is that of all things which are of no other.
    pub kinds: usize,
}

/// What the file says of one question.
pub struct Guidance {
    pub question: Text,
    /// Whether players often get it wrong.
    pub is_hard: bool,
    /// The kind of thing that a yes to it shows, if any.
    pub shows_kind: Option<usize>,
    /// How it suits each kind.
    pub suitability: Vec<Suitability>,
}

impl Asking {
    pub(super) fn read(catalogue: &Catalogue, source: Source) -> Result<Self, Mistake> {
        let blank = catalogue.questions.iter().map(|question| Guidance {
            question: question.text.clone(),
            is_hard: false,
            shows_kind: None,
            suitability: Vec::new(),
        });
        let mut asking = Self { questions: blank.collect(), kinds: 0 };
        for line in source.lines() {
            if let Some((tags, rest)) = line.heading() {
                let usual = match rest {
                    "" => Suitability::Sensible,
                    "only" => Suitability::Odd,
                    _ => return Err(line.mistake("a kind can only be marked “only”")),
                };
                asking.add_kind(&questions(catalogue, line, tags)?, usual);
                continue;
            }
            let (label, tags) = line.sides()?;
            for question in questions(catalogue, line, tags)? {
                let guidance = &mut asking.questions[question];
                match (label, guidance.suitability.last_mut()) {
                    ("hard", None) => guidance.is_hard = true,
                    ("sensible", Some(suitability)) => *suitability = Suitability::Sensible,
                    ("odd", Some(suitability)) => *suitability = Suitability::Odd,
                    ("rude", Some(suitability)) => *suitability = Suitability::Rude,
                    _ => return Err(line.mistake(format!("“{label}” does not belong here"))),
                }
            }
        }
        Ok(asking)
    }

    /// Adds the kind of the things that have a yes to one of the questions `shown_by`.
    fn add_kind(&mut self, shown_by: &[usize], usual: Suitability) {
        for &question in shown_by {
            self.questions[question].shows_kind = Some(self.kinds);
        }
        self.questions.iter_mut().for_each(|guidance| guidance.suitability.push(usual));
        self.kinds += 1;
    }
}

/// The indices of the questions in a list of tags, where `fur..tail` stands for those two questions
/// and all between them.
fn questions(catalogue: &Catalogue, line: Line, tags: &str) -> Result<Vec<usize>, Mistake> {
    let mut questions = Vec::new();
    for word in tags.split_ascii_whitespace() {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let run = catalogue.question(line, first)?..=catalogue.question(line, last)?;
        if run.is_empty() {
            return Err(line.mistake(format!("“{first}” comes after “{last}”")));
        }
        questions.extend(run);
    }
    Ok(questions)
}
