//! Fills `parlor web` with guests on loopback, times each reply, kills the server, and checks that
//! all that it acknowledged is in the log.
//!
//! Usage: web-bench PARLOR [SNAKE_GUESTS] [ROUND_GUESTS] [SECONDS]
//!
//! `web-bench PARLOR room` measures the room instead.

mod client;
mod guests;
mod room;
mod server;

use std::{
    env,
    error::Error,
    time::{Duration, Instant},
};

use serde_json::json;
use tokio::task::JoinSet;

use crate::{client::Client, guests::Record, server::Server};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let usage = "usage: web-bench PARLOR [SNAKE_GUESTS] [ROUND_GUESTS] [SECONDS]";
    if let [_, binary, word] = &Vec::from_iter(env::args())[..]
        && word == "room"
    {
        return room::measure(binary).await;
    }
    let number =
        |place, default| env::args().nth(place).map_or(Ok(default), |it| it.parse::<u64>());
    let snakes = number(2, 100)?;
    let rounds = number(3, 30)?;
    let seconds = number(4, 60)?;
    let mut server = Server::start(env::args().nth(1).ok_or(usage)?)?;

    let mut clients = Vec::new();
    for number in 0..snakes + rounds {
        clients.push(Client::join(&server.guest_link, &format!("guest {number}")).await?);
    }
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut in_snake = JoinSet::new();
    let mut in_rounds = JoinSet::new();
    for (number, client) in (0..).zip(clients) {
        let topic = if number < snakes { "scores" } else { "room" };
        tokio::spawn(client.second_connection().await?.listen(topic));
        match number < snakes {
            true => in_snake.spawn(guests::play_snake(client, number, end)),
            false => in_rounds.spawn(guests::play_rounds(client, number, end)),
        };
    }
    let snake = gather(in_snake).await?;
    let twenty = gather(in_rounds).await?;
    let peak_mb = server.peak_memory_mb()?;
    server.kill()?;

    println!("{snakes} guests in Snake and {rounds} in forgiving rounds, for {seconds} s");
    println!("{:8}{:>9}{:>10}{:>10}{:>10}", "", "replies", "median", "99th", "slowest");
    report("Snake", snake.waits.clone());
    report("Rounds", twenty.waits.clone());
    report("All", [&snake.waits[..], &twenty.waits].concat());
    println!("The server's peak memory: {peak_mb} MB");
    check_nothing_is_lost(&server, &snake, &twenty)
}

async fn gather(guests: JoinSet<Result<Record>>) -> Result<Record> {
    let mut all = Record::default();
    for record in guests.join_all().await {
        let Record { waits, ticks, taught } = record?;
        all.waits.extend(waits);
        all.ticks.extend(ticks);
        all.taught.extend(taught);
    }
    Ok(all)
}

fn report(name: &str, mut waits: Vec<Duration>) {
    waits.sort();
    let Some(last) = waits.len().checked_sub(1) else { return };
    let [median, high, most] =
        [50, 99, 100].map(|percent| waits[last * percent / 100].as_secs_f64() * 1e3);
    println!("{name:8}{:9}{median:7.1} ms{high:7.1} ms{most:7.1} ms", waits.len());
}

fn check_nothing_is_lost(server: &Server, snake: &Record, twenty: &Record) -> Result<()> {
    let seeks = snake
        .ticks
        .iter()
        .map(|(game, tick)| ("snake.seek", json!({ "game": game, "tick": tick })));
    let blames = twenty
        .taught
        .iter()
        .map(|thing| ("twenty.blame", json!({ "tree": guests::TREE, "thing": thing })));
    let replies = server.read_log(seeks.chain(blames).chain([("history.verify", json!({}))]))?;
    if let Some(loss) =
        replies.iter().find(|it| it.get("error").is_some() || it["ok"]["ok"] == false)
    {
        return Err(format!("something was lost: {loss}").into());
    }
    let moves = snake.ticks.values().sum::<u64>();
    let lessons = twenty.taught.len();
    println!("After a kill, the log verifies and holds all {moves} moves and {lessons} lessons");
    Ok(())
}
