//! What happens once the server is ready: the links are printed, and the host's browser is opened.

use std::{
    io::{self, IsTerminal, Write},
    thread,
};

use qrcode::render::unicode::Dense1x2;

use crate::{
    browser,
    class::lock,
    links::{qr_code, site},
    options::Options,
    server::Server,
};

pub(crate) fn greet(server: &Server, options: &Options) -> io::Result<()> {
    let class = server.class();
    let own_site = site(server.sharing.own_address());
    let host = format!("{own_site}#{}", server.host_secret);
    let guest_link = |site: &String| format!("{site}#{}", class.key.guest_secret());
    let sites = server.links.guest_sites(server.sharing.address());
    let guests = Vec::from_iter(sites.iter().map(guest_link));
    let mut out = io::stdout().lock();
    if options.json {
        let host = serde_json::json!(host);
        let guest = serde_json::json!(guest_link(sites.first().unwrap_or(&own_site)));
        writeln!(out, r#"{{"host":{host},"guest":{guest}}}"#)?;
    } else {
        writeln!(
            out,
            "parlor is open until you press Ctrl-C or close this window.\n\nYour link, which can change anything:\n  {host}\n"
        )?;
        if let Some(name) = &class.name {
            writeln!(out, "It serves the class {name}, as it did last time.\n")?;
        }
        if !server.sharing.is_on() {
            writeln!(out, "To let others on this network join, press Share on the Room page.")?;
        } else if guests.is_empty() {
            writeln!(out, "This computer is on no network, so nobody else can join yet.")?;
        } else {
            invite(&mut out, &guests)?;
            writeln!(out, "\nOr they go to {} and type the code {}.", sites[0], class.key.code())?;
        }
    }
    if let Some(ticket) = lock(&server.ticket).as_ref().filter(|_| !options.no_open) {
        let link = format!("{own_site}#{ticket}");
        // With some browsers this call returns only when they are closed, so it gets a thread.
        thread::spawn(move || {
            if !browser::open(&link) {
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
