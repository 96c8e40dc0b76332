//! The program under test, on a log of its own.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Result;

pub struct Server {
    pub host_link: String,
    pub guest_link: String,
    binary: String,
    folder: TempDir,
    process: Child,
}

impl Server {
    pub fn start(binary: String) -> Result<Self> {
        // Not in /tmp, which may be memory, where a commit costs nothing.
        let folder = TempDir::new_in(".")?;
        let (process, links) = serve(&binary, &folder, "127.0.0.1:0")?;
        let link = |role: &str| links[role].as_str().map(String::from).ok_or("no link");
        Ok(Self { host_link: link("host")?, guest_link: link("guest")?, binary, folder, process })
    }

    /// Kills it, and starts it again at the same address.
    pub fn restart(&mut self) -> Result<()> {
        self.kill()?;
        let address = self.host_link.split('/').nth(2).ok_or("not a link")?;
        self.process = serve(&self.binary, &self.folder, address)?.0;
        Ok(())
    }

    /// The CPU time of its living threads.
    pub fn cpu_time(&self) -> Result<Duration> {
        let mut nanoseconds = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat")).unwrap_or_default();
            nanoseconds += figures.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0);
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    pub fn peak_memory_mb(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
        Ok(peak.trim_end_matches("kB").trim().parse::<u64>()? / 1024)
    }

    pub fn kill(&mut self) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        Ok(())
    }

    /// Runs commands through a new process.
    pub fn read_log<'a>(
        &self,
        commands: impl Iterator<Item = (&'a str, Value)>,
    ) -> Result<Vec<Value>> {
        let lines = commands
            .map(|(command, args)| format!("{}\n", json!({ "command": command, "args": args })));
        let requests = self.folder.path().join("requests");
        fs::write(&requests, String::from_iter(lines))?;
        let output = parlor(&self.binary, &self.folder)
            .arg("pipe")
            .stdin(fs::File::open(requests)?)
            .output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .collect::<serde_json::Result<_>>()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill().ok();
    }
}

/// Starts a server, and gives it with its links.
fn serve(binary: &str, folder: &TempDir, address: &str) -> Result<(Child, Value)> {
    let mut process = parlor(binary, folder)
        .args(["--json", "web", "--listen", address, "--no-open"])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut line = String::new();
    BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    Ok((process, serde_json::from_str(&line)?))
}

fn parlor(binary: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(binary);
    command.env("PARLOR_DB", folder.path().join("log.db"));
    command
}
