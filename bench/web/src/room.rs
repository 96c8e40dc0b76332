//! The room through a year: what its page costs, what one guest can do to the others, and a restart.

use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::{Result, client::Client, gather, guests, server::Server};

const PUPILS: u64 = 30;
const ROUNDS_IN_A_YEAR: u64 = 3_000;
const REFRESHES: u32 = 40;
const LESSON: Duration = Duration::from_secs(15);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mischief {
    None,
    UndoAndRedo,
    EndlessLessons,
    LongPhrases,
    EndlessSnake,
    ReadingThePast,
}

pub async fn measure(binary: &str) -> Result<()> {
    let mut server = Server::start(binary.into())?;
    let pupils = join_class(&server).await?;
    let new = refresh_cpu(&server, &pupils[0]).await?;
    let mut year = JoinSet::new();
    for (number, mut pupil) in (0..).zip(pupils) {
        year.spawn(async move {
            let mut random = Rng::with_seed(number + 1);
            for _ in 0..ROUNDS_IN_A_YEAR / PUPILS {
                teach(&mut pupil, "starter", &mut random).await?;
            }
            Result::Ok(pupil)
        });
    }
    let pupils = year.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let old = refresh_cpu(&server, &pupils[0]).await?;
    let ratio = old.div_duration_f64(new);
    println!(
        "CPU for a refresh of the Room: {new:.2?} new, {old:.2?} after a year, ratio {ratio:.2}"
    );
    restart(&mut server, pupils).await?;

    let calm = median_reply(binary, Mischief::None).await?;
    println!("Honest guests' median reply: {calm:.2?}");
    use Mischief::*;
    for mischief in [UndoAndRedo, EndlessLessons, LongPhrases, EndlessSnake, ReadingThePast] {
        let median = median_reply(binary, mischief).await?;
        println!("  beside {mischief:?}: {median:.2?}, ratio {:.2}", median.div_duration_f64(calm));
    }
    Ok(())
}

async fn join_class(server: &Server) -> Result<Vec<Client>> {
    let mut pupils = Vec::new();
    for number in 0..PUPILS {
        pupils.push(Client::join(&server.guest_link, &format!("pupil {number}")).await?);
    }
    Ok(pupils)
}

/// What the Room page fetches after a lesson.
async fn refresh(host: &mut Client) -> Result<()> {
    for command in ["room.people", "room.changes", "room.shelf", "room.describe"] {
        host.call(command, json!({})).await?;
    }
    Ok(())
}

/// The server's median CPU time for a refresh that follows a lesson.
async fn refresh_cpu(server: &Server, pupil: &Client) -> Result<Duration> {
    // The server drops a connection that has been idle for a minute.
    let host = &mut Client::with_link(&server.host_link).await?;
    let pupil = &mut pupil.second_connection().await?;
    let mut random = Rng::new();
    let mut times = Vec::new();
    for _ in 0..REFRESHES {
        teach(pupil, "starter", &mut random).await?;
        // The server's own work after a write must not be counted.
        tokio::time::sleep(Duration::from_millis(30)).await;
        let before = server.cpu_time()?;
        refresh(host).await?;
        times.push(server.cpu_time()?.saturating_sub(before));
    }
    Ok(median(times))
}

/// Plays a classic round that ends with a lesson.
async fn teach(client: &mut Client, tree: &str, random: &mut Rng) -> Result<()> {
    let thing = String::from_iter((0..12).map(|_| random.lowercase()));
    let mut step = client.call("twenty.start", json!({ "tree": tree })).await?;
    while let Some(prompt) = step["prompt"]["prompt"].as_str() {
        let text = guests::reply_to(prompt, &thing, random);
        step = client.call("twenty.reply", json!({ "game": step["game"], "text": text })).await?;
    }
    Ok(())
}

/// The worst case: a lesson comes between any two rounds, so each needs a guesser of its own.
async fn restart(server: &mut Server, pupils: Vec<Client>) -> Result<()> {
    let mut rounds = Vec::new();
    for pupil in pupils {
        let mut pupil = pupil.second_connection().await?;
        teach(&mut pupil, guests::TREE, &mut Rng::new()).await?;
        let start = json!({ "tree": guests::TREE, "mode": "forgiving" });
        let step = pupil.call("twenty.start", start).await?;
        rounds.push((pupil, step));
    }
    let start = Instant::now();
    server.restart()?;
    let mut back = 0;
    for (pupil, step) in rounds.into_iter().rev() {
        let mut pupil = pupil.second_connection().await?;
        let resumed = pupil.call("twenty.resume", json!({ "game": step["game"] })).await?;
        back += u64::from(resumed["prompt"] == step["prompt"]);
    }
    println!("After a kill, {back} of {PUPILS} are back in their round in {:.2?}", start.elapsed());
    Ok(())
}

/// The median reply in a class of forgiving rounds, with the Room page open.
async fn median_reply(binary: &str, mischief: Mischief) -> Result<Duration> {
    let server = Server::start(binary.into())?;
    let mut host = Client::with_link(&server.host_link).await?;
    let mut eve = Client::join(&server.guest_link, "eve").await?;
    teach(&mut eve, guests::TREE, &mut Rng::with_seed(0)).await?;
    let mut background = JoinSet::new();
    background.spawn(async move {
        let mut seen = json!({ "rounds": null });
        loop {
            seen = host.post("/news", seen).await?;
            refresh(&mut host).await?;
        }
    });
    if mischief != Mischief::None {
        background.spawn(misbehave(eve.second_connection().await?, mischief));
        background.spawn(misbehave(eve, mischief));
    }
    let end = Instant::now() + LESSON;
    let mut honest = JoinSet::new();
    for (number, pupil) in (0..).zip(join_class(&server).await?) {
        honest.spawn(guests::play_rounds(pupil, number, end));
    }
    Ok(median(gather(honest).await?.waits))
}

/// Sends as fast as the server answers, and takes no notice of refusals.
async fn misbehave(mut eve: Client, mischief: Mischief) -> Result<()> {
    let mut random = Rng::new();
    let snake = eve.call("snake.start", json!({ "setup": { "wrap": true } })).await?;
    let steer = json!({ "game": snake["game"], "moves": vec!["up"; 12_000] });
    let phrase = json!({ "phrase": "🙈".repeat(5_000) });
    let past = json!({ "command": "twenty.shape", "args": { "tree": guests::TREE }, "at": 3 });
    loop {
        let _: Result<Value> = match mischief {
            Mischief::None => return Ok(()),
            Mischief::UndoAndRedo => {
                eve.call("history.undo", json!({})).await.ok();
                eve.call("history.redo", json!({})).await
            }
            Mischief::EndlessLessons => {
                teach(&mut eve, guests::TREE, &mut random).await.map(Value::from)
            }
            Mischief::LongPhrases => eve.call("lang.say", phrase.clone()).await,
            Mischief::EndlessSnake => eve.call("snake.steer", steer.clone()).await,
            Mischief::ReadingThePast => eve.post("/api", past.clone()).await,
        };
        tokio::task::yield_now().await;
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
