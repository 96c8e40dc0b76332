//! Whether other devices can reach the server, which the host can change while it runs.
//!
//! Sharing is a matter of which address the server listens on, so the listener carries each change out.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::sync::{Mutex, mpsc, oneshot, watch};

use crate::{options::Options, refusal::Refusal};

pub(crate) struct Sharing {
    /// The address to listen on when the room is shared.
    shared: SocketAddr,
    /// The address when it is not. Absent if the flags leave none: the host's own link then needs
    /// the shared address, or guests come through a proxy on this machine.
    private: Option<SocketAddr>,
    is_shared: watch::Sender<bool>,
    /// Locked throughout a change, so that two cannot cross.
    listener: Mutex<mpsc::Sender<Rebind>>,
}

/// Asks the listener to move to another address.
pub(crate) struct Rebind {
    pub address: SocketAddr,
    pub outcome: oneshot::Sender<Result<(), String>>,
}

impl Sharing {
    /// Also gives the requests that the listener must serve.
    pub(crate) fn new(listening: SocketAddr, options: &Options) -> (Self, mpsc::Receiver<Rebind>) {
        let ip = listening.ip();
        let (loopback, everywhere): (IpAddr, IpAddr) = match ip {
            IpAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
            IpAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
        };
        let is_shared = options.share || options.url.is_some() || !ip.is_loopback();
        let private = match ip {
            _ if options.url.is_some() => None,
            _ if ip.is_unspecified() => Some(SocketAddr::new(loopback, listening.port())),
            _ => ip.is_loopback().then_some(listening),
        };
        let shared = SocketAddr::new(if is_shared { ip } else { everywhere }, listening.port());
        let (listener, requests) = mpsc::channel(1);
        let is_shared = watch::Sender::new(is_shared);
        (Self { shared, private, is_shared, listener: Mutex::new(listener) }, requests)
    }

    pub(crate) fn is_on(&self) -> bool {
        *self.is_shared.borrow()
    }

    pub(crate) fn can_stop(&self) -> bool {
        self.private.is_some()
    }

    /// The address that the server listens on now.
    pub(crate) fn address(&self) -> SocketAddr {
        self.private.filter(|_| !self.is_on()).unwrap_or(self.shared)
    }

    /// The address for a browser on this machine, whether or not the room is shared.
    pub(crate) fn own_address(&self) -> SocketAddr {
        match self.private {
            None if self.shared.ip() == Ipv4Addr::UNSPECIFIED => {
                (Ipv4Addr::LOCALHOST, self.shared.port()).into()
            }
            None if self.shared.ip() == Ipv6Addr::UNSPECIFIED => {
                (Ipv6Addr::LOCALHOST, self.shared.port()).into()
            }
            private => private.unwrap_or(self.shared),
        }
    }

    pub(crate) async fn set(&self, is_on: bool) -> Result<(), Refusal> {
        let fixed =
            || Refusal::forbidden("parlor was started with an address that is always shared");
        let address = if is_on { self.shared } else { self.private.ok_or_else(fixed)? };
        let listener = self.listener.lock().await;
        let (outcome, moved) = oneshot::channel();
        listener.send(Rebind { address, outcome }).await.map_err(Refusal::failure)?;
        moved.await.map_err(Refusal::failure)?.map_err(Refusal::failure)?;
        self.is_shared.send_replace(is_on);
        Ok(())
    }

    /// Ends when sharing is next stopped.
    pub(crate) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut is_shared = self.is_shared.subscribe();
        async move { while is_shared.changed().await.is_ok() && *is_shared.borrow() {} }
    }
}
