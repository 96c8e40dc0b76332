//! Finding damage below the rows, and the rows beyond it.

use crate::{Error, Log, Query, Seq};

impl Log {
    /// Checks the log's pages, and that its indexes lead to every row.
    pub fn inspect(&self) -> Result<(), Error> {
        let finding: Option<String> =
            self.one("PRAGMA integrity_check(log)", [], |row| row.get(0))?;
        finding.filter(|finding| finding != "ok").map_or(Ok(()), |it| Err(Error::Corrupt(it)))
    }

    /// The nearest point past `broken` after which rows can be read again, if there is one.
    pub fn readable_after(&self, broken: Seq) -> Option<Seq> {
        let is_readable = |seq| self.page(&mut Query::all().after(Seq(seq)).singly()).is_ok();
        // Steps grow slowly, so that few sound pages between broken ones are passed over.
        let (mut bad, mut good) = (broken.0, broken.0 + 1);
        while !is_readable(good) {
            (bad, good) = (good, good.checked_add(1 + (good - broken.0) / 64)?);
        }
        while good - bad > 1 {
            let middle = bad.midpoint(good);
            *if is_readable(middle) { &mut good } else { &mut bad } = middle;
        }
        Some(Seq(good))
    }
}
