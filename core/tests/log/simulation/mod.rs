//! A randomised simulation of the whole engine, checked against a simple model.
//!
//! Three engines share one log and get random commands. Meanwhile they are restarted, their commits
//! are made to fail, and their snapshots are spoiled. After each step, what the engines report must
//! equal what the [`Model`] says.
//!
//! A failure prints its seed. To play it again, pass that seed to `simulate` in a test.

mod asking;
mod checks;
mod dice;
mod games;
mod model;
mod room;
mod trees;

use std::{panic, path::PathBuf};

use parlor_core::{
    Handle, Result, Seq,
    history::{Redo, Reversed, Undo},
};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::{name, open};
use dice::Dice;
use games::Snake;
use model::{Model, PLAYERS, Tree};
use trees::Round;

const ENGINES: usize = 3;
const STEPS: usize = 2000;
/// Each of these has found a fault.
const SEEDS_THAT_FAILED: [u64; 2] = [32, 465];

/// SQL that injects failures. While the table `faults` holds `row`, a transaction fails at its
/// second row. While it holds `commit`, the commit fails, on a deferred foreign key that is never
/// met.
const FAULTS: &str = "
    CREATE TABLE faults (fault TEXT PRIMARY KEY);
    CREATE TABLE debts (fault TEXT REFERENCES faults DEFERRABLE INITIALLY DEFERRED);
    CREATE TRIGGER injects_faults AFTER INSERT ON log BEGIN
        SELECT raise(FAIL, 'injected') FROM faults WHERE fault = 'row' AND NEW.seq > NEW.txn;
        INSERT INTO debts SELECT 'unpaid' FROM faults WHERE fault = 'commit';
    END";

#[test]
#[cfg_attr(windows, ignore = "Wine runs out of descriptors while a log stays open this long")]
fn a_few_seeds() {
    (0..2).chain(SEEDS_THAT_FAILED).for_each(simulate);
}

#[test]
#[ignore = "takes many minutes"]
fn a_million_steps() {
    // Every seed is run even if one fails, so that a long wait shows all that there is to find.
    let fails = |&seed: &u64| panic::catch_unwind(|| simulate(seed)).is_err();
    assert_eq!(Vec::from_iter((0..1_000_000 / STEPS as u64).filter(fails)), [0; 0]);
}

fn simulate(seed: u64) {
    let outcome = panic::catch_unwind(|| {
        let mut world = World::new(seed);
        (0..STEPS).for_each(|_| world.step());
        world.check_everything();
    });
    assert!(outcome.is_ok(), "the simulation failed with seed {seed}");
}

struct World {
    dice: Dice,
    engines: Vec<Handle>,
    /// A direct connection to the log's file, for injecting faults without the engines knowing.
    saboteur: Connection,
    model: Model,
    rounds: Vec<Round>,
    snakes: Vec<Snake>,
    /// Copies of the model as it was at some earlier events, for checking reads of the past.
    past: Vec<(Seq, Model)>,
    has_had_snapshots: bool,
    path: PathBuf,
    folder: TempDir,
}

impl World {
    fn new(seed: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("log.db");
        parlor_store::Log::at(&path).unwrap().begin().unwrap();
        let saboteur = Connection::open(&path).unwrap();
        saboteur.busy_timeout(std::time::Duration::from_secs(120)).unwrap();
        saboteur.execute_batch(FAULTS).unwrap();
        let engines = (0..ENGINES).map(|_| open(&path)).collect();
        Self {
            dice: Dice(seed),
            engines,
            saboteur,
            model: Model::default(),
            rounds: Vec::new(),
            snakes: Vec::new(),
            past: Vec::new(),
            has_had_snapshots: false,
            path,
            folder,
        }
    }

    fn step(&mut self) {
        let fault = self.dice.pick(&["row", "commit"]).filter(|_| self.dice.one_in(12));
        if let Some(fault) = fault {
            self.saboteur.execute("INSERT INTO faults VALUES (?)", [fault]).unwrap();
        }
        let index = self.dice.below(ENGINES);
        let before = self.head();
        let changes = self.model.revision();
        if let Err(error) = self.act(index) {
            let is_injected = fault.is_some() && error.code() == "storage";
            assert!(is_injected || ["refused", "not_found"].contains(&error.code()), "{error}");
            assert_eq!(self.head(), before, "a failed command wrote: {error}");
        }
        if fault.is_some() {
            self.saboteur.execute("DELETE FROM faults", []).unwrap();
        }
        self.check(index, self.model.revision() != changes);
    }

    /// Sends a random command through one engine. The model is updated only if the command
    /// succeeds.
    fn act(&mut self, index: usize) -> Result<()> {
        self.model.author = self.dice.pick(&PLAYERS).filter(|_| self.dice.one_in(2)).map(name);
        let engine = &self.engines[index].as_player(self.model.author.clone());
        match self.dice.below(220) {
            0 => self.restart(index),
            1 => self.spoil_snapshots(),
            2..9 => self.undo(engine)?,
            9..14 => self.redo(engine)?,
            14..17 => self.change_language(engine)?,
            17..19 => self.sit(engine)?,
            19..30 => self.play_snake(engine)?,
            30..37 => self.mend_tree(engine)?,
            37..42 => self.crowd(engine),
            42..52 => self.use_room(engine)?,
            52..62 => self.ask(engine)?,
            _ => self.play_round(engine)?,
        }
        Ok(())
    }

    fn head(&self) -> Seq {
        self.engines[0].head().unwrap()
    }

    fn restart(&mut self, index: usize) {
        self.engines[index].close();
        self.engines[index] = open(&self.path);
    }

    fn spoil_snapshots(&mut self) {
        let harms = ["DELETE FROM snapshots", "UPDATE snapshots SET state = substr(state, 2)"];
        self.has_had_snapshots |= self.saboteur.execute(harms[self.dice.below(2)], []).unwrap() > 0;
    }

    fn undo(&mut self, engine: &Handle) -> Result<()> {
        let in_force = self.model.in_force(engine.player());
        let seq = self.dice.pick(&in_force[in_force.len().saturating_sub(8)..]);
        let seq = seq.filter(|_| self.dice.one_in(2));
        let outcome = engine.call(Undo { seq, ..Undo::default() });
        let Some(seq) = seq.or(in_force.last().copied()) else {
            assert!(outcome.is_err(), "there was nothing to undo: {outcome:?}");
            return Ok(());
        };
        let reverted = self.reverted_tree(engine, seq, outcome)?;
        self.model.undo(seq, reverted);
        Ok(())
    }

    fn redo(&mut self, engine: &Handle) -> Result<()> {
        let undone = self.model.undone();
        let seq = self.dice.pick(&undone[undone.len().saturating_sub(8)..]);
        let seq = seq.filter(|_| self.dice.one_in(2));
        let outcome = engine.as_player(None).call(Redo { seq, ..Redo::default() });
        let Some(seq) = seq.or(self.model.next_redo()) else {
            assert!(outcome.is_err(), "there was nothing to redo: {outcome:?}");
            return Ok(());
        };
        let reverted = self.reverted_tree(engine, seq, outcome)?;
        self.model.redo(seq, reverted);
        Ok(())
    }

    /// The tree after a reversal that was not exact. How that is planned is not the log's concern,
    /// so the model takes it as it comes.
    fn reverted_tree(
        &self,
        engine: &Handle,
        change: Seq,
        outcome: Result<Vec<Reversed>>,
    ) -> Result<Option<Tree>> {
        if let Err(refusal) = &outcome
            && refusal.code() == "refused"
        {
            assert!(self.model.is_set_aside(change), "{refusal}");
        }
        let [reversed] = &outcome?[..] else { panic!("one change was to be reversed") };
        let tree = reversed.stream.name().filter(|_| !reversed.effects.is_empty());
        Ok(tree.map(|tree| checks::shape(engine, tree)))
    }
}
