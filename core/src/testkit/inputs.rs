//! Works out which command wrote a transaction's events, and issues it again. The log stores only
//! events, so this is how an export can be played again as a test.

use crate::{
    AnyEvent, Game, Handle, Result, Stream, Subject, by_game, by_subject, engine::Event,
    history::reissue_reversal,
};

type Transaction<'a> = [(&'a Stream, &'a AnyEvent)];

/// Issues the command that wrote `events`, as the same player. Undo and redo are recognised here.
/// Any other command is left to the game, tree or language that the first event belongs to.
pub(super) fn issue(engine: &Handle, events: &Transaction) -> Result<()> {
    let engine = &engine.as_player(events.iter().find_map(|(_, it)| it.role().player()).cloned());
    if let Some(outcome) = reissue_reversal(engine, events) {
        return outcome;
    }
    let stream = events[0].0;
    match *stream {
        Stream::Game(game) => {
            by_game!(game.kind, G => G::reissue(engine, game, &Vec::from_iter(of_type(events).map(|it| it.1))))
        }
        _ => by_subject!(stream, S => {
            let changes = of_type(events).filter_map(|(stream, it)| Some((stream.name()?.clone(), it)));
            S::reissue(engine, &Vec::from_iter(changes))
        }, else Ok(())),
    }
}

/// The transaction's events that are of type `E`, each with its stream.
fn of_type<'a, E: TryFrom<AnyEvent>>(
    events: &Transaction<'a>,
) -> impl Iterator<Item = (&'a Stream, E)> {
    events.iter().filter_map(|&(stream, event)| Some((stream, event.clone().try_into().ok()?)))
}
