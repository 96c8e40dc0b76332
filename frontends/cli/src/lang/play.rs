//! `parlor lang play`.

use clap::Args;
use parlor_core::{Handle, Result, Text, frontend::Exit, lang};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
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
        let (mut typed, mut game) = (Typed::new(self.decoding), None);
        while let Some(line) = typed.line(console)? {
            if let Ok(phrase) = Text::new(&line) {
                let said = engine.call(lang::Say { game, phrase })?;
                game = Some(said.game);
                console.item(&said, |said| said.verdict.code().to_owned())?;
            }
        }
        game.map_or(Ok(()), |game| engine.call(lang::Finish { game })).map(|()| Exit::DONE)
    }
}
