//! `parlor twenty play`.

use clap::Args;
use parlor_core::{
    Handle, Name, Result,
    frontend::Exit,
    twenty::{self, Answer, CLOSING, Mode, OPENING, Prompt, Winner},
};
use serde_json::json;

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
    typed::Typed,
};

/// Play rounds, typing the replies
#[derive(Args)]
#[command(after_help = examples(&["twenty play", "twenty play animals --forgiving"]))]
pub(crate) struct Play {
    /// The tree [default: the last one played, at first animals]
    tree: Option<Name>,
    /// Let parlor weigh all it knows, so that a wrong or unsure answer need not lose the round
    #[arg(long)]
    forgiving: bool,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Run for Play {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let mode = if self.forgiving { Mode::Forgiving } else { Mode::Classic };
        let (typed, owes_hint) = (Typed::new(self.decoding), !self.forgiving);
        let mut table = Table { engine, console, typed, mode, owes_hint };
        let mut step = engine.call(twenty::Start { tree: self.tree, mode })?;
        let tree = step.tree.clone();
        table.say(OPENING)?;
        let leaving =
            if table.console.is_for_a_person() { "\nCtrl-D leaves the game." } else { "" };
        table
            .console
            .note(format_args!("The tree is {tree}. {}{leaving}\n", mode.how_to_answer()))?;
        while table.play_round(step)? && table.wants_another()? {
            table.console.note("")?;
            step = engine.call(twenty::Start { tree: Some(tree.clone()), mode })?;
        }
        table.say(CLOSING).map(|()| Exit::DONE)
    }
}

/// Parlor and a player, face to face.
struct Table<'a> {
    engine: &'a Handle,
    console: &'a mut Console,
    typed: Typed,
    mode: Mode,
    /// Whether the player has yet to hear of the other mode.
    owes_hint: bool,
}

impl Table<'_> {
    /// False if the input ends first.
    fn play_round(&mut self, mut step: twenty::Step) -> Result<bool> {
        loop {
            step.remarks.iter().try_for_each(|remark| self.say(remark))?;
            let Some(prompt) = &step.prompt else { break };
            let Some(text) = self.ask(prompt)? else { return Ok(false) };
            step = self.engine.call(twenty::Reply { game: step.game, text })?;
        }
        let has_lost = step.result.as_ref().is_some_and(|result| result.winner == Winner::Player);
        if has_lost && self.console.is_for_a_person() && std::mem::take(&mut self.owes_hint) {
            self.console
                .note("With --forgiving, one answer that I do not expect need not beat me.")?;
        }
        self.console.item(&step.result, |_| "").map(|()| true)
    }

    fn wants_another(&mut self) -> Result<bool> {
        while let Some(reply) = self.ask(&Prompt::again())? {
            if let Some(again) = Answer::parse(&reply).and_then(Answer::certainty) {
                return Ok(again);
            }
        }
        Ok(false)
    }

    fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>> {
        let choices = if self.mode == Mode::Forgiving { "[y/n/?/p/pn]" } else { "[y/n]" };
        let words = match prompt {
            Prompt::Question { text, lesson: true, .. } => format!("    {text} {choices}"),
            Prompt::Question { turn, text, .. } => format!("{turn:>2}. {text} {choices}"),
            Prompt::Guess { turn, text, .. } => format!("{turn:>2}. {text} [y/n]"),
            Prompt::NewAnswer { text } | Prompt::Again { text } => format!("{text} [y/n]"),
            Prompt::Thing { text } if self.console.is_for_a_person() => {
                format!("{text} [Enter to keep it secret]")
            }
            Prompt::Thing { text } | Prompt::NewQuestion { text, .. } => text.clone(),
        };
        self.typed.ask(self.console, prompt, &words)
    }

    fn say(&mut self, remark: &str) -> Result<()> {
        self.console.item(&json!({ "text": remark }), |_| remark)
    }
}
