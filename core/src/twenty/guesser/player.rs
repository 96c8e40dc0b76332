//! The kinds of player that a round may be facing.

/// How one player's answers depart from the knowledge.
#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    /// The share of answers that are flipped at random.
    slips: f32,
    /// By how much the odds of a yes are multiplied.
    eagerness: f32,
}

impl Player {
    /// Every kind, with its share of all players.
    pub fn kinds() -> impl Iterator<Item = (Self, f32)> {
        let slips = [(0.01, 0.4), (0.05, 0.4), (0.12, 0.2)];
        let eagerness = [(0.4, 0.25), (1.0, 0.5), (2.5, 0.25)];
        slips.into_iter().flat_map(move |(slips, a)| {
            eagerness.map(|(eagerness, b)| (Self { slips, eagerness }, a * b))
        })
    }

    /// The chance that this player says yes, where people at large do with chance `usual`.
    pub fn yes(self, usual: f32) -> f32 {
        let meant = self.eagerness * usual / (self.eagerness * usual + 1.0 - usual);
        self.slips + (1.0 - 2.0 * self.slips) * meant
    }
}
