//! What a round's events add up to, and the order in which they may come.

use parlor_store::Version;

use super::{Mode, RoundEvent};
use crate::{
    Name, Text,
    engine::{Stamp, State, Violation, ensure},
    twenty::{Guesser, Testimony, Winner},
};

/// A round of Twenty Questions.
#[derive(Debug, Clone, Default)]
pub struct Round {
    /// Absent before the first event.
    pub(super) tree: Option<Name>,
    pub(super) mode: Mode,
    pub(super) player: Option<Name>,
    pub(super) replies: Vec<RoundEvent>,
    /// The reply that the newest event took back, if it did.
    pub(super) taken_back: Option<RoundEvent>,
    pub(super) turns: u32,
    /// How many events the round has, which is the number of its present step.
    pub(super) step: Version,
    /// Set once the round is over.
    pub(super) ending: Option<Ending>,
}

/// What the last event of a round adds to its replies.
#[derive(Debug, Clone)]
pub(super) struct Ending {
    /// What the player was thinking of, if parlor found out.
    pub thing: Option<Text>,
}

impl Round {
    /// The replies that have not been taken back, oldest first.
    pub fn replies(&self) -> &[RoundEvent] {
        &self.replies
    }

    /// What the player says they were thinking of.
    pub fn thing(&self) -> Option<&Text> {
        self.replies.iter().rev().find_map(RoundEvent::thing_named)
    }

    /// The round as it will be after `events`.
    pub(super) fn after<'a>(&self, events: impl IntoIterator<Item = &'a RoundEvent>) -> Self {
        let mut round = self.clone();
        for event in events {
            // The engine applies the same events, and refuses the whole command if one fails.
            round.apply(Stamp::default(), event).ok();
        }
        round
    }

    pub(super) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The questions that the player has answered, with their answers.
    pub(super) fn testimony(&self) -> Vec<Testimony> {
        self.replies.iter().filter_map(RoundEvent::testimony).collect()
    }

    pub(super) fn wrong_guesses(&self) -> impl Iterator<Item = &Text> {
        self.replies.iter().filter_map(|reply| match reply {
            RoundEvent::Guessed { thing, right: false } => Some(thing),
            _ => None,
        })
    }

    /// Who has won, if the round ends now.
    pub(super) fn winner(&self) -> Winner {
        let is_guessed =
            matches!(self.replies.last(), Some(RoundEvent::Guessed { right: true, .. }));
        Winner::of(is_guessed && self.extensions() == 0, self.turns)
    }

    /// Each "go on" gives parlor a new allowance of guesses.
    pub(super) fn has_guesses_left(&self) -> bool {
        self.wrong_guesses().count() < Guesser::MAX_GUESSES * (1 + self.extensions())
    }

    /// How often the player has said to go on.
    fn extensions(&self) -> usize {
        self.replies.iter().filter(|&reply| *reply == RoundEvent::WentOn).count()
    }

    fn push(&mut self, reply: RoundEvent) {
        self.turns += u32::from(reply.is_turn());
        self.replies.push(reply);
        self.taken_back = None;
    }

    /// Whether `next` may follow the last reply.
    fn allows(&self, next: &RoundEvent) -> bool {
        use RoundEvent::{
            Answered, Clarified, Confirmed, Guessed, Proposed, Revealed, Taught, TookBack, WentOn,
        };
        let is_forgiving = self.mode == Mode::Forgiving;
        match (self.replies.last(), next) {
            (_, Answered { answer, .. } | Clarified { answer, .. })
                if !is_forgiving && answer.certainty().is_none() =>
            {
                false
            }
            (Some(Guessed { right: true, .. } | Taught { .. }), _) => false,
            (_, TookBack) => true,
            (None | Some(Answered { .. } | WentOn), Answered { .. } | Guessed { .. }) => true,
            (Some(Guessed { .. }), Answered { .. } | Guessed { .. }) => is_forgiving,
            (Some(Guessed { .. } | WentOn), Revealed(_)) => true,
            (Some(Answered { .. }), Revealed(_)) => is_forgiving,
            (Some(Answered { .. } | Guessed { .. } | WentOn), WentOn) => is_forgiving,
            (Some(Revealed(_) | Confirmed { right: false, .. }), Confirmed { .. }) => true,
            (Some(Confirmed { right: false, .. }), Revealed(_)) => true,
            (
                Some(Revealed(_) | Confirmed { .. } | Clarified { .. }),
                Clarified { .. } | Proposed { .. },
            ) => true,
            (Some(Proposed { .. }), Clarified { .. } | Taught { .. }) => true,
            _ => false,
        }
    }

    /// Whether the last reply can end the round, with `thing` as what the player had in mind.
    fn can_end(&self, thing: Option<&Text>) -> bool {
        use RoundEvent::{Answered, Clarified, Confirmed, Guessed, Revealed, Taught, WentOn};
        match self.replies.last() {
            Some(Guessed { thing: guess, right }) => thing == right.then_some(guess),
            Some(Answered { .. } | WentOn) => self.mode == Mode::Forgiving && thing.is_none(),
            Some(Confirmed { right: false, .. }) => true,
            Some(Revealed(_) | Confirmed { .. } | Clarified { .. } | Taught { .. }) => {
                thing.is_some()
            }
            _ => false,
        }
    }
}

impl State for Round {
    type Event = RoundEvent;

    fn apply(&mut self, _: Stamp, event: &RoundEvent) -> Result<(), Violation> {
        if let RoundEvent::Started { opening, tree, mode } = event {
            ensure(self.tree.is_none(), "the round has already started")?;
            self.tree = Some(tree.clone());
            self.mode = *mode;
            self.player = opening.player.clone();
            self.step = Version(1);
            return Ok(());
        }
        ensure(self.tree.is_some() && !self.is_over(), "the round is not in progress")?;
        match event {
            RoundEvent::TookBack => {
                let reply = self.replies.pop().ok_or(Violation("there is nothing to take back"))?;
                self.turns -= u32::from(reply.is_turn());
                self.taken_back = Some(reply);
            }
            RoundEvent::Ended { thing, .. } => self.ending = Some(Ending { thing: thing.clone() }),
            reply => self.push(reply.clone()),
        }
        self.step = self.step + 1;
        Ok(())
    }

    fn check(&self, event: &RoundEvent) -> Result<(), Violation> {
        match event {
            // `apply` refuses a second start, and any event before the start or after the end.
            _ if self.tree.is_none() || self.is_over() => Ok(()),
            RoundEvent::Started { .. } => Ok(()),
            RoundEvent::Ended { winner, turns, thing } => {
                let is_result = (self.winner(), self.turns) == (*winner, *turns);
                ensure(is_result && self.can_end(thing.as_ref()), "the round did not end so")
            }
            RoundEvent::Guessed { .. } if !self.has_guesses_left() => {
                Err(Violation("there are no guesses left"))
            }
            reply => ensure(self.allows(reply), "the dialogue does not go so"),
        }
    }
}
