//! The table that the build script made, as a part of the binary. It is used in place, so nothing is
//! parsed at a start, and only the pages that a text needs are ever read from disk.

use std::sync::LazyLock;

use multiversion::multiversion;

use crate::table::{
    chains::{AllChains, Buckets, Chains},
    lexicon::{Lexicon, Shelf},
    word::Scored,
};

/// So that no row or bucket lies across two lines of the processor's cache.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

macro_rules! part {
    ($($name:literal),*) => {{
        static BYTES: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $($name),*)));
        bytemuck::cast_slice(&BYTES.0)
    }};
}

macro_rules! chains {
    ($bank:literal) => {
        Chains {
            rows: part!($bank, "-rows"),
            directory: Buckets(part!($bank, "-directory")),
            entries: Buckets(part!($bank, "-entries")),
        }
    };
}

static CHAINS: LazyLock<AllChains> =
    LazyLock::new(|| AllChains { latin: chains!("latin"), others: chains!("others") });

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    common: Shelf { pilots: part!("common-pilots"), rows: part!("common-rows") },
    rare: Shelf { pilots: part!("rare-pilots"), rows: part!("rare-rows") },
    full_rows: part!("full-rows"),
});

/// Scores a folded word in every lane of the table.
#[multiversion(targets(
    "x86_64+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub fn score(word: &str) -> Scored {
    LEXICON.score(word, &CHAINS)
}
