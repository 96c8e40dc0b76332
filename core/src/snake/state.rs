//! The board, and how events change it.
//!
//! `apply` refuses an event that cannot happen, such as a move through a wall. `check` also makes
//! sure that each apple fell where the seed puts it, which is too slow to do in every replay.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Cell, Colour, Control, Direction, Outcome, Setup, SnakeEvent, SnakeLinkedList, Summary,
};
use crate::{
    Opening,
    engine::{Stamp, State, Violation, ensure},
};

/// A game at one tick.
#[derive(Debug, Clone, JsonSchema)]
#[schemars(with = "ShownBoard")]
pub struct Board {
    setup: Setup,
    snake: SnakeLinkedList,
    heading: Direction,
    apple: Option<Cell>,
    summary: Summary,
}

/// The main facts of a board, without the whole body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Frame {
    /// Moves so far.
    pub tick: u64,
    /// Where the head is.
    pub head: Cell,
    /// Cells covered.
    pub length: u32,
    /// Where the apple is, unless the board is full.
    pub apple: Option<Cell>,
}

impl Board {
    pub(super) fn with_apple(setup: Setup, apple: Cell) -> Result<Self, Violation> {
        let snake = SnakeLinkedList::new(setup.size);
        ensure(setup.size.contains(apple) && !snake.covers(apple), "the apple is on no free cell")?;
        let length = snake.length() as u32;
        let summary = Summary { outcome: Outcome::Unfinished, ticks: 0, length, score: 0 };
        Ok(Self { setup, snake, heading: Direction::Right, apple: Some(apple), summary })
    }

    /// The game's settings.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The body.
    pub fn snake(&self) -> &SnakeLinkedList {
        &self.snake
    }

    /// The direction of the last move.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// Where the apple is, unless the board is full.
    pub fn apple(&self) -> Option<Cell> {
        self.apple
    }

    /// The result so far.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.summary.outcome != Outcome::Unfinished
    }

    /// The main facts of this board.
    pub fn frame(&self) -> Frame {
        let Summary { ticks, length, .. } = self.summary;
        Frame { tick: ticks, head: self.snake.head(), length, apple: self.apple }
    }

    /// The cell that a move reaches, or how the snake would die by it.
    #[inline(always)]
    pub(super) fn destination(&self, direction: Direction) -> Result<Cell, Outcome> {
        let Setup { size, wrap, .. } = self.setup;
        let cell = match size.step(self.snake.head(), direction) {
            Some(cell) => cell,
            None if wrap => size.step_wrapping(self.snake.head(), direction),
            None => return Err(Outcome::Wall),
        };
        if self.snake.collides(cell) { Err(Outcome::Bite) } else { Ok(cell) }
    }

    /// The event that would end the game now. With a `fatal` move the snake dies, and there is no
    /// event if that move would not kill it. Without one, the board is full or the player quits.
    pub(super) fn ending(&self, fatal: Option<Direction>) -> Option<SnakeEvent> {
        let outcome = match (self.apple, fatal) {
            (None, None) => Outcome::Filled,
            (Some(_), None) => Outcome::Quit,
            (Some(_), Some(direction)) if direction != self.heading.opposite() => {
                self.destination(direction).err()?
            }
            _ => return None,
        };
        Some(SnakeEvent::Ended { summary: Summary { outcome, ..self.summary }, fatal })
    }

    // Replay spends its time here, so all that a plain move needs is inlined.
    #[inline(always)]
    pub(super) fn apply(&mut self, event: &SnakeEvent) -> Result<(), Violation> {
        ensure(!self.is_over(), "the game is already over")?;
        match *event {
            SnakeEvent::Started { .. } => return Err(Violation("the game has already started")),
            SnakeEvent::Moved(direction) => {
                let cell = self.survive(direction)?;
                ensure(self.apple.is_some_and(|apple| apple != cell), "the apple is not eaten")?;
                self.snake.snake_move(cell);
                self.tick(direction);
            }
            SnakeEvent::Ate { direction, apple } => self.eat(direction, apple)?,
            SnakeEvent::Ended { summary, fatal } => {
                ensure(self.ending(fatal).as_ref() == Some(event), "the game did not end so")?;
                self.summary = summary;
            }
        }
        Ok(())
    }

    fn eat(&mut self, direction: Direction, next: Option<Cell>) -> Result<(), Violation> {
        let cell = self.survive(direction)?;
        ensure(self.apple == Some(cell), "there is no apple to eat")?;
        let size = self.setup.size;
        let is_free = |apple| size.contains(apple) && apple != cell && !self.snake.covers(apple);
        let fills_board = self.snake.length() + 1 == size.area();
        ensure(next.map_or(fills_board, is_free), "the apple is on no free cell")?;
        self.snake.grow(cell);
        self.apple = next;
        self.summary.length += 1;
        self.summary.score += 1;
        self.tick(direction);
        Ok(())
    }

    #[inline(always)]
    fn survive(&self, direction: Direction) -> Result<Cell, Violation> {
        self.destination(direction).or(Err(Violation("the snake cannot survive that move")))
    }

    fn tick(&mut self, direction: Direction) {
        self.heading = direction;
        self.summary.ticks += 1;
    }
}

/// A board as JSON shows it.
#[derive(Serialize, JsonSchema)]
struct ShownBoard {
    #[serde(flatten)]
    frame: Frame,
    /// Apples eaten.
    score: u32,
    /// The direction of the last move.
    heading: Direction,
    /// `unfinished` while the game goes on.
    outcome: Outcome,
    /// How the game ended, in words. It is left out while the game goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
    /// The column, row and colour of each joint, head first.
    body: Vec<(u8, u8, Colour)>,
}

impl Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Summary { score, outcome, .. } = self.summary;
        let body = self.snake.nodes().map(|node| (node.x, node.y, node.colour)).collect();
        let ending = outcome.ending();
        ShownBoard { frame: self.frame(), score, heading: self.heading, outcome, ending, body }
            .serialize(serializer)
    }
}

/// The state that a game's events add up to. It is empty until the game has started.
#[derive(Debug, Clone, Default)]
pub struct SnakeState(pub(super) Option<Playing>);

#[derive(Debug, Clone)]
pub(super) struct Playing {
    pub opening: Opening,
    pub control: Control,
    pub board: Board,
}

impl State for SnakeState {
    type Event = SnakeEvent;

    #[inline(always)]
    fn apply(&mut self, _: Stamp, event: &SnakeEvent) -> Result<(), Violation> {
        match (&mut self.0, event) {
            (Some(game), _) => game.board.apply(event),
            (None, SnakeEvent::Started { opening, setup, control, apple }) => {
                let board = Board::with_apple(*setup, *apple)?;
                self.0 = Some(Playing { opening: opening.clone(), control: *control, board });
                Ok(())
            }
            (None, _) => Err(Violation("the game has not started")),
        }
    }

    fn check(&self, event: &SnakeEvent) -> Result<(), Violation> {
        let is_fair = match (&self.0, event) {
            (None, SnakeEvent::Started { setup, apple, .. }) => {
                Board::new(*setup).apple == Some(*apple)
            }
            (Some(game), SnakeEvent::Ate { apple, .. }) => game.board.next_apple() == *apple,
            _ => true,
        };
        ensure(is_fair, "the seed does not give that apple")
    }
}
