//! From the command line to an exit status.

use std::{
    env,
    error::Error,
    ffi::OsString,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, value_parser};
use parlor_core::{
    Clock, Handle, default_log_path,
    frontend::{Exit, Flag, FrontEnd, Screen},
};

use crate::{
    args::{Run, examples},
    console::{Console, remark},
    grammar::{Arguments, Command, Globals},
    plugin, progress, trace,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Opens the full-screen interface at a screen, and says how it ended.
pub type OpenScreen = fn(&Handle, Screen) -> Outcome<Exit>;

/// Runs the command in this process's arguments: one of parlor's own, or one of `front_ends`.
pub fn launch(front_ends: &[&dyn FrontEnd], open: OpenScreen) -> ExitCode {
    let grammar = Arguments::command().subcommands(front_ends.iter().map(|it| subcommand(*it)));
    // The console of Windows 10 prints escape sequences as text, unless it is asked to obey them.
    #[cfg(windows)]
    anstyle_query::windows::enable_ansi_colors();
    match run(grammar, front_ends, open) {
        Ok(status) => status.into(),
        Err(error) if is_closed_pipe(&*error) => ExitCode::SUCCESS,
        Err(error) => {
            remark(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn subcommand(front_end: &dyn FrontEnd) -> clap::Command {
    let command = clap::Command::new(front_end.name())
        .about(front_end.about())
        .after_help(examples(&[front_end.name()]));
    if front_end.flags().is_empty() {
        let args = Arg::new("args").num_args(..).trailing_var_arg(true).allow_hyphen_values(true);
        return command.arg(args.value_parser(value_parser!(OsString)).hide(true));
    }
    command.args(front_end.flags().iter().map(|flag| {
        let arg = Arg::new(flag.name).long(flag.name).help(flag.help);
        match flag.value {
            Some(value) => arg.value_name(value),
            None => arg.action(ArgAction::SetTrue),
        }
    }))
}

/// What [`FrontEnd::run`] is given.
fn arguments(front_end: &dyn FrontEnd, matches: &ArgMatches) -> Vec<OsString> {
    if front_end.flags().is_empty() {
        return matches.get_many("args").into_iter().flatten().cloned().collect();
    }
    let switch = |name| matches.get_flag(name).then(|| format!("--{name}"));
    let used = front_end.flags().iter().map(|&Flag { name, value, .. }| match value {
        Some(_) => matches.get_one::<String>(name).map(|value| format!("--{name}={value}")),
        None => switch(name),
    });
    used.chain([switch("json")]).flatten().map(OsString::from).collect()
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let cause = match error.downcast_ref() {
        Some(parlor_core::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn run(grammar: clap::Command, front_ends: &[&dyn FrontEnd], open: OpenScreen) -> Outcome<u8> {
    let matches = &grammar.clone().get_matches();
    #[cfg(windows)]
    let matches = &grammar.clone().get_matches_from(crate::wildcards::expanded_arguments(matches)?);
    let globals = Globals::from_arg_matches(matches)?;
    trace::start(globals.verbose);
    let engine = start_engine(&globals)?;
    let named = matches.subcommand().and_then(|(name, matches)| {
        Some((*front_ends.iter().find(|front_end| front_end.name() == name)?, matches))
    });
    let mut exit = match named {
        Some((front_end, matches)) => front_end.run(&engine, &arguments(front_end, matches)),
        None => run_own_command(&engine, grammar, matches),
    };
    let status = loop {
        exit = match exit {
            Ok(Exit::Open(screen)) => {
                trace::keep_off_the_terminal();
                open(&engine, screen)
            }
            Ok(Exit::HandOver { front_end, player }) => {
                engine.close();
                plugin::restart_as(front_end, log_path(&globals), player, globals.at)
                    .map_err(Into::into)
            }
            Ok(Exit::Status(status)) => break Ok(status),
            Err(error) => break Err(error),
        };
    };
    engine.close();
    status.map_err(|error| match error.downcast_ref() {
        Some(parlor_core::Error::Log(_)) if log_path(&globals).is_none() => {
            format!("{error}; name a file with --db").into()
        }
        _ => error,
    })
}

fn run_own_command(
    engine: &Handle,
    mut grammar: clap::Command,
    matches: &ArgMatches,
) -> Outcome<Exit> {
    let Arguments { globals, command } = Arguments::from_arg_matches(matches)?;
    let engine = &engine.with_progress(progress::report);
    let mut console = Console::new(globals.json);
    if matches!(command, Some(Command::Game(_) | Command::History(_) | Command::Room(_))) {
        progress::begin("Working");
    }
    let exit = match command {
        Some(Command::Game(command)) => command.run(engine, &mut console),
        Some(Command::History(command)) => command.run(engine, &mut console),
        Some(Command::Room(command)) => command.run(engine, &mut console),
        Some(Command::Manual(command)) => command.run(grammar, engine.clock(), &mut console),
        Some(Command::Plugin(words)) => plugin::run(&words, log_path(&globals), &globals, grammar),
        None if console.is_for_a_person() && io::stdin().is_terminal() => {
            Ok(Exit::Open(Screen::Home))
        }
        None => console.text(grammar.render_help()).map(|()| Exit::DONE),
    };
    progress::end();
    // What was printed before a failure comes before its message.
    let flushed = console.flush();
    Ok(exit.and_then(|exit| Ok(flushed.map(|()| exit)?))?)
}

/// A variable that is set but empty counts as unset.
fn log_path(globals: &Globals) -> Option<PathBuf> {
    globals.db.as_ref().filter(|path| !path.is_empty()).map(PathBuf::from).or_else(default_log_path)
}

fn start_engine(globals: &Globals) -> Outcome<Handle> {
    let clock = match env::var("PARLOR_NOW").ok().filter(|now| !now.is_empty()) {
        Some(now) => Clock::Frozen(now.parse().or(Err("PARLOR_NOW is not in Unix milliseconds"))?),
        None => Clock::System,
    };
    let player = globals.player.as_deref().filter(|name| !name.is_empty()).map(str::parse);
    let player =
        player.transpose().map_err(|cause| format!("the player's name will not do: {cause}"))?;
    let engine = Handle::open(log_path(globals).as_deref(), clock)?.as_player(player);
    Ok(globals.at.map_or_else(|| Ok(engine.clone()), |seq| engine.at(seq))?)
}
