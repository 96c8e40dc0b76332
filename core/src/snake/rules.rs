//! Which events a move leads to.

use super::{Board, Cell, Direction, Setup, SnakeEvent, apples};

impl Board {
    /// The board before the first move.
    pub fn new(setup: Setup) -> Self {
        let body = setup.size.starting_body();
        let apple = apples::place(setup.seed, 0, setup.size, |cell| !body.contains(&cell));
        Self::with_apple(setup, apple).expect("the apple was put on a free cell")
    }

    /// Plays one tick without recording it. The way back keeps the heading.
    pub fn step(&mut self, direction: Direction) {
        self.play(direction, &mut drop);
    }

    /// Plays one tick, unless the game is over, and hands `record` the events.
    pub(super) fn play(&mut self, wanted: Direction, record: &mut impl FnMut(SnakeEvent)) {
        if self.is_over() {
            return;
        }
        let direction = if wanted == self.heading().opposite() { self.heading() } else { wanted };
        let event = match self.destination(direction) {
            Ok(cell) if Some(cell) == self.apple() => {
                Some(SnakeEvent::Ate { direction, apple: self.next_apple() })
            }
            Ok(_) => Some(SnakeEvent::Moved(direction)),
            Err(_) => self.ending(Some(direction)),
        };
        self.enact(event, record);
        if self.apple().is_none() {
            self.stop(record);
        }
    }

    /// Ends the game, unless it is over.
    pub(super) fn stop(&mut self, record: &mut impl FnMut(SnakeEvent)) {
        self.enact(self.ending(None).filter(|_| !self.is_over()), record);
    }

    fn enact(&mut self, event: Option<SnakeEvent>, record: &mut impl FnMut(SnakeEvent)) {
        if let Some(event) = event {
            self.apply(&event).expect("the rules decide only what the board allows");
            record(event);
        }
    }

    /// Where the apple after this one falls, if there is room for it.
    pub(super) fn next_apple(&self) -> Option<Cell> {
        let Setup { seed, size, .. } = self.setup();
        let is_free = |cell| Some(cell) != self.apple() && !self.snake().covers(cell);
        let has_room = self.snake().length() + 1 < size.area();
        has_room.then(|| apples::place(seed, self.summary().score + 1, size, is_free))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::{Outcome, Size};

    fn check(setup: Setup, moves: &str, outcome: Outcome, ticks: u64, head: (u8, u8)) {
        let mut board = Board::new(setup);
        moves.chars().filter_map(Direction::from_letter).for_each(|way| board.step(way));
        let got = (board.summary().outcome, board.summary().ticks, board.snake().head().into());
        assert_eq!(got, (outcome, ticks, head), "{moves}");
    }

    #[test]
    fn an_edge_ends_the_game_unless_the_board_wraps() {
        check(Setup::default(), "UUUUUUU", Outcome::Wall, 5, (5, 0));
        check(Setup { wrap: true, ..Setup::default() }, "UUUUUUU", Outcome::Unfinished, 7, (5, 28));
    }

    #[test]
    fn the_way_back_keeps_the_heading() {
        check(Setup::default(), "LL", Outcome::Unfinished, 2, (7, 5));
    }

    /// A small board whose first `count` apples lie straight ahead, and the next one does not.
    fn apples_in_a_line(count: u32) -> Setup {
        let size = Size::new(8, 6).unwrap();
        let eats_enough = |setup: &Setup| {
            let mut board = Board::new(*setup);
            (0..count).for_each(|_| board.step(Direction::Right));
            board.summary().score == count && board.apple().is_some_and(|apple| apple.y == 0)
        };
        (0..).map(|seed| Setup { seed, size, ..Setup::default() }).find(eats_enough).unwrap()
    }

    #[test]
    fn the_cell_that_the_tail_is_leaving_is_free() {
        check(apples_in_a_line(1), "RDLU", Outcome::Unfinished, 4, (4, 3));
    }

    #[test]
    fn any_other_joint_is_fatal() {
        check(apples_in_a_line(2), "RRDLU", Outcome::Bite, 4, (5, 4));
    }
}
