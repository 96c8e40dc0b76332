//! Who competes for a text, under which name, and with what handicap.
//!
//! The table is the same for everyone. Which languages are in use, favoured or left out is settled
//! here, and taught languages get lanes after the table's.

use std::{array, sync::Arc};

use super::taught::{RELATIVE_LIKENESS, TaughtChain};
use crate::{
    Model, Scope,
    shipped::COUNTED_WORDS,
    table::{
        lanes::{self, GIBBERISH, LANES, LATIN_LANES, Lane},
        word::{MAX_GAIN, points},
    },
};

/// How far, in points, the languages in use start ahead of the others in their script.
const HEAD_START: i16 = 48;
/// How far a guard starts behind the languages that are not in use.
const GUARD_HANDICAP: i16 = 40;
// One word of an unknown script must be enough for a span in no language.
const _: () = assert!(HEAD_START + GUARD_HANDICAP < MAX_GAIN);
/// How far all that may not be named starts behind, when the choice is narrowed.
const EXCLUDED_HANDICAP: i16 = 80;
/// What a twin's own lessons cost beyond their chain's cost: they count for half.
const TWIN_SURCHARGE: i16 = 7;

/// What a lane stands for.
#[derive(Debug, Clone, Copy)]
pub struct Runner {
    /// `None` if a win for it means that the text is in no language that may be named.
    pub language: Option<usize>,
    /// `None` if it does not take part.
    pub handicap: Option<i16>,
    /// Whether Latin words may be loans in its texts.
    pub borrows: bool,
}

/// A lane that was taught.
pub struct Taught {
    pub chain: Arc<TaughtChain>,
    /// The shipped lanes that it builds on. No word gains it less than them.
    pub bases: Vec<usize>,
    /// What its lessons' words cost more, for being only a part of what it knows.
    pub surcharge: i16,
    /// The lanes that would beat it on its own text for having read more, and may not overrule it.
    pub relatives: [bool; LANES],
}

pub struct Contest {
    /// Every language that may be named, sorted.
    pub names: Vec<Arc<str>>,
    /// The table's lanes, then the taught ones.
    pub runners: Vec<Runner>,
    pub taught: Vec<Taught>,
    /// Whether any text with letters gets a language.
    pub must_name: bool,
    /// The part of any lead that is no evidence, but only the handicap of what is left out.
    pub unearned_lead: i64,
}

impl Contest {
    /// `models` are the languages in use, sorted by name.
    pub fn new(models: &[Model], scope: Scope, must_name: bool) -> Self {
        let lanes = Vec::from_iter(lanes::listed());
        let is_in_use =
            |code: &str| models.iter().any(|it| it.shipped.is_some() && *it.name == *code);
        let taught = models.iter().filter_map(|it| Some((it, Taught::new(it, &lanes, is_in_use)?)));
        let taught = Vec::from_iter(taught);

        // The model that each lane of the table speaks for, or else the code that it keeps.
        let owner = |index: usize| {
            let code = lanes.get(index)?.code();
            let heir = taught.iter().find(|(_, taught)| taught.bases.contains(&index));
            let shipped = models.iter().find(|it| it.shipped.is_some() && Some(&*it.name) == code);
            shipped.or(heir.map(|&(model, _)| model))
        };
        let free_code = |index: usize| {
            let is_taken = |code: &str| models.iter().any(|model| *model.name == *code);
            lanes.get(index)?.code().filter(|code| scope != Scope::Only && !is_taken(code))
        };
        let name_of = |index| owner(index).map(|it| &*it.name).or_else(|| free_code(index));
        let names = (0..LANES).filter_map(name_of).chain(models.iter().map(|it| &*it.name));
        let mut names = Vec::from_iter(names.map(Arc::<str>::from));
        names.sort_unstable();
        names.dedup();
        let number = |name: &str| names.binary_search_by(|own| (**own).cmp(name)).ok();

        let favoured = (0..LANES).filter(|&index| owner(index).is_some());
        let favoured = favoured.chain(taught.iter().map(|(_, it)| it.chain.nearest_lane()));
        let scripts = Vec::from_iter(favoured.filter_map(|index| Some(lanes.get(index)?.script)));
        let handicap = |index: usize| {
            let shares_script = lanes.get(index).is_none_or(|it| scripts.contains(&it.script));
            let behind = if scope == Scope::Favoured && shares_script { HEAD_START } else { 0 };
            match (owner(index), free_code(index)) {
                (Some(_), _) => Some(0),
                (None, Some(_)) => Some(behind),
                _ if must_name => None,
                _ if scope == Scope::Only => Some(EXCLUDED_HANDICAP),
                _ => Some(behind + GUARD_HANDICAP),
            }
        };
        let shipped = (0..LANES).map(|index| Runner {
            language: name_of(index).and_then(number),
            handicap: handicap(index),
            borrows: (LATIN_LANES..GIBBERISH).contains(&index),
        });
        let others = taught.iter().map(|(model, taught)| Runner {
            language: number(&model.name),
            handicap: Some(0),
            borrows: !taught.chain.is_latin,
        });
        let runners = shipped.chain(others).collect();
        let taught = taught.into_iter().map(|(_, taught)| taught).collect();
        let is_narrowed = scope == Scope::Only && !must_name;
        let unearned_lead = if is_narrowed { EXCLUDED_HANDICAP.into() } else { 0 };
        Self { names, runners, taught, must_name, unearned_lead }
    }
}

impl Taught {
    /// A taught language builds on its shipped self, or on a lane that speaks the same tongue and
    /// is not in use. So it wins wherever that lane would have.
    fn new(model: &Model, lanes: &[Lane], is_in_use: impl Fn(&str) -> bool) -> Option<Self> {
        let chain = model.taught_chain()?.clone();
        let twin = chain.twin(&model.name).filter(|twin| !twin.code().is_some_and(&is_in_use));
        let is_base = |lane: &Lane| match (model.shipped, twin) {
            (Some(language), _) => lane.code() == Some(language.code),
            (None, Some(twin)) if twin.code().is_some() => lane.code() == twin.code(),
            (None, twin) => twin.is_some_and(|twin| twin.list == lane.list),
        };
        let bases = Vec::from_iter((0..lanes.len()).filter(|&index| is_base(&lanes[index])));
        let surcharge = match model.shipped {
            Some(_) => points((COUNTED_WORDS / chain.words.max(1) as f64).ln_1p() as f32),
            None if bases.is_empty() => 0,
            None => TWIN_SURCHARGE,
        };
        let is_relative = |index: usize| {
            let is_guard = lanes.get(index).is_some_and(|lane| lane.code().is_none());
            index != GIBBERISH && (is_guard || chain.likeness[index] >= RELATIVE_LIKENESS)
        };
        let relatives = array::from_fn(|index| bases.is_empty() && is_relative(index));
        Some(Self { chain, bases, surcharge, relatives })
    }
}
