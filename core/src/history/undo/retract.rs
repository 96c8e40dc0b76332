//! Finding all that one player did, for `undo --by`.

use std::collections::BTreeMap;

use super::{
    action::{self, Change},
    reader::Reader,
};
use crate::{Error, GameKind, Name, Result, Stream, engine::View, history::browse::players};

/// One player's whole work, in every tree and language or in only one.
#[derive(Clone)]
pub(super) struct Work {
    pub of: Name,
    pub only: Option<Stream>,
}

impl Work {
    /// The streams to look at. A player who changed nothing in a tree may still have answered its
    /// questions, so this is every tree and language, unless `only` names one.
    pub(super) fn streams(&self, view: &View) -> Result<Vec<Stream>> {
        let mut streams = Vec::new();
        for kind in GameKind::ALL {
            streams.extend(players::subjects(view, kind)?);
        }
        streams.retain(|stream| self.only.as_ref().is_none_or(|only| only == stream));
        Ok(streams)
    }

    /// The player's changes by stream, oldest first, whether or not they are in force.
    pub(super) fn changes(&self, log: &impl Reader) -> Result<BTreeMap<Stream, Vec<Change>>> {
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for row in log.rows(action::rows()) {
            if let (change, None) = Change::read(&row?)?
                && change.author.as_ref().is_some_and(|author| author.is_like(&self.of))
            {
                changes.entry(change.stream.clone()).or_default().push(change);
            }
        }
        Ok(changes)
    }

    pub(super) fn not_found(&self) -> Error {
        let place = self.only.as_ref().map(|only| format!(" in {only}")).unwrap_or_default();
        Error::Refused(format!("there is nothing of {}’s to undo{place}", self.of))
    }
}
