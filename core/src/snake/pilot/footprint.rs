//! The set of spots and tiles that a partial route has entered. The search uses it to keep a route
//! from running into itself or closing a loop.

use std::rc::Rc;

use super::streets::{Spot, Streets, Tile};

/// A bit set of spots and tiles. It is copy-on-write, since most clones are dropped unchanged.
#[derive(Clone)]
pub(super) struct Footprint {
    /// Both sets in one allocation: the spots' bits from the first word on, and the tiles' from the
    /// last word back.
    words: Rc<[u64]>,
}

impl Footprint {
    /// The footprint of a route that is still on `start`, and has entered no tile.
    pub fn new(streets: &Streets, start: Spot) -> Self {
        let mut words = vec![0; streets.spots().div_ceil(64) + streets.tiles().div_ceil(64)];
        words[word(start)] |= bit(start);
        Self { words: words.into() }
    }

    #[inline]
    pub fn enter(&mut self, spot: Spot, tiles: [Tile; 2]) {
        let words = Rc::make_mut(&mut self.words);
        words[word(spot)] |= bit(spot);
        for tile in tiles {
            words[words.len() - 1 - word(tile)] |= bit(tile);
        }
    }

    pub fn has_spot(&self, spot: Spot) -> bool {
        self.words[word(spot)] & bit(spot) != 0
    }

    pub fn has_tile(&self, tile: Tile) -> bool {
        self.words[self.words.len() - 1 - word(tile)] & bit(tile) != 0
    }
}

fn word(number: u16) -> usize {
    usize::from(number / 64)
}

fn bit(number: u16) -> u64 {
    1 << (number % 64)
}
