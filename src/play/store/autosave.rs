//! Keeping unsaved work on disk. Each window writes `ID.rle` and holds a lock on `ID.lock`, so a save whose lock is
//! free was left by a window that never closed properly.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use crate::{
    formats::{Format, Output, WriteError},
    play::job::Job,
    world::{Progress, World},
};

const LEAST_WAIT: Duration = Duration::from_secs(1);
/// Each wait is this many times as long as the last save took, so that large worlds do not keep a core busy.
const WAIT_PER_SAVE: u32 = 20;

/// An autosave and the lock that makes it ours.
struct Claim {
    world: PathBuf,
    _lock: File,
}

impl Claim {
    fn new_in(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::take(&folder.join(format!("{:016x}.rle", rand::random::<u64>())))
    }

    fn take(world: &Path) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).open(world.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { world: world.into(), _lock: lock })
    }

    fn delete(&self) {
        fs::remove_file(&self.world).ok();
        fs::remove_file(self.world.with_extension("lock")).ok();
    }
}

/// Unsaved work from a window that is gone. While this exists, no other window offers it.
pub struct Orphan {
    claim: Claim,
    pub saved_at: SystemTime,
}

impl Orphan {
    pub fn path(&self) -> &Path {
        &self.claim.world
    }

    pub fn discard(self) {
        self.claim.delete();
    }
}

pub struct Autosave {
    folder: PathBuf,
    claim: Option<Arc<Claim>>,
    /// The world last handed to a save.
    kept: Option<World>,
    saving: Option<Job<Result<Duration, WriteError>>>,
    not_before: Instant,
}

impl Autosave {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, claim: None, kept: None, saving: None, not_before: Instant::now() }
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

    /// Takes over the file of an orphan that has been recovered, so that the work is never without one.
    pub fn adopt(&mut self, orphan: Orphan) {
        self.clear();
        self.claim = Some(Arc::new(orphan.claim));
    }

    /// Whether the disk is yet to catch up with `unsaved`.
    pub fn is_behind(&self, unsaved: Option<&World>) -> bool {
        self.saving.is_some() || self.kept.as_ref() != unsaved
    }

    /// Brings the disk up to date with `unsaved` in the background, if it is time. Returns any failure of the last save.
    pub fn update(&mut self, unsaved: Option<&World>) -> Result<(), WriteError> {
        if let Some(outcome) = Job::collect(&mut self.saving) {
            self.not_before = Instant::now()
                + outcome.as_ref().map_or(60 * LEAST_WAIT, |taken| LEAST_WAIT.max(*taken * WAIT_PER_SAVE));
            outcome?;
        }
        match unsaved {
            _ if self.saving.is_some() => {}
            None => self.clear(),
            Some(world) if Instant::now() >= self.not_before && self.kept.as_ref() != unsaved => self.start(world)?,
            Some(_) => {}
        }
        Ok(())
    }

    /// Brings the disk up to date with `unsaved` and waits for it, as the program ends.
    pub fn finish(&mut self, unsaved: Option<&World>) {
        self.saving.take().and_then(Job::wait);
        self.not_before = Instant::now();
        self.update(unsaved).ok();
        self.saving.take().and_then(Job::wait);
    }

    fn start(&mut self, world: &World) -> io::Result<()> {
        (self.kept, self.not_before) = (Some(world.clone()), Instant::now() + 60 * LEAST_WAIT);
        let claim = self.claim.take().map_or_else(|| Claim::new_in(&self.folder).map(Arc::new), Ok)?;
        self.claim = Some(Arc::clone(&claim));
        let world = world.clone();
        self.saving = Some(Job::spawn(move |_| {
            let started = Instant::now();
            Output::from(Format::Rle).save(&claim.world, &world, &Progress::new()).map(|_| started.elapsed())
        }));
        Ok(())
    }

    fn clear(&mut self) {
        self.saving.take().and_then(Job::wait);
        self.kept = None;
        if let Some(claim) = self.claim.take() {
            claim.delete();
        }
    }
}
