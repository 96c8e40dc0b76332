//! The rules of a round: which events each reply leads to.
//!
//! A reply answers the prompt that the player was shown. Other players may have changed the tree
//! since then, so the rules of the lesson check that the tree still fits that prompt.

use super::{
    Choice, Mode, Round, RoundEvent, Said,
    choice::{is_no_question, is_no_thing},
    naming, script,
    stage::Stage,
    walk,
};
use crate::{
    BadText, GameId, Text,
    twenty::{
        Answer, Lesson, MAX_TURNS, NodeId, Tree, TreeEvent,
        answer::is_open_question,
        grow::question_naming,
        wording::{as_question, question_key, thing_key},
    },
};

/// What follows from a reply. Without events, the same prompt is asked again.
#[derive(Default)]
pub(super) struct Outcome {
    pub events: Vec<RoundEvent>,
    /// The event for the tree's stream, if the round ends: its lesson, or else its result.
    pub for_tree: Option<TreeEvent>,
    pub remarks: Vec<String>,
}

impl Outcome {
    fn of(event: RoundEvent) -> Self {
        Self { events: vec![event], ..Self::default() }
    }

    fn ask_again(remark: impl Into<String>) -> Self {
        Self::default().saying(Some(remark.into()))
    }

    /// Puts `remark` before the other remarks.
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
    /// False if the tree's owner wants no lessons from others.
    pub may_teach: bool,
}

impl Situation<'_> {
    /// What follows from the reply to `stage`.
    pub(super) fn take(&self, stage: &Stage, said: Said) -> Outcome {
        let mode = self.round.mode;
        let choice = match said {
            Said::Line(line) => Choice::read(&line, stage, mode),
            Said::Choice(choice) => Some(choice),
        };
        let Some(choice) = choice else { return self.not_understood(stage) };
        match (stage, choice) {
            (_, Choice::Back) if self.round.replies.is_empty() => {
                Outcome::ask_again(script::NOTHING_TO_TAKE_BACK)
            }
            (_, Choice::Back) => Outcome::of(RoundEvent::TookBack),
            (_, Choice::Answer(answer)) if stage.answers(mode).contains(&answer) => {
                self.answered(stage, answer)
            }
            (Stage::Reveal, Choice::GoOn) if self.can_go_on() => Outcome::of(RoundEvent::WentOn),
            (Stage::Reveal, Choice::GoOn) => Outcome::ask_again(script::CANNOT_GO_ON),
            (Stage::Reveal, Choice::KeepSecret) => self.kept_secret(),
            (Stage::Reveal, Choice::Thing(name)) => self.revealed(&name),
            (Stage::Propose(beside), Choice::Question(text)) if !is_no_question(&text) => {
                self.proposed(beside.clone(), &text)
            }
            _ => self.not_understood(stage),
        }
    }

    /// Asks again, and says what kind of reply the stage takes.
    fn not_understood(&self, stage: &Stage) -> Outcome {
        Outcome::ask_again(match stage {
            Stage::Reveal => script::NOT_A_THING,
            Stage::Propose(_) => script::NOT_A_QUESTION,
            Stage::Question(_) | Stage::Place(_) => self.round.mode.how_to_answer(),
            Stage::Guess(_) | Stage::DoYouMean(_) | Stage::Settle { .. } => {
                Mode::Classic.how_to_answer()
            }
        })
    }

    fn answered(&self, stage: &Stage, answer: Answer) -> Outcome {
        let is_yes = answer == Answer::Yes;
        match stage.clone() {
            Stage::Question(question) => {
                let was_last_turn = self.round.turns as usize + 1 == MAX_TURNS;
                let plays_on = was_last_turn && self.round.mode == Mode::Classic;
                Outcome::of(RoundEvent::Answered { question, answer })
                    .saying(plays_on.then(script::out_of_turns))
            }
            Stage::Guess(thing) => self.guessed(thing, is_yes),
            Stage::DoYouMean(thing) => self.offer(RoundEvent::Confirmed { thing, right: is_yes }),
            Stage::Place(question) => self.place(RoundEvent::Clarified { question, answer }),
            Stage::Settle { question, beside } => self.settled(question, beside, is_yes),
            Stage::Reveal | Stage::Propose(_) => self.not_understood(stage),
        }
    }

    /// Whether more turns could help, once parlor has given up.
    pub(super) fn can_go_on(&self) -> bool {
        self.round.mode == Mode::Forgiving
            && self.round.thing().is_none()
            && self.round.wrong_guesses().count() < self.tree.nodes.things()
    }

    fn guessed(&self, thing: Text, right: bool) -> Outcome {
        let event = RoundEvent::Guessed { thing: thing.clone(), right };
        if !right {
            return Outcome::of(event);
        }
        let round = self.round.after([&event]);
        self.end(Some(event), Some(&thing), script::guessed_right(round.winner(), round.turns))
    }

    fn kept_secret(&self) -> Outcome {
        self.end(None, None, script::NOT_TAUGHT.into())
    }

    /// The player has named their thing, which parlor may know by this or another name.
    fn revealed(&self, reply: &str) -> Outcome {
        let name = match Text::new(reply) {
            Ok(typed) => naming::name_meant(self.tree, typed),
            Err(BadText::Blank) => return self.kept_secret(),
            Err(cause) => return Outcome::ask_again(script::cannot_keep(&cause)),
        };
        if is_no_thing(&name) && !naming::is_known(self.tree, &name) {
            return Outcome::ask_again(script::NOT_A_THING);
        }
        let event = RoundEvent::Revealed(name.clone());
        let has_namesake = || naming::next_offer(&self.round.after([&event]), self.tree).is_some();
        if naming::is_ruled_out(self.round, &name) && !has_namesake() {
            let nodes = &self.tree.nodes;
            let guessed = nodes.leaves_named(&name).next().map_or(&name, |leaf| &nodes[leaf].text);
            return Outcome::ask_again(script::already_guessed(guessed));
        }
        if naming::is_plain(self.tree, &name) { self.named(event) } else { self.offer(event) }
    }

    /// Records `event`, and goes on to the lesson unless the name is still in doubt.
    fn offer(&self, event: RoundEvent) -> Outcome {
        let round = self.round.after([&event]);
        if naming::next_offer(&round, self.tree).is_some() || naming::is_name_taken(&round) {
            Outcome::of(event)
        } else {
            self.named(event)
        }
    }

    /// Records `event`, which settles what the thing is called.
    ///
    /// A round ends if the thing is known. But a classic round on a tree of the players' own learns
    /// it again where this player's answers lead, and says where they differ from its first teacher's.
    fn named(&self, event: RoundEvent) -> Outcome {
        let round = self.round.after([&event]);
        let nodes = &self.tree.nodes;
        match (round.thing().and_then(|thing| nodes.leaves_named(thing).next()), round.mode) {
            (Some(leaf), Mode::Forgiving) => self.end_known(event, leaf),
            (Some(leaf), Mode::Classic) if self.tree.is_from_deck() => self.end_known(event, leaf),
            _ if !self.may_teach => {
                self.end(Some(event), round.thing(), script::TAKES_NO_LESSONS.into())
            }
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
                let asks = walk::may_ask(&round, nodes, walk::place_for_lesson(&round, nodes));
                self.place(event).saying(asks.then(|| script::FINDING_A_PLACE.into()))
            }
        }
    }

    /// Records `event`, and ends the round if the answers now lead to the player's own thing.
    fn place(&self, event: RoundEvent) -> Outcome {
        let round = self.round.after([&event]);
        let node = walk::place_for_lesson(&round, &self.tree.nodes);
        if self.is_leaf_of(node, round.thing()) {
            self.end_known(event, node)
        } else {
            Outcome::of(event)
        }
    }

    /// The player has offered a question that tells their thing from `beside`.
    fn proposed(&self, beside: Text, reply: &str) -> Outcome {
        let question = match Text::new(reply).and_then(|typed| Text::new(&as_question(&typed))) {
            Ok(question) if is_open_question(&question) => {
                return Outcome::ask_again(script::NOT_A_QUESTION);
            }
            Ok(question) if question.contains(char::is_alphanumeric) => question,
            Ok(_) | Err(BadText::Blank) => return Outcome::ask_again(script::NOT_A_QUESTION),
            Err(cause) => return Outcome::ask_again(script::cannot_keep(&cause)),
        };
        let leaf = walk::place_for_lesson(self.round, &self.tree.nodes);
        // If the tree has changed here since the prompt, take the question as it is. `settled` will
        // notice the change, and look for the new place.
        let is_as_shown = self.is_leaf_of(leaf, Some(&beside));
        match self.answer_above(leaf, &question).filter(|_| is_as_shown) {
            Some(answer) => Outcome::ask_again(script::already_asked(&question, answer, &beside)),
            None => Outcome::of(RoundEvent::Proposed { question, beside }),
        }
    }

    /// The player has answered their own question, which completes the lesson.
    ///
    /// Suppose that they were telling a bat from a human, and someone else has meanwhile put "Does
    /// it swim?" in the human's place. Then a classic round only notes their answer, and asks that.
    /// A forgiving round has no prompts to spare, so the tree will ask for the bat by name.
    fn settled(&self, question: Text, beside: Text, answer: bool) -> Outcome {
        let nodes = &self.tree.nodes;
        let leaf = walk::place_for_lesson(self.round, nodes);
        let is_beside = !nodes[leaf].is_question()
            && nodes[leaf].text == beside
            && self.answer_above(leaf, &question).is_none();
        let can_learn = |thing: &&Text| match self.round.mode {
            Mode::Classic => is_beside && !self.is_leaf_of(leaf, Some(thing)),
            Mode::Forgiving => nodes.leaves_named(thing).next().is_none(),
        };
        let Some(thing) = self.round.thing().filter(can_learn) else {
            let event = RoundEvent::Clarified { question, answer: answer.into() };
            let outcome = match self.round.mode {
                Mode::Classic => self.place(event),
                Mode::Forgiving => self.named(event),
            };
            return outcome.saying(Some(script::TREE_CHANGED.into()));
        };
        let lesson = Box::new(Lesson {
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
        });
        let learned = match is_beside {
            true => TreeEvent::Learned(lesson),
            false => TreeEvent::LearnedByName { asking: question_naming(thing), lesson },
        };
        let ending =
            self.end(Some(RoundEvent::Taught { answer }), Some(thing), script::learned(thing));
        Outcome { for_tree: Some(learned), ..ending }
    }

    /// The answer to `question` on the path to `node`, if it is asked there.
    ///
    /// Such a question cannot be taught again at `node`: everything there has the same answer to
    /// it, so no truthful player would reach its other branch.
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

    fn end_known(&self, event: RoundEvent, leaf: NodeId) -> Outcome {
        let thing = &self.tree.nodes[leaf].text;
        self.end(Some(event), Some(thing), script::already_known(thing))
    }

    /// Ends the round after the reply `last`, if there is one, and tells the tree how it went.
    fn end(&self, last: Option<RoundEvent>, thing: Option<&Text>, remark: String) -> Outcome {
        let round = self.round.after(last.as_slice());
        let winner = round.winner();
        let turns = round.turns;
        let thing = thing.cloned();
        let answers = if thing.is_some() { round.testimony() } else { Vec::new() };
        let played = TreeEvent::Played { game: self.game, winner, thing: thing.clone(), answers };
        let events = last.into_iter().chain([RoundEvent::Ended { winner, turns, thing }]).collect();
        Outcome { events, for_tree: Some(played), remarks: vec![remark] }
    }
}
