//! From the events of a transaction back to the command that wrote them.

use crate::{
    AnyEvent, Game, Handle, Result, Stream, Subject, by_game, by_subject,
    engine::{Event, Role},
    history::{Undo, reissue_reversals},
};

type Transaction<'a> = [(&'a Stream, &'a AnyEvent)];

/// Issues that command, as the same player. The first event's game or subject knows which it was.
pub(super) fn issue(engine: &Handle, events: &Transaction) -> Result<()> {
    let engine = &engine.as_player(events.iter().find_map(|(_, it)| it.role().player()).cloned());
    let (stream, first) = events[0];
    match (stream, first.role()) {
        (&Stream::Game(game), _) => {
            by_game!(game.kind, G => G::reissue(engine, game, &Vec::from_iter(own(events).map(|it| it.1))))
        }
        (_, Role::Undo(_) | Role::Redo(_)) => {
            let changes = events.iter().filter_map(|(_, event)| match event.role() {
                Role::Undo(reversal) | Role::Redo(reversal) => Some(reversal.change),
                _ => None,
            });
            reissue_reversals(engine, stream, changes.collect())
        }
        (_, Role::Retraction(retraction)) => {
            let tree = stream.name().filter(|_| events.len() == 1).cloned();
            engine.call(Undo { by: Some(retraction.of.clone()), tree, ..Undo::default() }).map(drop)
        }
        _ => by_subject!(stream, S => {
            let changes = own(events).filter_map(|(stream, it)| Some((stream.name()?.clone(), it)));
            S::reissue(engine, &Vec::from_iter(changes))
        }, else Ok(())),
    }
}

/// The events that are of one type.
fn own<'a, E: TryFrom<AnyEvent>>(
    events: &Transaction<'a>,
) -> impl Iterator<Item = (&'a Stream, E)> {
    events.iter().filter_map(|&(stream, event)| Some((stream, event.clone().try_into().ok()?)))
}
