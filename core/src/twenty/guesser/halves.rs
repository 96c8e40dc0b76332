//! Sharing a fit between two threads, since a player is waiting for it.

use crate::{
    join::join,
    twenty::knowledge::{Knowledge, ThingId},
};

/// With fewer things than this, a thread costs more than it saves.
const FEWEST_THINGS: usize = 500;

/// What `work` makes of each thing, in order.
pub(super) fn for_each_thing<T: Send>(
    knowledge: &Knowledge,
    work: impl Fn(ThingId) -> T + Sync,
) -> Vec<T> {
    let count = knowledge.things().len();
    if count < FEWEST_THINGS {
        return knowledge.things().map(work).collect();
    }
    let (mut all, rest) = join(
        || Vec::from_iter(knowledge.things().take(count / 2).map(&work)),
        || Vec::from_iter(knowledge.things().skip(count / 2).map(&work)),
    );
    all.extend(rest);
    all
}
