//! Compiles the word lists in `data` into the table that the crate embeds.
//!
//! It trains a Markov chain on each list, merges the chains, and then scores every listed word in
//! every language, so that the crate can look most words up instead of scoring them.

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

use std::{env, fs, io, path::Path};

use bytemuck::cast_slice;
use shared::{gram, letters, smoothing, table, word_list};

use self::{
    language::Language,
    table::{
        chains::AllChains,
        lanes::{self, Bank},
    },
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let languages = lanes::all().map(Language::read).collect::<io::Result<Vec<_>>>()?;
    let latin = chains::compile(Bank::Latin, &languages);
    let others = chains::compile(Bank::Others, &languages);
    let all_chains = AllChains { latin: latin.chains(), others: others.chains() };
    let lexicon = lexicon::compile(&languages, all_chains);

    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let write = |name: &str, bytes: &[u8]| fs::write(Path::new(&folder).join(name), bytes);
    for (name, bank) in [("latin", &latin), ("others", &others)] {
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
