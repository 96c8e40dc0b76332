//! What the engine asks of an event, and how events become rows and rows events.

use std::{fmt::Display, mem};

use parlor_store::{Damage, Draft, Row};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Violation, ensure};
use crate::{GameKind, Name, Stream, Text};

/// The most events in a row.
const ROW_EVENTS: usize = 1000;
const SUMMARY_CHARS: usize = 60;

/// A stored fact. Its `Display` is one line for people.
pub(crate) trait Event: Serialize + Clone + Display + Send + 'static {
    /// What the event can be found by. A marked event gets a row of its own.
    fn mark(&self) -> Option<Mark>;

    /// Visits everything in the event that a person wrote.
    fn visit_words(&mut self, visit: &mut dyn FnMut(Words));

    /// Whether the event is the copy of a tree or a language that ships with parlor.
    fn is_shipped(&self) -> bool {
        false
    }
}

/// Something that a person wrote.
pub(crate) enum Words<'a> {
    Text(&'a mut Text),
    Name(&'a mut Name),
}

impl<'a> Words<'a> {
    /// Visits a name that may be absent.
    pub(crate) fn visit_name(name: &'a mut Option<Name>, visit: &mut dyn FnMut(Words)) {
        name.iter_mut().map(Words::Name).for_each(visit);
    }
}

/// The label of a row that is looked for without reading its stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Start(GameKind),
    End(GameKind),
    /// A change to a tree or a language, or its undoing or redoing.
    Change,
}

impl Mark {
    pub(crate) fn label(self) -> String {
        match self {
            Self::Start(kind) => format!("{kind}.start"),
            Self::End(kind) => format!("{kind}.end"),
            Self::Change => "change".into(),
        }
    }
}

/// What the first event of every game says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Opening {
    /// The version of the rules that the game was played under.
    pub rules: u16,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// Whether the game was played in another log.
    pub imported: bool,
}

impl Opening {
    /// The rules that this release plays by.
    pub const RULES: u16 = 1;

    /// The opening of a game that is played here and now.
    pub fn new(player: Option<Name>) -> Self {
        Self { rules: Self::RULES, player, imported: false }
    }

    pub(crate) fn check(&self) -> Result<(), Violation> {
        ensure(self.rules == Self::RULES, "it was played under rules that this release lacks")
    }
}

impl Display for Opening {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("started")?;
        if let Some(player) = &self.player {
            write!(f, " by {player}")?;
        }
        if self.imported { f.write_str(" in another log") } else { Ok(()) }
    }
}

/// Packs `events` into as few rows as their marks allow.
pub(super) fn drafts<E: Event>(stream: &Stream, events: &[E]) -> impl Iterator<Item = Draft> {
    let runs = events.chunk_by(|one, next| one.mark().is_none() && next.mark().is_none());
    runs.flat_map(|run| run.chunks(ROW_EVENTS)).map(move |events| Draft {
        stream: stream.to_string(),
        kind: events[0].mark().map(Mark::label),
        count: events.len() as u32,
        events: events.iter().fold(Vec::new(), |mut bytes, event| {
            encode(event, &mut bytes);
            bytes
        }),
        summary: summary(events),
    })
}

pub(super) fn encode(event: &impl Event, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(event, mem::take(bytes)).expect("every event has an encoding");
}

/// A row in a few words, for people who look at the table.
pub(crate) fn summary<E: Event>(events: &[E]) -> String {
    match events {
        [event] => event.to_string().chars().take(SUMMARY_CHARS).collect(),
        _ => format!("{} events", events.len()),
    }
}

/// The events as one row, if they can share one.
pub(crate) fn draft<E: Event>(stream: &Stream, events: &[E]) -> Option<Draft> {
    let mut drafts = drafts(stream, events);
    drafts.next().filter(|_| drafts.next().is_none())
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

/// Shows `visit` each event of a row. Every stored event is read here.
#[inline]
pub(super) fn decode_each<E: Event + DeserializeOwned>(
    row: &Row,
    mut visit: impl FnMut(&E) -> Result<(), Damage>,
) -> Result<(), Damage> {
    let count = row.count as usize;
    if !(1..=ROW_EVENTS).contains(&count) {
        return Err(row.damage(format_args!("its row claims {count} events")));
    }
    let mut bytes = postcard::Deserializer::from_bytes(&row.events);
    for _ in 0..count {
        // The event stays where it is decoded: moving a tick costs as much as playing it.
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
