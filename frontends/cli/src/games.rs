//! The games that have commands of their own. Any other is still listed, logged and replayed.

use clap::Subcommand;
use parlor_core::{Handle, Result, frontend::Exit};

use crate::{
    args::{Run, examples},
    console::Console,
};

/// Each line names a game's commands, says what they are for, and gives an example.
macro_rules! games {
    ($($game:ident($commands:ty) $about:literal $example:literal;)*) => {
        #[derive(Subcommand)]
        pub(crate) enum Command {
            $(
                #[command(subcommand, about = $about, after_help = examples(&[$example]))]
                $game($commands),
            )*
        }

        impl Run for Command {
            fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
                match self { $(Self::$game(command) => command.run(engine, console),)* }
            }
        }
    };
}

games! {
    Twenty(crate::twenty::Command) "Play Twenty Questions, and look after its trees" "twenty play";
    Snake(crate::snake::Command) "Play Snake, or let the autopilot play" "snake play";
    Lang(crate::lang::Command) "Identify languages, and teach new ones" "lang identify \"guten Morgen\"";
}
