//! The parts that several screens are made of.

mod arena;
mod buttons;
mod digits;
mod field;
mod list;
mod picker;
mod timeline;

pub(crate) use arena::Arena;
pub(crate) use buttons::{Button, Buttons};
pub(crate) use digits::big_number;
pub(crate) use field::{Field, form_row};
pub(crate) use list::List;
pub(crate) use picker::Picker;
pub(crate) use timeline::Timeline;
