//! `parlor web` as a process, on loopback. Its routes and its pages have tests in its own crate.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStdout, Command},
};

use serde_json::{Value, json};

use crate::parlor::Parlor;

struct Served {
    process: Child,
    out: BufReader<ChildStdout>,
}

impl Served {
    fn start(parlor: &Parlor, flags: &str) -> Self {
        let args = format!("web --listen 127.0.0.1:0 --no-open {flags}");
        Self::run(&mut parlor.command(&args))
    }

    fn run(command: &mut Command) -> Self {
        let mut process = command.spawn().unwrap();
        Self { out: BufReader::new(process.stdout.take().unwrap()), process }
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        Command::new("kill").args([name, &self.process.id().to_string()]).status().unwrap();
    }

    fn lines(&mut self) -> impl Iterator<Item = String> {
        self.out.by_ref().lines().map(Result::unwrap)
    }

    /// The address and the host's secret, from a server that was started with `--json`.
    fn host(&mut self) -> (String, String) {
        let links: Value = serde_json::from_str(&self.lines().next().unwrap()).unwrap();
        let link = links["host"].as_str().unwrap().strip_prefix("http://").unwrap();
        link.split_once("/#").map(|(address, secret)| (address.into(), secret.into())).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn head((address, secret): &(String, String), body_bytes: usize) -> String {
    format!(
        "POST /api HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {secret}\r\n\
         Content-Length: {body_bytes}\r\n\r\n"
    )
}

/// Gives the status line.
fn post(host: &(String, String), body: &str) -> String {
    let mut stream = TcpStream::connect(&host.0).unwrap();
    stream.write_all((head(host, body.len()) + body).as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn stalled_and_oversized_requests_hold_nobody_up_and_an_interrupt_ends_it_cleanly() {
    let parlor = Parlor::new();
    let mut served = Served::start(&parlor, "--json --db class.db");
    let host = served.host();
    let stall = |sent: &str| {
        let mut stream = TcpStream::connect(&host.0).unwrap();
        stream.write_all(sent.as_bytes()).map(|()| stream).unwrap()
    };
    let beginnings = [String::new(), "POST /api HT".into(), head(&host, 100) + "{"];
    let _stalled = Vec::from_iter(beginnings.iter().cycle().take(300).map(|sent| stall(sent)));
    assert_eq!(post(&host, &" ".repeat(20 << 20)), "HTTP/1.1 413 Payload Too Large");

    let plant = json!({ "command": "twenty.new", "args": { "tree": "fruit", "thing": "apple" } });
    assert_eq!(post(&host, &plant.to_string()), "HTTP/1.1 200 OK");
    // On Windows, Ctrl-C would reach every process of the console, the tests included.
    #[cfg(unix)]
    {
        served.signal("-INT");
        assert_eq!(served.process.wait().unwrap().code(), Some(0));
    }
    assert!(parlor.run("--db class.db twenty show fruit").contains("apple"));
}

#[test]
fn sharing_shows_both_links_and_a_code() {
    let parlor = Parlor::new();
    let mut served = Served::start(&parlor, "--share");
    let lines = Vec::from_iter(served.lines().take_while(|line| !line.contains("plain HTTP")));
    assert_eq!(lines.iter().filter(|line| line.starts_with("  http://127.0.0.1:")).count(), 2);
    assert!(lines.iter().any(|line| line.contains("█▀▀▀▀▀█")));
    assert!(!parlor.path("log.db").exists());
}

#[test]
fn a_wrong_address_or_a_taken_port_is_named() {
    let parlor = Parlor::new();
    let output = parlor.attempt("web --listen 4020", "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("an address and a port"));

    let mut served = Served::start(&parlor, "--json");
    let (address, _) = served.host();
    let message = parlor.refuses(&format!("web --no-open --listen {address}"));
    assert!(message.starts_with(&format!("cannot listen on {address}")), "{message}");
}

#[test]
#[cfg(unix)]
fn it_outlasts_a_hang_up_under_nohup() {
    let parlor = Parlor::new();
    let args = [crate::parlor::BINARY, "--json", "web", "--listen=127.0.0.1:0", "--no-open"];
    let mut served = Served::run(parlor.program("nohup").args(args));
    let host = served.host();
    served.signal("-HUP");
    assert_eq!(post(&host, r#"{"command":"room.describe"}"#), "HTTP/1.1 200 OK");
}

#[test]
#[cfg(unix)]
fn the_browser_gets_the_link_in_a_process_group_of_its_own() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let parlor = Parlor::new();
    parlor.write("script", "#!/bin/sh\necho $1 $$ $(ps -o pgid= -p $$) > opened\n");
    // A file that this process wrote could still be open in another test's fork, and refuse to run.
    assert!(parlor.program("cp").args(["script", "browser"]).status().unwrap().success());
    fs::set_permissions(parlor.path("browser"), fs::Permissions::from_mode(0o700)).unwrap();
    assert!(parlor.program("mkfifo").arg("opened").status().unwrap().success());
    let mut command = parlor.command("--json web --listen 127.0.0.1:0");
    let mut served = Served::run(command.env("BROWSER", parlor.path("browser")));
    let (address, _) = served.host();

    let opened = fs::read_to_string(parlor.path("opened")).unwrap();
    let [link, process, group] = Vec::from_iter(opened.split_whitespace())[..] else {
        panic!("{opened}")
    };
    assert!(link.starts_with(&format!("http://{address}/#")), "{link}");
    assert_eq!(process, group);
}
