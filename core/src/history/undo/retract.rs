//! Taking back all that one player did, in one transaction.

use std::collections::{BTreeMap, HashSet};

use parlor_store::{Query, Seq};

use super::action::{self, Action, Change};
use crate::{
    AnyEvent, Changed, Command, Error, GameId, GameKind, Handle, Name, Result, Retraction,
    Reversal, Stream, Subject, Work, by_subject,
    engine::{Event, Role, Stamp, View, decode},
    history::browse::players,
};

#[derive(Clone)]
pub(in crate::history) struct Retract {
    pub of: Name,
    pub only: Option<Stream>,
    pub dry_run: bool,
}

/// An event to write, and the changes that it takes back.
struct Removal {
    stream: Stream,
    event: AnyEvent,
    changes: Vec<Change>,
}

impl Command for Retract {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        if self.dry_run {
            return engine.read(move |view| {
                let next = view.at() + 1;
                Ok(self.plan(view, None)?.into_iter().flat_map(|it| it.preview(next)).collect())
            });
        }
        // Planning under the lock may keep others waiting, but a busy class cannot starve it.
        engine.write(move |writer| {
            let player = writer.player();
            let mut written = Vec::new();
            for Removal { stream, event, changes } in self.plan(&mut writer.view(), player)? {
                let summary = match event.role() {
                    Role::Undo(_) => format!("{event}: {}", changes[0].summary),
                    _ => event.to_string(),
                };
                by_subject!(&stream, S => writer.append::<S>(&stream, &[event.try_into()?])?, else ());
                written.push(Changed { seq: writer.head(), stream, summary });
            }
            Ok(written)
        })
    }
}

impl Retract {
    fn plan(&self, view: &mut View, player: Option<Name>) -> Result<Vec<Removal>> {
        let mut changes = self.changes(view)?;
        let mut removals = Vec::new();
        for kind in GameKind::ALL {
            let is_wanted = |it: &Stream| self.only.as_ref().is_none_or(|only| only == it);
            let mut streams = players::subjects(view, kind)?;
            streams.retain(is_wanted);
            if streams.is_empty() {
                continue;
            }
            let games = players::games(|query| view.rows(query), kind, Some(&self.of));
            let games = games.collect::<Result<HashSet<_>>>()?;
            for stream in streams {
                let changes = changes.remove(&stream).unwrap_or_default();
                removals.extend(by_subject!(&stream, S => {
                    self.removals::<S>(view, &stream, changes, &games, &player)?
                }, else Vec::new()));
            }
        }
        if removals.is_empty() {
            let place = self.only.as_ref().map(|only| format!(" in {only}")).unwrap_or_default();
            return Err(Error::Refused(format!(
                "there is nothing of {}’s to undo{place}",
                self.of
            )));
        }
        Ok(removals)
    }

    /// The player's changes by stream, oldest first, whether or not they are in force.
    fn changes(&self, view: &View) -> Result<BTreeMap<Stream, Vec<Change>>> {
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for row in view.rows(action::rows()) {
            let Action { seq, change, .. } = Action::read(view, &row?)?;
            let is_theirs = change.author.as_ref().is_some_and(|author| author.is_like(&self.of));
            if is_theirs && change.seq == seq && !change.is_retraction {
                changes.entry(change.stream.clone()).or_default().push(change);
            }
        }
        Ok(changes)
    }

    fn removals<S: Subject<Event: Into<AnyEvent>>>(
        &self,
        view: &mut View,
        stream: &Stream,
        mut changes: Vec<Change>,
        games: &HashSet<GameId>,
        player: &Option<Name>,
    ) -> Result<Vec<Removal>> {
        let state = view.state::<S>(stream)?;
        let second = view.state::<S::SecondState>(stream)?;
        let seqs = changes.iter().map(|change| change.seq).collect();
        let retraction = Retraction { of: self.of.clone(), changes: seqs, player: player.clone() };
        let events = &mut view.rows(Query::stream(stream.to_string())).map(|row| {
            let row = row?;
            Ok((row.seq, decode(&row)?.swap_remove(0)))
        });
        let removal = |event: S::Event, changes| Removal {
            stream: stream.clone(),
            event: event.into(),
            changes,
        };
        if let Some(event) = state.retract(&second, Work { retraction, games, events })? {
            if let Role::Retraction(retraction) = event.role() {
                changes.retain(|change| retraction.changes.binary_search(&change.seq).is_ok());
            }
            return Ok(vec![removal(event, changes)]);
        }
        changes.retain(|change| state.is_in_force(change.seq));
        if changes.is_empty() {
            return Ok(Vec::new());
        }
        let mut state = S::clone(&state);
        let mut removals = Vec::new();
        let at = Stamp { seq: view.at() + 1, ..Stamp::default() };
        for change in changes.into_iter().rev() {
            let event = S::undone(Reversal { change: change.seq, player: player.clone() });
            if state.obstacle(change.seq).is_none() && state.apply(at, &event).is_ok() {
                removals.push(removal(event, vec![change]));
            }
        }
        Ok(removals)
    }
}

impl Removal {
    /// A line for each change that would go, and one for the whole of a retraction as event `next`.
    fn preview(self, next: Seq) -> impl Iterator<Item = Changed> {
        let Self { stream, event, changes } = self;
        let whole = Changed { seq: next, stream, summary: event.to_string() };
        let is_retraction = matches!(event.role(), Role::Retraction(_));
        changes.into_iter().map(Changed::from).chain(is_retraction.then_some(whole))
    }
}
