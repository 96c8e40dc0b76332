//! The caches that games keep outside the engine, such as fitted guessers.
//!
//! They may hold a text that is later redacted. So each redaction, which starts a new *generation*
//! of the log, replaces them with empty ones.

use std::{
    any::Any,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use parlor_store::Generation;

/// The games' caches for one generation of the log: at most one value of each type.
#[derive(Default)]
pub(in crate::engine) struct Locals {
    pub generation: Generation,
    values: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Locals {
    pub(in crate::engine) fn get_or_default<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut values = lock(&self.values);
        values.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Arc::<T>::default();
            values.push(value.clone());
            value
        })
    }
}

/// The games' caches since the last redaction. The worker and the handles share this.
#[derive(Clone, Default)]
pub(in crate::engine) struct CurrentLocals(Arc<Mutex<Arc<Locals>>>);

impl CurrentLocals {
    pub(in crate::engine) fn get(&self) -> Arc<Locals> {
        lock(&self.0).clone()
    }

    /// Replaces the caches with empty ones, unless they already belong to `generation`.
    pub(super) fn move_to(&self, generation: Generation) {
        let mut current = lock(&self.0);
        if current.generation != generation {
            *current = Arc::new(Locals { generation, ..Locals::default() });
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
