//! Compiles the word lists in `data` into the table that the crate embeds.

#[allow(dead_code, reason = "the crate uses more of the modules that it shares")]
#[path = "../src"]
mod shared {
    pub mod gram;
    pub mod letters;
    pub mod smoothing;
    pub mod table;
    pub mod word_list;
}

mod chains;
mod language;
mod lexicon;
mod perfect;

use std::{env, fs, io, path::Path, thread};

use bytemuck::cast_slice;
use shared::{gram, letters, smoothing, table, word_list};

use self::{language::Language, table::chains::Chains};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let files = table::lanes::listed().map(|lane| fs::read(format!("data/{}.br", lane.list)));
    let languages = in_parallel(&files.collect::<io::Result<Vec<_>>>()?, |it| Language::read(it));
    let (buckets, rows) = chains::compile(&languages);
    let lexicon = lexicon::compile(&languages, Chains { buckets: &buckets, rows: &rows });

    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let write = |name: &str, bytes: &[u8]| fs::write(Path::new(&folder).join(name), bytes);
    write("chain-buckets", cast_slice(&buckets))?;
    write("chain-rows", cast_slice(&rows))?;
    for (name, shelf) in [("common", &lexicon.common), ("rare", &lexicon.rare)] {
        write(&format!("{name}-pilots"), cast_slice(&shelf.pilots))?;
        write(&format!("{name}-rows"), cast_slice(&shelf.rows))?;
    }
    write("full-rows", cast_slice(&lexicon.full_rows))
}

/// Maps `items` in order, on as many threads as cargo allows.
fn in_parallel<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let threads = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1);
    thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(threads));
        let workers = shares.map(|share| scope.spawn(|| Vec::from_iter(share.iter().map(&map))));
        Vec::from_iter(workers).into_iter().flat_map(|it| it.join().expect("it ran")).collect()
    })
}
