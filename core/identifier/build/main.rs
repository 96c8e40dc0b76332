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

use self::{
    language::Language,
    table::{
        chains::AllChains,
        lanes::{self, Bank, Lane},
    },
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let file = |lane: Lane| Ok((lane.list, fs::read(format!("data/{}.br", lane.list))?));
    let files = lanes::listed().map(file).collect::<io::Result<Vec<_>>>()?;
    let languages = in_parallel(&files, |(list, file)| Language::read(list, file));
    let banks = in_parallel(&[Bank::Latin, Bank::Others], |&it| chains::compile(it, &languages));
    let all_chains = AllChains { latin: banks[0].chains(), others: banks[1].chains() };
    let lexicon = lexicon::compile(&languages, all_chains);

    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let write = |name: &str, bytes: &[u8]| fs::write(Path::new(&folder).join(name), bytes);
    for (name, bank) in ["latin", "others"].into_iter().zip(&banks) {
        write(&format!("{name}-rows"), cast_slice(&bank.rows))?;
        write(&format!("{name}-directory"), cast_slice(&bank.directory))?;
        write(&format!("{name}-entries"), cast_slice(&bank.entries))?;
    }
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
