//! What a question means, and its answer for a thing.

use std::{cmp::Ordering, collections::HashSet};

use super::{
    Verdict, kinds,
    sizes::{self, Size},
    traits::Trait,
};
use crate::twenty::{
    Knowledge,
    knowledge::{QuestionId, ThingId},
    names::letters,
    wording::{thing_key, without_brackets},
};

/// A wrong guess is close if this share of the yes answers of either thing hold for both.
const CLOSE_OVERLAP: f32 = 0.58;
/// The share that is enough for two things of one kind, such as two Avengers.
const CLOSE_OVERLAP_IN_A_KIND: f32 = 0.45;

/// A test that any thing can be put to.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Meaning {
    /// The evidence on this question.
    Question(QuestionId),
    /// Whether it is one of these: the things of a name, and all their kinds.
    Among(HashSet<ThingId>),
    /// What this trait's list says of it.
    Has(&'static Trait),
    /// Whether its size compares so with this one.
    Size(Ordering, Size),
    /// Whether its name starts with one of these letters.
    StartsWith(String),
    /// Whether its name ends with one of these letters.
    EndsWith(String),
    Not(Box<Self>),
    /// Like its part, but "sometimes" in the place of yes.
    Perhaps(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Meaning {
    /// Never [`Verdict::Unknown`]. A free answer that depended on the secret would give it away.
    pub fn verdict(&self, knowledge: &Knowledge, thing: ThingId) -> Verdict {
        let key = || thing_key(knowledge.thing_text(thing));
        let name = || letters(without_brackets(&key()));
        let verdict = |part: &Self| part.verdict(knowledge, thing);
        match self {
            Self::Question(question) => {
                knowledge.clear_verdict(thing, *question).map_or(Verdict::Sometimes, Verdict::from)
            }
            Self::Among(things) => things.contains(&thing).into(),
            Self::Has(listed) => listed.verdict(knowledge, thing),
            Self::Size(wanted, other) => match sizes::of(&key()).map(|size| size.cmp(other)) {
                Some(found) if found == *wanted => Verdict::Yes,
                Some(Ordering::Equal) | None => Verdict::Sometimes,
                Some(_) => Verdict::No,
            },
            Self::StartsWith(any) => name().starts_with(|it| any.contains(it)).into(),
            Self::EndsWith(any) => name().ends_with(|it| any.contains(it)).into(),
            Self::Not(part) => match verdict(part) {
                Verdict::Yes => Verdict::No,
                Verdict::No => Verdict::Yes,
                unsure => unsure,
            },
            Self::Perhaps(part) => verdict(part).min(Verdict::Sometimes),
            Self::All(parts) => parts.iter().map(verdict).min().unwrap_or(Verdict::Yes),
            Self::Any(parts) => parts.iter().map(verdict).max().unwrap_or(Verdict::No),
        }
    }
}

/// A typed question as parlor understood it.
#[derive(Debug, Clone)]
pub(super) struct Heard {
    /// The question in parlor's own words. It would be understood in the same way.
    pub text: String,
    pub meaning: Meaning,
    /// The things for which it is the right guess.
    pub names: Vec<ThingId>,
    /// The two halves, if it is an "either … or".
    pub halves: Vec<Heard>,
}

impl Heard {
    pub fn new(text: impl Into<String>, meaning: Meaning) -> Self {
        Self { text: text.into(), meaning, names: Vec::new(), halves: Vec::new() }
    }

    /// Of an "either … or", the one half that holds, so that "Is it a boy or a girl?" gets more than
    /// a yes. A half that names the thing stays joined, since alone it would have won the game.
    pub fn narrowed(self, knowledge: &Knowledge, thing: ThingId) -> Self {
        let holds = |half: &&Self| half.meaning.verdict(knowledge, thing) == Verdict::Yes;
        match Vec::from_iter(self.halves.iter().filter(holds))[..] {
            [half] if !half.names.contains(&thing) => half.clone(),
            _ => self,
        }
    }

    /// The answer for a thing, and anything that should be said with it.
    pub fn answer(&self, knowledge: &Knowledge, thing: ThingId) -> (Verdict, Option<String>) {
        if self.names.contains(&thing) {
            return (Verdict::Yes, None);
        }
        let verdict = self.meaning.verdict(knowledge, thing);
        let note = match (&self.meaning, verdict) {
            (_, Verdict::Yes | Verdict::Sometimes) if !self.halves.is_empty() => {
                let holds = |half: &&Self| half.meaning.verdict(knowledge, thing) == verdict;
                let halves = self.halves.iter().filter(holds).map(|it| format!("“{}”", it.text));
                return (
                    verdict,
                    Some(format!("That is for {}", Vec::from_iter(halves).join(" and "))),
                );
            }
            (Meaning::Among(_), Verdict::Yes) if !self.names.is_empty() => "But which one?",
            (Meaning::Among(_), Verdict::No)
                if self.names.iter().any(|&guess| is_close(knowledge, guess, thing)) =>
            {
                "But that is close."
            }
            (Meaning::Size(..), Verdict::Sometimes) => {
                match sizes::of(&thing_key(knowledge.thing_text(thing))) {
                    Some(_) => "They are about the same size.",
                    None => "It has no one size.",
                }
            }
            (Meaning::Question(it), _) if knowledge.votes(thing, *it).count() == 0 => {
                "Nobody has told me that."
            }
            _ => return (verdict, None),
        };
        (verdict, Some(note.into()))
    }
}

/// Whether the guess is a kind of the secret, or has mostly the same answers.
fn is_close(knowledge: &Knowledge, guess: ThingId, secret: ThingId) -> bool {
    let yeses = |thing| {
        let is_yes = |&question: &_| knowledge.verdict(thing, question) == Some(true);
        HashSet::<_>::from_iter(knowledge.questions().filter(is_yes))
    };
    let [one, other] = [guess, secret].map(yeses);
    let overlap = one.intersection(&other).count() as f32 / one.union(&other).count() as f32;
    let has_both = |kind| {
        let members = kinds::members(knowledge, kind);
        members.contains(&guess) && members.contains(&secret)
    };
    overlap >= CLOSE_OVERLAP
        || (overlap >= CLOSE_OVERLAP_IN_A_KIND && kinds::names().any(has_both))
        || kinds::members(knowledge, knowledge.thing_text(secret)).contains(&guess)
}
