//! `parlor twenty ask`, and the commands that look back on such games.

use clap::Args;
use parlor_core::{
    GameId, GameKind, Handle, Name, Result, counted,
    frontend::Exit,
    history::FindGame,
    twenty::ask::{self, Answered, GiveUp, Hide, Hint, Look, Progress, Rank, Review, Verdict},
};
use serde_json::json;

use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, cell},
    typed::Typed,
};

/// Let parlor keep a secret, and find it with questions of your own
#[derive(Args)]
#[command(after_help = examples(&["twenty ask", "twenty ask animals --daily"]))]
pub(crate) struct Ask {
    /// The tree [default: things]
    tree: Option<Name>,
    /// Choose the secret by this number [default: by chance]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the day's secret, which is the same for everyone
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// Go on with an unfinished game: its name, or last
    #[arg(long, value_name = "GAME", conflicts_with_all = ["tree", "seed", "daily"])]
    resume: Option<String>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Run for Ask {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self { tree, seed, daily, resume, decoding } = self;
        let mut progress = match resume {
            Some(name) => engine.call(Look { game: find_game(engine, name)? })?,
            None => engine.call(Hide { tree, seed, daily, race: false })?,
        };
        let game = progress.game;
        for (turn, told) in (1..).zip(&progress.so_far) {
            console.note(format_args!("{turn:>2}. {} {}", told.heard, told.answer))?;
        }
        let mut typed = Typed::new(decoding);
        if progress.result.is_none() {
            say_remark(console, &progress)?;
            console.note("Say hint to spend a turn on one, or give up to see the secret.\n")?;
        }
        while progress.result.is_none() {
            let turn = progress.turn + 1;
            let prompt = json!({ "prompt": "ask", "game": game, "turn": turn });
            let Some(text) = typed.ask(console, &prompt, &format!("{turn:>2}."))? else {
                let how = format!("To go on later: parlor twenty ask --resume {game}");
                return console.note(how).map(|()| Exit::DONE);
            };
            progress = match text.trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
                "" => continue,
                "give up" | "i give up" => engine.call(GiveUp { game })?,
                "hint" => say_answer(console, engine.call(Hint { game, turn: None })?)?,
                _ => say_answer(console, engine.call(ask::Ask { game, text })?)?,
            };
        }
        say_remark(console, &progress)?;
        if !console.is_json() {
            review(engine, console, game)?;
        }
        console.item(&progress.result, |_| "").map(|()| Exit::DONE)
    }
}

fn find_game(engine: &Handle, name: String) -> Result<GameId> {
    engine.call(FindGame { name, kind: Some(GameKind::Ask) })
}

fn say_remark(console: &mut Console, progress: &Progress) -> Result<()> {
    let Some(remark) = &progress.remark else { return Ok(()) };
    console.item(&json!({ "text": remark }), |_| remark)
}

fn say_answer(console: &mut Console, answered: Answered) -> Result<Progress> {
    console.item(&answered.response, |response| {
        let answer = match response.answer {
            Verdict::Yes => "Yes.",
            Verdict::No => "No.",
            Verdict::Sometimes => "Sometimes.",
            Verdict::Unknown => "",
        };
        let words = [&cell(&response.heard), answer, &cell(&response.note)].join(" ");
        let nearest = response.nearest.iter().map(|question| format!("\n    Try: {question}"));
        format!("    {}{}", words.trim(), String::from_iter(nearest))
    })?;
    Ok(answered.progress)
}

fn review(engine: &Handle, console: &mut Console, game: GameId) -> Result<()> {
    let turns = engine.call(Review { game })?;
    console.note("")?;
    console.table(&turns, |it| {
        [
            format!("{:>2}. {}", it.turn, it.told.heard),
            it.told.answer.to_string(),
            format!("{:>4} left", it.suspects),
            cell(&it.instead.as_ref().map(|question| format!("I would ask: {question}"))),
        ]
    })?;
    match turns.iter().any(|it| it.can_dispute) {
        true => console.note(format!("\nIf I was wrong: parlor twenty dispute {game} TURN")),
        false => Ok(()),
    }
}

/// Say that one of parlor's answers about its secret was wrong
#[derive(Args)]
#[command(after_help = examples(&["twenty dispute last 3"]))]
pub(crate) struct Dispute {
    /// A finished game of `twenty ask`, or last
    game: String,
    /// The turn
    turn: usize,
}

impl Run for Dispute {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let game = find_game(engine, self.game)?;
        console.changed(&engine.call(ask::Dispute { game, turn: self.turn })?).map(|()| Exit::DONE)
    }
}

/// Rank the secrets found in fewest turns, and the players who stumped parlor most
#[derive(Args)]
#[command(after_help = examples(&["twenty scores --top 3"]))]
pub(crate) struct Scores {
    /// How many places to show in each ranking
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
}

impl Run for Scores {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let rankings = engine.call(Rank { top: Some(self.top) })?;
        console.note("Fewest turns")?;
        console.note_if_empty(&rankings.fewest_turns, "Nobody has found a secret yet.")?;
        console.table(&rankings.fewest_turns, |it| {
            let turns = counted(it.turns, "turn");
            [
                format!("{:>3}.", it.rank),
                turns,
                it.tree.to_string(),
                it.game.to_string(),
                cell(&it.player),
            ]
        })?;
        console.note("\nMost things that stumped parlor")?;
        console.note_if_empty(&rankings.stumpers, "Nobody has stumped it yet.")?;
        console.table(&rankings.stumpers, |it| {
            [format!("{:>3}.", it.rank), counted(it.things, "thing"), cell(&it.player)]
        })?;
        Ok(Exit::DONE)
    }
}
