//! The rules of Snake: which events a move leads to.
//!
//! Each event is applied to the board as soon as it is decided, by the same code that replay uses.

use super::{Board, Cell, Direction, Setup, SnakeEvent, apples};

impl Board {
    /// The board before the first move.
    pub fn new(setup: Setup) -> Self {
        let body = setup.size.starting_body();
        let apple = apples::place(setup.seed, 0, setup.size, |cell| !body.contains(&cell));
        Self::with_apple(setup, apple).expect("the apple was put on a free cell")
    }

    /// Plays one tick without recording it. A move back into the neck goes straight on instead.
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

    /// Applies the event, if there is one, and hands it to `record`.
    fn enact(&mut self, event: Option<SnakeEvent>, record: &mut impl FnMut(SnakeEvent)) {
        if let Some(event) = event {
            self.apply(&event).expect("the rules decide only what the board allows");
            record(event);
        }
    }

    /// Where the next apple will fall once the present one is eaten, if there is room for it.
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
    use crate::{
        Game, Result,
        snake::{Control, Direction::*, Outcome, SnakeEvent::*, SnakeState, Steer, Summary},
        testkit::Scenario,
    };

    const GAME: &str = "snake-1";
    const OUT_OF_THE_WAY: Cell = Cell { x: 29, y: 29 };

    /// A snake of three with its head on (5, 5), which has then eaten `apples` to its right.
    fn given(setup: Setup, apples: u8) -> Result<Scenario> {
        let apple = |nth: u8| if nth < apples { Cell { x: 6 + nth, y: 5 } } else { OUT_OF_THE_WAY };
        let opening = SnakeState::opening(None);
        let control = Control::Scripted;
        let meals = (1..=apples).map(|nth| Ate { direction: Right, apple: Some(apple(nth)) });
        let started = Started { opening, setup, control, apple: apple(0) };
        Scenario::new()?.given(GAME, [started].into_iter().chain(meals))
    }

    fn steer(moves: &[Direction]) -> Result<Steer> {
        Ok(Steer { game: GAME.parse()?, moves: moves.into() })
    }

    fn died(outcome: Outcome, ticks: u64, score: u32, fatal: Direction) -> SnakeEvent {
        Ended { summary: Summary { outcome, ticks, length: 3 + score, score }, fatal: Some(fatal) }
    }

    #[test]
    fn an_edge_ends_the_game_unless_the_board_wraps() -> Result<()> {
        let to_the_wall = vec![Moved(Up); 5].into_iter().chain([died(Outcome::Wall, 5, 0, Up)]);
        given(Setup::default(), 0)?.when(steer(&[Up; 7])?)?.then(GAME, to_the_wall);
        let wrapping = given(Setup { wrap: true, ..Setup::default() }, 0)?;
        wrapping.when(steer(&[Up; 7])?)?.then(GAME, vec![Moved(Up); 7]);
        Ok(())
    }

    #[test]
    fn the_way_back_keeps_the_heading() -> Result<()> {
        given(Setup::default(), 0)?.when(steer(&[Left])?)?.then(GAME, [Moved(Right)]);
        Ok(())
    }

    #[test]
    fn the_cell_that_the_tail_is_leaving_is_free() -> Result<()> {
        let scenario = given(Setup::default(), 1)?;
        scenario.when(steer(&[Down, Left, Up])?)?.then(GAME, [Down, Left, Up].map(Moved));
        Ok(())
    }

    #[test]
    fn any_other_joint_is_fatal_and_ends_the_game_for_good() -> Result<()> {
        let scenario = given(Setup::default(), 2)?;
        let bite = [Moved(Down), Moved(Left), died(Outcome::Bite, 4, 2, Up)];
        scenario.when(steer(&[Down, Left, Up])?)?.then(GAME, bite);
        scenario.when(steer(&[Down])?)?.then_refused("snake-1 is over");
        Ok(())
    }
}
