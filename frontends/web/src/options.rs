//! The flags of `parlor web`.

use std::{
    ffi::OsString,
    net::{Ipv4Addr, SocketAddr},
};

use axum::http::Uri;
use parlor_core::frontend::Flag;

const DEFAULT_PORT: u16 = 4020;

pub(crate) const FLAGS: &[Flag] = &[
    Flag {
        name: "share",
        value: None,
        help: "Let guests on this network join, by a link or a QR code",
    },
    Flag {
        name: "listen",
        value: Some("ADDRESS:PORT"),
        help: "Where to listen; port 0 takes a free one [default: 127.0.0.1:4020, or every interface with --share]",
    },
    Flag {
        name: "url",
        value: Some("URL"),
        help: "The address that guests use, if it is a proxy's or a name",
    },
    Flag {
        name: "new-links",
        value: None,
        help: "End the links, the code and the guests' seats, and make new ones",
    },
    Flag { name: "no-open", value: None, help: "Do not open a browser" },
    Flag {
        name: "schema",
        value: None,
        help: "Print JSON Schemas of what only the pages are sent, and exit",
    },
];

#[derive(Debug, Default)]
pub(crate) struct Options {
    pub share: bool,
    pub listen: Option<SocketAddr>,
    pub url: Option<Uri>,
    pub new_links: bool,
    pub no_open: bool,
    pub json: bool,
    pub schema: bool,
}

impl Options {
    pub(crate) fn parse(args: &[OsString]) -> Result<Self, String> {
        let mut options = Self::default();
        for arg in args.iter().map(|arg| arg.to_string_lossy()) {
            match arg.split_once('=').unwrap_or((&arg, "")) {
                ("--share", _) => options.share = true,
                ("--new-links", _) => options.new_links = true,
                ("--no-open", _) => options.no_open = true,
                ("--schema", _) => options.schema = true,
                ("--json", _) => options.json = true,
                ("--listen", value) => {
                    let mistake = "--listen takes an address and a port, such as 127.0.0.1:4020";
                    options.listen = Some(value.parse().or(Err(mistake))?);
                }
                ("--url", value) => {
                    let mistake = "--url takes a site's address, such as https://parlor.example";
                    options.url = Some(value.parse().ok().filter(is_site).ok_or(mistake)?);
                }
                _ => return Err(format!("web has no flag {arg}")),
            }
        }
        Ok(options)
    }

    /// The addresses to try listening on, in order. If the default port is taken, as by another
    /// parlor, the port of the last start keeps the links good, and failing that any will do.
    pub(crate) fn addresses(&self, last_port: Option<u16>) -> Vec<SocketAddr> {
        let interface = if self.share { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        match self.listen {
            Some(address) => vec![address],
            None => {
                let ports = [DEFAULT_PORT].into_iter().chain(last_port).chain([0]);
                ports.map(|port| (interface, port).into()).collect()
            }
        }
    }
}

fn is_site(url: &Uri) -> bool {
    matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_address(args: &[&str]) -> String {
        let args = Vec::from_iter(args.iter().map(OsString::from));
        Options::parse(&args).unwrap().addresses(None)[0].to_string()
    }

    #[test]
    fn only_sharing_listens_beyond_loopback() {
        assert_eq!(first_address(&[]), "127.0.0.1:4020");
        assert_eq!(first_address(&["--url=https://parlor.example"]), "127.0.0.1:4020");
        assert_eq!(first_address(&["--share"]), "0.0.0.0:4020");
        assert_eq!(first_address(&["--share", "--listen=[::1]:80"]), "[::1]:80");
    }
}
