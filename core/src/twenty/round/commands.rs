//! The commands that play a round.
//!
//! A start and a reply each run one of the `decisions` under the write lock. Fitting a guesser and
//! letting it choose a question are slow, so they happen before and after that, on the caller's
//! thread.

use parlor_store::Version;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Choice, Mode, Said, Step, UsualSettings, decisions::StartRound, runner::Runner, script,
};
use crate::{Command, Error, GameId, Handle, Name, Result, twenty::tree};

/// Starts a round. If the log holds an older deck for the tree, the new one is brought in first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The tree, if not the one that was played last.
    pub tree: Option<Name>,
    /// How to play it. [`UsualSettings`] says which mode a person would expect.
    pub mode: Mode,
}

impl Command for Start {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        let tree = match self.tree {
            Some(tree) => tree,
            None => UsualSettings::default().run(engine)?.tree,
        };
        engine.retry_if_redacted(|engine| {
            let upgraded = tree::upgrade(engine, &tree)?;
            let mut step = Self::without_upgrade(engine, tree.clone(), self.mode)?;
            step.remarks.extend(upgraded.map(|_| script::UPGRADED.into()));
            Ok(step)
        })
    }
}

impl Start {
    /// Starts a round on the tree as the log has it, even if a newer deck ships. An export is
    /// retested in this way, since it has any upgrade as an event of its own.
    pub(in crate::twenty) fn without_upgrade(
        engine: &Handle,
        tree: Name,
        mode: Mode,
    ) -> Result<Step> {
        let start = StartRound { tree, mode };
        let runner = Runner::on(engine);
        runner.prepare(start.clone())?;
        runner.show(runner.commit(|_| start)?)
    }
}

/// Replies with a typed line to whatever a round is waiting for.
///
/// This suits a script that has the round to itself. A front end for people uses [`Step::reply`],
/// so that a reply which is sent twice cannot answer two questions.
#[derive(Debug, Clone)]
pub struct Reply {
    /// An unfinished round, whichever process started it.
    pub game: GameId,
    /// The line.
    pub text: String,
}

impl Command for Reply {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        ReplyToStep { game: self.game, step: None, said: Said::Line(self.text) }.run(engine)
    }
}

/// Replies to a round's prompt. What is not understood gets a remark and the same prompt.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "ReplyArguments")]
#[schemars(!try_from, with = "ReplyArguments")]
pub struct ReplyToStep {
    /// An unfinished round, whichever process started it.
    pub game: GameId,
    /// The step whose prompt is answered. If the round has moved on, the error is [`Error::Stale`].
    pub step: Option<Version>,
    /// The reply.
    pub said: Said,
}

impl Step {
    /// The command that replies to this step's prompt, and to no later one.
    pub fn reply(&self, said: impl Into<Said>) -> ReplyToStep {
        ReplyToStep { game: self.game, step: Some(self.step), said: said.into() }
    }
}

impl Command for ReplyToStep {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        engine.retry_if_redacted(|engine| self.clone().attempt(engine))
    }
}

impl ReplyToStep {
    fn attempt(self, engine: &Handle) -> Result<Step> {
        let Self { game, step, said } = self;
        let runner = Runner::on(engine);
        let remembered = runner.remembered(game);
        if let Some(shown) = remembered.filter(|shown| step.is_none_or(|step| step == shown.step)) {
            match runner.take_reply(game, shown, said.clone()) {
                // Another process has replied since this one showed that prompt.
                Err(Error::Stale(_)) => {}
                committed => return runner.show(committed?),
            }
        }
        let (_, shown) = runner.recall(game, step)?.finish()?;
        let shown = shown.expect("only a round that is over has no prompt");
        runner.show(runner.take_reply(game, shown, said)?)
    }
}

/// The arguments of `twenty.reply`, which has either `text` or `choice`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReplyArguments {
    /// An unfinished round, whichever process started it.
    game: GameId,
    /// The `step` whose prompt is answered. If the round has moved on, the error is `stale`.
    step: Option<Version>,
    /// A line that the player typed.
    text: Option<String>,
    /// One of the prompt's `choices`, or a thing or a question that the player wrote.
    choice: Option<Choice>,
}

impl TryFrom<ReplyArguments> for ReplyToStep {
    type Error = &'static str;

    fn try_from(arguments: ReplyArguments) -> Result<Self, Self::Error> {
        let said = match (arguments.text, arguments.choice) {
            (Some(line), None) => Said::Line(line),
            (None, Some(choice)) => Said::Choice(choice),
            _ => return Err("a reply has either `text` or `choice`"),
        };
        Ok(Self { game: arguments.game, step: arguments.step, said })
    }
}

/// Asks for the step at which an unfinished round stands.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resume {
    /// The round.
    pub game: GameId,
}

impl Command for Resume {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        let runner = Runner::on(engine);
        runner.show(runner.recall(self.game, None)?)
    }
}
