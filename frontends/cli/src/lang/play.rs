//! `parlor lang play`.

use std::io::{self, IsTerminal};

use clap::Args;
use parlor_core::{BadText, GameId, Handle, Result, Text, frontend::Exit, lang};
use serde_json::json;

use super::answers::Reader;
use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, END_OF_INPUT, remark},
    typed::Typed,
};

/// Type phrases and see the verdicts; they are recorded as a game
#[derive(Args)]
#[command(after_help = examples(&["lang play"]))]
pub(crate) struct Play {
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Run for Play {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let mut game = None;
        let played = self.play(engine, console, &mut game);
        let finished = game.map_or(Ok(()), |game| engine.call(lang::Finish { game }));
        played.and(finished).map(|()| Exit::DONE)
    }
}

impl Play {
    fn play(self, engine: &Handle, console: &mut Console, game: &mut Option<GameId>) -> Result<()> {
        let mut typed = Typed::new(self.decoding);
        let reader = Reader::of(console);
        let is_typed = reader == Reader::Person && io::stdin().is_terminal();
        if is_typed {
            // The engine keeps it, so that the first phrase need not wait.
            engine.call(lang::Load::default())?;
            console.note(format!(
                "Type a phrase, and I will name its language. {END_OF_INPUT} ends the game."
            ))?;
        }
        for number in 1.. {
            let line =
                if is_typed { typed.ask(console, &json!({}), ">") } else { typed.line(console) };
            let Some(line) = line? else { break };
            match Text::new(&line) {
                Ok(phrase) => {
                    let said = engine.call(lang::Say { game: *game, phrase })?;
                    *game = Some(said.game);
                    console.item(&said, |said| reader.line(said.verdict.guess()))?;
                }
                Err(BadText::Blank) => {}
                Err(cause) => remark(&format!("line {number} is left out: {cause}")),
            }
        }
        Ok(())
    }
}
