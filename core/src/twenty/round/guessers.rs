//! The guessers that forgiving rounds share, one for each tree.
//!
//! Fitting a guesser to a tree's evidence is the slowest thing in a round. So it is done once for
//! each state of a tree, by the first round that needs it, and outside the engine. If the tree has
//! the deck, the last guesser is only revised. And if nothing but rounds has happened since that
//! one, only their evidence is read.

use std::{
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use parlor_store::Seq;

use super::{Candidate, Mode, Round, RoundEvent, fitter, script, stage::Stage};
use crate::{
    Error, Name, Result, Stream, Text,
    engine::View,
    twenty::{
        Evidence, Guesser, Move, NodeId, Tree, Turn,
        tree::{self, RecentRounds, Spellings},
    },
};

/// The most trees whose guessers are kept.
const MAX_TREES: usize = 6;
const CANDIDATES_SHOWN: usize = 20;

/// The newest guesser of each tree, most recently used last.
#[derive(Default)]
pub(super) struct Guessers(Mutex<Vec<Arc<LazyGuesser>>>);

/// The guesser for one state of a tree. It is fitted when someone first needs it.
pub(super) struct LazyGuesser {
    name: Name,
    /// The tree's last event and its next free node id. The id is needed because a shipped tree has
    /// no event until it is copied into the log, and that copy may come from another release.
    tree_state: (Seq, NodeId),
    /// Dropped after the fit, because the engine must copy a state that someone holds before it can
    /// change it.
    inputs: Mutex<Option<Inputs>>,
    guesser: OnceLock<Result<Guesser, String>>,
    is_from_deck: bool,
    /// How long it took to read all the tree's evidence and fit a guesser, when that was last done.
    fit_time: Mutex<Duration>,
}

/// What a guesser is made from.
struct Inputs {
    tree: Arc<Tree>,
    evidence: Arc<Evidence>,
    /// A guesser for another state of the tree, if it may be revised.
    other: Option<Arc<LazyGuesser>>,
    /// The rounds since that state, if they are all that has happened.
    rounds_since: Option<RecentRounds>,
}

/// What a write did to a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TreeWrite {
    /// It added a finished round, perhaps with its lesson.
    Round,
    /// Anything else, such as an undo.
    Change,
}

impl Guessers {
    /// The guesser that a round's next step needs, if any.
    pub(super) fn for_round(
        &self,
        view: &mut View,
        name: &Name,
        round: &Round,
    ) -> Result<Option<Arc<LazyGuesser>>> {
        if round.mode == Mode::Classic {
            return Ok(None);
        }
        let latest = self.latest(name);
        // The last step tells what parlor believed before it learned from this round.
        if round.is_over() {
            return Ok(latest);
        }
        // During a lesson the guesser only lists its suspects, which is not worth a new fit.
        if round.thing().is_some() && latest.is_some() {
            return Ok(latest);
        }
        self.current(view, name).map(Some)
    }

    /// The guesser for the tree as it is in `view`.
    pub(super) fn current(&self, view: &mut View, name: &Name) -> Result<Arc<LazyGuesser>> {
        let tree = tree::load(view, name)?;
        let tree_state = (tree.last_event, tree.nodes.next_id());
        let latest = self.latest(name);
        let guesser = match latest.clone().filter(|latest| latest.tree_state == tree_state) {
            Some(latest) => latest,
            None => {
                let evidence = view.state::<Evidence>(&Stream::Tree(name.clone()))?;
                let is_from_deck = tree.is_from_deck();
                let other = latest.clone().filter(|_| is_from_deck);
                let rounds_since = other.as_ref().map(|other| other.rounds_until(view, &tree));
                let rounds_since = rounds_since.transpose()?.flatten();
                Arc::new(LazyGuesser {
                    name: name.clone(),
                    tree_state,
                    inputs: Mutex::new(Some(Inputs { tree, evidence, other, rounds_since })),
                    is_from_deck,
                    fit_time: Mutex::new(self.refit_time(name, TreeWrite::Change)),
                    guesser: OnceLock::new(),
                })
            }
        };
        // A resumed round asks for an older state of the tree. That must not displace the newer
        // guesser, which the other rounds are using.
        if latest.is_none_or(|latest| latest.tree_state.0 <= tree_state.0) {
            let mut kept = lock(&self.0);
            kept.retain(|other| other.name != *name);
            kept.push(guesser.clone());
            let surplus = kept.len().saturating_sub(MAX_TREES);
            kept.drain(..surplus);
        }
        Ok(guesser)
    }

    /// How long the tree's next guesser will take after such a write. It is no time if no round has
    /// needed one, or if only a round is added to the deck.
    pub(super) fn refit_time(&self, name: &Name, write: TreeWrite) -> Duration {
        let stale = self.latest(name).filter(|it| write == TreeWrite::Change || !it.is_from_deck);
        stale.map_or(Duration::ZERO, |latest| *lock(&latest.fit_time))
    }

    fn latest(&self, name: &Name) -> Option<Arc<LazyGuesser>> {
        lock(&self.0).iter().find(|guesser| guesser.name == *name).cloned()
    }
}

impl LazyGuesser {
    /// The guesser. The first caller fits it, and any others wait for that.
    pub(super) fn get(&self) -> Result<&Guesser> {
        let fit = || {
            let inputs = lock(&self.inputs).take().ok_or("it could not be fitted")?;
            self.fit(inputs).map_err(|error| error.to_string())
        };
        self.guesser.get_or_init(fit).as_ref().map_err(|cause| Error::Refused(cause.clone()))
    }

    fn fit(&self, inputs: Inputs) -> Result<Guesser> {
        let Inputs { tree, evidence, other, rounds_since } = inputs;
        let other = other.as_ref().and_then(|other| other.get().ok());
        if let Some((other, rounds)) = other.zip(rounds_since)
            && let Some(knowledge) = rounds.added_to(other.knowledge())
        {
            return Ok(other.revised(knowledge));
        }
        fitter::run(|| {
            let start = Instant::now();
            let knowledge = evidence.recall(&self.name, &tree, Spellings::Merged)?;
            let guesser = match other {
                Some(other) => other.revised(knowledge),
                None => Guesser::new(knowledge),
            };
            *lock(&self.fit_time) = start.elapsed();
            Ok(guesser)
        })
    }

    /// The rounds that lead from this guesser's state of the tree to `tree`, if nothing else does.
    fn rounds_until(&self, view: &View, tree: &Tree) -> Result<Option<RecentRounds>> {
        let (last_event, NodeId(next_id)) = self.tree_state;
        if last_event >= tree.last_event {
            return Ok(None);
        }
        // A lesson adds two nodes. Any others came with a copy of the deck from another release.
        let has_all_nodes =
            |it: &RecentRounds| NodeId(next_id + 2 * it.lessons() as u32) == tree.nodes.next_id();
        Ok(RecentRounds::after(view, &self.name, last_event)?.filter(has_all_nodes))
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a guesser makes of one round.
pub(super) struct Reading<'a> {
    guesser: &'a Guesser,
    /// The round's turns, without those whose question or thing the guesser does not know.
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

    pub(super) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// What the guesser does next.
    pub(super) fn stage(&self, round: &Round) -> Stage {
        let knowledge = self.guesser.knowledge();
        match self.guesser.next_move(&self.turns) {
            Move::Ask(question) => Stage::Question(knowledge.question_text(question).clone()),
            // The guesser does not count a wrong guess whose thing has since left the tree, so the
            // round's own count decides.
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

    /// Whether the round's answers are too unlike this thing to be honest.
    pub(super) fn is_wildly_unlike(&self, name: &Text) -> bool {
        let thing = self.guesser.knowledge().find_thing(name);
        thing.is_some_and(|thing| self.guesser.is_wildly_unlike(thing, &self.turns))
    }

    /// A remark for each yes or no of the player's that contradicts what is known of their thing.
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
