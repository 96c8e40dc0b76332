//! What a round is waiting for.

use super::{Mode, Prompt, Round, RoundEvent, walk};
use crate::{
    Text,
    twenty::{
        Tree,
        wording::{meaning_question, thing_key},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stage {
    Question(Text),
    Guess(Text),
    /// Parlor has given up.
    Reveal,
    /// What the player revealed is a near miss of this known thing.
    Confirm(Text),
    /// A question on the way to a new thing's place.
    Place(Text),
    /// A question is needed that tells the new thing from this one.
    Propose(Text),
    /// The proposed question needs its answer.
    Settle {
        question: Text,
        beside: Text,
    },
}

impl Stage {
    /// The stage after the round's replies, unless it is for the guesser to choose.
    pub(super) fn of(round: &Round, tree: &Tree) -> Option<Self> {
        let nodes = &tree.nodes;
        let at = |node, question: fn(Text) -> Self, leaf: fn(Text) -> Self| {
            let node: &_ = &nodes[node];
            (if node.is_question() { question } else { leaf })(node.text.clone())
        };
        match (round.replies.last(), round.mode) {
            (Some(RoundEvent::Proposed { question, beside }), _) => {
                Some(Self::Settle { question: question.clone(), beside: beside.clone() })
            }
            (Some(RoundEvent::Revealed(typed)), _)
                if let Some(known) = near_miss(round, tree, typed) =>
            {
                Some(Self::Confirm(known.clone()))
            }
            _ if round.thing().is_some() => {
                Some(at(walk::place_for_lesson(round, nodes), Self::Place, Self::Propose))
            }
            (Some(RoundEvent::Guessed { .. }), Mode::Classic) => Some(Self::Reveal),
            (_, Mode::Classic) => {
                Some(at(walk::next_to_ask(round, nodes), Self::Question, Self::Guess))
            }
            // The guesser may have learned since, but `back` should lead to the same question.
            (_, Mode::Forgiving) => round.taken_back.as_ref().map(|reply| match reply {
                RoundEvent::Answered { question, .. } => Self::Question(question.clone()),
                RoundEvent::Guessed { thing, .. } => Self::Guess(thing.clone()),
                _ => Self::Reveal,
            }),
        }
    }

    pub(super) fn prompt(&self, round: &Round) -> Prompt {
        let turns = round.turns;
        let thing = round.thing().map_or("", |thing| thing);
        let in_lesson = |text| Prompt::Question { turn: turns, text, lesson: true };
        match self {
            Self::Question(text) => {
                Prompt::Question { turn: turns + 1, text: text.to_string(), lesson: false }
            }
            Self::Guess(guess) => Prompt::guess(turns + 1, guess),
            Self::Reveal => Prompt::thing(),
            Self::Confirm(known) => in_lesson(meaning_question(known)),
            Self::Place(question) => in_lesson(question.to_string()),
            Self::Propose(beside) => Prompt::new_question(thing, beside),
            Self::Settle { question, .. } => Prompt::new_answer(thing, question),
        }
    }
}

/// The known thing that `typed` may be a misspelling of. It is none that the player has rejected.
pub(super) fn near_miss<'a>(round: &Round, tree: &'a Tree, typed: &str) -> Option<&'a Text> {
    if tree.nodes.leaves_named(typed).next().is_some() {
        return None;
    }
    tree.near_misses(typed).into_iter().find(|known| !is_rejected(round, known))
}

pub(super) fn is_rejected(round: &Round, thing: &str) -> bool {
    round.wrong_guesses().any(|guess| thing_key(guess) == thing_key(thing))
}
