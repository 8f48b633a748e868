//! The player's preferences.

use std::{ops::RangeInclusive, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::Store;

const FILE: &str = "settings.toml";
const RECENT_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Plain squares, with no glow, ghosts or sparks.
    pub flat: bool,
    pub ground_tint: bool,
    pub grid_lines: bool,
    pub forecast: bool,
    pub ui_scale: f32,
    pub window_size: (u32, u32),
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    pub has_seen_welcome: bool,
    pub has_learned_duel: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flat: false,
            ground_tint: true,
            grid_lines: true,
            forecast: true,
            ui_scale: 1.0,
            window_size: (1280, 720),
            recent_files: Vec::new(),
            has_seen_welcome: false,
            has_learned_duel: false,
        }
    }
}

impl Settings {
    pub const UI_SCALES: RangeInclusive<f32> = 0.75..=3.0;

    /// The stored settings, with defaults for whatever is missing or makes no sense.
    pub fn load(store: &Store) -> Self {
        let (mut settings, defaults) = (store.load::<Self>(FILE).unwrap_or_default(), Self::default());
        if !Self::UI_SCALES.contains(&settings.ui_scale) {
            settings.ui_scale = defaults.ui_scale;
        }
        if [settings.window_size.0, settings.window_size.1].iter().any(|side| !(320..=7680).contains(side)) {
            settings.window_size = defaults.window_size;
        }
        settings.recent_files.truncate(RECENT_FILES);
        settings
    }

    pub fn save(&self, store: &Store) -> std::io::Result<()> {
        store.save(FILE, self)
    }

    pub fn note_recent(&mut self, path: PathBuf) {
        // TOML holds only Unicode.
        if path.to_str().is_some() {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}
