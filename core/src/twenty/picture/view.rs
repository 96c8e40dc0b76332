//! Chooses the part of a tree that a picture shows, and gives it as a list of nodes that every
//! style can draw. The colours and labels that the styles share are here too.

use crate::twenty::{Entry, Outline};

/// When no depth is given, a tree with at most this many nodes is drawn to [`READABLE_DEPTH`].
const WHOLE_NODES: usize = 255;
/// When no depth is given, a larger tree is cut to at most this many nodes, about a screen or two.
const OVERVIEW_NODES: usize = 63;
const READABLE_DEPTH: usize = 20;
pub(super) const MAX_NODES: usize = 50_000;
const MAX_DEPTH: usize = 200;

/// The picture that was asked for is past the limits of its style.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the picture would be too large; choose a depth of {fitting_depth} or less, or a node to start from"
)]
/// The picture that was asked for has too many nodes or levels for its style.
pub struct TooLarge {
    pub(super) fitting_depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Question,
    Thing,
    /// A question whose branches lie below the depth limit.
    Cut {
        things: usize,
    },
}

/// The link to a node from the question above it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The question's index among the visible nodes.
    pub from: usize,
    pub yes: bool,
}

pub(super) struct Node<'a> {
    pub id: u32,
    pub text: &'a str,
    pub kind: Kind,
    pub depth: usize,
    pub edge: Option<Edge>,
}

impl Kind {
    /// The colours of a node's fill and border. The fill is light, so dark text shows on any page.
    pub fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Question => ("#e6efff", "#6b93d6"),
            Self::Thing => ("#fff3cf", "#d4a12a"),
            Self::Cut { .. } => ("#eef0f3", "#8a93a0"),
        }
    }
}

impl Edge {
    pub fn label(self) -> &'static str {
        if self.yes { "yes" } else { "no" }
    }

    pub fn colour(self) -> &'static str {
        if self.yes { "#238a54" } else { "#cf4f45" }
    }
}

impl Node<'_> {
    /// The note beside a node's text: its id and, for a cut branch, how many things it hides.
    pub fn note(&self) -> String {
        match self.kind {
            Kind::Cut { things } => format!("[{}] … {things} things", self.id),
            Kind::Question | Kind::Thing => format!("[{}]", self.id),
        }
    }
}

/// The nodes down to the depth limit, in preorder.
pub(super) fn visible<'a>(
    outline: &'a Outline,
    ids: &[u32],
    limit: Option<usize>,
    max_nodes: usize,
) -> Result<Vec<Node<'a>>, TooLarge> {
    let depths = Vec::from_iter(outline.depths());
    let limit = match limit {
        None if depths.len() <= WHOLE_NODES => READABLE_DEPTH,
        None => deepest_within(&depths, OVERVIEW_NODES, READABLE_DEPTH),
        Some(limit) => {
            let fitting_depth = deepest_within(&depths, max_nodes, MAX_DEPTH);
            if limit > fitting_depth && depths.iter().any(|&depth| depth > fitting_depth) {
                return Err(TooLarge { fitting_depth });
            }
            limit
        }
    };
    let mut nodes = Vec::new();
    let mut open_edges = Vec::new();
    for (index, entry) in
        outline.entries().iter().enumerate().filter(|&(index, _)| depths[index] <= limit)
    {
        let depth = depths[index];
        let edge = open_edges.pop();
        let kind = match entry {
            Entry::Thing(_) => Kind::Thing,
            Entry::Question(_) if depth == limit => {
                let hidden = depths[index + 1..].iter().take_while(|&&below| below > limit).count();
                Kind::Cut { things: hidden / 2 + 1 }
            }
            Entry::Question(_) => {
                open_edges.extend([false, true].map(|yes| Edge { from: nodes.len(), yes }));
                Kind::Question
            }
        };
        nodes.push(Node { id: ids[index], text: entry.text(), kind, depth, edge });
    }
    Ok(nodes)
}

/// The greatest depth limit, up to `max_depth`, that shows at most `max_nodes`.
fn deepest_within(depths: &[usize], max_nodes: usize, max_depth: usize) -> usize {
    let mut nodes_by_depth = vec![0; max_depth + 1];
    for &depth in depths.iter().filter(|&&depth| depth <= max_depth) {
        nodes_by_depth[depth] += 1;
    }
    let mut shown = 0;
    let first_too_deep = nodes_by_depth.iter().position(|nodes| {
        shown += nodes;
        shown > max_nodes
    });
    first_too_deep.map_or(max_depth, |depth| depth - 1)
}
