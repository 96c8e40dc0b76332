//! Checking a log's rows one by one, in order.
//!
//! Each row must continue the hash chain, be encoded as parlor encodes it, and hold events that the
//! rules allow. `verify`, `import`, `salvage` and `redact` all check by this one auditor.

use std::collections::HashMap;

use parlor_store::{Damage, Head, Row, Seq};

use crate::{
    Game, GameKind, Stream, by_game, by_stream,
    engine::{Event, Mark, Replica, Role, State, decode, stream_of},
};

/// Checks rows. It keeps the states of trees, languages and unfinished games, and no past events.
#[derive(Default)]
pub(in crate::history) struct Auditor {
    head: Head,
    /// The transaction of the last row.
    txn: Seq,
    /// `None` for a game that has ended.
    streams: HashMap<Stream, Option<Box<dyn Audited>>>,
}

/// A [`Replica`] of any type of state.
pub(in crate::history) trait Audited {
    fn audit(&mut self, row: &Row, kind: Option<GameKind>) -> Result<(), Damage>;
    fn save(&self) -> Option<Vec<u8>>;
}

impl<S: State> Audited for Replica<S> {
    fn audit(&mut self, row: &Row, kind: Option<GameKind>) -> Result<(), Damage> {
        Replica::audit(self, row, kind)
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.state.save()
    }
}

impl Auditor {
    /// The last event that passed.
    pub(in crate::history) fn head(&self) -> Head {
        self.head
    }

    /// The present state of a stream, encoded as in a snapshot.
    pub(in crate::history) fn save(&self, stream: &Stream) -> Option<Vec<u8>> {
        self.streams.get(stream)?.as_ref()?.save()
    }

    /// Checks the next row, and returns its stream. The caller has checked the row's own hash.
    pub(in crate::history) fn audit(&mut self, row: &Row) -> Result<Stream, Damage> {
        if row.seq != self.head.seq + 1 {
            let cause = format!("it is missing; the log goes on at event {}", row.seq);
            return Err(Damage { seq: self.head.seq + 1, stream: None, cause });
        }
        if row.prev != self.head.hash || ![row.seq, self.txn].contains(&row.txn) {
            return Err(row.damage("it does not follow from the event before"));
        }
        let stream = stream_of(row)?;
        let kind = stream.kind();
        let is_marked = |mark: Mark| {
            row.kind.as_ref().zip(kind).is_some_and(|(it, kind)| *it == mark.label(kind))
        };
        if let Some(kind) = kind.filter(|_| is_marked(Mark::Start)) {
            by_game!(kind, G => check_rules::<G>(row))?;
        }
        let fresh =
            || by_stream!(&stream, S => Some(Box::<Replica<S>>::default() as Box<dyn Audited>));
        let replica = self.streams.entry(stream.clone()).or_insert_with(fresh);
        replica.as_mut().ok_or_else(|| row.damage("the game is already over"))?.audit(row, kind)?;
        if is_marked(Mark::End) {
            *replica = None;
        }
        self.head = row.head();
        self.txn = row.txn;
        Ok(stream)
    }
}

/// Refuses a game that was played under newer rules than this release has.
fn check_rules<G: Game>(start: &Row) -> Result<(), Damage> {
    match decode::<G::Event>(start)?[0].role() {
        Role::Start(opening) if !(1..=G::RULES).contains(&opening.rules) => {
            Err(start.damage("it was played under rules that this release lacks"))
        }
        _ => Ok(()),
    }
}
