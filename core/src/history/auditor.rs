//! Checking rows one by one: the chain, the encoding and the rules.

use std::collections::HashMap;

use parlor_store::{Damage, Head, Row, Seq};

use super::by_stream;
use crate::{
    Stream,
    engine::{Mark, Replica, State, stream_of},
};

/// Its memory holds the trees, the languages and the games in progress, and no past events.
#[derive(Default)]
pub(super) struct Auditor {
    head: Head,
    txn: Seq,
    /// `None` for a game that has ended.
    streams: HashMap<Stream, Option<Box<dyn Audited>>>,
}

pub(super) trait Audited {
    fn audit(&mut self, row: &Row) -> Result<(), Damage>;
    fn save(&self) -> Option<Vec<u8>>;
}

impl<S: State> Audited for Replica<S> {
    fn audit(&mut self, row: &Row) -> Result<(), Damage> {
        Replica::audit(self, row)
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.state.save()
    }
}

impl Auditor {
    /// The end of what has been found sound.
    pub(super) fn head(&self) -> Head {
        self.head
    }

    /// The state of a stream as a snapshot would have it.
    pub(super) fn save(&self, stream: &Stream) -> Option<Vec<u8>> {
        self.streams.get(stream)?.as_ref()?.save()
    }

    /// Checks the next row, whose own hash is known to be right.
    pub(super) fn audit(&mut self, row: &Row) -> Result<Stream, Damage> {
        if row.seq != self.head.seq + 1 {
            let cause = format!("it is missing; the log goes on at event {}", row.seq);
            return Err(Damage { seq: self.head.seq + 1, stream: None, cause });
        }
        if row.prev != self.head.hash || ![row.seq, self.txn].contains(&row.txn) {
            return Err(row.damage("it does not follow from the event before"));
        }
        let stream = stream_of(row)?;
        let fresh =
            || by_stream!(&stream, S => Some(Box::<Replica<S>>::default() as Box<dyn Audited>));
        let replica = self.streams.entry(stream.clone()).or_insert_with(fresh);
        replica.as_mut().ok_or_else(|| row.damage("the game is already over"))?.audit(row)?;
        if row.kind.is_some() && row.kind == Some(Mark::End(stream.kind()).label()) {
            *replica = None;
        }
        (self.head, self.txn) = (row.head(), row.txn);
        Ok(stream)
    }
}
