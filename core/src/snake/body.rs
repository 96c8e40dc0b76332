//! The snake's body, as a doubly linked list.
//!
//! To move, the tail's node is unlinked and reused as the new head, so a move takes the same time at
//! any length. The nodes behind the head are called joints.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Cell, Size};

/// The colour of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Green,
    Blue,
    White,
}

impl Colour {
    fn next_joint(self) -> Self {
        match self {
            Self::Red | Self::White => Self::Green,
            Self::Green => Self::Blue,
            Self::Blue => Self::White,
        }
    }
}

/// An index into the list's arena. Safe Rust cannot link both ways with references, but can with
/// indices.
type Link = u16;

/// The head or a joint.
#[derive(Debug, Clone, Copy)]
pub struct SnakeNode {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
    /// Red for the head. A joint keeps the colour that it got when it stopped being the head.
    pub colour: Colour,
    towards_head: Option<Link>,
    towards_tail: Option<Link>,
}

impl SnakeNode {
    /// Where the node is.
    pub fn cell(&self) -> Cell {
        Cell { x: self.x, y: self.y }
    }

    fn head(Cell { x, y }: Cell, neck: Option<Link>) -> Self {
        Self { x, y, colour: Colour::Red, towards_head: None, towards_tail: neck }
    }
}

/// A snake. Moving, growing and the collision test all take constant time.
#[derive(Debug, Clone)]
pub struct SnakeLinkedList {
    arena: Vec<SnakeNode>,
    head: Link,
    tail: Link,
    /// The colour of the joint just behind the head.
    newest_joint: Colour,
    size: Size,
    /// For each cell of the board, whether a node is on it.
    covered: Vec<bool>,
}

impl SnakeLinkedList {
    /// A new snake in its starting place.
    pub(super) fn new(size: Size) -> Self {
        let [head, neck, tail] = size.starting_body();
        let arena = vec![SnakeNode::head(tail, None)];
        let mut covered = vec![false; size.area()];
        covered[size.index(tail)] = true;
        let mut snake = Self { arena, head: 0, tail: 0, newest_joint: Colour::Red, size, covered };
        snake.grow(neck);
        snake.grow(head);
        snake
    }

    /// The number of nodes.
    pub fn length(&self) -> usize {
        self.arena.len()
    }

    /// Where the head is.
    pub fn head(&self) -> Cell {
        self.node(self.head).cell()
    }

    /// Whether a node is on `cell`.
    pub fn covers(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.covered[self.size.index(cell)]
    }

    /// The nodes, head first.
    pub fn nodes(&self) -> impl Iterator<Item = &SnakeNode> {
        self.places().map(|link| self.node(link))
    }

    /// Where each node lies in the arena, head first. A node never changes its place.
    pub(super) fn places(&self) -> impl Iterator<Item = Link> {
        std::iter::successors(Some(self.head), |&link| self.node(link).towards_tail)
    }

    /// Whether moving to `cell` would be a bite. The cell that the tail is leaving is free.
    #[inline]
    pub(super) fn collides(&self, cell: Cell) -> bool {
        self.covers(cell) && cell != self.node(self.tail).cell()
    }

    /// Moves the head to `cell`, and the tail up by one.
    #[inline(always)]
    pub(super) fn snake_move(&mut self, cell: Cell) {
        let spare = self.tail;
        let vacated = self.size.index(self.node(spare).cell());
        self.covered[vacated] = false;
        self.tail = self.node(spare).towards_head.expect("a snake is longer than its head");
        self.arena[usize::from(self.tail)].towards_tail = None;
        self.arena[usize::from(spare)] = SnakeNode::head(cell, Some(self.head));
        self.make_head(spare, cell);
    }

    /// Moves the head to `cell`, and leaves the tail where it is.
    pub(super) fn grow(&mut self, cell: Cell) {
        self.arena.push(SnakeNode::head(cell, Some(self.head)));
        self.make_head((self.arena.len() - 1) as Link, cell);
    }

    /// Makes a node the head. The old head becomes a joint, and takes the next colour.
    #[inline]
    fn make_head(&mut self, head: Link, cell: Cell) {
        self.newest_joint = self.newest_joint.next_joint();
        let neck = &mut self.arena[usize::from(self.head)];
        neck.colour = self.newest_joint;
        neck.towards_head = Some(head);
        self.head = head;
        self.covered[self.size.index(cell)] = true;
    }

    fn node(&self, link: Link) -> &SnakeNode {
        &self.arena[usize::from(link)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;

    use super::*;
    use crate::snake::Direction;

    #[test]
    fn the_head_is_red_and_the_joints_cycle() {
        let mut snake = SnakeLinkedList::new(Size::CLASSIC);
        snake.grow(Cell { x: 6, y: 5 });
        snake.grow(Cell { x: 7, y: 5 });
        let colours: Vec<_> = snake.nodes().map(|node| node.colour).collect();
        use Colour::{Blue, Green, Red, White};
        assert_eq!(colours, [Red, Green, White, Blue, Green]);
    }

    proptest! {
        #[test]
        fn it_behaves_like_a_deque(steps in prop::collection::vec((0..4_usize, any::<bool>()), 0..200)) {
            let size = Size::new(7, 6).unwrap();
            let mut snake = SnakeLinkedList::new(size);
            let mut model = VecDeque::from(size.starting_body());
            for (direction, grows) in steps {
                let cell = size.step_wrapping(model[0], Direction::ALL[direction]);
                let bites = model.iter().rev().skip(1).any(|&joint| joint == cell);
                prop_assert_eq!(snake.collides(cell), bites);
                if bites {
                    continue;
                }
                if grows && !model.contains(&cell) {
                    snake.grow(cell);
                } else {
                    snake.snake_move(cell);
                    model.pop_back();
                }
                model.push_front(cell);
                prop_assert!(snake.nodes().map(SnakeNode::cell).eq(model.iter().copied()));
                for cell in (0..size.area()).map(|index| size.cell(index)) {
                    prop_assert_eq!(snake.covers(cell), model.contains(&cell));
                }
            }
        }
    }
}
