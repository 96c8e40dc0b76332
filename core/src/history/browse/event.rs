//! Decoding a row without knowing beforehand which game its stream belongs to.

use parlor_store::{Damage, Row, Seq};

use crate::{
    AnyEvent, Stream, by_stream,
    engine::{self, State},
};

impl AnyEvent {
    /// The stream and the events of a row.
    pub(crate) fn decode(row: &Row) -> Result<(Stream, Vec<Self>), Damage> {
        let stream = engine::stream_of(row)?;
        let events = by_stream!(&stream, S => {
            engine::decode::<<S as State>::Event>(row)?.into_iter().map(Self::from).collect()
        });
        Ok((stream, events))
    }

    /// As [`AnyEvent::decode`], without the events after `last`.
    pub(crate) fn decode_through(row: &Row, last: Seq) -> Result<(Stream, Vec<Self>), Damage> {
        let (stream, mut events) = Self::decode(row)?;
        events.truncate((last + 1 - row.seq.0).0.try_into().unwrap_or(usize::MAX));
        Ok((stream, events))
    }
}
