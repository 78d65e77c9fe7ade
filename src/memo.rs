//! Work that is kept for the next thread that asks.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

pub struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Making one value may ask for another, so the lock is not held meanwhile.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let held = lock().get(&key).cloned();
        held.unwrap_or_else(|| {
            let made = make();
            lock().entry(key).or_insert(made).clone()
        })
    }
}
