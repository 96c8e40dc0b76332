//! The parts that several screens are made of.

mod arena;
mod buttons;
mod digits;
mod doubt;
mod field;
mod form;
mod list;
mod picker;
mod playback;
mod question;
mod timeline;

pub(crate) use arena::Arena;
pub(crate) use buttons::{Button, Buttons};
pub(crate) use digits::big_number;
pub(crate) use doubt::{Attempt, attempt};
pub(crate) use field::{Field, form_row};
pub(crate) use form::{Blank, Form};
pub(crate) use list::List;
pub(crate) use picker::Picker;
pub(crate) use playback::Playback;
pub(crate) use question::Question;
pub(crate) use timeline::Timeline;
