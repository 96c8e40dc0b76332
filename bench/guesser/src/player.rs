//! Simulated players.

use std::collections::HashMap;

use fastrand::Rng;
use parlor_core::twenty::{Answer, Entry, Outline, Table};

/// How often a player's answers go astray.
#[derive(Clone, Copy)]
pub struct Faults {
    wrong: f32,
    unsure: f32,
}

impl Faults {
    pub const NONE: Self = Self { wrong: 0.0, unsure: 0.0 };
    pub const FEW: Self = Self { wrong: 0.05, ..Self::NONE };
    pub const CASES: [(&str, Self); 4] = [
        ("Right answers", Self::NONE),
        ("5% wrong", Self::FEW),
        ("10% wrong", Self { wrong: 0.1, ..Self::NONE }),
        ("10% don't know", Self { unsure: 0.1, ..Self::NONE }),
    ];
}

/// Someone who is thinking of a thing, and what they hold true of it.
#[derive(Clone)]
pub struct Player<'a> {
    pub thing: &'a str,
    /// `None` where they could go either way.
    facts: Vec<(&'a str, Option<bool>)>,
}

impl<'a> Player<'a> {
    /// A player per row.
    pub fn from_table(table: &'a Table) -> Vec<Self> {
        let questions = table.questions.iter().map(|question| question.as_str());
        let players = table.rows.iter().map(|row| Self {
            thing: &row.thing,
            facts: questions.clone().zip(row.answers()).collect(),
        });
        players.collect()
    }

    /// A player per leaf, who knows only the answers on the way to it.
    pub fn from_paths(tree: &'a Outline) -> Vec<Self> {
        let mut players = Vec::new();
        let mut open_branches = vec![Vec::new()];
        for entry in tree.entries() {
            let facts = open_branches.pop().expect("an outline is a whole tree");
            match entry {
                Entry::Thing(thing) => players.push(Self { thing, facts }),
                Entry::Question(text) => open_branches.extend(
                    [false, true].map(|yes| [&facts[..], &[(text.as_str(), Some(yes))]].concat()),
                ),
            }
        }
        players
    }

    /// A round's answers, drawn before it starts so that both contestants hear the same ones.
    pub fn answers(&self, faults: Faults, random: &mut Rng) -> Answers {
        let answer = |&(question, fact): &(&str, Option<bool>)| {
            let meant = fact.unwrap_or_else(|| random.bool());
            let said = Answer::from(meant != (random.f32() < faults.wrong));
            (key(question), if random.f32() < faults.unsure { Answer::DontKnow } else { said })
        };
        Answers(self.facts.iter().map(answer).collect())
    }
}

pub struct Answers(HashMap<String, Answer>);

impl Answers {
    pub fn to(&self, question: &str) -> Option<Answer> {
        self.0.get(&key(question)).copied()
    }
}

pub fn is_same_thing(one: &str, other: &str) -> bool {
    thing_key(one) == thing_key(other)
}

/// The text without the differences that a reader overlooks.
fn key(text: &str) -> String {
    let words: Vec<_> = text.trim_end_matches(['?', ' ']).split_whitespace().collect();
    words.join(" ").to_lowercase()
}

pub fn thing_key(thing: &str) -> String {
    let key = key(thing);
    ["a ", "an ", "the "]
        .iter()
        .find_map(|article| key.strip_prefix(article))
        .unwrap_or(&key)
        .into()
}
