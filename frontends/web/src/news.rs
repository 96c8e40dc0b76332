//! Telling pages that something has changed.
//!
//! Each topic has an edition: a number that grows with every change. A page sends the editions that
//! it has seen, and is answered once one of them is out of date (long polling). It then fetches what
//! it shows, under its caller's rights, so the news itself can give nothing away.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use parlor_core::{
    Handle, Result, Seq, Stream,
    history::{AnyEvent, Entry, Filter, ReadLog},
    room::RoomEvent,
    snake::SnakeEvent,
    twenty::{RoundEvent, TreeEvent},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::{sync::watch, task, time};

use crate::class::Class;

/// Changes are gathered for this long, so that a busy room does not make pages fetch without pause.
const BETWEEN_EDITIONS: Duration = Duration::from_millis(250);
/// A wait is answered after this long even without news, before a proxy or a phone would drop the
/// quiet connection.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    /// The room's tree, or which trees guests may see.
    Room,
    /// The door, sharing, or the seats.
    Door,
    /// A change to a tree.
    Trees,
    /// A change to a tree, or a finished round.
    Rounds,
    /// Anything in a game but a tick.
    Games,
    /// A finished game of Snake.
    Scores,
    /// A finished round, or anything in a game for one of parlor's secrets.
    Rankings,
    /// A change to a language.
    Languages,
    /// Any event.
    Log,
    /// A redaction in place or a change of class, which may have altered anything that a page shows.
    Everything,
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

    /// Waits until an edition differs from the one in `seen`, `is_over` holds or the time is up, and
    /// then gives the present editions of those topics.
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

    /// Publishes what any process writes to the class's log from now on, until its engine stops.
    pub(crate) async fn follow(&self, class: Arc<Class>) -> Result<()> {
        let mut follower = class.engine.follow()?;
        let mut seen = class.opened_at;
        while let Ok(newest) = follower.changed_since(seen).await {
            let read = read_topics(&class.engine, seen).await;
            let (mut topics, through) = read.unwrap_or_else(|error| {
                tracing::warn!(%error, "new events cannot be read");
                (Vec::new(), newest)
            });
            topics.extend(follower.take_redaction().then_some(Topic::Everything));
            if topics.contains(&Topic::Door) || topics.contains(&Topic::Everything) {
                let class = class.clone();
                task::spawn_blocking(move || class.update_guests()).await.ok();
            }
            self.publish(topics.into_iter().chain([Topic::Log]));
            seen = through;
            time::sleep(BETWEEN_EDITIONS).await;
        }
        Ok(())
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
        (_, AnyEvent::Round(RoundEvent::Ended { .. }) | AnyEvent::Asking(_)) => {
            &[Topic::Games, Topic::Rankings]
        }
        (_, AnyEvent::Tree(TreeEvent::Played { .. })) => &[Topic::Rounds],
        (_, AnyEvent::Room(event)) => topics_of_room(event),
        (Stream::Room, _) => &[],
        (Stream::Game(_), _) => &[Topic::Games],
        (Stream::Tree(_), _) => &[Topic::Trees, Topic::Rounds],
        (Stream::Language(_), _) => &[Topic::Languages],
    }
}

fn topics_of_room(event: &RoomEvent) -> &'static [Topic] {
    use Topic::{Door, Games, Rankings, Room, Scores, Trees};
    match event {
        RoomEvent::Began { .. } => &[],
        RoomEvent::Joined { .. }
        | RoomEvent::Left(_)
        | RoomEvent::Readmitted(_)
        | RoomEvent::DoorSet { .. } => &[Door],
        RoomEvent::Planted { .. } | RoomEvent::TreeOffered(_) | RoomEvent::LearningSet { .. } => {
            &[Door, Room]
        }
        // These hide names and trees, or show them again.
        RoomEvent::SentAway(_)
        | RoomEvent::Returned { .. }
        | RoomEvent::OwnTreesSet { .. }
        | RoomEvent::ShelfSet { .. } => &[Door, Room, Trees, Games, Scores, Rankings],
    }
}
