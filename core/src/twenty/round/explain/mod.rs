//! Explaining a round: what parlor suspected after each event, and where it stood in the tree.
//!
//! Nothing of this is stored. It is worked out again from the tree as it was at each event, which
//! `past` supplies, so later changes to the tree do not alter it. `excerpt` picks the part of a
//! large tree that is worth drawing.

mod excerpt;
mod past;
#[cfg(test)]
mod tests;

use parlor_store::{Query, Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::excerpt::{Excerpt, ExcerptNode};
use self::past::{PastGuesser, PastTree};
use super::{Exchange, Mode, Round, RoundEvent, guessers::Reading, stage::Stage, walk};
use crate::{
    Command, Error, GameId, GameKind, Handle, Name, Result, Text,
    engine::{Stamp, State, decode},
    twenty::NodeId,
};

const MOMENTS_IN_A_PAGE: usize = 100;
const SUSPECTS_LISTED: usize = 8;

/// Asks how a round stood after each of its events. It may be over, or still going.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// The round.
    pub game: GameId,
    /// The first step to explain, if not the round's start, which is step 1.
    pub from: Option<Version>,
}

/// Up to 100 consecutive moments of a round.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Explained {
    /// How the round is played.
    pub mode: Mode,
    /// The moments, oldest first.
    pub moments: Vec<Moment>,
    /// The `from` of the next page, if there is one.
    pub next: Option<Version>,
}

/// A round just after one of its events.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Moment {
    /// How many events the round has had.
    pub step: Version,
    /// The newest of them.
    pub event: RoundEvent,
    /// That event in words, if it is a reply.
    pub said: Option<Exchange>,
    /// What parlor suspects, for as long as it is still guessing.
    pub odds: Option<Odds>,
    /// The walk down the tree. A forgiving round has one only during its lesson.
    pub walk: Option<Excerpt>,
}

/// What parlor suspects, and what it does about that.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Odds {
    /// The likeliest things, up to 8. A classic round holds all that are left equally likely.
    pub suspects: Vec<Suspect>,
    /// How many things are left. A forgiving round rules none out, so there it is the fewest that
    /// hold nine tenths of the odds.
    pub left: usize,
    /// The next question, if parlor asks one.
    pub split: Option<Split>,
    /// The next guess, if parlor makes one.
    pub guess: Option<Text>,
    /// Set if a large tree changed so often during the round that these odds are from an earlier
    /// moment's evidence.
    pub is_approximate: bool,
}

/// One of the likeliest things.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Suspect {
    /// The thing.
    pub thing: Text,
    /// How likely it is, from 0 to 1.
    pub belief: f32,
    /// The chance that the next question gets a yes rather than a no, if this is the thing.
    pub yes: Option<f32>,
}

/// How a question divides the odds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Split {
    /// The question.
    pub question: Text,
    /// The share of the odds that is on the side of yes. The rest is on the side of no.
    pub yes: f32,
}

/// An event of the round, with its place in the log.
struct Placed {
    event: RoundEvent,
    seq: Seq,
    /// Its transaction, which also holds the round's lesson if it is the last.
    txn: Seq,
}

impl Command for Explain {
    type Reply = Explained;

    fn run(self, engine: &Handle) -> Result<Explained> {
        let engine = engine.pinned()?;
        let events = read_events(&engine, self.game)?;
        let (name, mode) = setting(self.game, &events)?;
        let skipped = self.from.map_or(0, |from| from.0.saturating_sub(1) as usize);
        let Some(first) = events.get(skipped) else {
            return Ok(Explained { mode, moments: Vec::new(), next: None });
        };
        let mut explainer = Explainer {
            round: Round::default().after(events[..skipped].iter().map(|it| &it.event)),
            tree: PastTree::at(&engine, &name, first.seq)?,
            guesser: PastGuesser::new(&engine, name),
        };
        let end = events.len().min(skipped + MOMENTS_IN_A_PAGE);
        let moments = (skipped..end).map(|at| explainer.moment(&events[at], events.get(at + 1)));
        let next = (end < events.len()).then_some(Version(end as u64 + 1));
        Ok(Explained { mode, moments: moments.collect::<Result<_>>()?, next })
    }
}

impl Explain {
    /// Every moment of a round, from as many pages as that takes.
    pub fn whole(engine: &Handle, game: GameId) -> Result<Vec<Moment>> {
        let mut moments = Vec::new();
        let mut from = Some(Version(1));
        while from.is_some() {
            let page = engine.call(Self { game, from })?;
            moments.extend(page.moments);
            from = page.next;
        }
        Ok(moments)
    }
}

fn read_events(engine: &Handle, game: GameId) -> Result<Vec<Placed>> {
    let stream = game.stream_of(GameKind::Twenty)?;
    let mut events = Vec::new();
    for row in engine.rows(Query::stream(stream.to_string())) {
        let row = row?;
        let place = |(index, event)| Placed { event, seq: row.seq + index, txn: row.txn };
        events.extend((0..).zip(decode(&row)?).map(place));
    }
    let head = engine.head()?;
    events.retain(|it| it.seq <= head);
    Ok(events)
}

/// The round's tree and mode.
fn setting(game: GameId, events: &[Placed]) -> Result<(Name, Mode)> {
    match events.first().map(|first| &first.event) {
        Some(RoundEvent::Started { opening, .. }) if opening.imported => {
            Err(Error::Refused(format!(
                "{game} was played in another log, and the tree that would explain it is there"
            )))
        }
        Some(RoundEvent::Started { tree, mode, .. }) => Ok((tree.clone(), *mode)),
        _ => Err(game.missing()),
    }
}

/// Moves through a round's events, and keeps its tree and its guesser in step with them.
struct Explainer {
    round: Round,
    tree: PastTree,
    guesser: PastGuesser,
}

impl Explainer {
    fn moment(&mut self, now: &Placed, next: Option<&Placed>) -> Result<Moment> {
        // The log has replayed these events before, so they apply.
        self.round.apply(Stamp::default(), &now.event).ok();
        self.tree.catch_up(now.txn)?;
        let is_closing = self.round.is_over() || next.is_some_and(|next| next.txn == now.txn);
        // The log knows best what was asked next. Another release might choose otherwise.
        let stage = match next.map(|next| &next.event) {
            _ if is_closing => None,
            Some(RoundEvent::Answered { question, .. }) => Some(Stage::Question(question.clone())),
            Some(RoundEvent::Guessed { thing, .. }) => Some(Stage::Guess(thing.clone())),
            _ => Stage::of(&self.round, self.tree.tree()),
        };
        let walk = self.walk(stage.as_ref());
        let odds = match (self.round.mode, &walk) {
            _ if is_closing || self.round.thing().is_some() => None,
            (Mode::Classic, Some(_)) if stage == Some(Stage::Reveal) => None,
            (Mode::Classic, Some(walk)) => Some(self.classic_odds(walk.at)),
            _ => Some(self.forgiving_odds(now.seq, stage)?),
        };
        let said = Exchange::of(&now.event)
            .map(|said| Exchange { turn: now.event.is_turn().then_some(self.round.turns), ..said });
        Ok(Moment { step: self.round.step, event: now.event.clone(), said, odds, walk })
    }

    fn walk(&self, stage: Option<&Stage>) -> Option<Excerpt> {
        let Self { round, tree, .. } = self;
        let nodes = &tree.tree().nodes;
        let is_taught = matches!(round.replies.last(), Some(RoundEvent::Taught { .. }));
        let newest_leaf = || nodes.leaves_named(round.thing()?).max();
        if let Some(leaf) = is_taught.then(newest_leaf).flatten() {
            return Some(Excerpt { is_lesson: true, ..tree.excerpt(leaf) });
        }
        let is_placing =
            matches!(stage, Some(Stage::Place(_) | Stage::Propose(_) | Stage::Settle { .. }));
        nodes.root()?;
        match (round.mode, round.thing()) {
            (Mode::Classic, None) => Some(tree.excerpt(walk::next_to_ask(round, nodes))),
            (Mode::Forgiving, _) if !is_placing => None,
            _ => Some(tree.excerpt(walk::place_for_lesson(round, nodes))),
        }
    }

    /// The things beneath the node `at`, which are all that the answers have left.
    fn classic_odds(&self, at: NodeId) -> Odds {
        let nodes = &self.tree.tree().nodes;
        let node = &nodes[at];
        let left = self.tree.things_beneath(at);
        let on_yes_side = node.child(true).map(|child| self.tree.things_beneath(child));
        let leaves = nodes.walk(Some(at)).map(|(id, _)| &nodes[id]).filter(|it| !it.is_question());
        let suspects = leaves.take(SUSPECTS_LISTED).enumerate().map(|(index, leaf)| Suspect {
            thing: leaf.text.clone(),
            belief: (left as f32).recip(),
            yes: on_yes_side.map(|count| f32::from(index < count)),
        });
        Odds {
            suspects: suspects.collect(),
            left,
            split: on_yes_side.map(|count| Split {
                question: node.text.clone(),
                yes: count as f32 / left as f32,
            }),
            guess: (!node.is_question()).then(|| node.text.clone()),
            is_approximate: false,
        }
    }

    /// `stage` is absent if it is for the guesser to choose.
    fn forgiving_odds(&mut self, seq: Seq, stage: Option<Stage>) -> Result<Odds> {
        let (guesser, is_approximate) = self.guesser.at(seq, self.tree.tree())?;
        let reading = Reading::new(guesser, &self.round);
        let (question, guess) = match stage.unwrap_or_else(|| reading.stage(&self.round)) {
            Stage::Question(question) => (Some(question), None),
            Stage::Guess(thing) => (None, Some(thing)),
            _ => (None, None),
        };
        let knowledge = guesser.knowledge();
        let asked = question.as_ref().and_then(|question| knowledge.find_question(question));
        let division = guesser.divide(reading.turns(), asked);
        let suspects = division.things.iter().take(SUSPECTS_LISTED).map(|it| Suspect {
            thing: knowledge.thing_text(it.thing).clone(),
            belief: it.belief,
            yes: it.yes,
        });
        Ok(Odds {
            suspects: suspects.collect(),
            left: division.fewest_holding(0.9),
            split: question.zip(division.yes()).map(|(question, yes)| Split { question, yes }),
            guess,
            is_approximate,
        })
    }
}
