//! Nim as one of parlor's games.

use super::{Look, Nim, NimEvent, Start, Take};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Opening, Result,
    protocol::{Named, Need, named},
};

impl Game for Nim {
    const KIND: GameKind = GameKind::Nim;
    const TITLE: &str = "Nim";
    const RULES: u16 = 2;
    const COMMANDS: &[&dyn Named] = &[
        &named::<Start>("nim.start", |_| Need::Start).open_to_guests(),
        &named::<Take>("nim.take", |take| Need::Play(take.game)).open_to_guests(),
        &named::<Look>("nim.look", |look| Need::ReadGame(look.game)).open_to_guests(),
    ];

    fn opening_mut(event: &mut NimEvent) -> Option<&mut Opening> {
        if let NimEvent::Started { opening, .. } = event { Some(opening) } else { None }
    }

    fn setting(event: &NimEvent) -> Option<String> {
        let NimEvent::Started { matches, .. } = event else { return None };
        Some(format!("{matches} matches"))
    }

    fn ending(event: &NimEvent) -> Option<Ending> {
        let NimEvent::Ended { moves } = event else { return None };
        let outcome = if moves % 2 == 1 { "first" } else { "second" };
        Some(Ending { outcome, result: format!("the {outcome} player won") })
    }

    fn reissue(engine: &Handle, game: GameId, events: &[NimEvent]) -> Result<()> {
        match events[0] {
            NimEvent::Started { matches, .. } => engine.call(Start { matches }).map(drop),
            NimEvent::Took(matches) => engine.call(Take { game, matches }).map(drop),
            // No command starts with this event: the last move writes it.
            NimEvent::Ended { .. } => Ok(()),
        }
    }
}
