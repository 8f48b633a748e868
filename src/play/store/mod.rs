//! What the game keeps between runs, in the player's data folder. Several windows may share one.

mod autosave;
mod settings;
mod slot;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

pub use autosave::{Autosave, Orphan, Work};
use serde::{Serialize, de::DeserializeOwned};
pub use settings::{Settings, SettingsFile};
pub use slot::Slot;

use super::job::{Crash, Job};
use crate::formats::{Replacement, excerpt, unused_name};

/// The folder's TOML files. They are written in the background and in order; the last clone waits for that.
#[derive(Clone)]
pub struct Store {
    folder: Folder,
    last_write: Arc<LastWrite>,
}

#[derive(Clone)]
struct Folder {
    path: PathBuf,
    /// What the player is yet to hear.
    problems: Arc<Mutex<Vec<String>>>,
}

#[derive(Default)]
struct LastWrite(Mutex<Option<Job<()>>>);

impl LastWrite {
    fn wait(&self) {
        drop(self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map(Job::wait));
    }
}

impl Drop for LastWrite {
    fn drop(&mut self) {
        self.wait();
    }
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        Self { folder: Folder { path: folder.into(), problems: Arc::default() }, last_write: Arc::default() }
    }

    /// The contents of a file. One that is rejected is set aside, so that it is never saved over, and reported.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.last_write.wait();
        self.folder.load(name)
    }

    pub fn save<T: Serialize + Send + 'static>(&self, name: &str, contents: T) {
        self.write_later(name, move |folder, name| folder.write(name, &contents));
    }

    /// Saves what `change` makes of the file as it is by then, so that another window's changes are kept.
    pub fn update<T: Serialize + DeserializeOwned + Default>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) + Send + 'static,
    ) {
        self.write_later(name, move |folder, name| {
            let lock = lock_file(&folder.path.join(name))?;
            lock.lock()?;
            let mut contents = folder.load(name).unwrap_or_default();
            change(&mut contents);
            folder.write(name, &contents)
        });
    }

    fn write_later(&self, name: &str, write: impl FnOnce(&Folder, &str) -> io::Result<()> + Send + 'static) {
        let folder = self.folder.clone();
        let name = name.to_owned();
        let mut last = self.last_write.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = last.take();
        *last = Some(Job::spawn(move |_| {
            drop(earlier.map(Job::wait));
            let outcome = catch_unwind(AssertUnwindSafe(|| write(&folder, &name)));
            if let Err(error) = outcome.unwrap_or_else(|panic| Err(io::Error::other(Crash::of(&*panic)))) {
                folder.report(format!("Could not save {name}: {error}"));
            }
        }));
    }

    /// What has gone wrong since the last call, in words for the player.
    pub fn take_problems(&self) -> Vec<String> {
        std::mem::take(&mut self.folder.problems.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Moves a file of the folder out of the way, and reports `why`.
    pub fn set_aside(&self, path: &Path, why: &str) {
        self.folder.set_aside(path, why);
    }

    pub fn autosave(&self) -> Autosave {
        Autosave::new(self.folder.path.join("autosave"))
    }
}

impl Folder {
    fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.path.join(name);
        let contents = match fs::read(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return None,
            Err(error) => Err(error.to_string()),
            Ok(bytes) => toml::from_slice(&bytes).map_err(|error| error.message().to_owned()),
        };
        contents.inspect_err(|why| self.set_aside(&path, why)).ok()
    }

    fn write(&self, name: &str, contents: &impl Serialize) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut file = Replacement::begin(&self.path.join(name))?;
        file.write_all(toml::to_string(contents).map_err(io::Error::other)?.as_bytes())?;
        file.commit()
    }

    fn set_aside(&self, path: &Path, why: &str) {
        let aside = unused_name(path, "damaged");
        let place = if fs::rename(path, &aside).is_ok() { &aside } else { path };
        let name = path.file_name().unwrap_or_default().display();
        self.report(format!("Could not read {name}: {}. It is kept as {}", excerpt(why, 120), place.display()));
    }

    fn report(&self, problem: String) {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
    }
}

/// The file whose lock stands for the one at `path`, which is itself replaced with every save.
fn lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::options().create(true).append(true).open(path.with_extension("lock"))
}
