//! What a guest may do and see.
//!
//! A guest is a player whom the log's owner has let in but does not trust, such as a pupil on the
//! web. Their rights follow from their seat in the [room](crate::room), and never from their name,
//! because someone else may have played under the same name.
//!
//! Each of their commands begins with [`Guest::visit`], which checks its right and finds the
//! [`Veil`] that its reply must pass through.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use parlor_store::Seq;

use super::{
    Fault, Need,
    account::{Account, Usage},
};
use crate::{
    Error, GameId, GameKind, Handle, Listing, Name, Result,
    history::{GameInfo, Games},
    room::{Presence, Room, SeatId, Veil, VeilOver, Veiled, offered_tree, veiled_games},
    twenty::ask::Asking,
};

/// One guest's rights. [`Call::run_for`](super::Call::run_for) runs a command with them.
pub struct Guest {
    engine: Handle,
    name: Name,
    account: Arc<Account>,
    /// The public games that the guest was found to have started. A move in one of those needs no
    /// look at the room, which would double the wait for each tick of Snake.
    known_games: Mutex<HashSet<GameId>>,
}

/// What a guest has in the room.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Belongings {
    /// The games that they started, oldest first.
    pub games: Vec<GameId>,
    /// The trees that they planted and may see.
    pub trees: Vec<Name>,
}

/// One command of a guest's, once its right has been checked.
pub struct Visit<'a> {
    pub(super) guest: &'a Guest,
    /// Reads the moment that the request asked for.
    pub(super) engine: Handle,
    pub(super) room: Arc<Room>,
    pub(super) veil: Veil,
}

impl Guest {
    /// The guest in this seat.
    pub fn new(engine: &Handle, seat: SeatId, name: Name) -> Self {
        let account = Arc::new(Account::new(seat));
        let engine = engine.as_player(Some(name.clone())).overseen_by(account.clone());
        Self { engine, name, account, known_games: Mutex::default() }
    }

    /// A handle that records the guest's name, and what they start. It checks no rights.
    pub fn engine(&self) -> &Handle {
        &self.engine
    }

    /// Runs `work`, and tells what it cost the others.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> (T, Usage) {
        self.account.metered(&self.engine, work)
    }

    /// The guest's games and trees.
    pub fn belongings(&self) -> Result<Belongings> {
        let room = Room::read(&self.engine)?;
        let seat = room.seat(self.seat());
        let trees = seat.iter().flat_map(|seat| &seat.trees).filter(|tree| room.shows(tree));
        let games = seat.map(|seat| seat.games.clone()).unwrap_or_default();
        Ok(Belongings { games, trees: trees.cloned().collect() })
    }

    /// The veil over a game's events, if the guest may read them.
    pub fn veil_over(&self, game: GameId) -> Result<Veil, Fault> {
        Ok(self.visit(Need::ReadGame(game), VeilOver::Game(game), None)?.veil)
    }

    /// Those of `games` that the guest may read: their own, and everyone's of a public kind.
    pub fn readable_games(&self, games: &Games) -> Result<Listing<GameInfo>> {
        let own = self.belongings()?.games;
        let items = veiled_games(&self.engine, games, Some(&self.name), Some(&own))?.items;
        Ok(Listing { items, damage: Vec::new() })
    }

    /// Checks that the guest has the right that a command needs, on the tree or game that it is about.
    pub(super) fn visit(
        &self,
        need: Need,
        subject: VeilOver,
        at: Option<Seq>,
    ) -> Result<Visit<'_>, Fault> {
        let engine = at.map_or_else(|| Ok(self.engine.clone()), |seq| self.engine.at(seq))?;
        if matches!(need, Need::Play(game) if self.known_games().contains(&game)) {
            return Ok(Visit { guest: self, engine, room: Arc::default(), veil: Veil::default() });
        }
        let Veiled { room, tree, veil } = self.veiled(subject.clone())?;
        let is_here = room.seat(self.seat()).is_some_and(|seat| seat.presence == Presence::Here);
        let is_allowed = match need {
            Need::Read | Need::Start | Need::Reverse | Need::Plant => true,
            Need::ReadGame(game) => self.may_read(&room, game),
            Need::Play(game) => self.has_started(&room, game),
            Need::Mend => tree.as_ref().is_some_and(|tree| self.owns(&room, tree)),
            Need::ReadLog | Need::ReverseAll | Need::Change | Need::Files => false,
        };
        if !is_here || !is_allowed {
            return Err(Fault::forbidden(refusal(need)));
        }
        // The first event of such a game holds its secret.
        if let Need::ReadGame(game) = need
            && game.kind == GameKind::Ask
            && Asking::is_in_progress(&self.engine, game)?
        {
            return Err(Fault::forbidden(format!("{game} can be seen once it is over")));
        }
        match (subject, tree) {
            (VeilOver::Tree(name), tree) if need != Need::Plant => {
                tree.filter(|tree| room.shows(tree)).ok_or_else(|| no_tree(&name))?;
            }
            (VeilOver::Game(_), Some(tree)) if !room.shows(&tree) => {
                return Err(
                    Error::NotFound("the host has put this round’s tree away".into()).into()
                );
            }
            (VeilOver::Game(game), _) if need == Need::Play(game) && game.kind.is_public() => {
                self.known_games().insert(game);
            }
            _ => {}
        }
        Ok(Visit { guest: self, engine, room, veil })
    }

    pub(super) fn veiled(&self, subject: VeilOver) -> Result<Veiled> {
        Veiled::over(&self.engine, subject, Some(self.name.clone()))
    }

    fn seat(&self) -> SeatId {
        self.account.seat
    }

    fn may_read(&self, room: &Room, game: GameId) -> bool {
        game.kind.is_public() || self.has_started(room, game)
    }

    fn has_started(&self, room: &Room, game: GameId) -> bool {
        room.starter(game) == Some(self.seat())
    }

    fn owns(&self, room: &Room, tree: &Name) -> bool {
        room.owner(tree).is_some_and(|owner| owner.id == self.seat())
    }

    fn known_games(&self) -> MutexGuard<'_, HashSet<GameId>> {
        self.known_games.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Visit<'_> {
    /// Runs a command as the guest, at the moment that the request asked for.
    pub fn call<C: crate::Command>(&self, command: C) -> Result<C::Reply, Fault> {
        Ok(self.engine.call(command)?)
    }

    /// The guest's handle on the log as it is now, whichever moment the request asked for.
    pub fn present(&self) -> &Handle {
        &self.guest.engine
    }

    /// The tree that the guest named, if they may see it, or else the one that the room offers.
    pub fn tree_or_offered(&self, named: Option<Name>) -> Result<Name, Fault> {
        let tree = named.map_or_else(|| offered_tree(self.present(), &self.room), Ok)?;
        self.guest.visit(Need::Read, VeilOver::Tree(tree.clone()), None)?;
        Ok(tree)
    }

    pub(super) fn is_guests_name(&self, player: Option<&Name>) -> bool {
        player == Some(&self.guest.name)
    }

    pub(super) fn has_started(&self, game: GameId) -> bool {
        self.guest.has_started(&self.room, game)
    }

    pub(super) fn owns(&self, tree: &Name) -> bool {
        self.guest.owns(&self.room, tree)
    }

    /// Every tree that the guest has ever planted.
    pub(super) fn own_trees(&self) -> &[Name] {
        self.room.seat(self.guest.seat()).map_or(&[], |seat| &seat.trees)
    }
}

/// A hidden tree gets the same words as one that was never there, and no name is suggested.
fn no_tree(name: &Name) -> Error {
    Error::NotFound(format!("there is no tree named “{name}”"))
}

fn refusal(need: Need) -> String {
    match need {
        Need::ReadGame(game) => format!("only its player and the host may see {game}"),
        Need::Play(game) => format!("only its player may go on with {game}"),
        Need::Mend => "only its owner and the host may do that with a tree".into(),
        _ => "only the host may do that".into(),
    }
}
