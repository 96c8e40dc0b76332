//! What happens once the server is ready: the links are printed, and the host's browser is opened.

use std::{
    io::{self, IsTerminal, Write},
    thread,
};

use qrcode::render::unicode::Dense1x2;

use crate::{
    links::{Links, qr_code},
    options::Options,
};

pub(crate) fn greet(links: &Links, options: &Options) -> io::Result<()> {
    let host = links.host();
    let guests = links.guests();
    let mut out = io::stdout().lock();
    if options.json {
        let host = serde_json::json!(host);
        let guest = serde_json::json!(guests[0]);
        writeln!(out, r#"{{"host":{host},"guest":{guest}}}"#)?;
    } else {
        writeln!(
            out,
            "parlor is open until you press Ctrl-C.\n\nYour link, which can change anything:\n  {host}\n"
        )?;
        if links.is_shared {
            invite(&mut out, &guests)?;
        } else {
            writeln!(out, "To let others on this network join, start it with --share.")?;
        }
    }
    if !options.no_open {
        let link = links.for_opening();
        // With some browsers this call returns only when they are closed, so it gets a thread.
        thread::spawn(move || {
            if webbrowser::open(&link).is_err() {
                eprintln!("parlor: no browser could be opened; paste your link into one");
            }
        });
    }
    out.flush()
}

fn invite(out: &mut impl Write, links: &[String]) -> io::Result<()> {
    writeln!(out, "The guests' link:\n  {}\n", links[0])?;
    // A QR code scans best in black on white, so the terminal's own colours are overridden.
    let style = |code| if io::stdout().is_terminal() { code } else { "" };
    let black_on_white = style("\x1b[38;5;16;48;5;231m");
    let plain = style("\x1b[0m");
    let picture = qr_code(&links[0]).map(|code| code.render::<Dense1x2>().build());
    for line in picture.unwrap_or_default().lines() {
        writeln!(out, "  {black_on_white}{line}{plain}")?;
    }
    if links.len() > 1 {
        writeln!(out, "\nOn this machine's other networks:\n  {}", links[1..].join("\n  "))?;
    }
    if links[0].starts_with("http:") {
        writeln!(out, "\nThis is plain HTTP, for a network that you trust.")?;
    }
    Ok(())
}
