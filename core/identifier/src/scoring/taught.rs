//! How a taught language relates to the shipped ones.
//!
//! Lessons are small beside the shipped lists, so a taught language would often lose its own texts
//! to a shipped neighbour. Two rules prevent that. If the same language ships (its *twin*), it
//! builds on that one's scores. Otherwise the lanes that name no language, which are the guards and
//! the excluded neighbours, cannot turn its win into no answer.

use std::{array, sync::Arc};

use super::lessons::LessonChain;
use crate::{
    Model, Shipped,
    shipped::COUNTED_WORDS,
    table::{
        lanes::{self, GIBBERISH, LANES, Lane},
        word::points,
    },
};

/// Fewer words than this do not show what language they are in.
const FEWEST_WORDS_FOR_A_TWIN: u64 = 50;
/// From this [likeness](LessonChain::likeness) on, a lane is taken for the same language.
const TWIN_LIKENESS: f32 = 0.8;
/// Less is enough if the lessons were also taught under one of that language's names.
const NAMESAKE_LIKENESS: f32 = 0.6;
/// From this likeness on, a lane is a related language.
pub const RELATIVE_LIKENESS: f32 = 0.45;
/// If the same language also ships, the lessons count for half, which costs this many points a
/// word.
const TWIN_SURCHARGE: i16 = 7;

/// A taught language as a candidate.
pub struct Taught {
    pub name: Arc<str>,
    pub chain: Arc<LessonChain>,
    /// The shipped lanes that it builds on. Every word scores at least as much for it as for them.
    pub bases: Vec<usize>,
    /// What each word costs on top of the chain's cost, if the lessons are only a part of what
    /// the language knows.
    pub surcharge: i16,
    /// The lanes that cannot turn this language's win into no answer. The lane that guards against
    /// Maltese knows more Maltese than a lesson does, but whoever taught Maltese wants it named.
    pub cannot_veto: [bool; LANES],
}

impl Taught {
    /// `None` if the model has no lessons.
    pub fn new(model: &Model, is_in_use: impl Fn(&str) -> bool) -> Option<Self> {
        let chain = model.lesson_chain()?.clone();
        let twin = twin(&chain, &model.name).filter(|twin| !twin.code().is_some_and(&is_in_use));
        // A language in Latin letters is kept apart from the same in its own script, so that
        // teaching "hinglish" does not take Hindi's place.
        let is_base = |lane: Lane| match (model.shipped, twin) {
            (Some(language), _) => lane.code() == Some(language.code) && !lane.is_romanised(),
            (None, Some(twin)) if twin.code().is_some() => {
                lane.code() == twin.code() && lane.is_romanised() == twin.is_romanised()
            }
            (None, twin) => twin.is_some_and(|twin| twin.list == lane.list),
        };
        let lanes = Vec::from_iter(lanes::all());
        let bases = Vec::from_iter((0..lanes.len()).filter(|&index| is_base(lanes[index])));
        let surcharge = match model.shipped {
            Some(_) => points((COUNTED_WORDS / chain.words.max(1) as f64).ln_1p() as f32),
            None if bases.is_empty() => 0,
            None => TWIN_SURCHARGE,
        };
        let cannot_veto = array::from_fn(|index| {
            let is_guard = lanes.get(index).is_some_and(|lane| lane.code().is_none());
            let is_relative = is_guard || chain.likeness[index] >= RELATIVE_LIKENESS;
            bases.is_empty() && index != GIBBERISH && is_relative
        });
        Some(Self { name: model.name.clone(), chain, bases, surcharge, cannot_veto })
    }
}

/// The shipped language that the lessons in `chain` are written in, if any. They were taught under
/// `name`.
pub fn twin(chain: &LessonChain, name: &str) -> Option<Lane> {
    let code = Shipped::named(name).map(|language| language.code);
    let is_namesake = |&(index, lane): &(usize, Lane)| {
        code.is_some() && lane.code() == code && chain.likeness[index] >= NAMESAKE_LIKENESS
    };
    let nearest = Some(chain.nearest_lane).filter(|&index| {
        chain.words >= FEWEST_WORDS_FOR_A_TWIN && chain.likeness[index] >= TWIN_LIKENESS
    });
    let namesake = lanes::all().enumerate().find(is_namesake).map(|(_, lane)| lane);
    namesake.or_else(|| lanes::all().nth(nearest?).filter(|lane| !lane.is_pool()))
}
