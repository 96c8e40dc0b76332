//! A fresh home folder and log, and the binary to run in it.

use std::{
    env, fs,
    io::{self, Write},
    path::PathBuf,
    process::{Command, Output, Stdio},
    thread,
};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_parlor");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The only variables that a program gets from the tests' own. Windows needs all but the first.
const INHERITED: [&str; 4] = ["PATH", "SystemRoot", "ComSpec", "TEMP"];

pub struct Parlor {
    home: TempDir,
}

impl Parlor {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap() }
    }

    /// A log in which `starter` has learned a bat, and then quartzite.
    pub fn taught() -> Self {
        let parlor = Self::new();
        let bat = "y\ny\nn\nbat\nCan it fly?\ny\n";
        parlor.run_with(
            "twenty play starter",
            &format!("{bat}y\nn\nn\nn\nquartzite\nIs it a gem?\nn\n"),
        );
        parlor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Any program, in this home folder and with this log.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.home).env_clear().env("HOME", self.home.path());
        command.envs([("PARLOR_DB", "log.db"), ("PARLOR_NOW", "1700000000000"), ("TZ", "UTC")]);
        command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The binary, with `args` split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(args).unwrap());
        command
    }

    pub fn attempt(&self, args: &str, stdin: impl AsRef<[u8]>) -> Output {
        feed(self.command(args), stdin.as_ref())
    }

    pub fn run(&self, args: &str) -> String {
        self.run_with(args, "")
    }

    pub fn run_with(&self, args: &str, stdin: &str) -> String {
        let output = self.attempt(args, stdin);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, args: &str) -> Vec<Value> {
        let lines = self.run(&format!("--json {args}"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Expects exit status 1 and an unchanged log, and returns the message.
    pub fn refuses(&self, args: &str) -> String {
        let before = fs::read(self.path("log.db")).ok();
        let output = self.attempt(args, "");
        assert_eq!(output.status.code(), Some(1), "{args}");
        assert!(fs::read(self.path("log.db")).ok() == before, "{args} changed the log");
        in_common_words(output.stderr).trim_end().replace("parlor: ", "")
    }

    /// Each command with all that it printed, for a snapshot.
    pub fn transcript(&self, commands: &[&str]) -> String {
        let show = |args: &&str| {
            let Output { status, stdout, stderr } = self.attempt(args, "");
            let failure =
                status.code().filter(|&code| code != 0).map(|code| format!("[exit {code}]\n"));
            let printed = in_common_words([stdout, stderr].concat());
            format!("$ parlor {args}\n{printed}{}", failure.unwrap_or_default())
        };
        commands.iter().map(show).collect()
    }
}

/// What was printed, with this system's words for a missing file replaced by Unix's.
fn in_common_words(printed: Vec<u8>) -> String {
    let missing = io::Error::from_raw_os_error(2).to_string();
    String::from_utf8(printed).unwrap().replace(&missing, "No such file or directory (os error 2)")
}

/// Runs `command` to its end on this input.
pub fn feed(mut command: Command, stdin: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A command may end without reading all of its input.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    })
}
