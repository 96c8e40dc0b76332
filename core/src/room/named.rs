//! The room's commands, by name. A guest joins and leaves through the server, which has the key.

use super::{
    Challenges, Cover, Describe, FreeUnusedSeats, People, ReadDraft, Readmit, RecentChanges,
    Report, SendAway, Set, SetTree, Shelf,
};
use crate::protocol::{Named, Need, named};

pub(crate) const COMMANDS: &[&dyn Named] = &[
    &named::<Describe>("room.describe", |_| Need::ReadLog),
    &named::<People>("room.people", |_| Need::ReadLog),
    &named::<RecentChanges>("room.changes", |_| Need::ReadLog),
    &named::<Report>("room.report", |_| Need::ReadLog),
    &named::<Set>("room.set", |_| Need::Change),
    &named::<SendAway>("room.send_away", |_| Need::Change),
    &named::<Readmit>("room.readmit", |_| Need::Change),
    &named::<FreeUnusedSeats>("room.free_unused_seats", |_| Need::Change),
    &named::<SetTree>("room.set_tree", |it| it.put_away.map_or(Need::Mend, |_| Need::Change))
        .on_tree(|it| &it.tree)
        .open_to_guests(),
    &named::<Challenges>("room.challenges", |_| Need::Mend).on_tree(|it| &it.tree).open_to_guests(),
    &named::<Shelf>("room.shelf", |it| if it.all { Need::ReadLog } else { Need::Read })
        .for_guests(|shelf, visit| Ok(visit.present().call(shelf)?)),
    &named::<Cover>("room.cover", |it| Need::ReadGame(it.game)).open_to_guests(),
    &named::<ReadDraft>("room.read_draft", |_| Need::Read).open_to_guests(),
];
