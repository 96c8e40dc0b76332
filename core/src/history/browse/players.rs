//! Finding the streams of one kind of game, or of one player, by the log's indexes.

use parlor_store::{Query, Row};

use crate::{
    GameId, GameKind, Name, Result, Stream,
    engine::{Event, Mark, Rows, View, stream_of},
    history::AnyEvent,
};

/// The games of one kind, or only those that `by` began, oldest first.
pub(crate) fn games<'a>(
    read: impl FnOnce(Query) -> Rows<'a>,
    kind: GameKind,
    by: Option<&Name>,
) -> impl Iterator<Item = Result<GameId>> {
    let game = move |row: Result<Row>| {
        let row = row?;
        let is_wanted = by.map_or(Ok(true), |player| is_by(&row, player))?;
        Ok(if is_wanted { stream_of(&row)?.game() } else { None })
    };
    read(Query::kind(Mark::Start.label(kind))).map(game).filter_map(Result::transpose)
}

/// The streams of the trees or the languages that this `kind` of game uses.
pub(in crate::history) fn subjects(view: &View, kind: GameKind) -> Result<Vec<Stream>> {
    let names = kind.subject_prefix().map(|prefix| view.log().streams(prefix)).transpose()?;
    Ok(names.iter().flatten().filter_map(|name| name.parse().ok()).collect())
}

/// Whether `row` starts a game by `player`, or is a change, undo or redo by them.
pub(in crate::history) fn is_by(row: &Row, player: &Name) -> Result<bool> {
    let (_, events) = AnyEvent::decode(row)?;
    Ok(events[0].role().player().is_some_and(|name| name.is_like(player)))
}
