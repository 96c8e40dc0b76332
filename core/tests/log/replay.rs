//! What is replayed is what was played.

use parlor_core::{
    Handle, Seq,
    history::Verify,
    snake::{Board, Direction, Load, Seek, Setup, Size, Start, Steer},
};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::CLOCK;

fn picture(board: &Board) -> Value {
    json!(board)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_tick_replays_as_it_was_live(
        (seed, wrap, width) in (any::<u64>(), prop::bool::weighted(0.8), 6..9_u8),
        commits in vec(vec(select(&Direction::ALL[..]), 1..80), 1..12),
    ) {
        let engine = Handle::in_memory(CLOCK)?;
        let setup = Setup { seed, wrap, size: Size::new(width, 6)?, ..Setup::default() };
        let game = engine.call(Start { setup, ..Start::default() })?.game;
        let mut boards = vec![Board::new(setup)];
        for moves in commits {
            let mut board = boards[boards.len() - 1].clone();
            if board.is_over() {
                break;
            }
            for &direction in &moves {
                board.step(direction);
                // A fatal move has no tick of its own.
                boards.truncate(board.summary().ticks as usize);
                boards.push(board.clone());
            }
            prop_assert_eq!(picture(&engine.call(Steer { game, moves })?.board), picture(&board));
        }
        let recording = engine.call(Load { game })?;
        for (tick, live) in (0..).zip(&boards) {
            prop_assert_eq!(picture(&recording.board_at(tick)), picture(live));
        }
        let tick = (boards.len() as u64 - 1) / 2;
        let as_it_stood = engine.at(Seq(tick + 1))?.call(Seek { game, tick })?;
        prop_assert_eq!(as_it_stood.frame(), boards[tick as usize].frame());
        prop_assert_eq!(engine.call(Verify::default())?.problem, None);
    }
}
