//! What the commands that read a whole log do first.

use std::path::PathBuf;

use parlor_store::Seq;

use crate::{Error, Handle, Result};

/// Fails if the log is missing or empty, so that a mistyped path cannot pass for a sound backup.
pub(super) fn expect_log(engine: &Handle) -> Result<()> {
    let missing = engine.with_log(|log| {
        // A log whose end cannot be read is not empty, but damaged.
        let is_empty = !log.exists()? || log.head().is_ok_and(|head| head.seq == Seq(0));
        Ok(log.path().map(PathBuf::from).filter(|_| is_empty))
    })?;
    match missing {
        Some(path) if path.exists() => {
            Err(Error::NotFound(format!("{} holds no events", path.display())))
        }
        Some(path) => Err(Error::NotFound(format!("there is no log at {}", path.display()))),
        None => Ok(()),
    }
}

/// [`expect_log`], for a command that writes a copy. People put such a copy in the log's place, so
/// this also empties the WAL file, which would otherwise stay behind with the old log's texts.
pub(super) fn prepare_to_copy(engine: &Handle) -> Result<()> {
    expect_log(engine)?;
    engine.with_log(|log| {
        log.checkpoint();
        Ok(())
    })
}

/// The log's file, for a command that cannot work on a log in memory.
pub(super) fn log_path(engine: &Handle) -> Result<PathBuf> {
    engine.log_path()?.ok_or_else(|| Error::Refused("the log has no file".into()))
}
