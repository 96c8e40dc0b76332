//! Which questions make sense for which things, so that parlor asks nothing odd or rude.
//!
//! The deck sorts things into *kinds* by their answers: a yes to "Is it a real, famous person?" puts
//! a thing among the real people. For each kind it says which questions are odd or rude. A question
//! is then judged by how much of the suspicion lies on each kind. Knowledge that is not the deck's
//! has only one kind, which every question suits.

use super::{
    deck::asking::{ASKING, Guidance, Suitability},
    knowledge::{Knowledge, QuestionId},
};

/// A kind of thing, such as real people or places.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind(usize);

impl Kind {
    /// Its number, which is below [`Sense::kinds`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// What the deck says about asking the questions of one [`Knowledge`].
#[derive(Default)]
pub(super) struct Sense {
    /// By question. One that was taught or reworded has none.
    guidance: Vec<Option<&'static Guidance>>,
    /// The questions to which a yes shows a thing's kind, in the order of the kinds.
    signs: Vec<(Kind, QuestionId)>,
    /// The kind of the things that have none of the signs.
    last_kind: usize,
}

/// The share of the suspects that is of each kind.
pub(super) struct Suspects(Vec<f32>);

impl Sense {
    pub fn of(knowledge: &Knowledge) -> Self {
        if !knowledge.has_deck() {
            return Self::default();
        }
        let mut guidance = vec![None; knowledge.questions().len()];
        let mut signs = Vec::new();
        for listed in &ASKING.questions {
            if let Some(question) = knowledge.find_question(&listed.question) {
                guidance[question.index()] = Some(listed);
                signs.extend(listed.shows_kind.map(|kind| (Kind(kind), question)));
            }
        }
        signs.sort_by_key(|(kind, _)| kind.0);
        Self { guidance, signs, last_kind: ASKING.kinds - 1 }
    }

    pub fn kinds(&self) -> usize {
        self.last_kind + 1
    }

    /// The first kind of which a thing has a sign. `is_yes` gives the thing's answers.
    pub fn kind(&self, is_yes: impl Fn(QuestionId) -> bool) -> Kind {
        let sign = self.signs.iter().find(|&&(_, question)| is_yes(question));
        sign.map_or(Kind(self.last_kind), |&(kind, _)| kind)
    }

    /// Adds up the suspects by kind. Each comes with its probability, or any other weight.
    pub fn suspects(&self, suspects: impl Iterator<Item = (Kind, f32)>) -> Suspects {
        let mut weights = vec![0.0; self.kinds()];
        suspects.for_each(|(kind, weight)| weights[kind.0] += weight);
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Suspects(weights.into_iter().map(|weight| weight / total).collect())
    }

    /// Whether the question makes no sense for most of the suspects.
    pub fn is_odd(&self, question: QuestionId, suspects: &Suspects) -> bool {
        self.share(Suitability::Odd, question, suspects) > 0.5
    }

    /// The share of the suspects to which the question would be rude.
    pub fn rudeness(&self, question: QuestionId, suspects: &Suspects) -> f32 {
        self.share(Suitability::Rude, question, suspects)
    }

    /// Whether players often get this question wrong, as they do the colours of a flag.
    pub fn is_hard(&self, question: QuestionId) -> bool {
        self.guidance(question).is_some_and(|guidance| guidance.is_hard)
    }

    fn share(&self, wanted: Suitability, question: QuestionId, suspects: &Suspects) -> f32 {
        let Some(guidance) = self.guidance(question) else { return 0.0 };
        let kinds = guidance.suitability.iter().zip(&suspects.0);
        kinds.filter(|&(&suitability, _)| suitability == wanted).map(|(_, share)| share).sum()
    }

    fn guidance(&self, question: QuestionId) -> Option<&'static Guidance> {
        *self.guidance.get(question.index())?
    }
}

impl Suspects {
    /// The kind that most of the suspects are of, if there is one.
    pub fn main_kind(&self) -> Option<Kind> {
        self.0.iter().position(|&share| share > 0.5).map(Kind)
    }
}
