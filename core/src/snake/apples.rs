//! Where apples fall. A seed means the same game on every machine and in every release.

use super::{Cell, Size};

/// Places apple number `nth`, counted from 0. Some cell must be free.
///
/// The seed and `nth` alone give an endless list of random cells, and the apple falls on the first
/// that is free. So two snakes on one seed chase the same apples, except where a body is in the way.
pub(super) fn place(seed: u64, nth: u32, size: Size, is_free: impl Fn(Cell) -> bool) -> Cell {
    let mut hasher = blake3::Hasher::new();
    let mut stream = hasher.update(&seed.to_le_bytes()).update(&nth.to_le_bytes()).finalize_xof();
    let area = size.area() as u32;
    // Rejection sampling: taking numbers from `fair` up modulo the area would favour the first cells.
    let fair = u32::MAX - u32::MAX % area;
    let mut block = [0; blake3::BLOCK_LEN];
    loop {
        stream.fill(&mut block);
        let numbers = block.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let mut cells = numbers.filter(|&n| n < fair).map(|n| size.cell((n % area) as usize));
        if let Some(cell) = cells.find(|&cell| is_free(cell)) {
            return cell;
        }
    }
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
    fn the_last_free_cell_is_found() {
        let last = Cell { x: 99, y: 98 };
        assert_eq!(place(7, 9996, Size::new(100, 100).unwrap(), |cell| cell == last), last);
    }
}
