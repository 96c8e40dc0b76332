//! `parlor twenty play`.

use clap::Args;
use parlor_core::{
    Error, GameId, GameKind, Handle, Name, Result,
    frontend::Exit,
    history::{FindGame, GameInfo, Games},
    twenty::{self, Answer, Choice, Mode, Prompt, Said, Settings, Step, farewell},
};
use serde_json::json;

use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, END_OF_INPUT},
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
    /// Go on with an unfinished round: its name, or last for your latest
    #[arg(long, value_name = "GAME", conflicts_with_all = ["tree", "forgiving", "classic"])]
    resume: Option<String>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Play {
    fn first_step(&self, engine: &Handle) -> Result<Step> {
        if let Some(name) = &self.resume {
            return engine.call(twenty::Resume { game: own_round(engine, name)? });
        }
        let Settings { tree, mode } =
            engine.call(twenty::UsualSettings { tree: self.tree.clone() })?;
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
        let tree = step.tree.clone();
        let mode = step.mode;
        let typed = Typed::new(self.decoding);
        let mut table = Table { engine, console, typed, was_taught: false };
        table.say(&step.opening)?;
        let how = mode.how_to_answer();
        table.console.note(match table.console.is_for_a_person() {
            true => format!("{how}\nThe tree is “{tree}”. {END_OF_INPUT} leaves the game.\n"),
            false => format!("The tree is {tree}. {how}\n"),
        })?;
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

/// A round's lesson is credited to whoever started it, so a player keeps to their own rounds.
fn own_round(engine: &Handle, name: &str) -> Result<GameId> {
    let kind = Some(GameKind::Twenty);
    let named = engine.call(FindGame { name: name.into(), kind })?;
    let Some(player) = engine.player() else { return Ok(named) };
    let rounds = engine.call(Games { kind, ..Games::default() })?.items;
    let is_own = |round: &&GameInfo| round.player.as_ref().is_some_and(|by| by.is_like(player));
    if name == "last" {
        let nobodys = || rounds.iter().rfind(|round| round.player.is_none());
        let last = rounds.iter().rfind(is_own).or_else(nobodys).map(|round| round.game);
        return last.ok_or_else(|| Error::NotFound(format!("{player} has no round to go on with")));
    }
    match rounds.iter().find(|it| it.game == named && !is_own(it)).and_then(|it| it.player.as_ref())
    {
        Some(other) => Err(Error::Refused(format!("{named} is {other}’s round, not yours"))),
        None => Ok(named),
    }
}

/// Parlor and a player, face to face.
struct Table<'a> {
    engine: &'a Handle,
    console: &'a mut Console,
    typed: Typed,
    was_taught: bool,
}

impl Table<'_> {
    /// False if the input ends first.
    fn play_round(&mut self, mut step: Step) -> Result<bool> {
        loop {
            step.remarks.iter().try_for_each(|remark| self.say(remark))?;
            let Some(prompt) = &step.prompt else { break };
            let words = self.words(prompt);
            let Some(text) = self.typed.ask(self.console, prompt, &words)? else {
                if self.console.is_for_a_person() && !step.replies.is_empty() {
                    let how = format!("To go on later: parlor twenty play --resume {}", step.game);
                    self.console.note(how)?;
                }
                return Ok(false);
            };
            step = match self.engine.call(step.reply(Said::Line(text))) {
                Err(Error::Stale(cause)) => match self.catch_up(step.game, &cause)? {
                    Some(present) => present,
                    None => return Ok(true),
                },
                next => next?,
            };
        }
        self.was_taught |= step.has_lesson();
        self.console.item(&step.result, |_| "").map(|()| true)
    }

    /// The present step of a round that was played on from elsewhere, unless it has ended.
    fn catch_up(&mut self, game: GameId, cause: &str) -> Result<Option<Step>> {
        self.say(&format!("Sorry, {cause}."))?;
        match self.engine.call(twenty::Resume { game }) {
            Err(Error::NotFound(_)) => Ok(None),
            present => present.map(Some),
        }
    }

    fn wants_another(&mut self) -> Result<bool> {
        let prompt = Prompt::again();
        let words = self.words(&prompt);
        while let Some(reply) = self.typed.ask(self.console, &prompt, &words)? {
            if let Some(again) = Answer::parse(&reply).and_then(Answer::certainty) {
                return Ok(again);
            }
        }
        Ok(false)
    }

    /// A prompt with its turn, and with the replies that it takes. In a terminal, a reply that may
    /// be long gets a line of its own.
    fn words(&self, prompt: &Prompt) -> String {
        let text = prompt.text();
        let answers = Vec::from_iter(prompt.answers().map(Answer::abbreviation)).join("/");
        let is_for_a_person = self.console.is_for_a_person();
        let own_line = if is_for_a_person { "\n>" } else { "" };
        match prompt {
            Prompt::Question { lesson: true, .. } | Prompt::DoYouMean { .. } => {
                format!("    {text} [{answers}]")
            }
            Prompt::Question { turn, .. } | Prompt::Guess { turn, .. } => {
                format!("{turn:>2}. {text} [{answers}]")
            }
            Prompt::NewAnswer { .. } | Prompt::Again { .. } => format!("{text} [{answers}]"),
            Prompt::Thing { choices, .. } if choices.contains(&Choice::GoOn) => {
                format!("{text} [or say go on; Enter keeps it secret]{own_line}")
            }
            Prompt::Thing { .. } if is_for_a_person => {
                format!("{text} [Enter keeps it secret]{own_line}")
            }
            Prompt::Thing { .. } | Prompt::NewQuestion { .. } => format!("{text}{own_line}"),
        }
    }

    fn say(&mut self, remark: &str) -> Result<()> {
        self.console.item(&json!({ "text": remark }), |_| remark)
    }
}
