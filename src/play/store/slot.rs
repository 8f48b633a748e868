//! A stored file that belongs to one window at a time, such as the duel in progress.

use std::{cmp::Reverse, fs::File};

use serde::{Serialize, de::DeserializeOwned};

use super::{Store, lock_file};

/// More windows than this share the last file.
const MAX_SLOTS: u32 = 64;

pub struct Slot {
    store: Store,
    name: String,
    /// Absent where the folder takes no locks.
    _lock: Option<File>,
}

impl Slot {
    /// One of `STEM.toml`, `STEM-2.toml` and so on that no other window has, with its contents. It is the newest that
    /// `is_unfinished`, so that none of those is forgotten; failing that the newest of all, or else a new one.
    pub fn claim<T: DeserializeOwned>(
        store: &Store,
        stem: &str,
        is_unfinished: impl Fn(&T) -> bool,
    ) -> (Self, Option<T>) {
        let name = |number| if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") };
        let saved_at = |name: &str| store.folder.path.join(name).metadata().and_then(|file| file.modified()).ok();
        let names = || (1..=MAX_SLOTS).map(name);
        let saved = names().filter(|name| saved_at(name).is_some()).filter_map(|name| Self::take(store, name));
        let loaded = saved.filter_map(|slot| store.load(&slot.name).map(|contents: T| (slot, contents)));
        if let Some((slot, contents)) =
            loaded.min_by_key(|(slot, contents)| Reverse((is_unfinished(contents), saved_at(&slot.name))))
        {
            (slot, Some(contents))
        } else {
            let free = names().find_map(|name| Self::take(store, name));
            (free.unwrap_or(Self { store: store.clone(), name: name(MAX_SLOTS), _lock: None }), None)
        }
    }

    fn take(store: &Store, name: String) -> Option<Self> {
        let lock = lock_file(&store.folder.path.join(&name)).ok();
        let is_taken =
            lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)));
        (!is_taken).then(|| Self { store: store.clone(), name, _lock: lock })
    }

    pub fn save(&self, contents: impl Serialize + Send + 'static) {
        self.store.save(&self.name, contents);
    }
}

impl Drop for Slot {
    /// The file is only another window's to take once it is up to date.
    fn drop(&mut self) {
        self.store.last_write.wait();
    }
}
