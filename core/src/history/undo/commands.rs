//! The commands `undo` and `redo`: planning their events, and writing or describing them.

use std::ops::Deref;

use indexmap::IndexMap;
use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    action::{Change, request_behind},
    reader::Reader,
    request::{Direction, Planned, Request, Retraction, Undoable},
    retract::Work,
    selection::Selection,
};
use crate::{
    AnyEvent, Changed, Command, Error, Handle, Name, Result, Stream, by_subject,
    engine::{View, Writer},
};

/// Takes back a change to a tree or a language, with the rest of its transaction.
///
/// A handle with a player reaches only that player's changes, unless `by` names another.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Undo {
    /// The event number of the change. Without it, the latest change that is not undone.
    pub seq: Option<Seq>,
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
    /// Take back all of this player's lessons, other changes and answers in rounds, as one step.
    pub by: Option<Name>,
    /// Write nothing, and reply with what would be taken back.
    pub dry_run: bool,
}

impl Command for Undo {
    type Reply = Vec<Reversed>;

    fn run(self, engine: &Handle) -> Result<Vec<Reversed>> {
        let Self { seq, tree, by, dry_run } = self;
        let aim = match by {
            Some(_) if seq.is_some() => {
                return Err(Error::Invalid("name an event or a player, not both".into()));
            }
            Some(of) => Aim::Retract(Work { of, only: tree.map(Stream::Tree) }),
            None => Aim::Reverse(Selection::new(engine, Direction::Undo, seq, tree)),
        };
        if dry_run { aim.rehearse(engine) } else { aim.carry_out(engine) }
    }
}

/// Brings back a change that was undone.
///
/// A handle with a player reaches only what that player undid.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Redo {
    /// The event number of the change, or of its undo. Without it, the last undo is meant, unless
    /// there has been a change since.
    pub seq: Option<Seq>,
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
}

impl Command for Redo {
    type Reply = Vec<Reversed>;

    fn run(self, engine: &Handle) -> Result<Vec<Reversed>> {
        Aim::Reverse(Selection::new(engine, Direction::Redo, self.seq, self.tree)).carry_out(engine)
    }
}

/// A change that was reversed or, in a dry run, that would be.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Reversed {
    /// The event that reversed it. In a dry run, the change itself.
    #[serde(flatten)]
    pub change: Changed,
    /// What the whole command does to this tree, as one sentence per effect. It is filled in only
    /// on a tree's last entry, in a dry run or when the tree had to be rearranged around later
    /// changes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<String>,
}

impl Deref for Reversed {
    type Target = Changed;

    fn deref(&self) -> &Changed {
        &self.change
    }
}

/// What a command is to reverse.
#[derive(Clone)]
pub(super) enum Aim {
    Reverse(Selection),
    Retract(Work),
}

/// The streams that a command reaches, each with the changes that were chosen in it.
type Targets = IndexMap<Stream, Vec<Change>>;

/// The events planned for one stream, and the changes that they may name.
#[derive(Clone)]
struct Plan {
    stream: Stream,
    changes: Vec<Change>,
    events: Vec<Planned<AnyEvent>>,
}

impl Aim {
    pub(super) fn carry_out(self, engine: &Handle) -> Result<Vec<Reversed>> {
        engine.retry_if_redacted(|engine| self.clone().attempt(engine))
    }

    /// Plans outside the write lock, since a large tree takes a while. If one of the streams has
    /// grown by the time the lock is held, this plans again under the lock, so that a busy class
    /// cannot hold the command off for ever.
    fn attempt(self, engine: &Handle) -> Result<Vec<Reversed>> {
        let (planned_at, plans) = self.plan_unlocked(engine)?;
        engine.write(move |writer| {
            let player = writer.player();
            let view = &mut writer.view();
            let has_grown = |plan: &Plan| {
                let newer = Query::stream(plan.stream.to_string()).after(planned_at).singly();
                view.rows(newer).next().is_some()
            };
            let plans = if plans.iter().any(has_grown) {
                let targets = self.targets(view)?;
                self.plan(view, targets, player.as_ref())?
            } else {
                plans
            };
            let mut written = Vec::new();
            plans.into_iter().try_for_each(|plan| plan.write(writer, &mut written))?;
            Ok(written)
        })
    }

    fn rehearse(self, engine: &Handle) -> Result<Vec<Reversed>> {
        let (planned_at, plans) = self.plan_unlocked(engine)?;
        let log = &mut engine.at(planned_at)?;
        let mut lines = Vec::new();
        for plan in plans.into_iter().filter(|plan| !plan.events.is_empty()) {
            lines.extend(plan.describe(log)?);
        }
        Ok(lines)
    }

    /// The plans, and the head of the log that they were made for.
    fn plan_unlocked(&self, engine: &Handle) -> Result<(Seq, Vec<Plan>)> {
        let aim = self.clone();
        let (head, targets) = engine.read(move |view| Ok((view.at(), aim.targets(view)?)))?;
        Ok((head, self.plan(&mut engine.at(head)?, targets, engine.player())?))
    }

    fn targets(&self, view: &mut View) -> Result<Targets> {
        let mut targets = Targets::new();
        match self {
            Self::Reverse(selection) => {
                for change in selection.changes(view)? {
                    targets.entry(change.stream.clone()).or_default().push(change);
                }
            }
            Self::Retract(work) => {
                targets.extend(work.streams(view)?.into_iter().map(|it| (it, Vec::new())));
            }
        }
        Ok(targets)
    }

    fn plan(
        &self,
        log: &mut impl Reader,
        mut targets: Targets,
        player: Option<&Name>,
    ) -> Result<Vec<Plan>> {
        if let Self::Retract(work) = self {
            for (stream, changes) in work.changes(log)? {
                targets.entry(stream).and_modify(|chosen| *chosen = changes);
            }
        }
        let mut plans = Vec::new();
        for (stream, changes) in targets {
            let request = self.request(&changes, player);
            let events = by_subject!(&stream, S => {
                let planned = S::plan(log, &stream, &request, player)?.into_iter();
                planned.map(|it| Planned { event: it.event.into(), effects: it.effects }).collect()
            }, else Vec::new());
            plans.push(Plan { stream, changes, events });
        }
        match self {
            Self::Retract(work) if plans.iter().all(|it| it.events.is_empty()) => {
                Err(work.not_found())
            }
            _ => Ok(plans),
        }
    }

    fn request(&self, chosen: &[Change], player: Option<&Name>) -> Request {
        let changes = chosen.iter().map(|change| change.seq).collect();
        match self {
            Self::Reverse(selection) => {
                Request::Reverse(chosen[0].oriented(selection.direction), changes)
            }
            Self::Retract(work) => Request::Retract(Retraction {
                of: work.of.clone(),
                changes,
                player: player.cloned(),
            }),
        }
    }
}

impl Plan {
    /// Appends the events, and adds a line to `written` for each change that they reverse.
    fn write(self, writer: &mut Writer, written: &mut Vec<Reversed>) -> Result<()> {
        let player = writer.player();
        let stream = &self.stream;
        for Planned { event, effects } in &self.events {
            by_subject!(stream, S => writer.append::<S>(stream, &[event.clone().try_into()?])?, else ());
            let summaries = match request_behind(stream, event.clone()) {
                Some(Request::Reverse(direction, changes)) => {
                    let reversed = self.among(&changes);
                    reversed.map(|change| summary(change, direction, player.as_ref())).collect()
                }
                _ => vec![event.to_string()],
            };
            written.extend(summaries.into_iter().map(|it| self.line(writer.head(), it)));
            if let Some(last) = written.last_mut() {
                last.effects.clone_from(effects);
            }
        }
        Ok(())
    }

    /// For a dry run: a line for each change that would be reversed. A retraction (`undo --by`)
    /// adds a line that sums it up, under the number that its event would get.
    fn describe(&self, log: &mut impl Reader) -> Result<Vec<Reversed>> {
        let head = log.head()?;
        let stream = &self.stream;
        let mut lines = Vec::new();
        for Planned { event, .. } in &self.events {
            let (changes, total) = match request_behind(stream, event.clone()) {
                Some(Request::Retract(retraction)) => (retraction.changes, Some(event.to_string())),
                Some(Request::Reverse(_, changes)) => (changes, None),
                None => continue,
            };
            lines.extend(self.among(&changes).map(|it| self.line(it.seq, it.summary.clone())));
            lines.extend(total.map(|summary| self.line(head + 1, summary)));
        }
        let mut effects = Vec::from_iter(self.events.iter().flat_map(|it| it.effects.clone()));
        if effects.is_empty() {
            effects = by_subject!(stream, S => {
                let events = self.events.iter().map(|it| it.event.clone().try_into());
                log.current::<S>(stream)?.preview(head, &events.collect::<Result<Vec<_>>>()?)?
            }, else Vec::new());
        }
        if let Some(last) = lines.last_mut() {
            last.effects = effects;
        }
        Ok(lines)
    }

    fn among<'a>(&'a self, wanted: &'a [Seq]) -> impl Iterator<Item = &'a Change> {
        self.changes.iter().filter(|change| wanted.contains(&change.seq))
    }

    fn line(&self, seq: Seq, summary: String) -> Reversed {
        let change = Changed { seq, stream: self.stream.clone(), summary };
        Reversed { change, effects: Vec::new() }
    }
}

/// Says what `player` did to `change`, and names the change's author if that is someone else.
fn summary(change: &Change, direction: Direction, player: Option<&Name>) -> String {
    let Change { seq, summary, author, is_retraction, .. } = change;
    let verb = match (is_retraction, direction) {
        (false, _) => direction.past_tense(),
        (true, Direction::Undo) => "reversed",
        (true, Direction::Redo) => "repeated",
    };
    let other = author.as_ref().filter(|author| player.is_none_or(|it| !it.is_like(author)));
    let whose = other.map(|author| format!("{author}’s ")).unwrap_or_default();
    format!("{verb} {whose}event {seq}: {summary}")
}
