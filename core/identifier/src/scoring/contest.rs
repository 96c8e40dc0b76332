//! The candidates for a text: which language each *lane*, or position in the vector of scores,
//! stands for, and its prior.
//!
//! The compiled table is the same for everyone. It has a lane for every shipped language, and some
//! *guards*, lanes whose win means that no language is named. A [`Contest`] says what those lanes
//! mean to one identifier, which may have languages in use, left out or taught. Each taught
//! language gets one more lane, after the table's.

use std::sync::Arc;

use super::{
    prior::{Prior, Role},
    taught::Taught,
};
use crate::{
    Model, Scope,
    table::lanes::{self, BANK, LANES, Lane},
};

/// What one lane, or position in the vector of scores, stands for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Candidate {
    /// The language to name if this lane wins, as an index of [`Contest::names`]. `None` for a
    /// guard, whose win means that no language is named.
    pub language: Option<usize>,
    /// The ISO 15924 code of its script, if it is a lane of the table.
    pub script: Option<&'static str>,
    /// The points by which it starts behind, or `None` if it takes no part.
    pub handicap: Option<i16>,
    /// Whether words in Latin letters may be loans in its texts, as brand names are in Russian.
    pub borrows: bool,
}

pub struct Contest {
    /// Every language that may be named, sorted.
    pub names: Vec<Arc<str>>,
    /// The table's lanes, then the taught ones.
    pub candidates: Vec<Candidate>,
    pub taught: Vec<Taught>,
    pub scope: Scope,
    /// Whether any text with letters gets a language.
    pub must_name: bool,
    /// See [`Prior::unearned_lead`].
    pub unearned_lead: i64,
}

impl Contest {
    /// `models` are the languages in use, sorted by name.
    pub fn new(models: &[Model], scope: Scope, must_name: bool) -> Self {
        let lanes = Vec::from_iter(lanes::all());
        let in_use = |code: &str| models.iter().find(|model| *model.name == *code);
        let taught = Vec::from_iter(
            models.iter().filter_map(|model| Taught::new(model, |code| in_use(code).is_some())),
        );

        // A lane stands for its own language, unless a taught language builds on it.
        let role_and_name = |(index, lane): (usize, &Lane)| {
            let heir = taught.iter().find(|taught| taught.bases.contains(&index));
            match (heir, lane.code()) {
                (Some(heir), _) => (Role::InUse, Some(&*heir.name)),
                (None, Some(code)) if in_use(code).is_some() => (Role::InUse, Some(code)),
                (None, Some(code)) if scope != Scope::Only => (Role::Shipped, Some(code)),
                _ => (Role::Guard, None),
            }
        };
        let roles = Vec::from_iter(lanes.iter().enumerate().map(role_and_name));
        let names = roles.iter().filter_map(|&(_, name)| name).map(Arc::from);
        let mut names = Vec::from_iter(names.chain(models.iter().map(|it| it.name.clone())));
        names.sort_unstable();
        names.dedup();
        let number = |name: &str| names.binary_search_by(|own| (**own).cmp(name)).ok();

        let used = (0..lanes.len()).filter(|&index| roles[index].0 == Role::InUse);
        let nearest = taught.iter().map(|taught| taught.chain.nearest_lane);
        let favoured = used.chain(nearest).map(|index| lanes[index]).collect();
        let prior = Prior { scope, must_name, favoured };

        let mut candidates = vec![Candidate::default(); LANES];
        for (index, (&lane, &(role, name))) in lanes.iter().zip(&roles).enumerate() {
            candidates[index] = Candidate {
                language: name.and_then(number),
                script: Some(lane.script),
                handicap: prior.handicap(lane, role),
                borrows: index >= BANK,
            };
        }
        candidates.extend(taught.iter().map(|taught| Candidate {
            language: number(&taught.name),
            script: None,
            handicap: Some(0),
            borrows: !taught.chain.is_latin,
        }));
        Self { names, candidates, taught, scope, must_name, unearned_lead: prior.unearned_lead() }
    }
}
