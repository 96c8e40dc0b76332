//! Who is in the room, and which secret each of them presents.
//!
//! It is all kept in memory, and forgotten when the server stops.

use std::{collections::HashMap, sync::Arc};

use axum::http::StatusCode;
use parlor_core::{Name, protocol::Need};

use crate::{
    guest::Guest,
    limits,
    links::{Links, new_secret},
    refusal::Refusal,
};

/// Who sent a request, as their secret shows.
#[derive(Clone)]
pub(crate) enum Caller {
    Host,
    /// The browser that parlor opened, which has yet to trade its ticket for the host's secret.
    Opened,
    /// Someone with the guests' link, who has not joined.
    Visitor,
    Guest(Arc<Guest>),
}

impl Caller {
    pub(crate) fn allows(&self, need: Need) -> bool {
        match self {
            Self::Host => !matches!(need, Need::Files),
            Self::Opened | Self::Visitor => false,
            Self::Guest(guest) => guest.rights.allows(need),
        }
    }

    pub(crate) fn guest(&self) -> Option<&Arc<Guest>> {
        if let Self::Guest(guest) = self { Some(guest) } else { None }
    }
}

pub(crate) struct Room {
    /// The tree that is offered first.
    pub tree: Name,
    pub is_open: bool,
    pub host_name: Option<Name>,
    /// Keyed by the hash of each secret, so that timing a lookup reveals nothing about the secrets.
    callers: HashMap<blake3::Hash, Caller>,
    /// In the order in which they joined.
    members: Vec<Member>,
}

struct Member {
    guest: Arc<Guest>,
    token: blake3::Hash,
}

impl Room {
    pub(crate) fn new(links: &Links, host_name: Option<Name>, tree: Name) -> Self {
        let callers = HashMap::from([
            (hash(&links.host_secret), Caller::Host),
            (hash(&links.guest_secret), Caller::Visitor),
            (hash(&links.ticket), Caller::Opened),
        ]);
        Self { tree, is_open: true, host_name, callers, members: Vec::new() }
    }

    pub(crate) fn caller(&self, secret: &str) -> Option<Caller> {
        self.callers.get(&hash(secret)).cloned()
    }

    /// Uses the ticket up. False if it had been used already.
    pub(crate) fn redeem(&mut self, ticket: &str) -> bool {
        self.callers.remove(&hash(ticket)).is_some()
    }

    pub(crate) fn guest_names(&self) -> impl Iterator<Item = &Name> {
        self.members.iter().map(|member| &member.guest.name)
    }

    /// Lets a guest in, and gives the token that they present from now on.
    pub(crate) fn admit(&mut self, guest: Guest) -> Result<String, Refusal> {
        if !self.is_open {
            return Err(Refusal::forbidden("the host has closed the door"));
        }
        if self.members.len() >= limits::GUESTS {
            return Err(Refusal::too_much(format!(
                "the room is full, with {} guests",
                limits::GUESTS
            )));
        }
        // “Ann” and “ANN” cannot both join: the host's “Undo all” ignores letter case, and would
        // undo the work of both.
        if self.guest_names().chain(&self.host_name).any(|name| name.is_like(&guest.name)) {
            let message = format!("someone here is already called “{}”", guest.name);
            return Err(Refusal::new(StatusCode::CONFLICT, "refused", message));
        }
        let token = new_secret().map_err(Refusal::failure)?;
        let guest = Arc::new(guest);
        self.callers.insert(hash(&token), Caller::Guest(guest.clone()));
        self.members.push(Member { guest, token: hash(&token) });
        Ok(token)
    }

    /// Ends a guest's token, and frees their name.
    pub(crate) fn send_away(&mut self, name: &Name) {
        for member in self.members.extract_if(.., |member| member.guest.name == *name) {
            self.callers.remove(&member.token);
            member.guest.send_away();
        }
    }
}

fn hash(secret: &str) -> blake3::Hash {
    blake3::hash(secret.as_bytes())
}
