//! The stamps that the player has kept, in the data folder.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Preview;
use crate::{
    formats::{Format, Output, parse, storable},
    play::store::Store,
    world::{About, World},
};

const FILE: &str = "stamps.toml";

#[derive(Clone, Serialize, Deserialize)]
pub struct OwnStamp {
    pub name: String,
    pub rle: String,
    #[serde(skip)]
    preview: OnceLock<Result<Preview, String>>,
}

impl OwnStamp {
    pub fn preview(&self) -> &Result<Preview, String> {
        self.preview.get_or_init(|| parse(&self.rle).map(|world| Preview::of(&world)).map_err(|why| why.to_string()))
    }

    fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.rle == other.rle
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kept {
    #[serde(default, rename = "stamp")]
    stamps: Vec<OwnStamp>,
}

pub struct OwnStamps {
    store: Store,
    kept: Kept,
}

impl OwnStamps {
    pub fn load(store: &Store) -> Self {
        Self { store: store.clone(), kept: store.load(FILE).unwrap_or_default() }
    }

    /// Oldest first.
    pub fn all(&self) -> &[OwnStamp] {
        &self.kept.stamps
    }

    /// Numbers the name if it is taken. What another window has kept meanwhile stays in the file.
    pub fn keep(&mut self, name: &str, pattern: &World) {
        let stem = Some(storable(name.trim())).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "Stamp".into());
        let mut name = stem.clone();
        let mut number = 1;
        while self.all().iter().any(|other| other.name == name) {
            number += 1;
            name = format!("{stem} {number}");
        }
        let named = World { about: About { name: name.clone(), ..About::default() }, ..pattern.clone() };
        let rle = Output::from(Format::Rle).to_text(&named);
        let stamp = OwnStamp { name, rle, preview: OnceLock::new() };
        self.kept.stamps.push(stamp.clone());
        self.store.update(FILE, move |stored: &mut Kept| stored.stamps.push(stamp));
    }

    pub fn forget(&mut self, stamp: OwnStamp) {
        self.kept.stamps.retain(|other| !other.is_same(&stamp));
        self.store.update(FILE, move |stored: &mut Kept| stored.stamps.retain(|other| !other.is_same(&stamp)));
    }
}
