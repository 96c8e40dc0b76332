//! How events become rows, and rows events.
//!
//! Events are encoded with postcard, and consecutive ones are packed into one row. An event that
//! must be found through an index, such as the start of a game, gets a *mark* and a row to itself.

use std::mem;

use parlor_store::{Damage, Draft, Row};
use serde::de::DeserializeOwned;

use crate::{
    GameKind, Stream,
    engine::{Event, Role},
};

/// The most events in a row.
const ROW_EVENTS: usize = 1000;
const USUAL_ROW_BYTES: usize = 64;
const SUMMARY_CHARS: usize = 60;

/// The kinds of event that an index can find without reading their streams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Start,
    End,
    /// A change to a tree or a language, or its undoing or redoing.
    Change,
}

impl Mark {
    /// The label of [`Mark::Change`], which all games share.
    pub(crate) const CHANGE_LABEL: &str = "change";

    pub(crate) fn of(event: &impl Event) -> Option<Self> {
        match event.role() {
            Role::Start(_) => Some(Self::Start),
            Role::End => Some(Self::End),
            Role::Change(_) => Some(Self::Change),
            Role::Plain | Role::Shipped => None,
        }
    }

    /// The text for a row's `kind` column, such as `snake.start`.
    pub(crate) fn label(self, kind: GameKind) -> String {
        match self {
            Self::Start => format!("{kind}.start"),
            Self::End => format!("{kind}.end"),
            Self::Change => Self::CHANGE_LABEL.into(),
        }
    }
}

/// Packs `events` into as few rows as it can. An event that has a `Mark` gets a row to itself.
pub(in crate::engine) fn drafts<E: Event>(
    stream: &Stream,
    events: &[E],
) -> impl Iterator<Item = Draft> {
    by_row(events).map(move |events| Draft { summary: summary(events), ..packed(stream, events) })
}

/// The events as one row, if they can share one. Its summary is left empty, which does not affect
/// its hash.
pub(crate) fn draft<E: Event>(stream: &Stream, events: &[E]) -> Option<Draft> {
    (by_row(events).count() == 1).then(|| packed(stream, events))
}

fn by_row<E: Event>(events: &[E]) -> impl Iterator<Item = &[E]> {
    let runs = events.chunk_by(|one, next| Mark::of(one).or(Mark::of(next)).is_none());
    runs.flat_map(|run| run.chunks(ROW_EVENTS))
}

fn packed<E: Event>(stream: &Stream, events: &[E]) -> Draft {
    let mut bytes = Vec::with_capacity(USUAL_ROW_BYTES);
    events.iter().for_each(|event| encode(event, &mut bytes));
    Draft {
        stream: stream.to_string(),
        kind: Mark::of(&events[0]).zip(stream.kind()).map(|(mark, kind)| mark.label(kind)),
        count: events.len() as u32,
        events: bytes,
        summary: String::new(),
    }
}

pub(in crate::engine) fn encode(event: &impl Event, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(event, mem::take(bytes)).expect("every event has an encoding");
}

/// A row in a few words, for people who look at the table.
pub(crate) fn summary<E: Event>(events: &[E]) -> String {
    match events {
        [event] => {
            let mut words = event.to_string();
            words.truncate(words.char_indices().nth(SUMMARY_CHARS).map_or(words.len(), |it| it.0));
            words
        }
        _ => format!("{} events", events.len()),
    }
}

/// The events of a row.
pub(crate) fn decode<E: Event + DeserializeOwned>(row: &Row) -> Result<Vec<E>, Damage> {
    let mut events = Vec::new();
    decode_each(row, |event: &E| {
        events.push(event.clone());
        Ok(())
    })?;
    Ok(events)
}

/// Calls `visit` with each event of a row. This is the only place that decodes stored events.
#[inline]
pub(in crate::engine) fn decode_each<E: Event + DeserializeOwned>(
    row: &Row,
    mut visit: impl FnMut(&E) -> Result<(), Damage>,
) -> Result<(), Damage> {
    let count = row.count as usize;
    if !(1..=ROW_EVENTS).contains(&count) {
        return Err(row.damage(format_args!("its row claims {count} events")));
    }
    let mut bytes = postcard::Deserializer::from_bytes(&row.events);
    for _ in 0..count {
        // The event is borrowed where it was decoded. For a tick of Snake, moving the event out of
        // the `Result` would cost as much as applying it.
        match &E::deserialize(&mut bytes) {
            Ok(event) => visit(event)?,
            Err(_) => {
                return Err(row.damage("it is not an event that this release of parlor knows"));
            }
        }
    }
    match bytes.finalize() {
        Ok([]) => Ok(()),
        _ => Err(row.damage("bytes follow its last event")),
    }
}

/// The stream that a row belongs to.
pub(crate) fn stream_of(row: &Row) -> Result<Stream, Damage> {
    let stream = row.stream.parse().ok().filter(|stream: &Stream| stream.to_string() == row.stream);
    stream.ok_or_else(|| row.damage("its stream is no game, tree or language"))
}
