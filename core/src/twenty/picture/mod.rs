//! Draws a tree as text, DOT, Mermaid or SVG, for `twenty show`.
//!
//! `view` picks the nodes to show, since a large tree must be cut off at some depth. Each style
//! then has a module that writes those nodes out. Only SVG needs a `layout` of its own.

mod dot;
mod layout;
mod mermaid;
mod svg;
mod text;
mod view;
mod wrap;

#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Outline;
use view::TooLarge;

/// A way to draw a tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Indented lines for a terminal.
    #[default]
    Text,
    /// Source for Graphviz.
    Dot,
    /// A Mermaid flowchart.
    Mermaid,
    /// An image that needs no other file.
    Svg,
}

/// A name that no [`Style`] has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the formats are {}", Style::ALL.map(Style::name).join(", "))]
pub struct UnknownStyle;

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Text, Self::Dot, Self::Mermaid, Self::Svg];

    /// The name that a user gives it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Dot => "dot",
            Self::Mermaid => "mermaid",
            Self::Svg => "svg",
        }
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        Self::ALL.into_iter().find(|style| style.name() == name).ok_or(UnknownStyle)
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Draws `outline` down to `depth` levels below its root. Without a depth, it draws as many levels
/// as stay readable.
///
/// # Panics
///
/// If `ids` has fewer node ids than `outline` has entries.
pub(super) fn draw(
    outline: &Outline,
    ids: &[u32],
    style: Style,
    depth: Option<usize>,
) -> Result<String, TooLarge> {
    let visible = |depth| view::visible(outline, ids, depth, view::MAX_NODES);
    match style {
        Style::Text => Ok(text::draw(&visible(depth)?)),
        Style::Dot => Ok(dot::draw(&visible(depth)?)),
        Style::Mermaid => mermaid::draw(outline, ids, depth),
        Style::Svg => Ok(svg::draw(&visible(depth)?)),
    }
}
