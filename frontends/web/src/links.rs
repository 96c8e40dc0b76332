//! The host's link and the guests' link, and the host names under which the server answers.
//!
//! Each link ends in a secret after `#`, the part of an address that a browser never sends. The page
//! reads it from there, and presents it in a header.

use std::net::{IpAddr, SocketAddr};

use axum::http::{Uri, uri::Authority};
use qrcode::{EcLevel, QrCode};

/// The beginnings of the names of interfaces that belong to a container, a virtual machine or a
/// tunnel, in small letters. Phones are seldom on those networks.
const VIRTUAL_PREFIXES: [&str; 12] =
    ["br-", "bridge", "docker", "feth", "tap", "tun", "utun", "veth", "virbr", "vm", "wg", "zt"];

/// What marks such an interface anywhere in its name. Windows' names are phrases in the user's
/// language, but those of its own hidden adapters all have a star, as in "LAN-Verbindung* 2".
const VIRTUAL_MARKS: [&str; 11] = [
    "*",
    "bluetooth",
    "hamachi",
    "nordlynx",
    "tailscale",
    "vbox",
    "virtualbox",
    "vpn",
    "warp",
    "wireguard",
    "zerotier",
];

pub(crate) struct Links {
    /// The address that guests use, if it is a proxy's or a name.
    pub public: Option<Uri>,
}

pub(crate) fn site(address: SocketAddr) -> String {
    format!("http://{address}/")
}

impl Links {
    /// The addresses at which guests may reach a server that listens at `listening`, the likeliest
    /// to work first. There is none if it listens on every network and the machine is on none.
    pub(crate) fn guest_sites(&self, listening: SocketAddr) -> Vec<String> {
        match &self.public {
            Some(url) => vec![format!("{}/", url.to_string().trim_end_matches('/'))],
            None if listening.ip().is_unspecified() => {
                let on_network = |ip| site(SocketAddr::new(ip, listening.port()));
                network_addresses().into_iter().map(on_network).collect()
            }
            None => vec![site(listening)],
        }
    }

    /// Whether this is the host name of `--url`.
    pub(crate) fn is_public_name(&self, name: &str) -> bool {
        self.public.as_ref().and_then(Uri::host).is_some_and(|it| it.eq_ignore_ascii_case(name))
    }

    /// Whether a request's `Host` header names this server. This stops DNS rebinding, in which a
    /// site points its own name at this machine. No site can do that with an IP address.
    pub(crate) fn is_own_name(&self, authority: &Authority) -> bool {
        let name = authority.host();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.eq_ignore_ascii_case("localhost")
            || self.is_public_name(name)
    }
}

/// The link as a QR code, unless it is too long for one. A code on a screen does not get scuffed,
/// so it has the least error correction, which makes it smaller.
pub(crate) fn qr_code(link: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(link, EcLevel::L).ok()
}

/// This machine's IPv4 addresses on its networks, those that guests are likeliest to share first.
fn network_addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    interfaces.sort_by_key(|it| (!it.is_oper_up(), is_virtual(&it.name, it.ip())));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

fn is_virtual(interface: &str, address: IpAddr) -> bool {
    let name = interface.to_lowercase();
    // Windows may call VirtualBox's adapter "Ethernet 2", but it has this address.
    address == IpAddr::from([192, 168, 56, 1])
        || VIRTUAL_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || VIRTUAL_MARKS.iter().any(|mark| name.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn virtual_adapters_are_known_by_the_names_of_each_system() {
        let address = IpAddr::from([192, 0, 2, 1]);
        for name in ["Wi-Fi", "WLAN", "Ethernet 2", "イーサネット", "en0", "eth0", "wlp3s0"] {
            assert!(!is_virtual(name, address), "{name}");
        }
        for name in [
            "vEthernet (WSL)",
            "VMware Network Adapter VMnet8",
            "Connexion au réseau local* 10",
            "Connessione di rete Bluetooth",
            "Radmin VPN",
            "ZeroTier One [8056c2e21c000001]",
            "utun3",
            "docker0",
        ] {
            assert!(is_virtual(name, address), "{name}");
        }
        assert!(is_virtual("Ethernet 2", [192, 168, 56, 1].into()));
    }
}
