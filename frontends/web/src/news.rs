//! Telling pages that something has changed.
//!
//! News is only a number for each topic, which grows with every change. A page then asks for what
//! it shows, under its caller's rights, so news itself can give nothing away.

use std::{collections::BTreeMap, time::Duration};

use parlor_core::{
    Follower, Handle, Result, Seq, Stream,
    history::{AnyEvent, Entry, Filter, ReadLog},
    snake::SnakeEvent,
    twenty::TreeEvent,
};
use serde::{Deserialize, Serialize};
use tokio::{sync::watch, time};

/// A busy room's changes are gathered for this long.
const BETWEEN_EDITIONS: Duration = Duration::from_millis(250);
/// Shorter than proxies and phones let a quiet connection live.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    /// What guests see of the room.
    Room,
    /// What the host sees of it.
    Door,
    /// A change to a tree.
    Trees,
    /// That, or a finished round.
    Rounds,
    /// Anything in a game but a tick.
    Games,
    Scores,
    Languages,
    /// Any event.
    Log,
}

pub(crate) type Editions = BTreeMap<Topic, u64>;

#[derive(Default)]
pub(crate) struct News(watch::Sender<Editions>);

impl News {
    pub(crate) fn publish(&self, topics: impl IntoIterator<Item = Topic>) {
        self.0.send_modify(|editions| {
            topics.into_iter().for_each(|topic| *editions.entry(topic).or_default() += 1);
        });
    }

    /// Gives the editions of the topics in `seen`, once any differs or `is_over` holds.
    pub(crate) async fn wait(
        &self,
        seen: &BTreeMap<Topic, Option<u64>>,
        is_over: impl Fn() -> bool,
    ) -> Editions {
        let edition = |all: &Editions, topic| all.get(&topic).copied().unwrap_or(0);
        let is_news = |all: &Editions| {
            is_over() || seen.iter().any(|(&topic, &known)| known != Some(edition(all, topic)))
        };
        let mut editions = self.0.subscribe();
        time::timeout(LONGEST_WAIT, editions.wait_for(is_news)).await.ok();
        let all = editions.borrow();
        seen.keys().map(|&topic| (topic, edition(&all, topic))).collect()
    }

    /// Publishes what any process writes after event `seen`, until the engine stops.
    pub(crate) async fn follow(&self, engine: &Handle, mut follower: Follower, mut seen: Seq) {
        while let Ok(newest) = follower.grown_past(seen).await {
            let (topics, through) = read_topics(engine, seen).await.unwrap_or_else(|error| {
                tracing::warn!(%error, "new events cannot be read");
                (Vec::new(), newest)
            });
            self.publish(topics.into_iter().chain([Topic::Log]));
            seen = through;
            time::sleep(BETWEEN_EDITIONS).await;
        }
    }
}

async fn read_topics(engine: &Handle, after: Seq) -> Result<(Vec<Topic>, Seq)> {
    let filter = Filter { no_ticks: true, ..Filter::default() };
    let page = engine.send(ReadLog { filter, after, ..ReadLog::default() }).await?;
    Ok((page.entries.iter().flat_map(topics_of).copied().collect(), page.through))
}

fn topics_of(entry: &Entry) -> &'static [Topic] {
    match (&entry.stream, &entry.event) {
        (_, AnyEvent::Snake(SnakeEvent::Ended { .. })) => &[Topic::Games, Topic::Scores],
        (_, AnyEvent::Tree(TreeEvent::Played { .. })) => &[Topic::Rounds],
        (Stream::Game(_), _) => &[Topic::Games],
        (Stream::Tree(_), _) => &[Topic::Trees, Topic::Rounds],
        (Stream::Language(_), _) => &[Topic::Languages],
    }
}
