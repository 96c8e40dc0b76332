//! The steps of a test. A [`Scenario`] sets up a log (given) and runs a command on it (when), and
//! the [`Effect`] has the assertions on what the command did (then).

use std::path::Path;

use parlor_store::{Query, Seq};

use super::inputs;
use crate::{
    Clock, Command, Error, Game, Handle, Result, Stream, by_game, by_stream,
    engine::Event,
    history::{AnyEvent, Entry, Import},
    input::Decoding,
};

/// An engine on a log in memory, with a frozen clock.
pub struct Scenario {
    engine: Handle,
}

impl Scenario {
    /// An empty log.
    pub fn new() -> Result<Self> {
        Ok(Self { engine: Handle::in_memory(Clock::Frozen(0))? })
    }

    /// The log or the game in an export, as it was written.
    pub fn from_export(file: impl AsRef<Path>) -> Result<Self> {
        let scenario = Self::new()?;
        scenario
            .engine
            .call(Import { file: file.as_ref().into(), decoding: Decoding::default() })?;
        Ok(scenario)
    }

    /// Adds events to a stream, such as `snake-1` or `tree/pets`.
    ///
    /// They must replay, but need not pass the checks on new events: an apple may lie where the
    /// seed did not put it. A round's events are made by issuing its commands, so that they fit its
    /// tree and the tree learns from them.
    pub fn given<E: Into<AnyEvent>>(
        self,
        stream: &str,
        events: impl IntoIterator<Item = E>,
    ) -> Result<Self> {
        let stream = stream.parse::<Stream>()?;
        let head = self.engine.head()?;
        let events = Vec::from_iter(events.into_iter().map(Into::into));
        if stream.game().is_some_and(|game| by_game!(game.kind, G => G::USES_A_SUBJECT)) {
            self.play(&stream, &events)?;
        } else {
            self.append(&stream, &events)?;
        }
        // Leave shipped copies out of the comparison: the engine adds one by itself before the
        // first change to a shipped tree or language.
        let is_own = |event: &AnyEvent| !event.is_shipped();
        let mut written = events_of(&self.entries_after(head)?, &stream).into_iter().filter(is_own);
        match events.into_iter().filter(is_own).find(|event| written.next().as_ref() != Some(event))
        {
            Some(event) => Err(Error::Refused(format!("{stream} cannot go on with: {event}"))),
            None => Ok(self),
        }
    }

    /// Runs a command. If the command fails, its error is in the [`Effect`], for the test to check.
    pub fn when<C: Command>(&self, command: C) -> Result<Effect<C::Reply>> {
        let head = self.engine.head()?;
        let reply = self.engine.call(command);
        Ok(Effect { reply, entries: self.entries_after(head)? })
    }

    /// The engine, for commands and queries that are not under test.
    pub fn engine(&self) -> &Handle {
        &self.engine
    }

    /// The whole log in words, an event per line, for a snapshot test.
    pub fn transcript(&self) -> Result<String> {
        let line = |Entry { seq, stream, event, .. }| format!("{seq:>4}  {stream:12}  {event}\n");
        Ok(self.entries_after(Seq(0))?.into_iter().map(line).collect())
    }

    /// The events after `seq`, which must be the last event of a transaction.
    pub(super) fn entries_after(&self, seq: Seq) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for row in self.engine.rows(Query::all().after(seq)) {
            entries.extend(Entry::all_of(&row?)?);
        }
        Ok(entries)
    }

    /// Writes events directly. They must replay, but skip the checks that only new events get.
    pub(super) fn append(&self, stream: &Stream, events: &[AnyEvent]) -> Result<()> {
        let stream = stream.clone();
        let events = events.to_vec();
        self.engine.write(move |writer| {
            by_stream!(&stream, S => {
                if !events.first().is_some_and(Event::is_shipped) {
                    writer.adopt::<S>(&stream)?;
                }
                let events = events.into_iter().map(TryInto::try_into).collect::<Result<Vec<_>>>()?;
                writer.append_unchecked::<S>(&stream, &events)
            })
        })
    }

    /// Issues the command behind each event. One command may write several events, so those that
    /// are already in the log are skipped.
    fn play(&self, stream: &Stream, events: &[AnyEvent]) -> Result<()> {
        let head = self.engine.head()?;
        for (index, event) in events.iter().enumerate() {
            if events_of(&self.entries_after(head)?, stream).len() == index {
                inputs::issue(&self.engine, &[(stream, event)])?;
            }
        }
        Ok(())
    }
}

/// What a command did.
#[derive(Debug)]
#[must_use = "a test should look at what the command did"]
pub struct Effect<R> {
    /// The command's reply, or its error.
    pub reply: Result<R>,
    /// The events that it wrote, to any stream.
    pub entries: Vec<Entry>,
}

impl<R> Effect<R> {
    /// Asserts that the command succeeded and wrote just these events to `stream`.
    #[track_caller]
    pub fn then<E: Into<AnyEvent>>(
        &self,
        stream: &str,
        events: impl IntoIterator<Item = E>,
    ) -> &Self {
        if let Err(error) = &self.reply {
            panic!("the command failed: {error}");
        }
        let stream = stream.parse().expect("the name of a game, `tree/NAME` or `language/NAME`");
        let written = events_of(&self.entries, &stream);
        let expected = Vec::from_iter(events.into_iter().map(Into::into));
        assert_eq!(written, expected, "the events of {stream}");
        self
    }

    /// Asserts that the command failed with these words in its message, and wrote nothing.
    #[track_caller]
    pub fn then_refused(&self, words: &str) {
        let Err(error) = &self.reply else { panic!("the command succeeded") };
        assert!(error.to_string().contains(words), "the command failed otherwise: {error}");
        assert_eq!(self.entries, [], "the events of a refused command");
    }
}

fn events_of(entries: &[Entry], stream: &Stream) -> Vec<AnyEvent> {
    entries
        .iter()
        .filter(|entry| entry.stream == *stream)
        .map(|entry| entry.event.clone())
        .collect()
}
