//! The tui front end.
