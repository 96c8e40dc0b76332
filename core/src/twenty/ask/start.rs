//! Choosing a secret, and starting a game with it.

use std::{
    hash::{BuildHasher, RandomState},
    sync::{Mutex, PoisonError},
};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AskEvent, Asking, Look, Progress, Secret, rankings::Attempt, response::find_thing};
use crate::{
    Command, Error, Game, GameId, Handle, Name, Result, Text,
    engine::{Decide, Decided, Occasion, Target},
    twenty::{
        Knowledge,
        deck::{self, Popularity},
        round::with_knowledge,
        tree::{self, DEFAULT_TREE},
        wording::thing_key,
    },
};

const MS_PER_DAY: i64 = 24 * 60 * 60 * 1000;

/// Starts a game in which parlor keeps a secret.
///
/// A player who has an unfinished game for the day's or the race's secret gets that game back.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hide {
    /// The tree, if not `things`.
    pub tree: Option<Name>,
    /// Chooses the secret, which is otherwise left to chance.
    pub seed: Option<u64>,
    /// Takes the day's secret, which changes at midnight UTC.
    pub daily: bool,
    /// Takes the secret that the host has set for the room, with its tree.
    pub race: bool,
}

/// Held while a game is looked for and started, so that a double tap starts only one.
#[derive(Default)]
struct Starting(Mutex<()>);

impl Command for Hide {
    type Reply = Progress;

    fn run(self, engine: &Handle) -> Result<Progress> {
        // The log's owner may want several games on one seed, and can read any secret anyway.
        let resumes = self.seed.is_none();
        self.start_or_resume(engine, |_| resumes)
    }
}

impl Hide {
    /// Starts the game, unless one of the player's is still after the secret that is asked for.
    /// They could otherwise give up one of the two, and so learn the secret of the other.
    pub(crate) fn start_or_resume(
        self,
        engine: &Handle,
        may_resume: impl Fn(GameId) -> bool,
    ) -> Result<Progress> {
        let starting = engine.local::<Starting>();
        let _alone = starting.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.race {
            tree::upgrade(engine, &tree_or_default(self.tree.clone())?)?;
        }
        engine.retry_if_redacted(|engine| {
            let begin = self.choose(engine)?;
            if begin.secret != Secret::Random {
                let is_same = |it: &Attempt| it.secret == begin.secret && it.tree == begin.tree;
                let is_own = |it: &Attempt| it.is_by(engine.player()) && may_resume(it.game);
                let mut attempts = Attempt::all(engine)?.into_iter();
                if let Some(open) = attempts.find(|it| it.is_open() && is_same(it) && is_own(it)) {
                    return engine.call(Look { game: open.game });
                }
            }
            engine.call(begin)
        })
    }

    fn choose(&self, engine: &Handle) -> Result<Begin> {
        let secret = match (self.seed, self.daily, self.race) {
            (None, false, false) => Secret::Random,
            (Some(seed), false, false) => Secret::Seeded(seed),
            (None, true, false) => Secret::Daily((engine.clock().now_ms() / MS_PER_DAY) as u32),
            (None, false, true) => {
                let attempts = Attempt::all(engine)?;
                let race = Attempt::newest_race(&attempts).filter(|race| race.is_open());
                let Attempt { game, tree, thing, .. } =
                    race.cloned().ok_or_else(|| Error::NotFound("no race is on".into()))?;
                return Ok(Begin { tree, thing, secret: Secret::Race(game) });
            }
            _ => return Err(Error::Invalid("give only one of `seed`, `daily` and `race`".into())),
        };
        let tree = tree_or_default(self.tree.clone())?;
        let thing = with_knowledge(engine, &tree, |knowledge| draw(knowledge, &tree, secret))?;
        Ok(Begin { tree, thing, secret })
    }
}

/// Sets one secret for everyone to race for, in the place of any earlier one. The reply is the game
/// that holds it. To end the race and show the secret, give that game up.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SetRace {
    /// The tree, if not `things`.
    pub tree: Option<Name>,
    /// One of its things, if not one by chance.
    pub thing: Option<Text>,
}

impl Command for SetRace {
    type Reply = GameId;

    fn run(self, engine: &Handle) -> Result<GameId> {
        let tree = tree_or_default(self.tree)?;
        tree::upgrade(engine, &tree)?;
        engine.retry_if_redacted(|engine| {
            let thing = with_knowledge(engine, &tree, |knowledge| match &self.thing {
                Some(name) => Ok(knowledge.thing_text(find_thing(knowledge, name)?).clone()),
                None => draw(knowledge, &tree, Secret::Set),
            })?;
            Ok(engine.call(Begin { tree: tree.clone(), thing, secret: Secret::Set })?.game)
        })
    }
}

fn tree_or_default(tree: Option<Name>) -> Result<Name> {
    tree.map_or_else(|| DEFAULT_TREE.parse(), Ok)
}

/// Picks a thing that is fair to ask for: one of the deck's favourites, or failing those a thing
/// from a table, or else any.
///
/// Each candidate is hashed with the tree and the seed, and the lowest hash wins. So the choice does not depend on
/// the order of the things, and what has been taught in one log does not change the daily secret.
fn draw(knowledge: &Knowledge, tree: &Name, secret: Secret) -> Result<Text> {
    if knowledge.questions().len() == 0 {
        return Err(Error::Refused("that tree knows no answers yet; teach it first".into()));
    }
    let seed = match secret {
        Secret::Seeded(seed) => format!("seed {seed}"),
        Secret::Daily(day) => format!("day {day}"),
        _ => format!("chance {}", RandomState::new().hash_one(0)),
    };
    let name = |thing| knowledge.thing_text(thing);
    let fairness = |thing| {
        let is_favourite = deck::popularity(name(thing)) == Popularity::Often;
        (knowledge.is_in_deck(thing) && is_favourite, knowledge.is_in_table(thing))
    };
    let fairest = knowledge.things().map(fairness).max();
    let candidates = knowledge.things().filter(|&thing| Some(fairness(thing)) == fairest).map(name);
    let lot = |name: &&Text| {
        *blake3::hash(format!("{tree} {seed} {}", thing_key(name)).as_bytes()).as_bytes()
    };
    Ok(candidates.min_by_key(lot).expect("a tree has a thing").clone())
}

/// Starts a game whose secret has been chosen.
#[derive(Clone)]
pub(super) struct Begin {
    pub tree: Name,
    pub thing: Text,
    pub secret: Secret,
}

impl Decide for Begin {
    type State = Asking;
    type Reply = Progress;

    fn target(&self) -> Result<Target> {
        Asking::new_game()
    }

    fn decide(self, asking: &Asking, occasion: Occasion) -> Decided<Self> {
        let Self { tree, thing, secret } = self;
        let game = occasion.game()?;
        let opening = Asking::opening(occasion.player);
        let events = vec![AskEvent::Started { opening, tree, thing, secret }];
        let progress = Progress::of(game, &asking.after(&events));
        Ok((events, progress))
    }
}
