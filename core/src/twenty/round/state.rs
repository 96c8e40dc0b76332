//! A round's stream, replayed.

use super::{Mode, RoundEvent};
use crate::{
    Name, Text,
    engine::{Stamp, State, Violation, ensure},
    twenty::{Guesser, Testimony, Winner},
};

#[derive(Debug, Clone, Default)]
pub(crate) struct Round {
    /// Absent before the first event and after the last.
    mode: Option<Mode>,
    has_started: bool,
    pub(super) player: Option<Name>,
    /// The replies that have not been taken back.
    pub(super) replies: Vec<RoundEvent>,
    pub(super) turns: u32,
}

impl Round {
    /// What the player has said about their thing.
    pub(super) fn testimony(&self) -> Vec<Testimony> {
        self.replies.iter().filter_map(RoundEvent::testimony).collect()
    }

    pub(super) fn wrong_guesses(&self) -> impl Iterator<Item = &Text> {
        self.replies.iter().filter_map(|reply| match reply {
            RoundEvent::Guessed { thing, right: false } => Some(thing),
            _ => None,
        })
    }

    /// Whether the dialogue can go from the last reply to `next`.
    fn allows(&self, mode: Mode, next: &RoundEvent) -> bool {
        use RoundEvent::{Answered, Clarified, Guessed, Proposed, Revealed, Taught, TookBack};
        let is_forgiving = mode == Mode::Forgiving;
        match (self.replies.last(), next) {
            (_, Answered { answer, .. } | Clarified { answer, .. })
                if !is_forgiving && answer.certainty().is_none() =>
            {
                false
            }
            (Some(Guessed { right: true, .. } | Taught { .. }), _) => false,
            (_, TookBack) => true,
            (None | Some(Answered { .. }), Answered { .. } | Guessed { .. }) => true,
            (Some(Guessed { right: false, .. }), Answered { .. } | Guessed { .. }) => is_forgiving,
            (Some(Guessed { right: false, .. }), Revealed(_)) => true,
            (Some(Answered { .. }), Revealed(_)) => is_forgiving,
            (Some(Revealed(_) | Clarified { .. }), Clarified { .. } | Proposed { .. }) => true,
            (Some(Proposed { .. }), Clarified { .. } | Taught { .. }) => true,
            _ => false,
        }
    }

    /// Whether the last reply can end the round, with `thing` as what the player had in mind.
    fn can_end(&self, mode: Mode, thing: Option<&Text>) -> bool {
        use RoundEvent::{Answered, Clarified, Guessed, Revealed, Taught};
        match self.replies.last() {
            Some(Guessed { thing: guess, right }) => thing == right.then_some(guess),
            Some(Answered { .. }) => mode == Mode::Forgiving && thing.is_none(),
            Some(Revealed(_) | Clarified { .. } | Taught { .. }) => thing.is_some(),
            _ => false,
        }
    }
}

impl State for Round {
    type Event = RoundEvent;

    fn apply(&mut self, _: Stamp, event: &RoundEvent) -> Result<(), Violation> {
        if let RoundEvent::Started { opening, mode, .. } = event {
            ensure(!self.has_started, "the round has already started")?;
            (self.mode, self.has_started) = (Some(*mode), true);
            self.player = opening.player.clone();
            return Ok(());
        }
        ensure(self.mode.is_some(), "the round is not in progress")?;
        match event {
            RoundEvent::TookBack => {
                let reply = self.replies.pop().ok_or(Violation("there is nothing to take back"))?;
                self.turns -= u32::from(reply.is_turn());
            }
            RoundEvent::Ended { .. } => self.mode = None,
            reply => {
                self.turns += u32::from(reply.is_turn());
                self.replies.push(reply.clone());
            }
        }
        Ok(())
    }

    fn check(&self, event: &RoundEvent) -> Result<(), Violation> {
        match (event, self.mode) {
            (RoundEvent::Started { opening, .. }, _) => opening.check(),
            (_, None) => Ok(()),
            (RoundEvent::Ended { winner, turns, thing }, Some(mode)) => {
                let right =
                    matches!(self.replies.last(), Some(RoundEvent::Guessed { right: true, .. }));
                let is_result = (Winner::of(right, self.turns), self.turns) == (*winner, *turns);
                ensure(is_result && self.can_end(mode, thing.as_ref()), "the round did not end so")
            }
            (RoundEvent::Guessed { .. }, _)
                if self.wrong_guesses().count() >= Guesser::MAX_GUESSES =>
            {
                Err(Violation("there are no guesses left"))
            }
            (reply, Some(mode)) => ensure(self.allows(mode, reply), "the dialogue does not go so"),
        }
    }
}
