//! Which events a reply leads to.

use super::{
    Mode, Round, RoundEvent, script,
    stage::{Stage, is_rejected, near_miss},
    walk,
};
use crate::{
    BadText, GameId, Text,
    twenty::{
        Answer, Lesson, MAX_TURNS, NodeId, Tree, TreeEvent,
        answer::is_open_question,
        wording::{as_question, name_in, question_key, thing_key},
    },
};

/// What follows from a reply. Without events, the same prompt is asked again.
#[derive(Default)]
pub(super) struct Decision {
    pub events: Vec<RoundEvent>,
    /// What the tree hears, if the round ends.
    pub for_tree: Option<TreeEvent>,
    pub remarks: Vec<String>,
}

impl Decision {
    fn of(event: RoundEvent) -> Self {
        Self { events: vec![event], ..Self::default() }
    }

    fn ask_again(remark: impl Into<String>) -> Self {
        Self::default().saying(Some(remark.into()))
    }

    fn saying(mut self, remark: Option<String>) -> Self {
        self.remarks.splice(..0, remark);
        self
    }
}

/// A round in progress, with its tree as it is now.
pub(super) struct Situation<'a> {
    pub game: GameId,
    pub round: &'a Round,
    pub tree: &'a Tree,
}

impl Situation<'_> {
    /// `stage` is what the player was shown, perhaps before someone else changed the tree.
    pub(super) fn decide(&self, stage: &Stage, reply: &str) -> Decision {
        let mode = self.round.mode;
        if script::says(reply, script::BACK) {
            return match self.round.replies.last() {
                Some(_) => Decision::of(RoundEvent::TookBack),
                None => Decision::ask_again(script::NOTHING_TO_TAKE_BACK),
            };
        }
        let is_allowed = |answer: &Answer| mode == Mode::Forgiving || answer.certainty().is_some();
        let answer = Answer::parse(reply).filter(is_allowed);
        match (stage.clone(), answer, answer.and_then(Answer::certainty)) {
            (Stage::Question(question), Some(answer), _) => {
                let was_last = mode == Mode::Classic && self.round.turns as usize + 1 == MAX_TURNS;
                Decision::of(RoundEvent::Answered { question, answer })
                    .saying(was_last.then(script::out_of_turns))
            }
            (Stage::Guess(thing), _, Some(right)) => self.guessed(thing, right),
            (Stage::Reveal, _, Some(_)) => Decision::ask_again(script::NOT_A_THING),
            (Stage::Reveal, ..) if Answer::parse(reply) == Some(Answer::DontKnow) => {
                Decision::ask_again(script::NOT_A_THING)
            }
            (Stage::Reveal, ..) if script::says(reply, script::GO_ON) => match self.can_go_on() {
                true => Decision::of(RoundEvent::WentOn),
                false => Decision::ask_again(script::CANNOT_GO_ON),
            },
            (Stage::Reveal, ..) => self.revealed(reply),
            (Stage::Confirm(thing), Some(answer), _) => {
                self.named(RoundEvent::Confirmed { thing, right: answer.leaning() == Some(true) })
            }
            (Stage::Place(question), Some(answer), _) => {
                self.place(RoundEvent::Clarified { question, answer })
            }
            (Stage::Propose(_), Some(_), _) => Decision::ask_again(script::NOT_A_QUESTION),
            (Stage::Propose(beside), ..) => self.proposed(beside, reply),
            (Stage::Settle { question, beside }, _, Some(answer)) => {
                self.settled(question, beside, answer)
            }
            (Stage::Question(_) | Stage::Place(_), None, _) => {
                Decision::ask_again(mode.how_to_answer())
            }
            (Stage::Guess(_) | Stage::Confirm(_) | Stage::Settle { .. }, ..) => {
                Decision::ask_again(Mode::Classic.how_to_answer())
            }
        }
    }

    /// Whether more turns could help, once parlor has given up.
    pub(super) fn can_go_on(&self) -> bool {
        self.round.mode == Mode::Forgiving
            && self.round.wrong_guesses().count() < self.tree.nodes.things()
    }

    fn guessed(&self, thing: Text, right: bool) -> Decision {
        let event = RoundEvent::Guessed { thing: thing.clone(), right };
        if !right {
            return Decision::of(event);
        }
        let round = self.round.with(event.clone());
        self.end(Some(event), Some(&thing), script::guessed_right(round.winner(), round.turns))
    }

    fn revealed(&self, reply: &str) -> Decision {
        let typed = match Text::new(reply) {
            Ok(typed) => self.name_meant(typed),
            Err(BadText::Blank) => return self.end(None, None, script::NOT_TAUGHT.into()),
            Err(cause) => return Decision::ask_again(script::cannot_keep(&cause)),
        };
        let name = |leaf: NodeId| &self.tree.nodes[leaf].text;
        let spelt = self.tree.leaf_spelt(&typed).map(name);
        if is_rejected(self.round, spelt.unwrap_or(&typed)) {
            return Decision::ask_again(script::already_guessed(spelt.unwrap_or(&typed)));
        }
        // Whoever has rejected "a bulldog" and then names a pit bull means something else by it.
        let also_called = || {
            let known = self.tree.leaf_also_called(&typed).map(name);
            known.filter(|known| !is_rejected(self.round, known))
        };
        match spelt.or_else(also_called) {
            Some(known) if thing_key(known) != thing_key(&typed) => {
                let remark = spelt.is_none().then(|| script::known_as(&typed, known));
                self.named(RoundEvent::Revealed(known.clone())).saying(remark)
            }
            None if near_miss(self.round, self.tree, &typed).is_some() => {
                Decision::of(RoundEvent::Revealed(typed))
            }
            _ => self.named(RoundEvent::Revealed(typed)),
        }
    }

    /// "It's a cat!" names a cat, but "Mamma Mia!" is a name as it stands.
    fn name_meant(&self, typed: Text) -> Text {
        let is_known = |name: &str| {
            self.tree.leaf_spelt(name).or_else(|| self.tree.leaf_also_called(name)).is_some()
        };
        let is_title =
            |name: &str| name.rsplit(' ').take(1).any(|it| it.starts_with(char::is_uppercase));
        let name = Text::new(name_in(&typed)).ok().filter(|_| !is_known(&typed));
        name.filter(|name| is_known(name) || !is_title(name)).unwrap_or(typed)
    }

    /// `event` settles what the thing is called.
    fn named(&self, event: RoundEvent) -> Decision {
        let round = self.round.with(event.clone());
        let nodes = &self.tree.nodes;
        match (round.thing().and_then(|thing| nodes.leaves_named(thing).next()), round.mode) {
            (Some(leaf), Mode::Forgiving) => self.end_known(event, leaf),
            (Some(leaf), Mode::Classic) => {
                let disagreement =
                    walk::parting_from(&round, nodes, leaf).map(|(question, taught)| {
                        script::disagreement(
                            &nodes[leaf].text,
                            &nodes[question].text,
                            (!taught).into(),
                            taught,
                        )
                    });
                self.place(event).saying(disagreement)
            }
            (None, _) => {
                let asks = nodes[walk::place_for_lesson(&round, nodes)].is_question();
                self.place(event).saying(asks.then(|| script::FINDING_A_PLACE.into()))
            }
        }
    }

    /// Records `event`, and ends the round if the answers now lead to the player's own thing.
    fn place(&self, event: RoundEvent) -> Decision {
        let round = self.round.with(event.clone());
        let node = walk::place_for_lesson(&round, &self.tree.nodes);
        if self.is_leaf_of(node, round.thing()) {
            self.end_known(event, node)
        } else {
            Decision::of(event)
        }
    }

    fn proposed(&self, beside: Text, reply: &str) -> Decision {
        let question = match Text::new(reply).and_then(|typed| Text::new(&as_question(&typed))) {
            Ok(question) if is_open_question(&question) => {
                return Decision::ask_again(script::NOT_A_QUESTION);
            }
            Ok(question) if question.contains(char::is_alphanumeric) => question,
            Ok(_) | Err(BadText::Blank) => return Decision::ask_again(script::NOT_A_QUESTION),
            Err(cause) => return Decision::ask_again(script::cannot_keep(&cause)),
        };
        let leaf = walk::place_for_lesson(self.round, &self.tree.nodes);
        // If someone has taught here since the prompt, the next reply finds the new place.
        let is_as_shown = self.is_leaf_of(leaf, Some(&beside));
        match self.answer_above(leaf, &question).filter(|_| is_as_shown) {
            Some(answer) => Decision::ask_again(script::already_asked(&question, answer, &beside)),
            None => Decision::of(RoundEvent::Proposed { question, beside }),
        }
    }

    fn settled(&self, question: Text, beside: Text, answer: bool) -> Decision {
        let nodes = &self.tree.nodes;
        let leaf = walk::place_for_lesson(self.round, nodes);
        let is_as_shown = !nodes[leaf].is_question()
            && nodes[leaf].text == beside
            && self.answer_above(leaf, &question).is_none();
        let thing = self.round.thing();
        let Some(thing) = thing.filter(|_| is_as_shown && !self.is_leaf_of(leaf, thing)) else {
            let event = RoundEvent::Clarified { question, answer: answer.into() };
            return self.place(event).saying(Some(script::TREE_CHANGED.into()));
        };
        let lesson = Lesson {
            thing: thing.clone(),
            question,
            answer,
            beside,
            leaf,
            node: nodes.next_id(),
            game: self.game,
            guess: self.round.wrong_guesses().last().cloned(),
            answers: self.round.testimony(),
            player: self.round.player.clone(),
        };
        let ending =
            self.end(Some(RoundEvent::Taught { answer }), Some(thing), script::learned(thing));
        Decision { for_tree: Some(TreeEvent::Learned(Box::new(lesson))), ..ending }
    }

    /// The answer to `question` on the way to `node`. Asked again there, it would have a branch
    /// that no true answers reach.
    fn answer_above(&self, node: NodeId, question: &str) -> Option<bool> {
        let nodes = &self.tree.nodes;
        let key = question_key(question);
        let mut path = nodes.path(node).into_iter();
        path.rfind(|&(above, _)| question_key(&nodes[above].text) == key).map(|(_, answer)| answer)
    }

    fn is_leaf_of(&self, node: NodeId, thing: Option<&Text>) -> bool {
        let node = &self.tree.nodes[node];
        !node.is_question() && thing.is_some_and(|thing| thing_key(thing) == thing_key(&node.text))
    }

    fn end_known(&self, event: RoundEvent, leaf: NodeId) -> Decision {
        let thing = &self.tree.nodes[leaf].text;
        self.end(Some(event), Some(thing), script::already_known(thing))
    }

    fn end(&self, last: Option<RoundEvent>, thing: Option<&Text>, remark: String) -> Decision {
        let round = last.clone().map_or_else(|| self.round.clone(), |last| self.round.with(last));
        let winner = round.winner();
        let turns = round.turns;
        let thing = thing.cloned();
        let answers = if thing.is_some() { round.testimony() } else { Vec::new() };
        let played = TreeEvent::Played { game: self.game, winner, thing: thing.clone(), answers };
        let events = last.into_iter().chain([RoundEvent::Ended { winner, turns, thing }]).collect();
        Decision { events, for_tree: Some(played), remarks: vec![remark] }
    }
}
