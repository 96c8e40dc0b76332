//! A player whose things are numbers and whose questions compare them, so a misfiled lesson shows.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdin, ChildStdout, Command},
};

use serde_json::Value;

use crate::parlor::Parlor;

pub struct Teacher {
    says: ChildStdin,
    hears: Lines<BufReader<ChildStdout>>,
}

impl Teacher {
    pub const ARGS: &str = "--json twenty play numbers";

    /// The process ends by itself once the teacher is dropped.
    pub fn start(mut command: Command) -> (Child, Self) {
        let mut process = command.spawn().unwrap();
        let says = process.stdin.take().unwrap();
        let hears = process.stdout.take().unwrap();
        (process, Self { says, hears: BufReader::new(hears).lines() })
    }

    /// Gives `number` back once its lesson is acknowledged, and nothing if the process dies first.
    pub fn teach(&mut self, number: u32) -> Option<u32> {
        self.teach_with_pause(number, || ())
    }

    /// Calls `pause` before each reply that could commit the lesson.
    pub fn teach_with_pause(&mut self, number: u32, mut pause: impl FnMut()) -> Option<u32> {
        let say = |yes| if yes { "y" } else { "n" }.to_owned();
        let mut bound = 0;
        loop {
            let line: Value = serde_json::from_str(&self.hears.next()?.ok()?).ok()?;
            let reply = match line["prompt"].as_str() {
                None if line["winner"].is_string() => return Some(number),
                None => continue,
                Some("question") => say(number > bound_of(line["text"].as_str()?)),
                Some("guess") => say(false),
                Some("thing") => number.to_string(),
                Some("new_question") => {
                    bound = number.min(line["thing"].as_str()?.parse().unwrap());
                    format!("Is it above {bound}?")
                }
                Some("new_answer") => {
                    pause();
                    say(number > bound)
                }
                Some(_) => say(true),
            };
            self.says.write_all(format!("{reply}\n").as_bytes()).ok()?;
        }
    }
}

fn bound_of(question: &str) -> u32 {
    question.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap()
}

/// Different numbers above zero, in no order.
pub fn numbers() -> impl Iterator<Item = u32> {
    (1..).map(|nth: u32| nth.wrapping_mul(0x9E37_79B9))
}

/// The things in the tree `numbers`, each checked to be where its answers lead.
pub fn numbers_known(parlor: &Parlor) -> BTreeSet<u32> {
    let mut known = BTreeSet::new();
    let mut branches = vec![(0, u32::MAX)];
    for line in parlor.run("twenty export numbers --format qa-line").lines() {
        let (least, most) = branches.pop().unwrap();
        let number = bound_of(line);
        if line.starts_with("Q:") {
            branches.extend([(least, number.min(most)), (least.max(number + 1), most)]);
        } else {
            assert!((least..=most).contains(&number) && known.insert(number), "{number}");
        }
    }
    known
}
