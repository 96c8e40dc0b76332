//! Shared commits, bugs in commands, and callers on a tokio runtime.

use std::{sync::mpsc, thread};

use parlor_store::{Query, Seq};

use super::Writer;
use crate::{
    Clock, Command, Error, GameId, Handle, Result, Stream,
    history::{Verify, export},
    nim::{Nim, NimEvent, Start, Take},
};

type Write = fn(&mut Writer) -> Result<()>;

fn game() -> GameId {
    "nim-1".parse().unwrap()
}

fn with_a_game() -> Handle {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    engine.call(Start { matches: 20 }).unwrap();
    engine
}

fn took(writer: &mut Writer, matches: u8) -> Result<()> {
    writer.append::<Nim>(&Stream::Game(game()), &[NimEvent::Took(matches)])
}

/// Good writes, mixed with ones that append events and then fail, each in a different way.
const WRITES: [Write; 6] = [
    |writer| took(writer, 1),
    |writer| took(writer, 2).and(Err(Error::Refused("on second thoughts".into()))),
    |writer| took(writer, 3),
    |writer| took(writer, 2).and_then(|()| took(writer, 9)),
    |writer| took(writer, 2).map(|()| panic!("a bug")),
    |writer| took(writer, 1),
];

/// Queues the writes in order while the engine is busy, so that they share one commit.
fn together(engine: &Handle, writes: &[Write]) -> Vec<Result<()>> {
    let (entered, is_busy) = mpsc::channel();
    let (release, is_released) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            engine.read(move |_| Ok((entered.send(()).is_ok(), is_released.recv().is_ok())))
        });
        is_busy.recv().unwrap();
        let answers = Vec::from_iter(writes.iter().map(|&write| engine.enqueue(write)));
        drop(release);
        answers.into_iter().map(|answer| answer.recv().unwrap()).collect()
    })
}

fn exported(engine: &Handle) -> Vec<u8> {
    let mut bytes = Vec::new();
    export(engine, None, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_shared_commit_gives_the_log_that_single_ones_would() {
    let shared = with_a_game();
    let single = with_a_game();
    let code = |outcome: Result<()>| outcome.map_or_else(|error| error.code(), |()| "ok");
    let wanted = ["ok", "refused", "ok", "bug", "bug", "ok"];
    assert_eq!(Vec::from_iter(together(&shared, &WRITES).into_iter().map(code)), wanted);
    assert_eq!(WRITES.map(|write| code(single.write(write))), wanted);
    assert_eq!(exported(&shared), exported(&single));

    for engine in [shared, single] {
        assert!(engine.rows(Query::all()).map(Result::unwrap).all(|row| row.txn == row.seq));
        assert_eq!(engine.call(Take { game: game(), matches: 1 }).unwrap(), 20 - 5 - 1);
        assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
    }
}

#[test]
fn a_command_that_panics_fails_alone() {
    struct Panics;
    impl Command for Panics {
        type Reply = ();
        fn run(self, _: &Handle) -> Result<()> {
            panic!("on the caller's thread")
        }
    }
    let engine = with_a_game();
    assert_eq!(engine.call(Panics).unwrap_err().code(), "bug");
    assert_eq!(engine.read::<()>(|_| panic!("in a read")).unwrap_err().code(), "bug");
    assert_eq!(engine.head().unwrap(), Seq(1));
}

#[test]
fn a_refused_first_command_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Handle::open(Some(&folder.path().join("log.db")), Clock::System).unwrap();
    assert!(engine.call(Take { game: game(), matches: 1 }).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_cached_game_sees_another_engines_moves() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Handle::open(Some(&folder.path().join("log.db")), Clock::System).unwrap();
    let engines = [open(), open()];
    engines[0].call(Start { matches: 9 }).unwrap();
    let take = |turn: usize| engines[turn / 2 % 2].call(Take { game: game(), matches: 1 }).unwrap();
    assert_eq!(Vec::from_iter((0..9).map(take)), Vec::from_iter((0..9).rev()));
}

#[test]
fn a_failed_write_does_not_hide_another_engines_moves() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Handle::open(Some(&folder.path().join("log.db")), Clock::System).unwrap();
    let engine = open();
    let other = open();
    let [_, second] = [9, 9].map(|matches| other.call(Start { matches }).unwrap());
    let failed = engine.write(move |writer| {
        took(writer, 1)?;
        writer.view().state::<Nim>(&Stream::Game(second))?;
        took(writer, 9)
    });
    assert!(failed.is_err());
    other.call(Take { game: second, matches: 1 }).unwrap();
    assert_eq!(engine.call(Take { game: second, matches: 1 }).unwrap(), 7);
}

#[test]
fn everything_public_works_on_a_tokio_runtime() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(async {
        let engine = with_a_game();
        let mut follower = engine.follow().unwrap();
        assert_eq!(engine.send(Take { game: game(), matches: 3 }).await.unwrap(), 17);
        assert_eq!(engine.call(Take { game: game(), matches: 3 }).unwrap(), 14);
        assert_eq!(follower.grown_past(Seq(2)).await.unwrap(), Seq(3));
        assert_eq!(follower.wait_past(Seq(2)).unwrap(), Seq(3));
        assert_eq!(engine.at(Seq(2)).unwrap().head().unwrap(), Seq(2));
        engine.close();
        assert!(matches!(engine.send(Start { matches: 1 }).await, Err(Error::Stopped)));
    });
}
