//! Many processes on one log.

use std::{collections::BTreeSet, thread};

use super::{
    chain,
    teacher::{Teacher, numbers, numbers_known},
};
use crate::parlor::Parlor;

#[test]
fn processes_race_to_create_the_log() {
    for _ in 0..8 {
        let parlor = Parlor::new();
        let commands = ["snake play --moves RR", "games"].repeat(4);
        let all = Vec::from_iter(commands.iter().map(|it| parlor.command(it).spawn().unwrap()));
        for output in all.into_iter().map(|process| process.wait_with_output().unwrap()) {
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        assert_eq!(parlor.json("games").len(), 4);
        parlor.run("verify");
    }
}

#[test]
fn six_players_teach_one_tree() {
    let parlor = Parlor::new();
    let wanted = Vec::from_iter(numbers().take(48));
    parlor.run("twenty new numbers 0");
    thread::scope(|scope| {
        for share in wanted.chunks(8) {
            let (mut process, mut teacher) = Teacher::start(parlor.command(Teacher::ARGS));
            scope.spawn(move || {
                assert!(share.iter().all(|&number| teacher.teach(number).is_some()));
                drop(teacher);
                assert!(process.wait().unwrap().success());
            });
        }
    });
    assert_eq!(numbers_known(&parlor), wanted.into_iter().chain([0]).collect());
    parlor.run("verify");
}

#[test]
fn two_players_teach_at_one_leaf() {
    let parlor = Parlor::new();
    parlor.run("twenty new numbers 0");
    let (mut process, mut later) = Teacher::start(parlor.command(Teacher::ARGS));
    let mut sooner = Some("n\n50\nIs it above 0?\ny\n");
    let interrupt = || drop(sooner.take().map(|it| parlor.run_with("twenty play numbers", it)));
    later.teach_with_pause(70, interrupt).unwrap();
    drop(later);
    assert!(process.wait().unwrap().success());
    assert_eq!(numbers_known(&parlor), BTreeSet::from([0, 50, 70]));
}

#[test]
fn a_live_game_goes_on_beside_long_imports() {
    let parlor = Parlor::new();
    let friend = Parlor::new();
    friend.run("snake auto --pilot cycle --seed 1 --size 24x24");
    parlor.write("game.jsonl", friend.run("export last"));
    parlor.write("big.txt", chain(30_000));
    parlor.run("twenty new numbers 0");
    let (mut process, mut teacher) = Teacher::start(parlor.command(Teacher::ARGS));
    let mut numbers = numbers();
    let mut taught = BTreeSet::from([0]);
    thread::scope(|scope| {
        let commands = ["import game.jsonl", "twenty import big big.txt", "backup copy.db"];
        let parlor = &parlor;
        let long_work = scope.spawn(move || commands.map(|command| parlor.run(command)));
        while !long_work.is_finished() {
            taught.insert(teacher.teach(numbers.next().unwrap()).unwrap());
        }
    });
    drop(teacher);
    assert!(process.wait().unwrap().success());
    assert_eq!(numbers_known(&parlor), taught);
    parlor.run("verify");
    parlor.run("--db copy.db verify");
}

#[test]
fn a_player_waits_for_the_lock_and_a_reader_does_not() {
    let parlor = Parlor::taught();
    let holder = rusqlite::Connection::open(parlor.path("log.db")).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut player = parlor.command("snake play --moves RR").spawn().unwrap();
    assert_eq!(parlor.json("games").len(), 2);
    parlor.run("verify");
    assert!(player.try_wait().unwrap().is_none());
    drop(holder);
    assert!(player.wait().unwrap().success());
}
