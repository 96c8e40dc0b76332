//! The names under which front ends call history's commands.

use super::{
    Backup, Export, FindGame, Games, Import, PreviewRedaction, ReadLog, Redact, RedactInPlace,
    Redo, Salvage, Transcript, Undo, Verify,
};
use crate::protocol::{Named, Need, guest_games, guest_undo, named};

pub(crate) const COMMANDS: &[&dyn Named] = &[
    &named::<Games>("history.games", |_| Need::ReadLog),
    &named::<FindGame>("history.find_game", |_| Need::ReadLog),
    &named::<ReadLog>("history.read_log", |_| Need::ReadLog),
    &named::<Transcript>("history.transcript", |it| Need::ReadGame(it.game))
        .for_guests(guest_games::transcript),
    &named::<Undo>("history.undo", |it| it.by.as_ref().map_or(Need::Reverse, |_| Need::ReverseAll))
        .for_guests(guest_undo::undo),
    &named::<Redo>("history.redo", |_| Need::Reverse).for_guests(guest_undo::redo),
    &named::<Export>("history.export", |_| Need::Files),
    &named::<Import>("history.import", |_| Need::Files),
    &named::<Verify>("history.verify", |it| {
        it.file.as_ref().map_or(Need::ReadLog, |_| Need::Files)
    }),
    &named::<Backup>("history.backup", |_| Need::Files),
    &named::<Redact>("history.redact", |_| Need::Files),
    &named::<RedactInPlace>("history.redact_in_place", |_| Need::Change),
    &named::<PreviewRedaction>("history.preview_redaction", |_| Need::ReadLog),
    &named::<Salvage>("history.salvage", |_| Need::Files),
];
