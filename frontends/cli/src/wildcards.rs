//! Expanding `*` and `?` in the names of files, which Windows' shells leave to each program.
//!
//! Only the arguments that are paths are expanded. In `lang identify what?`, the mark is punctuation.

use std::{
    env,
    ffi::OsString,
    iter,
    path::{Component, Path, PathBuf},
};

use clap::ArgMatches;

/// This process's arguments, with each pattern among the paths replaced by the files that match it.
pub(crate) fn expanded_arguments(matches: &ArgMatches) -> Result<Vec<OsString>, String> {
    let patterns = Vec::from_iter(paths(matches).filter(|path| has_wildcard(path)));
    let mut arguments = Vec::new();
    for argument in env::args_os() {
        match patterns.iter().find(|pattern| pattern.as_os_str() == argument) {
            Some(pattern) => arguments.extend(files_matching(pattern)?),
            None => arguments.push(argument),
        }
    }
    Ok(arguments)
}

/// The paths that were given to a command or to its subcommands.
fn paths(matches: &ArgMatches) -> impl Iterator<Item = &PathBuf> {
    let commands = iter::successors(Some(matches), |command| Some(command.subcommand()?.1));
    commands.flat_map(|command| {
        command.ids().filter_map(|id| command.try_get_many(id.as_str()).ok().flatten()).flatten()
    })
}

/// No file's name on Windows can hold either mark. A prefix such as `\\?\` is not a name.
fn has_wildcard(path: &Path) -> bool {
    let mut names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.any(|name| name.as_os_str().to_string_lossy().contains(['*', '?']))
}

fn files_matching(pattern: &Path) -> Result<Vec<OsString>, String> {
    // Windows has no classes of characters, so a bracket stands for itself.
    let escaped = pattern.to_string_lossy().replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let found = glob::glob_with(&escaped, options).into_iter().flatten();
    let files = found.map(|file| file.map(OsString::from).map_err(|cause| cause.to_string()));
    match files.collect::<Result<Vec<_>, _>>()? {
        files if files.is_empty() => Err(format!("no file matches {}", pattern.display())),
        files => Ok(files),
    }
}
