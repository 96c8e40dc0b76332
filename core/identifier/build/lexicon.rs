//! Scores every listed word in every language, and lays the results out as `table::lexicon` reads
//! them.

use std::{array, cmp::Reverse};

use bytemuck::Zeroable;

use crate::{
    language::{Language, Listed},
    perfect,
    table::{
        chains::AllChains,
        hashing::KEY_BYTES,
        lanes::{GIBBERISH, LANES},
        lexicon::{FullRow, PAIRS, Row, Shelf},
        word::{MAX_GAIN, POINTS_PER_NAT, Scored, Writing, points},
    },
};

/// A word's score in a language is dropped if it is no more than this and the row has no room.
const SLIGHT_GAIN: u8 = 25;
/// A word is stored with the common words if its cost (its negative log probability, in tenths of a
/// nat) is less than this in some language.
const COMMON_COST: i16 = 100;
/// A word that costs more than this everywhere is too rare to be worth a full row.
const FULL_ROW_COST: i16 = 105;

/// A word that costs this much everywhere needs no row if the chains give it to the right lane, and
/// to no other more than [`RIVAL_GAIN`]. That is true of many long words, and keeps the table small.
const PREDICTABLE_COST: i16 = 112;
const RIVAL_GAIN: i16 = 30;

/// What fills the unused pairs of a row: gains of 0 for lanes that do not exist. The lanes differ so
/// that the processor can do the additions in parallel.
const NO_PAIRS: [[u8; 2]; PAIRS] = [[104, 0], [105, 0], [106, 0], [107, 0], [108, 0], [109, 0]];

pub struct Compiled {
    pub common: Arranged,
    pub rare: Arranged,
    pub full_rows: Vec<FullRow>,
}

pub struct Arranged {
    pub pilots: Vec<[u8; 2]>,
    pub rows: Vec<Row>,
}

/// A word in one language's list.
struct Sighting<'a> {
    hash: u64,
    lane: usize,
    word: &'a Listed,
}

pub fn compile(languages: &[Language], chains: AllChains) -> Compiled {
    let mut sightings = Vec::new();
    for (lane, language) in languages.iter().enumerate() {
        let short = language.words.iter().filter(|word| word.spelling.len() < KEY_BYTES);
        sightings.extend(short.map(|word| Sighting { hash: word.hash, lane, word }));
    }
    sightings.sort_by_key(|sighting| sighting.hash);
    let mut words = Vec::from_iter(sightings.chunk_by(|a, b| a.hash == b.hash));
    // In the order of the lists, adjacent words share grams, which then stay in the cache.
    words.sort_by_cached_key(|word| (word[0].lane, word[0].word.spelling.start));
    let rows = Vec::from_iter(words.iter().map(|word| row(word, languages, chains)));

    let mut keyed = Vec::new();
    let mut respelt = Vec::new();
    let mut full_rows = Vec::new();
    let mut found =
        Vec::from_iter(words.into_iter().zip(rows).filter_map(|(it, row)| Some((it, row?))));
    // The full rows of the commonest words lie together, and so stay in the cache.
    found.sort_by_key(|(_, (row, _))| row.cost);
    for (sightings, (mut row, full_row)) in found {
        if let Some(full_row) = full_row {
            let [low, middle, high, _] = (full_rows.len() as u32).to_le_bytes();
            row.pairs = NO_PAIRS;
            row.pairs[..3].copy_from_slice(&[[low, 0], [middle, 0], [high, 0]]);
            full_rows.push(*full_row);
        }
        keyed.push((sightings[0].hash, row));
        // The quick passes fold only ASCII, so "größe" gets the row of "grösse" as well.
        respelt.extend(sightings.iter().filter_map(|it| Some((it.word.written_hash?, row))));
    }
    keyed.append(&mut respelt);
    keyed.sort_by_key(|&(hash, _)| hash);
    keyed.dedup_by_key(|&mut (hash, _)| hash);

    let (common, rare) = keyed.into_iter().partition(|(_, row)| i16::from(row.cost) < COMMON_COST);
    Compiled { common: arrange(common), rare: arrange(rare), full_rows }
}

/// Takes rows in the order of their words' hashes.
fn arrange(keyed: Vec<(u64, Row)>) -> Arranged {
    let (pilots, slots) = perfect::arrange(&Vec::from_iter(keyed.iter().map(|&(hash, _)| hash)));
    let mut rows = vec![Row { flags: Row::PARTIAL, pairs: NO_PAIRS, ..Row::zeroed() }; slots];
    for (hash, row) in keyed {
        let slot = Shelf { pilots: &pilots, rows: &rows }.slot(hash);
        let [low, high, _, top, ..] = hash.to_le_bytes();
        rows[slot] = Row { tag: [low, high], flags: row.flags | top & 0xF0, ..row };
    }
    Arranged { pilots, rows }
}

/// A word's row, and its full row if it needs one. A word gets no row if it is so long that it
/// counts as several, or if it is rare and the chains score it just as well.
fn row(
    sightings: &[Sighting],
    languages: &[Language],
    chains: AllChains,
) -> Option<(Row, Option<Box<FullRow>>)> {
    let word = languages[sightings[0].lane].spelling(sightings[0].word);
    let chained = chains.costs(word);
    let mut costs = chained;
    for &Sighting { lane, word, .. } in sightings {
        let so_far = libm::expf(-f32::from(costs[lane]) / POINTS_PER_NAT);
        costs[lane] = points(-libm::logf(so_far + word.share));
    }
    let scored = Some(Scored::new(word, costs)).filter(|scored| scored.size == 1)?;
    if scored.cost >= PREDICTABLE_COST && is_predictable(&scored, &Scored::new(word, chained)) {
        return None;
    }
    let gains = scored.gains.map(|gain| gain as u8);
    let mut ranked = Vec::from_iter((0..LANES as u8).zip(gains).filter(|&(_, gain)| gain > 0));
    ranked.sort_by_key(|&(_, gain)| Reverse(gain));

    let no_room_for = ranked.get(PAIRS).map_or(0, |&(_, gain)| gain);
    let is_common = scored.cost < FULL_ROW_COST;
    let is_full = no_room_for > SLIGHT_GAIN && is_common && scored.writing == Writing::Latin;
    let form = match no_room_for {
        _ if is_full => Row::FULL,
        // In other scripts, a row has room for every language that a common word is likely in.
        _ if is_common => 0,
        ..=SLIGHT_GAIN => 0,
        _ => Row::PARTIAL,
    };
    let writing = match scored.writing {
        Writing::Latin => Row::LATIN,
        Writing::Host => Row::HOST,
        Writing::Symbol => 0,
    };
    let pair = |n: usize| ranked.get(n).map_or(NO_PAIRS[n], |&pair| pair.into());
    let full_row =
        || Box::new(array::from_fn(|lane| if lane == GIBBERISH { 0 } else { gains[lane] }));
    let cost = u8::try_from(scored.cost).ok()?;
    let pairs = array::from_fn(pair);
    Some((Row { tag: [0; 2], cost, flags: form | writing, pairs }, is_full.then(full_row)))
}

/// Whether the Markov chains alone single out the same language for a word as the word lists do.
fn is_predictable(listed: &Scored, chained: &Scored) -> bool {
    let mut gains = listed.gains.iter().zip(&chained.gains);
    gains.all(|(&listed, &chained)| {
        listed.min(chained) == MAX_GAIN || listed.max(chained) <= RIVAL_GAIN
    })
}
