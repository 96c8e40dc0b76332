//! The simulation's commands for Snake and for languages, with a model snake to check the boards
//! against.

use std::{collections::VecDeque, thread, time::Duration};

use parlor_core::{
    GameId, GameKind, Handle, Result,
    lang::{Finish, Forget, LearnText, Say},
    snake::{Board, Cell, Direction, Load, Position, Quit, Seek, Setup, Size, Start, Steer},
};

use super::{
    World,
    model::{Change, LANGUAGES},
};
use crate::name;

const SIDE: u8 = 6;
const CROWD: usize = 5;

/// The model of one game of Snake, on a board that wraps. It takes the apples' cells from the
/// engine.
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
    /// Makes one move. Returns false if the snake died or ate, since the model cannot go on until
    /// the engine has placed the next apple.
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
        let body = board.snake().nodes().map(|node| node.cell());
        let summary = board.summary();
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
        let Some(mut snake) = alive.cloned() else {
            return engine.call(self.new_snake()).map(|position| self.snake_started(position));
        };
        let position = if self.dice.one_in(20) {
            snake.outcome = "quit";
            engine.call(Quit { game: snake.game })?
        } else {
            engine.call(self.steer(&mut snake))?
        };
        self.snake_moved(snake, &position.board);
        Ok(())
    }

    /// Sends many commands at once while the log is locked, so that they share a commit.
    pub(super) fn crowd(&mut self, engine: &Handle) {
        let alive = self.snakes.iter().rev().filter(|snake| snake.outcome == "unfinished");
        let mut snakes = Vec::from_iter(alive.take(CROWD).cloned());
        let steers = Vec::from_iter(snakes.iter_mut().map(|snake| self.steer(snake)));
        let start = self.new_snake();
        let nobody = Quit { game: "snake-0".parse().unwrap() };
        self.saboteur.execute_batch("BEGIN IMMEDIATE").unwrap();
        let (started, moved) = thread::scope(|scope| {
            let steers =
                Vec::from_iter(steers.into_iter().map(|it| scope.spawn(|| engine.call(it))));
            let refused = scope.spawn(|| engine.call(nobody));
            let started = scope.spawn(|| engine.call(start));
            thread::sleep(Duration::from_millis(2));
            self.saboteur.execute_batch("ROLLBACK").unwrap();
            assert!(refused.join().unwrap().is_err());
            (
                started.join().unwrap(),
                Vec::from_iter(steers.into_iter().map(|it| it.join().unwrap())),
            )
        });
        started.into_iter().for_each(|position| self.snake_started(position));
        for (snake, outcome) in snakes.into_iter().zip(moved) {
            match outcome {
                Ok(position) => self.snake_moved(snake, &position.board),
                Err(error) => {
                    assert_eq!(error.code(), "storage");
                    let unmoved = self.snakes.iter().rfind(|it| it.game == snake.game).unwrap();
                    unmoved
                        .check(&engine.call(Load { game: snake.game }).unwrap().board_at(u64::MAX));
                }
            }
        }
    }

    /// Moves the model's snake at random, and gives the command that does the same.
    fn steer(&mut self, snake: &mut Snake) -> Steer {
        let mut moves = Vec::new();
        for _ in 0..=self.dice.below(30) {
            moves.push(Direction::ALL[self.dice.below(4)]);
            if !snake.step(moves[moves.len() - 1]) {
                break;
            }
        }
        Steer { game: snake.game, moves }
    }

    fn snake_moved(&mut self, mut snake: Snake, board: &Board) {
        if snake.apple == Some(snake.body[0]) {
            snake.apple = board.apple();
        }
        snake.check(board);
        snake.check_replay(&self.dice.pick(&self.engines).unwrap());
        self.model.end(snake.game, snake.outcome);
        let index = self.snakes.iter().rposition(|it| it.game == snake.game).unwrap();
        self.snakes[index] = snake;
    }

    pub(super) fn new_snake(&mut self) -> Start {
        let seed = self.dice.below(1000) as u64;
        let size = Size::new(SIDE, SIDE).unwrap();
        Start { setup: Setup { seed, size, wrap: true, ..Setup::default() }, ..Start::default() }
    }

    pub(super) fn snake_started(&mut self, position: Position) {
        let game = position.game;
        let apple = position.board.apple();
        let outcome = "unfinished";
        let body = [3, 2, 1].map(|x| Cell { x, y: 3 }).into();
        self.snakes.push(Snake { game, body, heading: Direction::Right, apple, ticks: 0, outcome });
        self.model.outcomes.push((game, outcome));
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
            // Identify only while no language is taught. Building a taught language's chain for
            // each phrase would be slow.
            _ if LANGUAGES.iter().all(|language| self.model.words(language).is_empty()) => {
                let said = engine.call(Say { game: None, phrase: "good morning".parse()? })?;
                self.model.outcomes.push((said.game, "unfinished"));
            }
            _ => {}
        }
        Ok(())
    }
}
