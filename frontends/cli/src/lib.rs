//! The cli front end.
