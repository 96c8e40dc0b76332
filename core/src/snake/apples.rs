//! Where apples fall. A seed means the same game on every machine and in every release.

use std::{iter, mem};

use super::{Cell, Size};

/// Places apple number `nth`, counted from 0. Some cell must be free.
///
/// The seed and `nth` alone give an endless list of random cells, and the apple falls on the first
/// that is free. So two snakes on one seed chase the same apples, except where a body is in the way.
pub(super) fn place(seed: u64, nth: u32, size: Size, is_free: impl Fn(Cell) -> bool) -> Cell {
    random_cells(seed, nth, size).find(|&cell| is_free(cell)).expect("the list has no end")
}

/// All the cells on which apple number `nth` could fall, in the order in which [`place`] tries them.
///
/// A snake grows by one with each apple, so its length when this one falls is known beforehand. It
/// cannot cover one cell more than that, which is where the list ends. If it covers the whole board
/// by then, no apple falls.
pub(super) fn candidates(seed: u64, nth: u32, size: Size) -> Vec<Cell> {
    let length = size.starting_body().len() + nth as usize;
    let needed = if length < size.area() { length + 1 } else { 0 };
    let mut is_listed = vec![false; size.area()];
    let is_new = |&cell: &Cell| !mem::replace(&mut is_listed[size.index(cell)], true);
    random_cells(seed, nth, size).filter(is_new).take(needed).collect()
}

fn random_cells(seed: u64, nth: u32, size: Size) -> impl Iterator<Item = Cell> {
    let mut hasher = blake3::Hasher::new();
    let mut stream = hasher.update(&seed.to_le_bytes()).update(&nth.to_le_bytes()).finalize_xof();
    let next_numbers = move || {
        let mut block = [[0; 4]; blake3::BLOCK_LEN / 4];
        stream.fill(block.as_flattened_mut());
        block.map(u32::from_le_bytes)
    };
    let area = size.area() as u32;
    // Rejection sampling: taking numbers from `fair` up modulo the area would favour the first cells.
    let fair = u32::MAX - u32::MAX % area;
    let numbers = iter::repeat_with(next_numbers).flatten().filter(move |&number| number < fair);
    numbers.map(move |number| size.cell((number % area) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_apples(seed: u64, size: &str) -> Vec<(u8, u8)> {
        (0..4).map(|nth| place(seed, nth, size.parse().unwrap(), |_| true).into()).collect()
    }

    #[test]
    fn a_seed_always_gives_these_apples() {
        assert_eq!(first_apples(1, "30x30"), [(15, 11), (3, 1), (17, 28), (9, 20)]);
        assert_eq!(first_apples(u64::MAX, "7x100"), [(5, 76), (5, 47), (6, 4), (2, 16)]);
    }

    #[test]
    fn a_snake_that_covers_all_the_candidates_it_can_leaves_the_last() {
        let size = Size::new(6, 6).unwrap();
        for nth in 0..33 {
            let mut body = candidates(5, nth, size);
            let last = body.pop().unwrap();
            assert_eq!(body.len(), 3 + nth as usize);
            assert_eq!(place(5, nth, size, |cell| !body.contains(&cell)), last);
        }
        assert_eq!(candidates(5, 33, size), []);
    }

    #[test]
    fn the_last_free_cell_is_found() {
        let last = Cell { x: 99, y: 98 };
        assert_eq!(place(7, 9996, Size::new(100, 100).unwrap(), |cell| cell == last), last);
    }
}
