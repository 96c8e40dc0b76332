//! `parlor twenty play`.

use clap::Args;
use parlor_core::{
    GameKind, Handle, Name, Result,
    frontend::Exit,
    history::FindGame,
    twenty::{self, Answer, Mode, Prompt, Step, Venue, farewell},
};
use serde_json::json;

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
    typed::Typed,
};

/// Play rounds, typing the replies
#[derive(Args)]
#[command(after_help = examples(&["twenty play", "twenty play animals", "twenty play --resume last"]))]
pub(crate) struct Play {
    /// The tree [default: the last one played, at first things]
    tree: Option<Name>,
    /// Weigh all that is known, so that a wrong or unsure answer need not lose the round
    /// [default for a tree grown from tables]
    #[arg(long)]
    forgiving: bool,
    /// Walk the tree with yes and no [default for other trees]
    #[arg(long, conflicts_with = "forgiving")]
    classic: bool,
    /// Go on with an unfinished round: its name, or last
    #[arg(long, value_name = "GAME", conflicts_with_all = ["tree", "forgiving", "classic"])]
    resume: Option<String>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Play {
    fn first_step(&self, engine: &Handle) -> Result<Step> {
        if let Some(name) = self.resume.clone() {
            let game = engine.call(FindGame { name, kind: Some(GameKind::Twenty) })?;
            return engine.call(twenty::Resume { game });
        }
        let Venue { tree, mode } = engine.call(twenty::Usual { tree: self.tree.clone() })?;
        let mode = match (self.forgiving, self.classic) {
            (true, _) => Mode::Forgiving,
            (_, true) => Mode::Classic,
            _ => mode,
        };
        engine.call(twenty::Start { tree: Some(tree), mode })
    }
}

impl Run for Play {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let mut step = self.first_step(engine)?;
        let (tree, mode, typed) = (step.tree.clone(), step.mode, Typed::new(self.decoding));
        let mut table = Table { engine, console, typed, mode, was_taught: false };
        table.say(&step.opening)?;
        let leaving =
            if table.console.is_for_a_person() { "\nCtrl-D leaves the game." } else { "" };
        table
            .console
            .note(format_args!("The tree is {tree}. {}{leaving}\n", mode.how_to_answer()))?;
        step.replies
            .iter()
            .try_for_each(|reply| table.console.note(format_args!("    {reply}")))?;
        while table.play_round(step)? && table.wants_another()? {
            table.console.note("")?;
            step = engine.call(twenty::Start { tree: Some(tree.clone()), mode })?;
        }
        table.say(farewell(table.was_taught)).map(|()| Exit::DONE)
    }
}

/// Parlor and a player, face to face.
struct Table<'a> {
    engine: &'a Handle,
    console: &'a mut Console,
    typed: Typed,
    mode: Mode,
    was_taught: bool,
}

impl Table<'_> {
    /// False if the input ends first.
    fn play_round(&mut self, mut step: Step) -> Result<bool> {
        loop {
            step.remarks.iter().try_for_each(|remark| self.say(remark))?;
            let Some(prompt) = &step.prompt else { break };
            let Some(text) = self.ask(prompt, step.can_go_on)? else {
                if self.console.is_for_a_person() && !step.replies.is_empty() {
                    let how = format!("To go on later: parlor twenty play --resume {}", step.game);
                    self.console.note(how)?;
                }
                return Ok(false);
            };
            step = self.engine.call(twenty::Reply { game: step.game, text })?;
        }
        self.was_taught |= step.has_lesson();
        self.console.item(&step.result, |_| "").map(|()| true)
    }

    fn wants_another(&mut self) -> Result<bool> {
        while let Some(reply) = self.ask(&Prompt::again(), false)? {
            if let Some(again) = Answer::parse(&reply).and_then(Answer::certainty) {
                return Ok(again);
            }
        }
        Ok(false)
    }

    fn ask(&mut self, prompt: &Prompt, can_go_on: bool) -> Result<Option<String>> {
        let choices = if self.mode == Mode::Forgiving { "[y/n/?/p/pn]" } else { "[y/n]" };
        let words = match prompt {
            Prompt::Question { text, lesson: true, .. } => format!("    {text} {choices}"),
            Prompt::Question { turn, text, .. } => format!("{turn:>2}. {text} {choices}"),
            Prompt::Guess { turn, text, .. } => format!("{turn:>2}. {text} [y/n]"),
            Prompt::NewAnswer { text } | Prompt::Again { text } => format!("{text} [y/n]"),
            Prompt::Thing { text } if can_go_on => {
                format!("{text} [or say go on; Enter keeps it secret]")
            }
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
