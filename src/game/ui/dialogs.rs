//! The file dialog, and which other dialog is up.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Modal, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Interface, help::help_ui};
use crate::{
    game::grid::Grid,
    picture::Animation,
    play::sandbox::{Event, Sandbox},
};

const OPENABLE: &str = "Worlds, patterns and levels";
/// A recording is the next ten seconds or so of play.
const RECORDED_FRAMES: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save,
    Picture,
    Animation,
}

impl Purpose {
    /// Its title, and the kinds of file to save with the usual one first.
    fn describe(self) -> (&'static str, &'static [(&'static str, &'static str)]) {
        match self {
            Self::Open => ("Open a world or a pattern", &[]),
            Self::Save => (
                "Save the world",
                &[
                    ("Kindred XML", "xml"),
                    ("RLE, compact", "rle"),
                    ("Plaintext", "cells"),
                    ("Life 1.06", "lif"),
                    ("Text grid", "txt"),
                ],
            ),
            Self::Picture => ("Export a picture", &[("PNG", "png")]),
            Self::Animation => ("Record the next 200 frames at this speed", &[("GIF", "gif")]),
        }
    }
}

#[derive(Default)]
pub struct Dialogs {
    files: Option<(Purpose, FileDialog)>,
    last_folder: Option<PathBuf>,
    pub shows_help: bool,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.files.is_some() || self.shows_help
    }

    pub fn browse(&mut self, purpose: Purpose, sandbox: &mut Sandbox) {
        // The moment to be saved must not move on while it is being named.
        if purpose != Purpose::Open {
            sandbox.pause();
        }
        let (title, kinds) = purpose.describe();
        let file = sandbox.file().map(|file| file.path.as_path());
        let mut dialog =
            FileDialog::new().title(title).anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0)).show_devices(false);
        if let Some(folder) = self.last_folder.as_deref().or(file.and_then(Path::parent)) {
            dialog = dialog.initial_directory(folder.into());
        }
        if let Some((usual, extension)) = kinds.first() {
            let stem = file.and_then(Path::file_prefix).map_or("world".into(), |stem| stem.to_string_lossy());
            dialog = kinds.iter().fold(dialog, |dialog, (name, extension)| dialog.add_save_extension(name, extension));
            dialog = dialog.default_save_extension(usual).default_file_name(&format!("{stem}.{extension}"));
            dialog.save_file();
        } else {
            let extensions =
                vec!["xml", "rle", "cells", "lif", "life", "txt", "gz", "toml", "XML", "RLE", "LIF", "TXT"];
            dialog = dialog.add_file_filter_extensions(OPENABLE, extensions).default_file_filter(OPENABLE);
            dialog.pick_file();
        }
        self.files = Some((purpose, dialog));
    }
}

impl Interface {
    pub(super) fn dialogs_ui(&mut self, context: &egui::Context, grid: &mut Grid) {
        if let Some((purpose, mut dialog)) = self.dialogs.files.take() {
            dialog.config_mut().default_size = (context.content_rect().size() * 0.8).min(vec2(860.0, 640.0));
            dialog.update(context);
            match dialog.take_picked() {
                Some(path) => self.use_path(purpose, path, grid),
                None if *dialog.state() == DialogState::Open => self.dialogs.files = Some((purpose, dialog)),
                None => {}
            }
        }
        if self.dialogs.shows_help {
            let modal = Modal::new("help".into())
                .frame(egui::Frame::window(&context.global_style()))
                .show(context, |ui| help_ui(ui, grid.mode()));
            self.dialogs.shows_help = !(modal.inner || modal.should_close());
        }
        self.closing_ui(context, grid);
    }

    fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, grid: &mut Grid) {
        self.dialogs.last_folder = path.parent().map(Path::to_owned);
        if let (Some((_, usual)), None) = (purpose.describe().1.first(), path.extension()) {
            path.set_extension(usual);
            // The dialog asked about overwriting only for the name as typed.
            if path.exists() {
                return self.notices.add(Event::Error(format!(
                    "{} exists already. To replace it, choose it by its full name.",
                    path.display()
                )));
            }
        }
        let speed = grid.sandbox.pace.speed.min(10_000.0);
        match purpose {
            Purpose::Open => self.open(grid, path),
            Purpose::Save => grid.sandbox.save(path),
            Purpose::Picture => grid.sandbox.export_png(path),
            Purpose::Animation => {
                let every = (speed / 30.0).ceil() as u64;
                let animation = Animation {
                    generations: RECORDED_FRAMES * every,
                    every,
                    frames_per_second: speed / every as f64,
                    scale: None,
                };
                grid.sandbox.export_gif(path, animation);
            }
        }
    }
}
