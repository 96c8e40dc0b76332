//! Probabilities in one byte, so that any function of one is a small table.

/// A probability, in 255 equal steps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chance(u8);

impl Chance {
    pub fn new(probability: f32) -> Self {
        Self((probability * 255.0 + 0.5) as u8)
    }

    /// The chance that lies `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: Self) -> Self {
        let [from, to, share] = [self.0, other.0, share.0].map(u16::from);
        Self(((from * (255 - share) + to * share) / 255) as u8)
    }
}

/// A function of a [`Chance`], worked out in advance.
pub(super) struct ByChance<T>([T; 256]);

impl<T: Copy> ByChance<T> {
    pub fn new(function: impl Fn(f32) -> T) -> Self {
        Self(std::array::from_fn(|step| function(step as f32 / 255.0)))
    }

    pub fn at(&self, chance: Chance) -> T {
        self.0[usize::from(chance.0)]
    }
}

/// The uncertainty of an answer whose chance of a yes is neither 0 nor 1.
pub(super) fn entropy_bits(yes: f32) -> f32 {
    -(yes * yes.log2() + (1.0 - yes) * (1.0 - yes).log2())
}
