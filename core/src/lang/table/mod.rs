//! The smoothed chains, compiled for speed.

pub mod smoothing;
