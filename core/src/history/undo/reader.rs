//! Reading the log for a plan, with or without the write lock.
//!
//! A plan is first made on the caller's thread, through a [`Handle`]. If someone writes to the
//! stream meanwhile, it is made again under the lock, through a [`View`].

use std::sync::Arc;

use parlor_store::{Query, Seq};

use crate::{
    Handle, Result, Stream,
    engine::{Rows, State, View},
};

/// The log as it stood just after one event.
pub(crate) trait Reader {
    /// The number of the last event that this reader sees.
    fn head(&self) -> Result<Seq>;

    fn rows(&self, query: Query) -> Rows<'_>;

    /// A stream's state just after event `at`, which may be earlier than the head.
    fn state_at<S: State>(&mut self, stream: &Stream, at: Seq) -> Result<Arc<S>>;

    /// A stream's state at the head.
    fn current<S: State>(&mut self, stream: &Stream) -> Result<Arc<S>> {
        self.state_at(stream, self.head()?)
    }
}

/// The handle must be pinned to one event, as by `Handle::at`, so that its head does not move.
impl Reader for Handle {
    fn head(&self) -> Result<Seq> {
        self.head()
    }

    fn rows(&self, query: Query) -> Rows<'_> {
        self.rows(query)
    }

    fn state_at<S: State>(&mut self, stream: &Stream, at: Seq) -> Result<Arc<S>> {
        let stream = stream.clone();
        self.read(move |view| view.state_at(&stream, at))
    }
}

impl Reader for View<'_> {
    fn head(&self) -> Result<Seq> {
        Ok(self.at())
    }

    fn rows(&self, query: Query) -> Rows<'_> {
        self.rows(query)
    }

    fn state_at<S: State>(&mut self, stream: &Stream, at: Seq) -> Result<Arc<S>> {
        self.rewound_to(at).state(stream)
    }
}
