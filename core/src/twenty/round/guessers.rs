//! The guessers that rounds share, one for each tree, and what they make of a round.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use parlor_store::Seq;

use super::{Candidate, Round, RoundEvent, fitter, script, stage::Stage};
use crate::{
    Error, Name, Result, Stream, Text,
    engine::View,
    twenty::{Evidence, Guesser, Move, NodeId, Tree, Turn, tree::Spellings},
};

/// The most trees whose guessers are kept.
const TREES: usize = 6;
const CANDIDATES_SHOWN: usize = 20;

/// The newest guesser of each tree, most recently used last.
#[derive(Default)]
pub(super) struct Guessers(Mutex<Vec<Arc<Fitting>>>);

/// The guesser for a tree at one moment. It is fitted when someone first needs it.
pub(super) struct Fitting {
    name: Name,
    /// The tree's last event, and its size, which tells one shipped tree from another.
    moment: (Seq, NodeId),
    /// Given up once it is used, since the engine must copy a state that someone holds.
    material: Mutex<Option<(Arc<Tree>, Arc<Evidence>)>>,
    guesser: OnceLock<Result<Guesser, String>>,
}

impl Guessers {
    /// The guesser for `tree`, which is the state of `name` in `view`.
    pub(super) fn fitting(
        &self,
        view: &mut View,
        name: &Name,
        tree: &Arc<Tree>,
    ) -> Result<Arc<Fitting>> {
        let moment = (tree.last_event, tree.nodes.next_id());
        let latest = self.latest(name);
        let fitting = match latest.clone().filter(|latest| latest.moment == moment) {
            Some(latest) => latest,
            None => {
                let evidence = view.state::<Evidence>(&Stream::Tree(name.clone()))?;
                let material = Mutex::new(Some((tree.clone(), evidence)));
                Arc::new(Fitting { name: name.clone(), moment, material, guesser: OnceLock::new() })
            }
        };
        // A round that is taken up again looks at the past, and the others should not lose by it.
        if latest.is_none_or(|latest| latest.moment.0 <= moment.0) {
            let mut kept = lock(&self.0);
            kept.retain(|other| other.name != *name);
            kept.push(fitting.clone());
            let surplus = kept.len().saturating_sub(TREES);
            kept.drain(..surplus);
        }
        Ok(fitting)
    }

    pub(super) fn latest(&self, name: &Name) -> Option<Arc<Fitting>> {
        lock(&self.0).iter().find(|fitting| fitting.name == *name).cloned()
    }
}

impl Fitting {
    pub(super) fn guesser(&self) -> Result<&Guesser> {
        let fit = || {
            let (tree, evidence) = lock(&self.material).take().ok_or("it could not be fitted")?;
            let name = self.name.clone();
            let knowledge = move || evidence.recall(&name, &tree, Spellings::Merged);
            fitter::run(move || knowledge().map(Guesser::new)).map_err(|error| error.to_string())
        };
        self.guesser.get_or_init(fit).as_ref().map_err(|cause| Error::Refused(cause.clone()))
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A guesser, and a round's turns in its terms.
pub(super) struct Reading<'a> {
    guesser: &'a Guesser,
    turns: Vec<Turn>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(guesser: &'a Guesser, round: &Round) -> Self {
        let knowledge = guesser.knowledge();
        let turns = round.replies.iter().filter_map(|reply| match reply {
            RoundEvent::Answered { question, answer } => {
                Some(Turn::Answered(knowledge.find_question(question)?, *answer))
            }
            RoundEvent::Guessed { thing, right: false } => {
                Some(Turn::Rejected(knowledge.find_thing(thing)?))
            }
            RoundEvent::WentOn => Some(Turn::WentOn),
            _ => None,
        });
        Self { guesser, turns: turns.collect() }
    }

    pub(super) fn stage(&self, round: &Round) -> Stage {
        let knowledge = self.guesser.knowledge();
        match self.guesser.next_move(&self.turns) {
            Move::Ask(question) => Stage::Question(knowledge.question_text(question).clone()),
            // A wrong guess still counts when its thing has since left the tree.
            Move::Guess(thing) if round.has_guesses_left() => {
                Stage::Guess(knowledge.thing_text(thing).clone())
            }
            Move::Guess(_) | Move::GiveUp => Stage::Reveal,
        }
    }

    pub(super) fn candidates(&self) -> Vec<Candidate> {
        let name = |thing| self.guesser.knowledge().thing_text(thing).clone();
        let leaders = self.guesser.leaders(&self.turns, CANDIDATES_SHOWN).into_iter();
        leaders.map(|(thing, belief)| Candidate { thing: name(thing), belief }).collect()
    }

    /// Where the player's firm answers went against what the guesser knew of their thing.
    pub(super) fn disagreements(&self, name: &Text) -> impl Iterator<Item = String> {
        let knowledge = self.guesser.knowledge();
        self.turns.iter().filter_map(move |&turn| {
            let Turn::Answered(question, answer) = turn else { return None };
            let taught = knowledge.verdict(knowledge.find_thing(name)?, question)?;
            (answer.certainty()? != taught).then(|| {
                script::disagreement(name, knowledge.question_text(question), answer, taught)
            })
        })
    }
}
