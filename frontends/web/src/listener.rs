//! Accepting connections.
//!
//! Their number is limited, in all and for each address, and one that stalls is dropped. So a single
//! client cannot use up the sockets that the others need.

use std::{
    collections::HashMap,
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::mpsc,
};
use tokio_io_timeout::TimeoutStream;

use crate::{
    class::lock,
    limits,
    sharing::{Rebind, Sharing},
};

/// File descriptors that connections may not use, so that the log can always be opened.
const SPARE_FILES: u64 = 64;
const AFTER_A_FAILED_ACCEPT: Duration = Duration::from_millis(50);
/// Windows and macOS let one program listen on a port of every network while another listens on
/// that port of loopback. A second parlor would then get the requests of the first one's host.
const PORTS_ARE_EXCLUSIVE: bool = cfg!(target_os = "linux");
/// A program on this machine accepts a connection at once, but Windows takes seconds to refuse one.
const ANSWER_WAIT: Duration = Duration::from_millis(50);
const TOO_MANY: &str = "HTTP/1.1 503 Service Unavailable\r\n\
    Connection: close\r\nContent-Type: application/json\r\n\r\n\
    {\"error\":{\"code\":\"busy\",\"message\":\"there are too many connections\"}}";

/// The address that a request came from. Each request carries it as an extension.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub IpAddr);

pub(crate) struct Listener(std::net::TcpListener);

impl Listener {
    /// Takes the first of `addresses` that is free.
    pub(crate) fn bind(addresses: &[SocketAddr]) -> Result<Self, String> {
        let mut cause = io::ErrorKind::AddrInUse.into();
        for &address in addresses.iter().filter(|&&it| PORTS_ARE_EXCLUSIVE || !is_answered(it)) {
            match std::net::TcpListener::bind(address) {
                Ok(socket) => return Ok(Self(socket)),
                Err(failure) => cause = failure,
            }
        }
        Err(format!("cannot listen on {}: {cause}", addresses[0]))
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Serves connections for ever, and moves to another address whenever it is asked to. It returns
    /// only if it cannot listen at all.
    pub(crate) async fn serve(
        self,
        routes: Router,
        sharing: &Sharing,
        mut moves: mpsc::Receiver<Rebind>,
    ) -> io::Result<()> {
        let files = rlimit::increase_nofile_limit(limits::CONNECTIONS as u64 + SPARE_FILES)?;
        let slots = Slots::new(limits::CONNECTIONS.min(files.saturating_sub(SPARE_FILES) as usize));
        self.0.set_nonblocking(true)?;
        let mut listener = TcpListener::from_std(self.0)?;
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                Some(request) = moves.recv() => {
                    listener = rebind(listener, request).await?;
                    continue;
                }
            };
            let Ok((stream, peer)) = accepted else {
                tokio::time::sleep(AFTER_A_FAILED_ACCEPT).await;
                continue;
            };
            let peer = Peer(peer.ip().to_canonical());
            let Some(slot) = slots.take(peer.0) else {
                stream.into_std().and_then(|mut it| it.write(TOO_MANY.as_bytes())).ok();
                continue;
            };
            let conversation = converse(stream, peer, routes.clone(), slot);
            let stopped = sharing.stopped();
            tokio::spawn(async move {
                tokio::select! {
                    () = conversation => {}
                    () = stopped, if !peer.0.is_loopback() => {}
                }
            });
        }
    }
}

/// Whether another program on this machine already takes connections on the port of `address`.
fn is_answered(address: SocketAddr) -> bool {
    let ip = if address.ip().is_loopback() { address.ip() } else { Ipv4Addr::LOCALHOST.into() };
    let local = SocketAddr::new(ip, address.port());
    address.port() != 0 && std::net::TcpStream::connect_timeout(&local, ANSWER_WAIT).is_ok()
}

/// Listens at the address that is asked for, or if that fails at the old one again. The old socket
/// is closed first, since the two have the same port. Open connections are not affected.
async fn rebind(old: TcpListener, Rebind { address, outcome }: Rebind) -> io::Result<TcpListener> {
    let old_address = old.local_addr()?;
    drop(old);
    match TcpListener::bind(address).await {
        Ok(new) => {
            outcome.send(Ok(())).ok();
            Ok(new)
        }
        Err(cause) => {
            outcome.send(Err(format!("cannot listen on {address}: {cause}"))).ok();
            TcpListener::bind(old_address).await
        }
    }
}

async fn converse(stream: TcpStream, peer: Peer, routes: Router, _slot: Slot) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(limits::PATIENCE));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::PATIENCE)
        .max_buf_size(limits::HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    if let Err(error) = connection.await {
        tracing::debug!(%error, "a connection ended");
    }
}

/// Counts the open connections. Each holds a [`Slot`], which it gives back when it is dropped.
#[derive(Clone)]
struct Slots(Arc<Mutex<Count>>);

struct Count {
    free: usize,
    by_address: HashMap<IpAddr, usize>,
}

struct Slot {
    slots: Slots,
    address: IpAddr,
}

impl Slots {
    fn new(free: usize) -> Self {
        Self(Arc::new(Mutex::new(Count { free, by_address: HashMap::new() })))
    }

    fn take(&self, address: IpAddr) -> Option<Slot> {
        let mut count = self.count();
        let held = count.by_address.get(&address).copied().unwrap_or(0);
        if held >= limits::CONNECTIONS_PER_ADDRESS && !address.is_loopback() {
            return None;
        }
        count.free = count.free.checked_sub(1)?;
        count.by_address.insert(address, held + 1);
        Some(Slot { slots: self.clone(), address })
    }

    fn count(&self) -> MutexGuard<'_, Count> {
        lock(&self.0)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut count = self.slots.count();
        count.free += 1;
        if let Some(held @ 2..) = count.by_address.remove(&self.address) {
            count.by_address.insert(self.address, held - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_taken_on_loopback_is_taken_on_every_network() {
        let first = Listener::bind(&[(Ipv4Addr::LOCALHOST, 0).into()]).unwrap();
        let port = first.address().unwrap().port();
        assert!(is_answered((Ipv4Addr::UNSPECIFIED, port).into()));

        let choices = [port, 0].map(|port| (Ipv4Addr::LOCALHOST, port).into());
        assert_ne!(Listener::bind(&choices).unwrap().address().unwrap().port(), port);
    }

    #[test]
    fn one_address_cannot_take_every_slot_and_slots_come_back() {
        let slots = Slots::new(limits::CONNECTIONS_PER_ADDRESS + 1);
        let address = |last| IpAddr::from([192, 0, 2, last]);
        let greedy = address(1);
        let mut taken = Vec::from_iter(std::iter::from_fn(|| slots.take(greedy)));
        assert_eq!(taken.len(), limits::CONNECTIONS_PER_ADDRESS);

        taken.push(slots.take(address(2)).unwrap());
        assert!(slots.take(address(3)).is_none());
        drop(taken);
        assert!(slots.count().by_address.is_empty());
        assert!(slots.take(greedy).is_some());
    }
}
