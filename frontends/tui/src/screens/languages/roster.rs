//! The languages that can be named. Each is known by its place among them.

use std::sync::Arc;

use parlor_core::{
    Handle, Result,
    lang::{Identifier, LanguageInfo, List, Load, display_name},
};

pub(super) struct Roster {
    pub identifier: Arc<Identifier>,
    /// Those in use, each with its place.
    pub in_use: Vec<(usize, LanguageInfo)>,
}

impl Roster {
    pub(super) fn load(engine: &Handle) -> Result<Self> {
        let engine = engine.at(engine.head()?)?;
        let mut roster = Self { identifier: engine.call(Load::default())?, in_use: Vec::new() };
        let placed = |info: LanguageInfo| Some((roster.place_of(&info.language)?, info));
        roster.in_use = engine.call(List)?.items.into_iter().filter_map(placed).collect();
        Ok(roster)
    }

    pub(super) fn len(&self) -> usize {
        self.identifier.languages().len()
    }

    pub(super) fn place_of(&self, code: &str) -> Option<usize> {
        self.identifier.languages().iter().position(|own| **own == *code)
    }

    pub(super) fn code(&self, place: usize) -> &str {
        &self.identifier.languages()[place]
    }

    pub(super) fn name(&self, place: usize) -> &str {
        display_name(self.code(place))
    }

    pub(super) fn info(&self, place: usize) -> Option<&LanguageInfo> {
        self.in_use.iter().find(|(own, _)| *own == place).map(|(_, info)| info)
    }
}
