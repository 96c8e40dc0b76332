//! The `parlor` binary: it lists the front ends and starts the one asked for.

use std::process::ExitCode;

use parlor_core::frontend::FrontEnd;

fn main() -> ExitCode {
    let front_ends: &[&dyn FrontEnd] = &[&parlor_tui::Tui, &parlor_pipe::Pipe, &parlor_web::Web];
    parlor_cli::launch(front_ends, parlor_tui::open)
}
