//! Plays whole games with the pilot. An independent referee checks each move, and some games also
//! run on the real board.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::snake::{Board, Outcome, Setup};

/// Chooses where the next apple falls, among the free cells.
type Placer<'a> = dyn Fn(&Pilot, &[Cell]) -> Cell + 'a;

/// A snake that checks each move against the rules, knowing nothing of streets.
struct Referee {
    size: Size,
    /// Head first.
    body: VecDeque<Cell>,
    taken: Vec<bool>,
}

impl Referee {
    fn new(size: Size) -> Self {
        let body = VecDeque::from(size.starting_body());
        let taken = (0..size.area()).map(|index| body.contains(&size.cell(index))).collect();
        Self { size, body, taken }
    }

    fn free(&self) -> Vec<Cell> {
        let free = (0..self.size.area()).filter(|&index| !self.taken[index]);
        free.map(|index| self.size.cell(index)).collect()
    }

    fn play(&mut self, route: &[Direction], apple: Cell) {
        let may_chase_tail = self.size.area() % 2 == 1 && self.body.len() + 1 == self.size.area();
        for (played, &direction) in (1..).zip(route) {
            let head = self.size.step(self.body[0], direction).expect("the head left the board");
            assert_eq!(head == apple, played == route.len(), "a route ends at its apple");
            assert!(may_chase_tail || !self.taken[self.size.index(head)], "{head} is taken");
            if head != apple {
                self.taken[self.size.index(self.body.pop_back().unwrap())] = false;
            }
            assert!(!mem::replace(&mut self.taken[self.size.index(head)], true), "hit {head}");
            self.body.push_front(head);
        }
        assert_eq!(self.body[0], apple);
        assert!(route.len() <= self.size.area() + usize::from(search::SLACK), "a route stalled");
    }
}

/// Checks the invariant directly: the tour visits every spot once, by adjacent cells.
fn check_tour(body: &Body) {
    let tour = body.tour();
    let streets = body.streets();
    assert_eq!(tour.len(), streets.spots());
    assert_eq!(tour.iter().collect::<HashSet<_>>().len(), tour.len());
    assert!(tour.ends_with(body.spots()));
    for (&from, &to) in tour.iter().zip(tour.iter().cycle().skip(1)) {
        let from = streets.cell(from);
        let to = streets.cell(to);
        assert_eq!(from.x.abs_diff(to.x) + from.y.abs_diff(to.y), 1, "{from} to {to}");
    }
}

/// Plays until the board is full, and checks the invariant at each apple.
fn check_fills(
    size: Size,
    kind: PilotKind,
    mut place: impl FnMut(&Pilot, &[Cell]) -> Cell,
    mut steer: impl FnMut(&mut Pilot, Cell) -> Vec<Direction>,
) {
    let mut pilot = Pilot::new(kind, size);
    let mut referee = Referee::new(size);
    while referee.body.len() < size.area() {
        check_tour(&pilot.body);
        let apple = place(&pilot, &referee.free());
        referee.play(&steer(&mut pilot, apple), apple);
    }
}

fn fall_back(pilot: &mut Pilot, apple: Cell) -> Vec<Direction> {
    let route = follow(&mut pilot.body.tour(), pilot.body.streets().spot(apple));
    pilot.play(&route, apple)
}

/// Places each apple on the free cell that the next of `picks` selects.
fn picking(picks: impl IntoIterator<Item = u16>) -> impl FnMut(&Pilot, &[Cell]) -> Cell {
    let mut picks = picks.into_iter();
    move |_, free| free[usize::from(picks.next().unwrap()) % free.len()]
}

/// Plays a seeded game on the real board, with the referee checking too. Returns the moves made.
fn check_wins(setup: Setup, kind: PilotKind) -> u64 {
    let mut board = Board::new(setup);
    let mut referee = Referee::new(setup.size);
    let mut pilot = Pilot::new(kind, setup.size);
    while let Some(apple) = board.apple() {
        let route = pilot.route(apple);
        referee.play(&route, apple);
        route.into_iter().for_each(|direction| board.step(direction));
        assert_eq!(board.snake().head(), apple, "{setup}");
    }
    assert_eq!(board.summary().outcome, Outcome::Filled, "{setup}");
    board.summary().ticks
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn games() -> impl Strategy<Value = (Size, Vec<u16>)> {
    let sizes = (6..=13u8, 6..=13u8).prop_map(|(width, height)| Size::new(width, height).unwrap());
    (sizes, proptest::collection::vec(any::<u16>(), 13 * 13))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, max_shrink_iters: 200, ..Default::default() })]

    #[test]
    fn both_pilots_fill_any_board((size, picks) in games()) {
        for kind in [PilotKind::Best, PilotKind::Cycle] {
            check_fills(size, kind, picking(picks.clone()), Pilot::route);
        }
    }

    #[test]
    fn the_fallback_alone_fills_any_board((size, picks) in games()) {
        check_fills(size, PilotKind::Best, picking(picks), fall_back);
    }

    #[test]
    fn the_fallback_can_take_over_at_any_apple((size, picks) in games()) {
        let mut coins = picks.clone().into_iter().rev();
        check_fills(size, PilotKind::Best, picking(picks), |pilot, apple| {
            if coins.next().unwrap() % 4 == 0 { fall_back(pilot, apple) } else { pilot.route(apple) }
        });
    }
}

fn narrow_sizes() -> impl Strategy<Value = Size> {
    (6..=7u8, Size::SIDES, any::<bool>()).prop_map(|(short, long, wide)| {
        if wide { Size::new(long, short) } else { Size::new(short, long) }.unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, max_shrink_iters: 20, ..Default::default() })]

    #[test]
    fn narrow_boards_are_filled(size in narrow_sizes(), seed: u64, wrap: bool, step: u16) {
        for kind in [PilotKind::Best, PilotKind::Cycle] {
            check_wins(Setup { seed, size, wrap, ..Setup::default() }, kind);
        }
        let picks = (0..).map(|nth| step.wrapping_mul(nth));
        check_fills(size, PilotKind::Best, picking(picks), fall_back);
    }
}

#[test]
fn every_small_board_is_filled_in_the_same_moves_with_and_without_wrap_around() {
    for (width, height) in (6..=11).flat_map(|width| (6..=11).map(move |height| (width, height))) {
        let setup = Setup { size: Size::new(width, height).unwrap(), ..Setup::default() };
        for kind in [PilotKind::Best, PilotKind::Cycle] {
            assert_eq!(check_wins(setup, kind), check_wins(Setup { wrap: true, ..setup }, kind));
        }
    }
}

#[test]
fn a_new_snake_lies_on_a_tour_of_the_smallest_and_largest_boards() {
    let sides = [6, 7, 8, 9, 10, 11, 12, 99, 100];
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        check_tour(&Pilot::new(PilotKind::Best, Size::new(width, height).unwrap()).body);
    }
}

#[test]
fn spiteful_apples_do_no_harm() {
    let distance =
        |pilot: &Pilot, cell: Cell| pilot.head.x.abs_diff(cell.x) + pilot.head.y.abs_diff(cell.y);
    let places: [&Placer; 4] = [
        &|_, free| free[0],
        &|_, free| free[free.len() - 1],
        &|pilot, free| *free.iter().min_by_key(|&&cell| distance(pilot, cell)).unwrap(),
        &|pilot, free| *free.iter().max_by_key(|&&cell| distance(pilot, cell)).unwrap(),
    ];
    for size in ["6x6", "7x8", "8x7", "7x7", "9x9"].map(size) {
        for place in places {
            check_fills(size, PilotKind::Best, place, Pilot::route);
            check_fills(size, PilotKind::Cycle, place, Pilot::route);
        }
    }
}

#[test]
fn a_body_that_cuts_off_free_cells_is_refused() {
    let body = Pilot::new(PilotKind::Best, Size::CLASSIC).body;
    let grown = |cells: &[(u8, u8)]| {
        let spot = |&cell: &(u8, u8)| body.streets().spot(cell.into());
        cells.iter().map(spot).try_fold(body.clone(), |body, spot| body.after(&[spot]))
    };
    let ring = [(6, 5), (6, 6), (6, 7), (6, 8), (5, 8), (4, 8), (3, 8), (3, 7), (3, 6)];
    assert!(grown(&ring[..8]).is_some());
    assert!(grown(&ring).is_none());
}

#[test]
fn an_impossible_apple_gets_no_route() {
    let mut pilot = Pilot::new(PilotKind::Best, Size::CLASSIC);
    assert_eq!(pilot.route(Cell { x: 30, y: 0 }), []);
    assert_eq!(pilot.route(Cell { x: 4, y: 5 }), []);
    assert_eq!(pilot.route(Cell { x: 7, y: 5 }), [Direction::Right; 2]);
}

#[test]
fn a_classic_game_takes_the_same_few_moves_on_every_machine() {
    assert_eq!(check_wins(Setup::default(), PilotKind::Best), 35_672);
}

#[test]
fn kinds_parse_from_their_names() {
    assert_eq!("best".parse(), Ok(PilotKind::Best));
    assert_eq!("cycle".parse(), Ok(PilotKind::Cycle));
    assert_eq!("fast".parse::<PilotKind>(), Err(BadPilot));
}
