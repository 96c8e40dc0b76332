//! The log as a file among other files: opening it, noticing when someone moves or replaces it,
//! looking after the side files that SQLite keeps beside it, and making new files safely.

#[cfg(windows)]
mod access_list;
pub(crate) mod connect;
pub(crate) mod guard;
mod identity;
pub(crate) mod log_file;
mod nameless;
pub(crate) mod new;
pub(crate) mod private;
pub(crate) mod side_files;
