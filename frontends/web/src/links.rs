//! The host's link and the guests' link, and the host names under which the server answers.
//!
//! Each link ends in a secret after `#`, the part of an address that a browser never sends. The page
//! reads it from there, and presents it in a header.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use axum::http::{Uri, uri::Authority};
use qrcode::{EcLevel, QrCode};

use crate::options::Options;

/// 128 random bits, in hexadecimal.
pub(crate) fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub(crate) struct Links {
    pub host_secret: String,
    pub guest_secret: String,
    /// A secret for the link that parlor opens a browser with, which the page trades once for the
    /// host's secret. That link is on the browser's command line, where other users can read it.
    pub ticket: String,
    /// Whether guests are expected from other devices.
    pub is_shared: bool,
    own_site: String,
    /// The addresses at which guests may reach the server, the likeliest to work first.
    guest_sites: Vec<String>,
    public_name: Option<String>,
}

impl Links {
    pub(crate) fn new(listening: SocketAddr, options: &Options) -> io::Result<Self> {
        let site = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, listening.port()));
        let (own_ip, mut guest_ips) = match listening.ip() {
            ip if !ip.is_unspecified() => (ip, Vec::new()),
            IpAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), network_addresses()?),
            IpAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), network_addresses()?),
        };
        if guest_ips.is_empty() {
            guest_ips.push(own_ip);
        }
        let guest_sites = match &options.url {
            Some(url) => vec![format!("{}/", url.to_string().trim_end_matches('/'))],
            None => guest_ips.into_iter().map(site).collect(),
        };
        Ok(Self {
            host_secret: new_secret()?,
            guest_secret: new_secret()?,
            ticket: new_secret()?,
            is_shared: options.share || options.url.is_some() || !listening.ip().is_loopback(),
            own_site: site(own_ip),
            guest_sites,
            public_name: options.url.as_ref().and_then(Uri::host).map(String::from),
        })
    }

    pub(crate) fn host(&self) -> String {
        format!("{}#{}", self.own_site, self.host_secret)
    }

    pub(crate) fn for_opening(&self) -> String {
        format!("{}#{}", self.own_site, self.ticket)
    }

    /// The guests' link on each network. There is at least one.
    pub(crate) fn guests(&self) -> Vec<String> {
        self.guest_sites.iter().map(|site| format!("{site}#{}", self.guest_secret)).collect()
    }

    /// Whether a request's `Host` header names this server. This stops DNS rebinding, in which a
    /// site points its own name at this machine. No site can do that with an IP address.
    pub(crate) fn is_own_name(&self, authority: &Authority) -> bool {
        let name = authority.host();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.eq_ignore_ascii_case("localhost")
            || self.public_name.as_ref().is_some_and(|public| public.eq_ignore_ascii_case(name))
    }
}

/// The link as a QR code, unless it is too long for one. A code on a screen does not get scuffed,
/// so it has the least error correction, which makes it smaller.
pub(crate) fn qr_code(link: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(link, EcLevel::L).ok()
}

/// This machine's IPv4 addresses on its networks, those that guests are likeliest to share first.
fn network_addresses() -> io::Result<Vec<IpAddr>> {
    let mut interfaces = if_addrs::get_if_addrs()?;
    interfaces.retain(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    interfaces.sort_by_key(|it| (!it.is_oper_up(), is_virtual(&it.name)));
    Ok(interfaces.iter().map(if_addrs::Interface::ip).collect())
}

/// Whether the interface belongs to a container, a virtual machine or a tunnel. Phones are seldom on
/// those networks.
fn is_virtual(interface: &str) -> bool {
    let prefixes = [
        "docker",
        "br-",
        "bridge",
        "virbr",
        "vbox",
        "vm",
        "veth",
        "vEthernet",
        "tun",
        "utun",
        "wg",
        "tailscale",
    ];
    prefixes.iter().any(|prefix| interface.starts_with(prefix))
}
