//! Guests who send what the pages would, at a person's pace.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::time::{self, Interval, MissedTickBehavior};

use crate::{Result, client::Client};

pub const TREE: &str = "things";
const TICK: Duration = Duration::from_millis(140);
const BETWEEN_ANSWERS: Duration = Duration::from_secs(1);
const SIDE: i64 = 30;
/// How often a player misses a turn, so that games end and begin during a run.
const SLIPS: f64 = 0.02;

/// What the server acknowledged, and how soon.
#[derive(Default)]
pub struct Record {
    pub waits: Vec<Duration>,
    /// The last tick of each game.
    pub ticks: BTreeMap<String, u64>,
    pub taught: Vec<String>,
}

pub async fn play_snake(mut client: Client, number: u64, end: Instant) -> Result<Record> {
    let mut random = Rng::with_seed(number);
    let mut ticks = BTreeMap::new();
    let mut pace = paced(TICK, &mut random).await;
    while Instant::now() < end {
        let start = json!({ "setup": { "seed": random.u32(..) }, "control": "live" });
        let mut board = client.call("snake.start", start).await?;
        let game = board["game"].as_str().ok_or("no game")?.to_owned();
        while board["outcome"] == "unfinished" && Instant::now() < end {
            pace.tick().await;
            let way =
                if random.f64() < SLIPS { board["heading"].clone() } else { towards_apple(&board) };
            board = client.call("snake.steer", json!({ "game": game, "moves": [way] })).await?;
        }
        ticks.insert(game, board["tick"].as_u64().ok_or("no tick")?);
        if board["outcome"] != "unfinished" {
            client.call("snake.best_scores", json!({})).await?;
        }
    }
    Ok(Record { waits: client.waits, ticks, ..Record::default() })
}

/// Answers at random, so that parlor nearly always loses and is taught.
pub async fn play_rounds(mut client: Client, number: u64, end: Instant) -> Result<Record> {
    let mut random = Rng::with_seed(number);
    let mut taught = Vec::new();
    let mut pace = paced(BETWEEN_ANSWERS, &mut random).await;
    while Instant::now() < end {
        let mut step =
            client.call("twenty.start", json!({ "tree": TREE, "mode": "forgiving" })).await?;
        let thing = String::from_iter((0..12).map(|_| random.lowercase()));
        let mut has_taught = false;
        while step["result"].is_null() && Instant::now() < end {
            pace.tick().await;
            let prompt = step["prompt"]["prompt"].as_str().ok_or("no prompt")?;
            has_taught = prompt == "new_answer";
            let text = reply_to(prompt, &thing, &mut random);
            step =
                client.call("twenty.reply", json!({ "game": step["game"], "text": text })).await?;
        }
        taught.extend((has_taught && !step["result"].is_null()).then_some(thing));
    }
    Ok(Record { waits: client.waits, taught, ..Record::default() })
}

/// The reply of a player who is thinking of `thing`, which parlor does not know.
pub fn reply_to(prompt: &str, thing: &str, random: &mut Rng) -> String {
    match prompt {
        "thing" => thing.into(),
        "new_question" => format!("Does it sound like {thing}?"),
        "guess" => "no".into(),
        _ => if random.bool() { "yes" } else { "no" }.into(),
    }
}

/// Guests are not in step with one another.
async fn paced(period: Duration, random: &mut Rng) -> Interval {
    time::sleep(period.mul_f64(random.f64())).await;
    let mut pace = time::interval(period);
    pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
    pace
}

fn towards_apple(board: &Value) -> Value {
    let cell = |it: &Value| (it[0].as_i64().unwrap_or(0), it[1].as_i64().unwrap_or(0));
    let (x, y) = cell(&board["head"]);
    let apple = cell(&board["apple"]);
    let body = Vec::from_iter(board["body"].as_array().into_iter().flatten().map(cell));
    let ways =
        [("up", (x, y - 1)), ("down", (x, y + 1)), ("left", (x - 1, y)), ("right", (x + 1, y))];
    let cost = |&(_, (x, y)): &(&str, (i64, i64))| {
        let is_fatal = body.contains(&(x, y)) || !(0..SIDE).contains(&x) || !(0..SIDE).contains(&y);
        (is_fatal, (x - apple.0).abs() + (y - apple.1).abs())
    };
    json!(ways.into_iter().min_by_key(cost).map(|(way, _)| way))
}
