//! The pipe front end.
