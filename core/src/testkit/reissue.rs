//! Plays an export again under the present rules, to check that the same commands still give the
//! same events. This is what turns an exported log into a regression test.

use std::path::Path;

use parlor_store::Seq;

use super::{Scenario, inputs};
use crate::{
    Error, GameId, Result, Stream,
    engine::{Event, Role},
    history::{Entry, ExportReader, Scope},
    input::Decoding,
};

/// How much of an event a failure shows. A whole tree or a language's counts would fill the screen.
const SHOWN_CHARS: usize = 400;

impl Scenario {
    /// Issues the commands behind an export's events, and fails at the first event that comes out
    /// differently. Times are not compared.
    ///
    /// Copies of shipped data and imported games had no such command, and are taken as they are.
    /// An exported round carries no tree, so it is played on the tree that ships under that name.
    pub fn reissue(file: impl AsRef<Path>) -> Result<Self> {
        Self::reissue_decoded(file.as_ref(), Decoding::default())
    }

    /// As [`Scenario::reissue`], for a file that may have been saved in another encoding.
    pub fn reissue_decoded(file: &Path, decoding: Decoding) -> Result<Self> {
        let scenario = Self::new()?;
        let reissue = || {
            let (scope, transactions) = read(file, decoding)?;
            transactions.into_iter().try_for_each(|entries| scenario.repeat(entries, scope))
        };
        reissue().map_err(|cause| Error::in_file(file, cause))?;
        Ok(scenario)
    }

    /// Issues the command behind one transaction, and compares what it writes with `expected`.
    fn repeat(&self, expected: Vec<Entry>, scope: Scope) -> Result<()> {
        let is_imported = matches!(expected[0].event.role(), Role::Start(it) if it.imported);
        let given = expected.iter().take_while(|it| is_imported || it.event.is_shipped()).count();
        let (given, expected) = expected.split_at(given);
        for entries in given.chunk_by(|one, next| one.stream == next.stream) {
            let events = Vec::from_iter(entries.iter().map(|entry| entry.event.clone()));
            self.append(&entries[0].stream, &events)?;
        }
        // The room's events come from a server, which a test does not have. They are last, if any.
        let own = expected.iter().take_while(|it| it.stream != Stream::Room).count();
        let (expected, of_room) = expected.split_at(own);
        self.compare_with_command(expected, scope)?;
        of_room.iter().try_for_each(|it| self.append(&it.stream, std::slice::from_ref(&it.event)))
    }

    fn compare_with_command(&self, expected: &[Entry], scope: Scope) -> Result<()> {
        let Some(first) = expected.first() else { return Ok(()) };

        let head = self.engine().head()?;
        let events = Vec::from_iter(expected.iter().map(|entry| (&entry.stream, &entry.event)));
        inputs::issue(self.engine(), &events)
            .map_err(|cause| difference(first.seq, &shown(Some(first)), &format!("“{cause}”")))?;
        let mut written = self.entries_after(head)?;
        written.retain(|entry| scope == Scope::Log || entry.stream.game().is_some());
        compare(expected, &written)
    }
}

/// The events of an export, grouped by transaction. An export of one game is renumbered as game 1,
/// which is the number that it gets in an empty log.
fn read(file: &Path, decoding: Decoding) -> Result<(Scope, Vec<Vec<Entry>>)> {
    let mut reader = ExportReader::new(decoding.open(file)?)?;
    let scope = reader.scope;
    let mut transactions = Vec::<Vec<Entry>>::new();
    while let Some(row) = reader.next_row()? {
        let entries = Entry::all_of(&row)?.map(|entry| match (scope, entry.stream.game()) {
            (Scope::Game, Some(game)) => {
                Entry { stream: Stream::Game(GameId { number: 1, ..game }), ..entry }
            }
            _ => entry,
        });
        match transactions.last_mut().filter(|_| row.txn != row.seq) {
            Some(transaction) => transaction.extend(entries),
            None => transactions.push(entries.collect()),
        }
    }
    Ok((scope, transactions))
}

fn compare(expected: &[Entry], written: &[Entry]) -> Result<()> {
    let is_same =
        |(old, new): &(&Entry, &Entry)| old.stream == new.stream && old.event == new.event;
    let same = expected.iter().zip(written).take_while(is_same).count();
    match (expected.get(same), written.get(same)) {
        (None, None) => Ok(()),
        (old, new) => Err(difference(expected[0].seq + same as u64, &shown(old), &shown(new))),
    }
}

/// Long events are shown from a little before the first place where they differ.
fn difference(seq: Seq, old: &str, new: &str) -> Error {
    let same = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    let skipped = same.saturating_sub(SHOWN_CHARS / 2);
    let [old, new] = [old, new].map(|event| {
        let part = String::from_iter(event.chars().skip(skipped).take(SHOWN_CHARS));
        if skipped > 0 { format!("…{part}") } else { part }
    });
    Error::Refused(format!("event {seq} differs\n  the export has {old}\n  the rules give {new}"))
}

fn shown(entry: Option<&Entry>) -> String {
    let Some(Entry { stream, event, .. }) = entry else { return "nothing more".into() };
    format!("{stream} {}", serde_json::to_string(event).expect("every event can be exported"))
}
