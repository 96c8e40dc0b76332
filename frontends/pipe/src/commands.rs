//! Core's commands, by the names that a request gives them.

use parlor_core::{Command, Handle, history, lang, snake, twenty};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{
    Map,
    value::{RawValue, to_raw_value},
};

use crate::message::Fault;

type Serve = fn(&Handle, Option<&RawValue>) -> Result<Box<RawValue>, Fault>;

pub(crate) const COMMANDS: &[(&str, Serve)] = &[
    ("twenty.start", serve::<twenty::Start>),
    ("twenty.reply", serve::<twenty::Reply>),
    ("twenty.leave", serve::<twenty::Leave>),
    ("twenty.last_tree", serve::<twenty::LastTree>),
    ("twenty.list", serve::<twenty::List>),
    ("twenty.new", serve::<twenty::New>),
    ("twenty.import", serve::<twenty::Import>),
    ("twenty.export", serve::<twenty::Export>),
    ("twenty.shape", serve::<twenty::Shape>),
    ("twenty.show", serve::<twenty::Show>),
    ("twenty.stats", serve::<twenty::Stats>),
    ("twenty.history", serve::<twenty::History>),
    ("twenty.blame", serve::<twenty::Blame>),
    ("twenty.diff", serve::<twenty::Diff>),
    ("twenty.find", serve::<twenty::Find>),
    ("twenty.reword", serve::<twenty::Reword>),
    ("twenty.remove", serve::<twenty::Remove>),
    ("twenty.rebalance", serve::<twenty::Rebalance>),
    ("snake.fresh_seed", serve::<snake::FreshSeed>),
    ("snake.start", serve::<snake::Start>),
    ("snake.steer", serve::<snake::Steer>),
    ("snake.quit", serve::<snake::Quit>),
    ("snake.play", serve::<snake::Play>),
    ("snake.autoplay", serve::<snake::Autoplay>),
    ("snake.seek", serve::<snake::Seek>),
    ("snake.scores", serve::<snake::Scores>),
    ("lang.identify", serve::<lang::Identify>),
    ("lang.say", serve::<lang::Say>),
    ("lang.finish", serve::<lang::Finish>),
    ("lang.list", serve::<lang::List>),
    ("lang.chain", serve::<lang::Chain>),
    ("lang.add", serve::<lang::Add>),
    ("lang.learn", serve::<lang::Learn>),
    ("lang.learn_text", serve::<lang::LearnText>),
    ("lang.forget", serve::<lang::Forget>),
    ("history.games", serve::<history::Games>),
    ("history.find_game", serve::<history::FindGame>),
    ("history.read_log", serve::<history::ReadLog>),
    ("history.transcript", serve::<history::Transcript>),
    ("history.undo", serve::<history::Undo>),
    ("history.redo", serve::<history::Redo>),
    ("history.export", serve::<history::Export>),
    ("history.import", serve::<history::Import>),
    ("history.verify", serve::<history::Verify>),
    ("history.backup", serve::<history::Backup>),
    ("history.redact", serve::<history::Redact>),
    ("history.salvage", serve::<history::Salvage>),
];

fn serve<C>(engine: &Handle, args: Option<&RawValue>) -> Result<Box<RawValue>, Fault>
where
    C: Command<Reply: Serialize> + DeserializeOwned,
{
    Ok(to_raw_value(&engine.call(parse::<C>(args)?)?)?)
}

/// No arguments and empty arguments are the same, whether or not the command has fields.
pub(crate) fn parse<T: DeserializeOwned>(args: Option<&RawValue>) -> Result<T, Fault> {
    let args = args.map_or("{}", RawValue::get);
    let is_empty = || serde_json::from_str::<Map<_, _>>(args).is_ok_and(|args| args.is_empty());
    Ok(serde_json::from_str(args).or_else(|cause| match serde_json::from_str("null") {
        Ok(command) if is_empty() => Ok(command),
        _ => Err(cause),
    })?)
}
