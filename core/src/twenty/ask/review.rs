//! Looking back on a finished game, and disputing one of its answers.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AskEvent, Asking, Told, Verdict, english::Listener, meaning::Meaning, suspects::Suspects,
};
use crate::{
    Changed, Command, Error, GameId, Handle, Result, Stream, Text,
    room::Room,
    twenty::{Evidence, Objection, Tree, TreeEvent, round::with_knowledge, tree},
};

/// Asks how each turn of a finished game narrowed the field, by the tree's present evidence.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Review {
    /// The game.
    pub game: GameId,
}

/// One turn of a finished game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ReviewedTurn {
    /// The turn, from 1.
    pub turn: usize,
    /// What was asked and answered.
    #[serde(flatten)]
    pub told: Told,
    /// How many things still fitted afterwards.
    pub suspects: usize,
    /// What parlor would have asked in that turn.
    pub instead: Option<String>,
    /// Whether the answer can be disputed.
    pub can_dispute: bool,
}

impl Command for Review {
    type Reply = Vec<ReviewedTurn>;

    fn run(self, engine: &Handle) -> Result<Vec<ReviewedTurn>> {
        let asking = finished(engine, self.game)?;
        with_knowledge(engine, &asking.hidden().tree, |knowledge| {
            let listener = Listener::new(knowledge);
            let mut suspects = Suspects::all(&listener);
            let review = |(turn, event)| {
                let told = Told::of(event)?;
                let instead = suspects.best_question();
                suspects.narrow(&told);
                let is_found = matches!(event, &AskEvent::Found(_));
                let suspects = if is_found { 1 } else { suspects.count().max(1) };
                let can_dispute = disputable(&listener, event).is_some();
                Some(ReviewedTurn { turn, told, suspects, instead, can_dispute })
            };
            Ok((1..).zip(&asking.turns).filter_map(review).collect())
        })
    }
}

/// Says that a yes or a no of a finished game was wrong. That is a change to the tree, which adds one
/// vote the other way to its evidence. A player has one such vote for each thing and question.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dispute {
    /// The game.
    pub game: GameId,
    /// The turn, from 1.
    pub turn: usize,
}

impl Command for Dispute {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let Self { game, turn } = self;
        engine.retry_if_redacted(|engine| {
            let asking = finished(engine, game)?;
            let hidden = asking.hidden().clone();
            let event = turn.checked_sub(1).and_then(|index| asking.turns.get(index));
            let event =
                event.ok_or_else(|| Error::NotFound(format!("{game} has no turn {turn}")))?;
            let (question, answer) = with_knowledge(engine, &hidden.tree, |knowledge| {
                let refusal = "only a yes or a no to one of the tree’s questions can be disputed";
                disputable(&Listener::new(knowledge), event).ok_or(Error::Refused(refusal.into()))
            })?;
            let player = engine.player().cloned();
            let objection =
                Objection { game, thing: hidden.thing, question, answer: !answer, player };
            engine.write(move |writer| {
                let stream = Stream::Tree(hidden.tree.clone());
                tree::load(&mut writer.view(), &hidden.tree)?;
                if !writer.view().state::<Room>(&Stream::Room)?.may_teach(game, &hidden.tree) {
                    return Err(Error::Refused("this tree takes no corrections".into()));
                }
                if writer.view().state::<Evidence>(&stream)?.has_objection(&objection) {
                    return Err(Error::Refused("you have disputed that already".into()));
                }
                writer.change::<Tree>(&stream, TreeEvent::Disputed(Box::new(objection)))
            })
        })
    }
}

fn finished(engine: &Handle, game: GameId) -> Result<Arc<Asking>> {
    let asking = Asking::load(engine, game)?;
    if asking.is_over { Ok(asking) } else { Err(Error::Refused(format!("{game} is not over yet"))) }
}

/// The question and the answer of a turn, if the answer came straight from the tree's votes.
fn disputable(listener: &Listener, event: &AskEvent) -> Option<(Text, bool)> {
    let told = Told::of(event).filter(|_| !matches!(event, AskEvent::Found(_)))?;
    let Meaning::Question(question) = listener.hear(&told.heard)?.meaning else { return None };
    let question = listener.knowledge.question_text(question).clone();
    (told.answer != Verdict::Sometimes).then_some((question, told.answer == Verdict::Yes))
}
