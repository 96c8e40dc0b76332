//! The things and questions that ship with parlor, read from `data/things`.

pub(super) mod articles;
pub(super) mod other_names;
