//! What lessons cost the deck: the rounds that are still won, and the CPU to take in a round.

use anyhow::Result;
use fastrand::Rng;
use parlor_core::twenty::{Answer, Mode, Prompt, Reply, Start};

use crate::{
    contest::{Contestant, Schooling},
    crowd::deck_table,
    player::{Faults, Player},
    score::{Score, percentiles_ms},
};

/// The numbers of lessons in the log at which the deck's things are played.
const STAGES: [usize; 4] = [0, 100, 1000, 5000];
const ROUNDS: usize = 500;

pub fn play(random: &mut Rng) -> Result<()> {
    let table = deck_table()?;
    let players = Player::from_table(&table);
    let contestant = Contestant::new(&Schooling::Deck, Mode::Forgiving)?;
    let mut taught = 0;
    println!("| Lessons | Won with 5% wrong answers | Start, ms | Reply, ms |");
    println!("|---|---|---|---|");
    for lessons in STAGES {
        for number in taught..lessons {
            teach(&contestant, number, &players[random.usize(..players.len())], random)?;
        }
        taught = lessons;
        let mut score = Score::default();
        for player in random.choose_multiple(players.iter(), ROUNDS) {
            let answers = player.answers(Faults::FEW, random);
            let answer = |question: &str| answers.to(question).or(Some(Answer::No));
            contestant.play(player.thing, answer, random, &mut score)?;
        }
        let wins = score.wins();
        let [start, _] = percentiles_ms(score.starts);
        let [reply, _] = percentiles_ms(score.replies);
        println!("| {lessons} | {wins} | {start:.1} | {reply:.1} |");
    }
    Ok(())
}

/// Teaches a new thing, whose answers are much like those of the thing of the player `like`.
fn teach(contestant: &Contestant, number: usize, like: &Player, random: &mut Rng) -> Result<()> {
    let Contestant { engine, tree, .. } = contestant;
    let answers = like.answers(Faults::FEW, random);
    let mut step = engine.call(Start { tree: Some(tree.clone()), mode: Mode::Forgiving })?;
    while let Some(prompt) = &step.prompt {
        let text = match prompt {
            Prompt::Question { text, .. } => answers.to(text).unwrap_or(Answer::No).to_string(),
            Prompt::Thing { .. } => format!("novelty {number}"),
            Prompt::NewQuestion { .. } => format!("Does it bear the number {number}?"),
            Prompt::NewAnswer { .. } => Answer::Yes.to_string(),
            _ => Answer::No.to_string(),
        };
        step = engine.call(Reply { game: step.game, text })?;
    }
    Ok(())
}
