//! Remembers what a taught chain made of recent words. A few hundred words make up most of any text,
//! and walking the chain takes many times as long as finding one here.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::table::hashing::{self, KEY_BYTES};

const SLOTS: usize = 1 << 13;
/// A slot holds a word's cost in this many bits, and the rest of its hash above them.
const COST_BITS: u32 = 20;
/// Stands for no cost. A word that costs this much or more is not remembered.
const UNKNOWN: u64 = (1 << COST_BITS) - 1;

/// Each word has one slot, and pushes out whichever was there. A slot is one atomic number, so
/// threads need no lock.
#[derive(Debug)]
pub struct CostMemo(Box<[AtomicU64]>);

impl CostMemo {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// What `work_out` gives for the word.
    pub fn cost(&self, word: &str, work_out: impl FnOnce() -> Option<i32>) -> Option<i32> {
        // The hash covers only so much of a word.
        if word.len() >= KEY_BYTES {
            return work_out();
        }
        let hash = hashing::of_word(word);
        let slot = &self.0[hash as usize % SLOTS];
        let held = slot.load(Relaxed);
        if held >> COST_BITS == hash >> COST_BITS {
            return Some(held & UNKNOWN).filter(|&it| it != UNKNOWN).map(|it| it as i32);
        }
        let cost = work_out();
        if cost.is_none_or(|cost| (cost as u64) < UNKNOWN) {
            slot.store(hash & !UNKNOWN | cost.map_or(UNKNOWN, |cost| cost as u64), Relaxed);
        }
        cost
    }
}

#[test]
fn a_word_is_worked_out_once_unless_its_cost_does_not_fit() {
    let memo = CostMemo::new();
    for (word, cost) in [("cheap", Some(0)), ("usual", Some(130)), ("foreign", None)] {
        assert_eq!(memo.cost(word, || cost), cost);
        assert_eq!(memo.cost(word, || unreachable!()), cost);
    }
    memo.cost("vast", || Some(i32::MAX));
    assert_eq!(memo.cost("vast", || Some(1)), Some(1));
}
