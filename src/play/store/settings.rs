//! The player's preferences.

use std::{
    ops::RangeInclusive,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::Store;

const FILE: &str = "settings.toml";
const RECENT_FILES: usize = 8;
/// Settings are saved once they have stayed the same this long, so that dragging a window's edge is one write.
const DELAY: Duration = Duration::from_millis(800);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Plain squares, with no glow, ghosts or sparks.
    pub flat: bool,
    pub ground_tint: bool,
    pub grid_lines: bool,
    pub forecast: bool,
    /// For a trackpad that the system reports as a wheel.
    pub scroll_pans: bool,
    pub ui_scale: f32,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub window_size: (u32, u32),
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    /// The one that the Patterns tab browses.
    pub pattern_folder: Option<PathBuf>,
    pub has_seen_welcome: bool,
    pub has_learned_duel: bool,
    pub has_seen_expedition: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flat: false,
            ground_tint: true,
            grid_lines: true,
            forecast: true,
            scroll_pans: false,
            ui_scale: 1.0,
            volume: 0.7,
            muted: false,
            window_size: (1280, 720),
            recent_files: Vec::new(),
            pattern_folder: None,
            has_seen_welcome: false,
            has_learned_duel: false,
            has_seen_expedition: false,
        }
    }
}

impl Settings {
    pub const UI_SCALES: RangeInclusive<f32> = 0.75..=3.0;

    /// The stored settings, with defaults for whatever is missing or makes no sense.
    pub fn load(store: &Store) -> Self {
        let mut settings = store.load::<Self>(FILE).unwrap_or_default();
        let defaults = Self::default();
        if !Self::UI_SCALES.contains(&settings.ui_scale) {
            settings.ui_scale = defaults.ui_scale;
        }
        if !(0.0..=1.0).contains(&settings.volume) {
            settings.volume = defaults.volume;
        }
        if [settings.window_size.0, settings.window_size.1].iter().any(|side| !(320..=7680).contains(side)) {
            settings.window_size = defaults.window_size;
        }
        settings.recent_files.truncate(RECENT_FILES);
        settings
    }

    /// Takes over whatever differs between two states of another window's settings, and keeps the rest.
    fn adopt_changes(&mut self, before: &Self, after: &Self) {
        let tables = [&*self, before, after].map(toml::Table::try_from);
        let [Ok(mut merged), Ok(old), Ok(new)] = tables else { return };
        merged.extend(new.into_iter().filter(|(key, value)| old.get(key) != Some(value)));
        let earlier_files = std::mem::take(&mut self.recent_files);
        *self = merged.try_into().unwrap_or_else(|_| after.clone());
        let recent_files = std::mem::replace(&mut self.recent_files, earlier_files);
        recent_files.into_iter().rev().for_each(|path| self.note_recent(path));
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

/// Saves this window's changes to the settings: a little after they stop, and as it is dropped.
pub struct SettingsFile {
    store: Store,
    saved: Settings,
    latest: Settings,
    changed_at: Option<Instant>,
}

impl SettingsFile {
    pub fn new(store: &Store, loaded: &Settings) -> Self {
        Self { store: store.clone(), saved: loaded.clone(), latest: loaded.clone(), changed_at: None }
    }

    pub fn follow(&mut self, settings: &Settings) {
        if self.latest != *settings {
            self.latest.clone_from(settings);
            self.changed_at = Some(Instant::now());
        }
        if self.changed_at.take_if(|since| since.elapsed() > DELAY).is_some() {
            self.save();
        }
    }

    pub fn is_behind(&self) -> bool {
        self.changed_at.is_some()
    }

    fn save(&mut self) {
        let before = std::mem::replace(&mut self.saved, self.latest.clone());
        let after = self.latest.clone();
        if before != after {
            self.store.update(FILE, move |stored: &mut Settings| stored.adopt_changes(&before, &after));
        }
    }
}

impl Drop for SettingsFile {
    fn drop(&mut self) {
        self.save();
    }
}
