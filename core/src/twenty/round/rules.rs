//! Which events a reply leads to, and what is asked next.

use std::collections::{HashMap, HashSet};

use super::{
    Mode, Round, RoundEvent, script,
    stage::{Leaf, Stage, occupant},
};
use crate::{
    BadText, GameId, Text,
    twenty::{
        Answer, Lesson, MAX_TURNS, NodeId, Testimony, TreeEvent, Winner,
        tree::{Nodes, Slot},
        wording::{naming_question, question_key, thing_key},
    },
};

/// Where the dialogue goes after a reply.
pub(super) enum Next {
    /// The reply was not understood.
    Same,
    Back,
    Stage(Stage),
    /// The guesser chooses, which is too slow for the engine's thread.
    Guesser,
    /// The round is over, and its tree hears of it.
    Over(TreeEvent),
}

pub(super) struct Decision {
    pub events: Vec<RoundEvent>,
    pub remarks: Vec<String>,
    pub next: Next,
}

impl Decision {
    fn new(event: RoundEvent, next: Next) -> Self {
        Self { events: vec![event], remarks: Vec::new(), next }
    }

    fn ask_again(remark: impl Into<String>) -> Self {
        Self { events: Vec::new(), remarks: vec![remark.into()], next: Next::Same }
    }

    fn saying(mut self, remark: Option<String>) -> Self {
        self.remarks.splice(..0, remark);
        self
    }
}

/// A round in progress, with its tree as it is under the write lock.
pub(super) struct Situation<'a> {
    pub game: GameId,
    pub mode: Mode,
    pub round: &'a Round,
    pub nodes: &'a Nodes,
}

impl Situation<'_> {
    pub(super) fn decide(&self, stage: &Stage, reply: &str) -> Decision {
        if reply.trim().eq_ignore_ascii_case("back") {
            return match self.round.replies.last() {
                Some(_) => Decision::new(RoundEvent::TookBack, Next::Back),
                None => Decision::ask_again(script::NOTHING_TO_TAKE_BACK),
            };
        }
        let is_allowed =
            |answer: &Answer| self.mode == Mode::Forgiving || answer.certainty().is_some();
        let answer = Answer::parse(reply).filter(is_allowed);
        match (stage, answer, answer.and_then(Answer::certainty)) {
            (Stage::Question(text, node), Some(answer), _) => self.answered(text, *node, answer),
            (Stage::Question(..) | Stage::Place { .. }, None, _) => {
                Decision::ask_again(self.mode.how_to_answer())
            }
            (Stage::Guess(thing, slot), _, Some(right)) => self.guessed(thing, *slot, right),
            (Stage::Reveal(_), _, Some(_)) => Decision::ask_again(script::NOT_A_THING),
            (Stage::Reveal(slot), ..) => self.revealed(*slot, reply),
            (Stage::Place { thing, question, node }, Some(answer), _) => {
                let event = RoundEvent::Clarified { question: question.clone(), answer };
                self.place(event, thing, Slot::Under(*node, answer.leaning() == Some(true)))
            }
            (Stage::Propose { .. }, Some(_), _) => Decision::ask_again(script::NOT_A_QUESTION),
            (Stage::Propose { thing, beside }, ..) => Self::proposed(thing, beside, reply),
            (Stage::Settle { thing, beside, question }, _, Some(answer)) => {
                self.settled(thing, beside, question, answer)
            }
            (Stage::Guess(..) | Stage::Settle { .. }, _, None) => {
                Decision::ask_again(Mode::Classic.how_to_answer())
            }
        }
    }

    fn answered(&self, question: &Text, node: Option<NodeId>, answer: Answer) -> Decision {
        let below = |node| Stage::walk(self.nodes, Slot::Under(node, answer == Answer::Yes));
        let next = node.map(below).map_or(Next::Guesser, Next::Stage);
        let was_last = self.round.turns as usize + 1 == MAX_TURNS;
        Decision::new(RoundEvent::Answered { question: question.clone(), answer }, next)
            .saying(was_last.then(script::out_of_turns))
    }

    fn guessed(&self, thing: &Text, slot: Slot, right: bool) -> Decision {
        let event = RoundEvent::Guessed { thing: thing.clone(), right };
        match (right, self.mode) {
            (true, _) => {
                let turns = self.round.turns + 1;
                self.end(Some(event), Some(thing), script::guessed_right(turns))
            }
            (false, Mode::Classic) => Decision::new(event, Next::Stage(Stage::Reveal(slot))),
            (false, Mode::Forgiving) => Decision::new(event, Next::Guesser),
        }
    }

    fn revealed(&self, slot: Slot, reply: &str) -> Decision {
        let thing = match Text::new(reply) {
            Ok(thing) => thing,
            Err(BadText::Blank) => return self.end(None, None, script::NOT_TAUGHT.into()),
            Err(cause) => return Decision::ask_again(format!("I cannot keep that: {cause}.")),
        };
        if self.round.wrong_guesses().any(|guess| thing_key(guess) == thing_key(&thing)) {
            return Decision::ask_again(script::already_guessed(&thing));
        }
        let event = RoundEvent::Revealed(thing.clone());
        match (self.nodes.leaves_named(&thing).next(), self.mode) {
            (Some(leaf), Mode::Forgiving) => self.end_known(event, leaf),
            (Some(leaf), Mode::Classic) => {
                self.place(event, &thing, slot).saying(self.fork_to(leaf))
            }
            (None, _) => {
                let decision = self.place(event, &thing, slot);
                let asks = matches!(decision.next, Next::Stage(Stage::Place { .. }));
                decision.saying(asks.then(|| script::FINDING_A_PLACE.into()))
            }
        }
    }

    /// Where the player left the way to `leaf`.
    fn fork_to(&self, leaf: NodeId) -> Option<String> {
        let said: HashMap<_, _> = self.leanings(None).collect();
        let (question, taught) =
            self.nodes.path(leaf).into_iter().find(|&(question, taught)| {
                said.get(&question_key(&self.nodes[question].text)) == Some(&!taught)
            })?;
        Some(script::disagreement(&self.nodes[leaf].text, &self.nodes[question].text, taught))
    }

    /// Goes down from `slot` by the answers given so far, to a new question or to a leaf.
    fn place(&self, event: RoundEvent, thing: &Text, slot: Slot) -> Decision {
        let said: HashMap<_, _> = self.leanings(Some(&event)).collect();
        let (mut slot, mut node) = occupant(self.nodes, slot);
        while self.nodes[node].is_question() {
            let question = self.nodes[node].text.clone();
            let Some(&answer) = said.get(&question_key(&question)) else {
                let stage = Stage::Place { thing: thing.clone(), question, node };
                return Decision::new(event, Next::Stage(stage));
            };
            (slot, node) = occupant(self.nodes, Slot::Under(node, answer));
        }
        let beside = Leaf { slot, node, text: self.nodes[node].text.clone() };
        if thing_key(&beside.text) == thing_key(thing) {
            return self.end_known(event, node);
        }
        Decision::new(event, Next::Stage(Stage::Propose { thing: thing.clone(), beside }))
    }

    fn proposed(thing: &Text, beside: &Leaf, reply: &str) -> Decision {
        match Text::new(reply) {
            Ok(question) => {
                let event = RoundEvent::Proposed {
                    question: question.clone(),
                    beside: beside.text.clone(),
                };
                let stage =
                    Stage::Settle { thing: thing.clone(), beside: beside.clone(), question };
                Decision::new(event, Next::Stage(stage))
            }
            Err(BadText::Blank) => Decision::ask_again(script::NOT_A_QUESTION),
            Err(cause) => Decision::ask_again(format!("I cannot keep that: {cause}.")),
        }
    }

    fn settled(&self, thing: &Text, beside: &Leaf, question: &Text, answer: bool) -> Decision {
        if let Some(changed) = self.change_on_the_way(beside) {
            let event = RoundEvent::Clarified { question: question.clone(), answer: answer.into() };
            return self.place(event, thing, changed).saying(Some(script::TREE_CHANGED.into()));
        }
        let lesson = Lesson {
            thing: thing.clone(),
            question: question.clone(),
            answer,
            beside: beside.text.clone(),
            leaf: beside.node,
            node: self.nodes.next_id(),
            game: self.game,
            guess: self.round.wrong_guesses().last().cloned(),
            answers: self.round.testimony(),
            player: self.round.player.clone(),
        };
        let ending =
            self.end(Some(RoundEvent::Taught { answer }), Some(thing), script::learned(thing));
        Decision { next: Next::Over(TreeEvent::Learned(Box::new(lesson))), ..ending }
    }

    /// The highest place between the root and `leaf` that is no longer as the player found it.
    fn change_on_the_way(&self, leaf: &Leaf) -> Option<Slot> {
        let (slot, node) = occupant(self.nodes, leaf.slot);
        let said: HashSet<_> = self.leanings(None).collect();
        let is_unasked = |&(question, answer): &(NodeId, bool)| {
            !said.contains(&(question_key(&self.nodes[question].text), answer))
        };
        if let Some((question, _)) = self.nodes.path(node).into_iter().find(is_unasked) {
            return Some(self.nodes[question].slot);
        }
        let is_same = slot == leaf.slot && node == leaf.node && self.nodes[node].text == leaf.text;
        (!is_same).then_some(slot)
    }

    fn end_known(&self, event: RoundEvent, leaf: NodeId) -> Decision {
        let thing = &self.nodes[leaf].text;
        self.end(Some(event), Some(thing), script::already_known(thing))
    }

    fn end(&self, last: Option<RoundEvent>, thing: Option<&Text>, remark: String) -> Decision {
        let right = matches!(last, Some(RoundEvent::Guessed { right: true, .. }));
        let turns = self.round.turns + u32::from(right);
        let (winner, thing) = (Winner::of(right, turns), thing.cloned());
        let answers = if thing.is_some() { self.testimony(last.as_ref()) } else { Vec::new() };
        let played = TreeEvent::Played { game: self.game, winner, thing: thing.clone(), answers };
        let events = last.into_iter().chain([RoundEvent::Ended { winner, turns, thing }]).collect();
        Decision { events, remarks: vec![remark], next: Next::Over(played) }
    }

    /// The round's testimony once `event` is part of it.
    fn testimony(&self, event: Option<&RoundEvent>) -> Vec<Testimony> {
        let mut testimony = self.round.testimony();
        testimony.extend(event.and_then(RoundEvent::testimony));
        testimony
    }

    /// The key of each question that the round has settled, and the branch that it leads to.
    /// A wrong guess settles "Is it a …?", and "don't know" goes with no.
    fn leanings(&self, event: Option<&RoundEvent>) -> impl Iterator<Item = (String, bool)> {
        let denied = |guess: &Text| (question_key(&naming_question(guess)), false);
        let leaning =
            |Testimony(question, answer)| (question_key(&question), answer.leaning() == Some(true));
        self.round.wrong_guesses().map(denied).chain(self.testimony(event).into_iter().map(leaning))
    }
}
