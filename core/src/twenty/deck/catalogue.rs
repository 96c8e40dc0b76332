//! The deck's lists of things and questions, read from `things.txt` and `questions.txt`.
//!
//! The passes refer to a thing by its name, to a run of things by its group, and to a question by a
//! short tag. The catalogue turns each of those into an index.

use std::{ops::Range, sync::LazyLock};

use foldhash::HashMap;

use super::source::{Line, Mistake, Source, items};
use crate::Text;

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let [things, questions] = ["things.txt", "questions.txt"].map(|name| Source::shipped(name)[0]);
    Catalogue::read(things, questions).unwrap_or_else(|mistake| panic!("{mistake}"))
});

#[derive(Default)]
pub(super) struct Catalogue<'a> {
    pub things: Vec<Thing<'a>>,
    pub questions: Vec<Question<'a>>,
    groups: HashMap<&'a str, Range<usize>>,
    /// Each thing's index, by its name without an article.
    names: HashMap<&'a str, usize>,
    /// Each question's index, by its tag.
    tags: HashMap<&'a str, usize>,
}

pub(super) struct Thing<'a> {
    pub line: Line<'a>,
    /// The name as it stands in a sentence: "a dog", "the moon".
    pub spoken: &'a str,
    /// The name as a tree holds it, without "a" or "an": "dog", "the moon".
    pub name: Text,
    pub other_names: Vec<Text>,
    pub is_animal: bool,
    pub popularity: Popularity,
}

/// How often players pick a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Popularity {
    Seldom,
    Usual,
    Often,
}

impl<'a> Thing<'a> {
    /// The name without any article, as the passes write it: "dog", "moon".
    pub fn bare_name(&self) -> &'a str {
        without(&["a ", "an ", "the "], self.spoken)
    }
}

pub(super) struct Question<'a> {
    pub line: Line<'a>,
    pub text: Text,
}

impl<'a> Catalogue<'a> {
    pub fn read(things: Source<'a>, questions: Source<'a>) -> Result<Self, Mistake> {
        let mut catalogue = Self::default();
        catalogue.read_things(things)?;
        for line in questions.lines() {
            let (tag, text) = line.sides()?;
            if catalogue.tags.insert(tag, catalogue.questions.len()).is_some() {
                return Err(line.mistake(format!("another question has the tag “{tag}”")));
            }
            catalogue.questions.push(Question { line, text: line.checked(text)? });
        }
        Ok(catalogue)
    }

    fn read_things(&mut self, source: Source<'a>) -> Result<(), Mistake> {
        let mut heading = None;
        for line in source.lines() {
            let place = self.things.len();
            if let Some((group, mark)) = line.heading() {
                if !["", "animal"].contains(&mark) {
                    return Err(line.mistake("a group can only be marked “animal”"));
                }
                if self.groups.insert(group, place..place).is_some() {
                    return Err(line.mistake(format!("another group is called “{group}”")));
                }
                heading = Some((group, !mark.is_empty()));
                continue;
            }
            let (group, is_animal) = heading.ok_or_else(|| line.mistake("no [group] above"))?;
            self.groups.entry(group).and_modify(|places| places.end += 1);
            let (spoken, others) = line.text.split_once('=').unwrap_or((line.text, ""));
            let popularity = match spoken.chars().next() {
                Some('*') => Popularity::Often,
                Some('-') => Popularity::Seldom,
                _ => Popularity::Usual,
            };
            let spoken = spoken.trim_start_matches(['*', '-']).trim();
            let name = line.checked(without(&["a ", "an "], spoken))?;
            let other_names = items(others).map(|it| line.checked(it)).collect::<Result<_, _>>()?;
            let thing = Thing { line, spoken, name, other_names, is_animal, popularity };
            if self.names.insert(thing.bare_name(), place).is_some() {
                return Err(line.mistake(format!("“{spoken}” is listed twice")));
            }
            self.things.push(thing);
        }
        Ok(())
    }

    /// The index of a thing, by its name without an article.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// Like [`Self::find`], but an unknown name is a mistake on `line`.
    pub fn thing(&self, line: Line, name: &str) -> Result<usize, Mistake> {
        self.find(name).ok_or_else(|| line.mistake(format!("there is no thing “{name}”")))
    }

    /// The indices of the things in a group. An unknown group is a mistake on `line`.
    pub fn group(&self, line: Line, name: &str) -> Result<Range<usize>, Mistake> {
        let places = self.groups.get(name).cloned();
        places.ok_or_else(|| line.mistake(format!("there is no group “{name}”")))
    }

    /// The index of the question with this tag. An unknown tag is a mistake on `line`.
    pub fn question(&self, line: Line, tag: &str) -> Result<usize, Mistake> {
        let place = self.tags.get(tag).copied();
        place.ok_or_else(|| line.mistake(format!("no question has the tag “{tag}”")))
    }
}

fn without<'a>(articles: &[&str], spoken: &'a str) -> &'a str {
    articles.iter().find_map(|article| spoken.strip_prefix(article)).unwrap_or(spoken)
}
