//! Starting a round and taking a reply, as pure functions from a round and its tree to events.

use std::sync::Arc;

use super::{
    Mode, Round, RoundEvent, Said,
    guessers::{LazyGuesser, Reading},
    naming,
    position::Position,
    rules::{Outcome, Situation},
    script,
    shown::Shown,
};
use crate::{
    Game, GameId, GameKind, Name, Result, Stream,
    engine::{DecideAcross, DecidedAcross, Occasion, Target},
    twenty::{Tree, TreeEvent, tree::expect_planted},
};

#[derive(Clone)]
pub(super) struct StartRound {
    pub tree: Name,
    pub mode: Mode,
}

impl DecideAcross for StartRound {
    type State = Round;
    type Second = Tree;
    type Reply = Position;

    fn targets(&self) -> (Target, Stream) {
        (Target::NewGame(GameKind::Twenty), Stream::Tree(self.tree.clone()))
    }

    fn decide(self, round: &Round, tree: &Tree, occasion: Occasion) -> Result<DecidedAcross<Self>> {
        expect_planted(tree, &self.tree)?;
        let game = occasion.game()?;
        let opening = Round::opening(occasion.player);
        let events =
            vec![RoundEvent::Started { opening, tree: self.tree.clone(), mode: self.mode }];
        let position = Position::new(game, round.after(&events), self.tree, tree);
        Ok(DecidedAcross { events, second_events: Vec::new(), reply: position })
    }
}

#[derive(Clone)]
pub(super) struct TakeReply {
    pub game: GameId,
    /// The prompt that the reply answers.
    pub shown: Shown,
    pub said: Said,
    /// The guesser that tells whether the round's answers are to be believed. It is already fitted.
    pub judge: Option<Arc<LazyGuesser>>,
    pub may_teach: bool,
}

impl DecideAcross for TakeReply {
    type State = Round;
    type Second = Tree;
    type Reply = Position;

    fn targets(&self) -> (Target, Stream) {
        let round = Target::Unchanged(Stream::Game(self.game), self.shown.step);
        (round, Stream::Tree(self.shown.tree.clone()))
    }

    fn decide(self, round: &Round, tree: &Tree, _: Occasion) -> Result<DecidedAcross<Self>> {
        let Self { game, shown, said, judge, may_teach } = self;
        expect_planted(tree, &shown.tree)?;
        let Outcome { mut events, mut for_tree, mut remarks } =
            Situation { game, round, tree, may_teach }.take(&shown.stage, said);
        // A liar's answers would otherwise spoil the thing for everyone.
        if let Some(TreeEvent::Played { thing: Some(thing), answers, .. }) = &mut for_tree
            && let Some(judge) = judge
            && Reading::new(judge.get()?, round).is_wildly_unlike(thing)
        {
            answers.clear();
            remarks.pop();
            remarks.push(script::not_believed(thing));
            // An honest player may have meant another thing of that name, so ask that first.
            if matches!(events[0], RoundEvent::Revealed(_)) && !naming::is_refused(round, thing) {
                events.truncate(1);
                for_tree = None;
                remarks.clear();
            }
        }
        let mut position = Position::new(game, round.after(&events), shown.tree, tree);
        position.remarks = remarks;
        if events.is_empty() {
            // The reply was not taken, so the prompt stays, even if the tree has changed since.
            position.stage = Some(shown.stage);
        }
        Ok(DecidedAcross { events, second_events: Vec::from_iter(for_tree), reply: position })
    }
}
