//! The class that is being served: its log, its secrets, and its guests by their tokens.
//!
//! The log says who has a seat. The table here is a copy, so that a request can be recognised
//! without a turn on the engine, and it is brought up to date whenever the seats may have changed.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use parlor_core::{
    Handle, Result, Seq,
    room::{FreeSeats, Occupant, Occupants},
};

use crate::{guest::Guest, keys::Key};

pub(crate) struct Class {
    /// Absent for the log that parlor was started on.
    pub name: Option<String>,
    pub engine: Handle,
    pub key: Key,
    /// The newest event when it was opened.
    pub opened_at: Seq,
    /// Keyed by the hash of each token, so that timing a lookup reveals nothing about the tokens.
    guests: Mutex<HashMap<blake3::Hash, Arc<Guest>>>,
    /// Held throughout an update of `guests`, so that an older list cannot overtake a newer one.
    updating: Mutex<()>,
}

impl Class {
    /// Opens the class. Seats that were taken under another key are freed, as their tokens are dead.
    pub(crate) fn open(name: Option<String>, engine: Handle, server_key: &Key) -> Result<Self> {
        let key = server_key.of_class(name.as_deref());
        let is_dead = |it: &Occupant| it.pass.key != key.fingerprint();
        if !engine.is_pinned() && engine.call(Occupants)?.iter().any(is_dead) {
            engine.call(FreeSeats { unless_key: key.fingerprint() })?;
        }
        let opened_at = engine.head()?;
        let class = Self {
            name,
            engine,
            key,
            opened_at,
            guests: Mutex::default(),
            updating: Mutex::new(()),
        };
        class.update_guests()?;
        Ok(class)
    }

    pub(crate) fn guest(&self, token: &str) -> Option<Arc<Guest>> {
        lock(&self.guests).get(&blake3::hash(token.as_bytes())).cloned()
    }

    /// Reads the seats from the log, and gives their occupants. It blocks.
    pub(crate) fn update_guests(&self) -> Result<Vec<Occupant>> {
        let _updating = lock(&self.updating);
        let occupants = self.engine.call(Occupants)?;
        let before = lock(&self.guests).clone();
        let mut known = HashMap::<_, _>::from_iter(before.iter().map(|it| (&it.1.occupant, it)));
        let entry = |occupant: &Occupant| match known.remove(occupant) {
            Some((hash, guest)) => (*hash, guest.clone()),
            None => {
                let hash = blake3::hash(self.key.token(occupant).as_bytes());
                (hash, Arc::new(Guest::new(occupant.clone(), &self.engine)))
            }
        };
        let now = occupants.iter().map(entry).collect();
        *lock(&self.guests) = now;
        Ok(occupants)
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
