//! Probabilities stored in one byte. That keeps the model small, and lets any function of a
//! probability be precomputed as a table of 256 entries.

/// A probability, in 255 equal steps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chance(u8);

impl Chance {
    /// The steps from impossible to certain.
    pub const STEPS: f32 = 255.0;

    pub fn new(probability: f32) -> Self {
        Self((probability * Self::STEPS + 0.5) as u8)
    }

    pub fn steps(self) -> i32 {
        self.0.into()
    }

    pub fn get(self) -> f32 {
        f32::from(self.0) * (1.0 / Self::STEPS)
    }

    /// The weighted mean of some rows, element by element. The weights must add up to between 1 and
    /// 256, so that the sums fit in 16 bits.
    pub fn means<'a>(rows: impl Iterator<Item = (&'a [Self], u16)>) -> Box<[Self]> {
        let mut sums = Vec::new();
        let mut total = 0;
        for (row, weight) in rows {
            sums.resize(row.len(), 0_u16);
            sums.iter_mut().zip(row).for_each(|(sum, it)| *sum += weight * u16::from(it.0));
            total += weight;
        }
        let scale = (Self::STEPS * f32::from(total)).recip();
        sums.into_iter().map(|sum| Self::new(f32::from(sum) * scale)).collect()
    }

    /// The chance that lies `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: Self) -> Self {
        let [from, to, share] = [self.0, other.0, share.0].map(u16::from);
        Self(((from * (255 - share) + to * share) / 255) as u8)
    }
}

/// A function of a [`Chance`], precomputed for all 256 values.
#[derive(Clone)]
pub(super) struct ByChance<T>([T; 256]);

impl<T: Copy> ByChance<T> {
    pub fn new(function: impl Fn(Chance) -> T) -> Self {
        Self(std::array::from_fn(|step| function(Chance(step as u8))))
    }

    pub fn at(&self, chance: Chance) -> T {
        self.0[usize::from(chance.0)]
    }
}
