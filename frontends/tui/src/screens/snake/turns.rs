//! Steering keys that wait for their tick.

use std::collections::VecDeque;

use parlor_core::snake::Direction;
use ratatui::crossterm::event::KeyCode;

/// Enough for a U-turn. Any more would feel like lag.
const MOST_WAITING: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Turns(VecDeque<Direction>);

impl Turns {
    /// Queues a turn, unless it would go straight on or straight back.
    pub(super) fn push(&mut self, turn: Direction, heading: Direction) {
        let before = self.0.back().copied().unwrap_or(heading);
        if turn != before && turn != before.opposite() && self.0.len() < MOST_WAITING {
            self.0.push_back(turn);
        }
    }

    pub(super) fn next_move(&mut self, heading: Direction) -> Direction {
        self.0.pop_front().unwrap_or(heading)
    }
}

/// The arrows, WASD and vim's keys, with or without Caps Lock.
pub(super) fn steering(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | KeyCode::Char('w' | 'W' | 'k' | 'K') => Some(Direction::Up),
        KeyCode::Down | KeyCode::Char('s' | 'S' | 'j' | 'J') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a' | 'A' | 'h' | 'H') => Some(Direction::Left),
        KeyCode::Right | KeyCode::Char('d' | 'D' | 'l' | 'L') => Some(Direction::Right),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses `keys` within one tick while heading right, and expects the next three moves.
    fn check(keys: &str, moves: &str) {
        let directions =
            |letters: &str| Vec::from_iter(letters.chars().flat_map(Direction::from_letter));
        let mut turns = Turns::default();
        let mut heading = Direction::Right;
        directions(keys).into_iter().for_each(|turn| turns.push(turn, heading));
        let made = [(); 3].map(|()| {
            heading = turns.next_move(heading);
            heading
        });
        assert_eq!(made[..], directions(moves), "{keys}");
    }

    #[test]
    fn two_quick_turns_take_a_tick_each() {
        check("DL", "DLL");
        check("DLU", "DLL");
    }

    #[test]
    fn a_held_or_opposite_key_takes_no_place_in_the_queue() {
        check("RRRLU", "UUU");
        check("UUDL", "ULL");
    }
}
