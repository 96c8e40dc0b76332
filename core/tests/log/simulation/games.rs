//! Snake and languages. Unlike a round, a game of Snake can go on through any engine.

use std::collections::VecDeque;

use parlor_core::{
    GameId, GameKind, Handle, Result,
    lang::{Finish, Forget, LearnText, Say},
    snake::{Board, Cell, Direction, Quit, Seek, Setup, Size, Start, Steer},
};

use super::{
    World,
    model::{Change, LANGUAGES},
};
use crate::name;

const SIDE: u8 = 6;

/// A snake on a board that wraps. It is told where the apples fall.
#[derive(Clone)]
pub struct Snake {
    game: GameId,
    body: VecDeque<Cell>,
    heading: Direction,
    apple: Option<Cell>,
    ticks: u64,
    outcome: &'static str,
}

impl Snake {
    /// True if it lives and has not eaten, so that the next move can be foreseen too.
    fn step(&mut self, wanted: Direction) -> bool {
        self.heading = if wanted == self.heading.opposite() { self.heading } else { wanted };
        let [dx, dy] = [[0, SIDE - 1], [0, 1], [SIDE - 1, 0], [1, 0]][self.heading as usize];
        let head = Cell { x: (self.body[0].x + dx) % SIDE, y: (self.body[0].y + dy) % SIDE };
        if self.body.iter().rev().skip(1).any(|&joint| joint == head) {
            self.outcome = "self";
            return false;
        }
        self.ticks += 1;
        self.body.push_front(head);
        Some(head) != self.apple && self.body.pop_back().is_some()
    }

    fn check(&self, board: &Board) {
        let (body, summary) = (board.snake().nodes().map(|node| node.cell()), board.summary());
        let found = (body.collect(), board.apple(), summary.ticks, summary.outcome.word());
        assert_eq!(found, (self.body.clone(), self.apple, self.ticks, self.outcome));
    }

    pub fn check_replay(&self, engine: &Handle) {
        self.check(&engine.call(Seek { game: self.game, tick: self.ticks }).unwrap());
    }
}

impl World {
    pub(super) fn play_snake(&mut self, engine: &Handle) -> Result<()> {
        let index = self.snakes.len().saturating_sub(1 + self.dice.below(2));
        let alive = self.snakes.get(index).filter(|snake| snake.outcome == "unfinished");
        let Some(mut snake) = alive.cloned() else { return self.start_snake(engine) };
        let (game, mut moves) = (snake.game, Vec::new());
        let board = if self.dice.one_in(20) {
            snake.outcome = "quit";
            engine.call(Quit { game })?.board
        } else {
            for _ in 0..=self.dice.below(30) {
                moves.push(Direction::ALL[self.dice.below(4)]);
                if !snake.step(moves[moves.len() - 1]) {
                    break;
                }
            }
            engine.call(Steer { game, moves })?.board
        };
        if snake.apple == Some(snake.body[0]) {
            snake.apple = board.apple();
        }
        snake.check(&board);
        snake.check_replay(&self.dice.pick(&self.engines).unwrap());
        self.model.end(game, snake.outcome);
        self.snakes[index] = snake;
        Ok(())
    }

    fn start_snake(&mut self, engine: &Handle) -> Result<()> {
        let (seed, size) = (self.dice.below(1000) as u64, Size::new(SIDE, SIDE).unwrap());
        let setup = Setup { seed, size, wrap: true, ..Setup::default() };
        let position = engine.call(Start { setup, ..Start::default() })?;
        let (game, apple, outcome) = (position.game, position.board.apple(), "unfinished");
        let body = [3, 2, 1].map(|x| Cell { x, y: 3 }).into();
        self.snakes.push(Snake { game, body, heading: Direction::Right, apple, ticks: 0, outcome });
        self.model.outcomes.push((game, outcome));
        Ok(())
    }

    pub(super) fn change_language(&mut self, engine: &Handle) -> Result<()> {
        let language = LANGUAGES[self.dice.below(LANGUAGES.len())];
        let (changed, change) = if self.dice.one_in(2) {
            (engine.call(Forget { language: name(language) })?, Change::Forget)
        } else {
            let words = [(); 4].map(|()| ["added", "bee", "cab", "dad", "ebb"][self.dice.below(5)]);
            let learn = LearnText { language: name(language), text: words.join(" ") };
            (engine.call(learn)?, Change::LearnText(words.join(" ")))
        };
        self.model.change(changed.seq, language, change);
        Ok(())
    }

    pub(super) fn sit(&mut self, engine: &Handle) -> Result<()> {
        let last = self.model.outcomes.iter().rfind(|(game, _)| game.kind == GameKind::Lang);
        match last {
            Some(&(game, "unfinished")) => {
                engine.call(Finish { game })?;
                self.model.end(game, "finished");
            }
            // Any other set of languages would have a table compiled and cached for it.
            _ if LANGUAGES.iter().all(|language| self.model.words(language).is_empty()) => {
                let said = engine.call(Say { game: None, phrase: "good morning".parse()? })?;
                self.model.outcomes.push((said.game, "unfinished"));
            }
            _ => {}
        }
        Ok(())
    }
}
