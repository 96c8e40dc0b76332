//! What the pages are told of the room.

use parlor_core::{GameId, GameKind, Name};
use schemars::JsonSchema;
use serde::Serialize;

/// The answer of `GET /room`, which depends on who asks.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "role", rename_all = "snake_case")]
pub(crate) enum Welcome {
    /// The browser that parlor opened trades its ticket for the host's secret.
    Opened {
        secret: String,
    },
    /// Someone who has not joined is told nothing.
    Visitor,
    Host(Player),
    Guest(Player),
}

/// What the host or a guest is told of themselves and the room.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Player {
    pub name: Option<Name>,
    /// The tree that the room offers first.
    pub tree: Name,
    /// The games that a guest has started. The host's are not listed.
    pub games: Vec<GameId>,
    /// The trees that a guest has planted.
    pub trees: Vec<Name>,
    /// Whether guests may have trees of their own.
    pub own_trees: bool,
    /// The kinds of game of which this player may read everyone's.
    pub readable_kinds: Vec<GameKind>,
}

/// The answer of `GET /door`: what the host needs in order to let people in.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Door {
    pub is_open: bool,
    /// Whether other devices can reach the server.
    pub is_shared: bool,
    pub can_stop_sharing: bool,
    /// One for each network that guests may come from, the likeliest first.
    pub invitations: Vec<Invitation>,
    /// The short code, which is typed at an invitation's site.
    pub code: String,
    /// The class that is being served, unless that is the log that parlor was started on.
    pub class: Option<String>,
    pub classes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Invitation {
    /// The server's address.
    pub site: String,
    /// The guests' link.
    pub link: String,
    /// The link as a QR code, row by row, in which `true` is a dark square.
    pub qr_code: Vec<Vec<bool>>,
}
