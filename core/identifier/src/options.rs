//! How an identifier chooses.

/// Which chain scores a text, and whether the answer may be no language.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// By the smoothed chain, and none for a text in no known language.
    #[default]
    Default,
    /// By the smoothed chain, and one for any text that has letters.
    Closest,
    /// By the first-order chain, and none if every product is zero.
    Classic,
    /// By the first-order chain; if every product is zero, the one with the fewest zero terms.
    ClassicClosest,
}

/// Which languages may be named beside those that an identifier is given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    /// No others.
    #[default]
    Only,
    /// Every shipped language. Those given have a head start, and a much-written language starts
    /// ahead of a rare one. The classic chain knows only those given.
    Favoured,
    /// Every shipped language, on equal terms.
    All,
}

/// How an [`Identifier`](crate::Identifier) is made. A [`Mode`] or a [`Scope`] converts into it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// How a language is chosen.
    pub mode: Mode,
    /// Among which.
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
