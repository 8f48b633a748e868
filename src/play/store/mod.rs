//! What the game keeps between runs, in the player's data folder.

mod autosave;
mod settings;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use autosave::{Autosave, Orphan, Work};
use serde::{Serialize, de::DeserializeOwned};
pub use settings::Settings;

use crate::formats::Replacement;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// The contents of a TOML file. A damaged one is set aside as `NAME.damaged`, so that it is not saved over.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.folder.join(name);
        let contents = toml::from_slice(&fs::read(&path).ok()?).ok();
        if contents.is_none() {
            fs::rename(&path, path.with_added_extension("damaged")).ok();
        }
        contents
    }

    pub fn save(&self, name: &str, contents: &impl Serialize) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = Replacement::begin(&self.folder.join(name))?;
        io::Write::write_all(&mut file, toml::to_string(contents).map_err(io::Error::other)?.as_bytes())?;
        file.commit()
    }

    pub fn autosave(&self) -> Autosave {
        Autosave::new(self.folder.join("autosave"))
    }
}
