//! What a round is waiting for, and the prompt that asks for it.
//!
//! A round asks questions and makes guesses until one is right or it gives up. Then the lesson
//! goes through `Reveal`, perhaps `DoYouMean` and `Place`, and then `Propose` and `Settle`.
//!
//! A new kind of prompt needs a stage here, its reply in `rules`, and an event that records the
//! reply, which `Round::allows` must let through.

use super::{Choice, Mode, Prompt, Round, RoundEvent, naming, script, walk};
use crate::{
    Text,
    twenty::{
        Answer, Tree,
        wording::{guess_question, meaning_question},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stage {
    /// An answer to this question, which costs a turn.
    Question(Text),
    /// Whether this guess is right.
    Guess(Text),
    /// Parlor has given up, and asks what the thing was.
    Reveal,
    /// Whether the name that the player gave means this known thing.
    DoYouMean(Text),
    /// An answer to this question, which lies on the way to the new thing's place in the tree.
    Place(Text),
    /// A question that tells the new thing from this one.
    Propose(Text),
    /// The new thing's answer to the question that the player proposed.
    Settle { question: Text, beside: Text },
}

impl Stage {
    /// The stage that follows the round's replies. `None` if the guesser must choose it.
    pub(super) fn of(round: &Round, tree: &Tree) -> Option<Self> {
        let nodes = &tree.nodes;
        match (round.replies.last(), round.mode) {
            (Some(RoundEvent::Proposed { question, beside }), _) => {
                Some(Self::Settle { question: question.clone(), beside: beside.clone() })
            }
            _ if let Some(known) = naming::next_offer(round, tree) => {
                Some(Self::DoYouMean(known.clone()))
            }
            _ if naming::is_name_taken(round) => Some(Self::Reveal),
            _ if round.thing().is_some() => {
                let node = walk::place_for_lesson(round, nodes);
                Some(match walk::may_ask(round, nodes, node) {
                    true => Self::Place(nodes[node].text.clone()),
                    false => Self::Propose(walk::rival(round, nodes, node).clone()),
                })
            }
            (Some(RoundEvent::Guessed { .. }), Mode::Classic) => Some(Self::Reveal),
            (_, Mode::Classic) => {
                let node = &nodes[walk::next_to_ask(round, nodes)];
                let stage = if node.is_question() { Self::Question } else { Self::Guess };
                Some(stage(node.text.clone()))
            }
            // After `back`, ask the same question again. The guesser might choose another, if it
            // has learned from other rounds in the meantime.
            (_, Mode::Forgiving) => round.taken_back.as_ref().map(|reply| match reply {
                RoundEvent::Answered { question, .. } => Self::Question(question.clone()),
                RoundEvent::Guessed { thing, .. } => Self::Guess(thing.clone()),
                _ => Self::Reveal,
            }),
        }
    }

    /// The answers that this stage takes. There are none where a thing or a question is wanted.
    pub(super) fn answers(&self, mode: Mode) -> &'static [Answer] {
        use Answer::{DontKnow, No, Probably, ProbablyNot, Yes};
        match self {
            Self::Reveal | Self::Propose(_) => &[],
            Self::Question(_) | Self::Place(_) if mode == Mode::Forgiving => {
                &[Yes, No, DontKnow, Probably, ProbablyNot]
            }
            _ => &[Yes, No],
        }
    }

    pub(super) fn prompt(&self, round: &Round, can_go_on: bool) -> Prompt {
        let answers = self.answers(round.mode).iter().copied().map(Choice::Answer);
        let choices = answers
            .chain(can_go_on.then_some(Choice::GoOn))
            .chain((*self == Self::Reveal).then_some(Choice::KeepSecret))
            .chain((!round.replies.is_empty()).then_some(Choice::Back))
            .collect();
        let turns = round.turns;
        let own_thing = round.thing().map_or("", |thing| thing);
        match self.clone() {
            Self::Question(question) => {
                let text = question.to_string();
                Prompt::Question { turn: turns + 1, text, lesson: false, choices }
            }
            Self::Guess(thing) => {
                Prompt::Guess { turn: turns + 1, text: guess_question(&thing), thing, choices }
            }
            Self::Reveal if round.thing().is_some() => {
                Prompt::Thing { text: script::ask_for_other_name(own_thing), choices }
            }
            Self::Reveal => Prompt::Thing { text: script::WHAT_WAS_IT.into(), choices },
            Self::DoYouMean(thing) => {
                let text = meaning_question(&thing);
                Prompt::DoYouMean { turn: turns, thing, text, lesson: true, choices }
            }
            Self::Place(question) => {
                Prompt::Question { turn: turns, text: question.to_string(), lesson: true, choices }
            }
            Self::Propose(beside) => {
                let text = script::ask_for_question(own_thing, &beside);
                Prompt::NewQuestion { thing: beside, text, choices }
            }
            Self::Settle { question, .. } => {
                Prompt::NewAnswer { text: script::ask_for_answer(own_thing, &question), choices }
            }
        }
    }
}
