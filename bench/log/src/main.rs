//! Measures parlor's log beside cqrs-es with sqlite-es, and beside bare rusqlite.
//!
//! `docs/performance.md` says how to run it.

mod crowd;
mod large;
mod rounds;
mod stores;

use std::{env, error::Error, fs, path::Path};

type Outcome<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: log-bench FOLDER PARLOR SQLITE_ES_PEER [stores|crowd|large]";

fn main() -> Outcome<()> {
    let args = Vec::from_iter(env::args().skip(1));
    let [folder, parlor, peer, parts @ ..] = args.as_slice() else { return Err(USAGE.into()) };
    let [folder, parlor, peer] = [folder, parlor, peer].map(Path::new);
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    fs::create_dir_all(folder)?;
    // First, because a child's peak memory starts from its parent's.
    if is_wanted("large") {
        large::measure(folder, parlor)?;
    }
    if is_wanted("stores") {
        stores::measure(folder, peer)?;
    }
    if is_wanted("crowd") {
        crowd::measure(folder)?;
    }
    Ok(())
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
