//! Opening a link in the user's browser, as a process that does not end with parlor.

/// Says whether a browser was opened. With some browsers it returns only when they are closed.
///
/// It tries the program in `BROWSER`, and then the desktop's own ways. Each runs in a process group
/// of its own, so that Ctrl-C in parlor's terminal does not close the browser with all its tabs.
#[cfg(unix)]
pub(crate) fn open(link: &str) -> bool {
    use std::{
        os::unix::process::CommandExt,
        process::{Command, Stdio},
    };
    let chosen = std::env::var_os("BROWSER").map(|browser| {
        let mut command = Command::new(browser);
        command.arg(link);
        command
    });
    chosen.into_iter().chain(open::commands(link)).any(|mut command| {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.process_group(0).status().is_ok_and(|status| status.success())
    })
}

/// Says whether a browser was opened. The desktop starts it, so it has no part in parlor's console.
#[cfg(windows)]
pub(crate) fn open(link: &str) -> bool {
    open::that_detached(link).is_ok()
}
