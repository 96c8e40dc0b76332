//! A token bucket: an amount that is spent, and refills at a steady rate up to a cap.
//!
//! With a burst of 1,000 and 200 a second, a guest may send 1,000 requests at once, and after that
//! 200 in each second.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use crate::class::lock;

/// Above this many addresses, those that have their whole allowance back are forgotten.
const ADDRESSES_KEPT: usize = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

pub(crate) struct Allowance {
    rate: Rate,
    /// What was left at the last change, and when that was. It is negative after an overdraft.
    left: Mutex<(f64, Instant)>,
}

impl Allowance {
    pub(crate) fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, left: Mutex::new((rate.burst, now)) }
    }

    /// Spends `amount` if there is that much.
    pub(crate) fn try_spend(&self, amount: f64, now: Instant) -> bool {
        self.update(now, |left| if left >= amount { left - amount } else { left }) >= amount
    }

    /// Spends `amount` even if there is less, for a cost that is known only afterwards.
    pub(crate) fn charge(&self, amount: f64, now: Instant) {
        self.update(now, |left| left - amount);
    }

    /// Gives back what was spent on something that turned out to cost nothing.
    pub(crate) fn refund(&self, amount: f64, now: Instant) {
        self.charge(-amount, now);
    }

    /// How long it takes until an overdraft is paid off.
    pub(crate) fn time_to_repay(&self, now: Instant) -> Duration {
        let debt = -self.update(now, |left| left);
        Duration::from_secs_f64(if debt > 0.0 { debt / self.rate.per_second } else { 0.0 })
    }

    /// Refills the bucket, and lets `spend` say what remains. Gives what there was to spend.
    fn update(&self, now: Instant, spend: impl FnOnce(f64) -> f64) -> f64 {
        let mut left = lock(&self.left);
        let (amount, then) = *left;
        let regained = now.duration_since(then).as_secs_f64() * self.rate.per_second;
        let available = self.rate.burst.min(amount + regained);
        *left = (spend(available), now.max(then));
        available
    }
}

/// An allowance for each address, for callers who have no seat yet.
pub(crate) struct AllowanceByAddress {
    rate: fn(IpAddr) -> Rate,
    allowances: Mutex<HashMap<IpAddr, Arc<Allowance>>>,
}

impl AllowanceByAddress {
    pub(crate) fn new(rate: fn(IpAddr) -> Rate) -> Self {
        Self { rate, allowances: Mutex::default() }
    }

    pub(crate) fn of(&self, address: IpAddr, now: Instant) -> Arc<Allowance> {
        let mut allowances = lock(&self.allowances);
        if allowances.len() > ADDRESSES_KEPT {
            allowances.retain(|_, it| it.update(now, |left| left) < it.rate.burst);
        }
        let new = || Arc::new(Allowance::new((self.rate)(address), now));
        allowances.entry(address).or_insert_with(new).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_comes_back_up_to_its_burst_and_an_overdraft_is_paid_off_first() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let allowance = Allowance::new(Rate { burst: 10.0, per_second: 2.0 }, start);
        assert!(!allowance.try_spend(11.0, after(100)));
        assert!(allowance.try_spend(10.0, after(100)));
        assert!(!allowance.try_spend(3.0, after(101)));

        allowance.charge(8.0, after(101));
        assert_eq!(allowance.time_to_repay(after(101)), Duration::from_secs(3));
        assert!(!allowance.try_spend(0.0, after(103)));
        assert!(allowance.try_spend(0.0, after(104)));
    }
}
