//! A token bucket: an amount that is spent, and refills at a steady rate up to a cap.
//!
//! With a cap of 1,000 and 200 a second, a guest may send 1,000 requests at once, and after that
//! 200 in each second.

use std::{
    sync::{Mutex, PoisonError},
    time::Instant,
};

pub(crate) struct Allowance {
    most: f64,
    per_second: f64,
    /// What was left at the last change, and when that was. It is negative after an overdraft.
    left: Mutex<(f64, Instant)>,
}

impl Allowance {
    pub(crate) fn new(most: f64, per_second: f64, now: Instant) -> Self {
        Self { most, per_second, left: Mutex::new((most, now)) }
    }

    /// Spends `amount` if there is that much.
    pub(crate) fn try_spend(&self, amount: f64, now: Instant) -> bool {
        self.update(now, |left| (left >= amount).then_some(left - amount))
    }

    /// Spends `amount` even if there is less, for a cost that is known only afterwards.
    pub(crate) fn charge(&self, amount: f64, now: Instant) {
        self.update(now, |left| Some(left - amount));
    }

    fn update(&self, now: Instant, spend: impl FnOnce(f64) -> Option<f64>) -> bool {
        let mut left = self.left.lock().unwrap_or_else(PoisonError::into_inner);
        let (amount, then) = *left;
        let regained = now.duration_since(then).as_secs_f64() * self.per_second;
        let after = spend(self.most.min(amount + regained));
        after.map(|amount| *left = (amount, now.max(then))).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_comes_back_up_to_its_most_and_an_overdraft_is_paid_off_first() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let allowance = Allowance::new(10.0, 2.0, start);
        assert!(!allowance.try_spend(11.0, after(100)));
        assert!(allowance.try_spend(10.0, after(100)));
        assert!(!allowance.try_spend(3.0, after(101)));

        allowance.charge(8.0, after(101));
        assert!(!allowance.try_spend(0.0, after(103)));
        assert!(allowance.try_spend(0.0, after(104)));
    }
}
