//! Keeping unsaved work on disk. Each unsaved world is `ID.rle`, and its window holds a lock on `ID.lock`, so a save
//! whose lock is free was left by a window that never closed properly.

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use super::lock_file;
use crate::{
    formats::{Format, Output, WriteError},
    play::job::{Crash, Job},
    world::{Progress, World},
};

const LEAST_WAIT: Duration = Duration::from_secs(1);
const WAIT_AFTER_FAILURE: Duration = Duration::from_mins(1);
/// Each wait is this many times as long as the last save took, so that large worlds do not keep a core busy.
const WAIT_PER_SAVE: u32 = 20;

/// An unsaved world, and the number of its document.
pub type Work<'a> = (u64, &'a World);

/// An autosave and the lock that makes it ours.
struct Claim {
    path: PathBuf,
    /// What the file is known to hold.
    holds: Option<World>,
    _lock: File,
}

impl Claim {
    fn new_in(folder: &Path) -> io::Result<Self> {
        Self::take(&folder.join(format!("{:016x}.rle", rand::random::<u64>())))
    }

    fn take(path: &Path) -> io::Result<Self> {
        let lock = lock_file(path)?;
        lock.try_lock()?;
        Ok(Self { path: path.into(), holds: None, _lock: lock })
    }

    fn delete(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

/// Unsaved work from a window that is gone. While this exists, no other window offers it.
pub struct Orphan {
    claim: Claim,
    pub saved_at: SystemTime,
}

impl Orphan {
    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    pub fn discard(self) {
        self.claim.delete();
    }
}

/// A document, the world written for it, and how long that took.
type Written = Result<(u64, World, Duration), WriteError>;

/// Dropping it brings the disk up to date, which is the only notice that some ways of quitting give.
pub struct Autosave {
    folder: PathBuf,
    /// By document.
    claims: HashMap<u64, Claim>,
    /// What the disk should hold, by document.
    unsaved: Vec<(u64, World)>,
    saving: Option<Job<Written>>,
    not_before: Instant,
}

impl Autosave {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, claims: HashMap::new(), unsaved: Vec::new(), saving: None, not_before: Instant::now() }
    }

    /// The newest autosave that no window holds.
    pub fn find_orphan(&self) -> Option<Orphan> {
        let paths = self.folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        let saves = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rle"));
        let orphans = saves.filter_map(|path| {
            Some(Orphan { saved_at: path.metadata().ok()?.modified().ok()?, claim: Claim::take(&path).ok()? })
        });
        orphans.max_by_key(|orphan| orphan.saved_at)
    }

    /// Takes over the file of an orphan that has been recovered as `document`, so that the work is never without one.
    pub fn adopt(&mut self, document: u64, orphan: Orphan) {
        self.claims.insert(document, orphan.claim);
    }

    /// The work whose file is missing or out of date, that without any file first.
    fn stale(&self) -> Option<&(u64, World)> {
        let held = |document| self.claims.get(document).and_then(|claim| claim.holds.as_ref());
        let stale = self.unsaved.iter().filter(|(document, world)| held(document) != Some(world));
        stale.min_by_key(|(document, _)| held(document).is_some())
    }

    pub fn is_behind(&self) -> bool {
        self.saving.is_some() || self.stale().is_some()
    }

    /// Notes what the disk should hold from now on.
    pub fn keep(&mut self, unsaved: &[Work]) {
        self.unsaved = unsaved.iter().map(|&(document, world)| (document, world.clone())).collect();
    }

    /// Brings the disk up to date in the background, if it is time. Returns any failure of the last save.
    pub fn update(&mut self) -> Result<(), WriteError> {
        Job::collect(&mut self.saving).map_or(Ok(()), |written| self.note(written))?;
        if self.saving.is_none() && !(Instant::now() >= self.not_before && self.start()?) {
            self.delete_the_rest();
        }
        Ok(())
    }

    /// Brings the disk up to date, and waits for it.
    pub fn flush(&mut self) {
        // An earlier failure may be past, so everything gets one more try.
        drop(self.saving.take().map(|job| self.note(job.wait())));
        while self.start().is_ok() && self.saving.take().is_some_and(|job| self.note(job.wait()).is_ok()) {}
        self.delete_the_rest();
    }

    /// Returns whether there was anything to save.
    fn start(&mut self) -> io::Result<bool> {
        let Some((document, world)) = self.stale().cloned() else { return Ok(false) };
        self.not_before = Instant::now() + WAIT_AFTER_FAILURE;
        let claim = self.claims.remove(&document).map_or_else(|| Claim::new_in(&self.folder), Ok)?;
        let path = claim.path.clone();
        self.claims.insert(document, claim);
        self.saving = Some(Job::spawn(move |_| {
            let started = Instant::now();
            Output::from(Format::Rle).save(&path, &world, &Progress::new())?;
            Ok((document, world, started.elapsed()))
        }));
        Ok(true)
    }

    fn note(&mut self, written: Result<Written, Crash>) -> Result<(), WriteError> {
        let (document, world, taken) = written.map_err(io::Error::other)??;
        self.not_before = Instant::now() + LEAST_WAIT.max(taken * WAIT_PER_SAVE);
        self.claims.entry(document).and_modify(|claim| claim.holds = Some(world));
        Ok(())
    }

    fn delete_the_rest(&mut self) {
        let is_needless = |document: &u64, _: &mut Claim| self.unsaved.iter().all(|work| work.0 != *document);
        self.claims.extract_if(is_needless).for_each(|(_, claim)| claim.delete());
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.flush();
    }
}
