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
        let mut process = parlor.command(&args).spawn().unwrap();
        Self { out: BufReader::new(process.stdout.take().unwrap()), process }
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
    Command::new("kill").args(["-INT", &served.process.id().to_string()]).status().unwrap();
    assert_eq!(served.process.wait().unwrap().code(), Some(0));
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
