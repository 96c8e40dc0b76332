//! How an identifier chooses.

/// Which chain scores a text, and whether the answer may be no language.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Uses the smoothed chain, and names no language for a text that fits none.
    #[default]
    Default,
    /// Uses the smoothed chain, and names the closest language for any text that has letters.
    Closest,
    /// Uses the first-order chain, and names no language if the text's probability is zero in all.
    Classic,
    /// Uses the first-order chain. If the text's probability is zero in all languages, it names the
    /// one with the fewest zero factors.
    ClassicClosest,
}

/// Which languages may be named beside those that an identifier is given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    /// No others.
    #[default]
    Only,
    /// Every shipped language. Those given have a higher prior, and so has a much-written language
    /// over a rare one. The classic modes know only those given.
    Favoured,
    /// Every shipped language, on equal terms.
    All,
}

/// How an [`Identifier`](crate::Identifier) is made. A [`Mode`] or a [`Scope`] converts into it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// How a language is chosen.
    pub mode: Mode,
    /// Which languages it is chosen from.
    pub scope: Scope,
}

impl From<Mode> for Options {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

impl From<Scope> for Options {
    fn from(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }
}
