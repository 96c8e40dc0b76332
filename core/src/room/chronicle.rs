//! A running account of the trees' changes and of the finished rounds.
//!
//! The host's page asks for its lists after every round. The chronicle is kept in memory and reads
//! only the rows that are new, so that costs no more after a year than on the first day.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Mutex, PoisonError},
};

use parlor_store::{Query, Row, Seq};

use crate::{
    GameId, GameKind, Handle, Name, Result, Stream, Text,
    engine::{Mark, decode, stream_of},
    fold_case,
    twenty::{HistoryEntry, RoundEvent, Tree, Winner},
};

#[derive(Default)]
pub(super) struct Chronicle {
    /// The last event that has been read.
    through: Seq,
    /// The changes to all trees, oldest first.
    pub changes: Vec<(Name, HistoryEntry)>,
    pub rounds: HashMap<Name, RoundsOnTree>,
    /// By each player's name with its case folded.
    pub tallies: BTreeMap<String, Tally>,
    /// The tree and the player of each round that has not ended.
    unfinished: HashMap<GameId, (Name, Option<Name>)>,
}

#[derive(Default)]
pub(super) struct RoundsOnTree {
    /// Oldest first.
    pub finished: Vec<FinishedRound>,
    /// How many of them the tree won.
    pub won: usize,
}

pub(super) struct FinishedRound {
    pub seq: Seq,
    pub time: i64,
    pub player: Option<Name>,
    pub winner: Winner,
    pub thing: Option<Text>,
}

pub(super) struct Tally {
    pub player: Name,
    /// Those that are not undone.
    pub lessons: u32,
    pub rounds: u32,
}

impl Chronicle {
    /// Brings the engine's chronicle up to date, and lets `look` read it.
    pub(super) fn read<T>(engine: &Handle, look: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        // The past gets a chronicle of its own.
        let kept = if engine.is_pinned() { Default::default() } else { engine.local() };
        let mut chronicle = Mutex::<Self>::lock(&kept).unwrap_or_else(PoisonError::into_inner);
        // It is taken out meanwhile, so that a failure leaves no half of an update behind.
        *chronicle = std::mem::take(&mut *chronicle).caught_up(&engine.pinned()?)?;
        look(&chronicle)
    }

    fn caught_up(mut self, engine: &Handle) -> Result<Self> {
        let known = self.through;
        // A damaged row costs the lists an entry, and not the host their page.
        let new_rows = |label: &str| {
            let rows = engine.rows(Query::kind(label).after(known));
            rows.filter(|row| !row.as_ref().is_err_and(|error| error.is_damage()))
        };
        for mark in [Mark::Start, Mark::End] {
            new_rows(&mark.label(GameKind::Twenty)).try_for_each(|row| self.note_round(&row?))?;
        }
        let mut reversed_in = BTreeSet::new();
        for row in new_rows(Mark::CHANGE_LABEL) {
            let row = row?;
            let Stream::Tree(tree) = stream_of(&row)? else { continue };
            let Some(entry) = HistoryEntry::of(&row, decode(&row)?.swap_remove(0)) else {
                continue;
            };
            if matches!(entry.change, "undone" | "redone" | "retracted") {
                reversed_in.insert(tree.clone());
            }
            count_lesson(&mut self.tallies, &entry, 1);
            self.changes.push((tree, entry));
        }
        reversed_in.into_iter().try_for_each(|tree| self.note_reversals(engine, tree))?;
        self.through = engine.head()?;
        Ok(self)
    }

    fn note_round(&mut self, row: &Row) -> Result<()> {
        let Some(game) = stream_of(row)?.game() else { return Ok(()) };
        match decode(row)?.swap_remove(0) {
            RoundEvent::Started { opening, tree, .. } if !opening.imported => {
                self.unfinished.insert(game, (tree, opening.player));
            }
            RoundEvent::Ended { winner, thing, .. } => {
                let Some((tree, player)) = self.unfinished.remove(&game) else { return Ok(()) };
                player.iter().for_each(|player| tally(&mut self.tallies, player).rounds += 1);
                let rounds = self.rounds.entry(tree).or_default();
                rounds.won += usize::from(winner == Winner::Parlor);
                let time = row.time_ms;
                rounds.finished.push(FinishedRound { seq: row.seq, time, player, winner, thing });
            }
            _ => {}
        }
        Ok(())
    }

    /// Asks the tree which of its changes are undone now.
    fn note_reversals(&mut self, engine: &Handle, name: Name) -> Result<()> {
        let stream = Stream::Tree(name.clone());
        let tree = engine.read(move |view| view.state::<Tree>(&stream))?;
        for (_, entry) in self.changes.iter_mut().filter(|(of, _)| *of == name) {
            let is_undone = tree.is_undone(entry.seq);
            if is_undone != entry.undone {
                entry.undone = is_undone;
                count_lesson(&mut self.tallies, entry, if is_undone { -1 } else { 1 });
            }
        }
        Ok(())
    }
}

fn count_lesson(tallies: &mut BTreeMap<String, Tally>, entry: &HistoryEntry, difference: i32) {
    if let ("learned", Some(player)) = (entry.change, &entry.player) {
        let tally = tally(tallies, player);
        tally.lessons = tally.lessons.saturating_add_signed(difference);
    }
}

fn tally<'a>(tallies: &'a mut BTreeMap<String, Tally>, player: &Name) -> &'a mut Tally {
    let new = || Tally { player: player.clone(), lessons: 0, rounds: 0 };
    tallies.entry(fold_case(player)).or_insert_with(new)
}
