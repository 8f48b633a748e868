//! The file dialog, and which other dialog is up.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Modal, vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::{Interface, help::help_ui, widgets};
use crate::{formats::Format, game::grid::Grid, picture::Animation, play::sandbox::Sandbox};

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
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a world or a pattern",
            Self::Save => "Save the world",
            Self::Picture => "Export a picture",
            Self::Animation => "Record the next 200 frames at this speed",
        }
    }

    /// `path` with the extension that it needs, unless one was typed.
    fn complete(self, path: PathBuf, format: Format) -> PathBuf {
        let extension = match self {
            Self::Open => return path,
            Self::Save if Format::of_path(&path).is_ok_and(|typed| typed.is_some()) => return path,
            Self::Save => format.extensions()[0],
            Self::Picture => "png",
            Self::Animation => "gif",
        };
        let is_typed = path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension));
        if is_typed { path } else { path.with_added_extension(extension) }
    }
}

/// The dialog's own list of formats never tells which one was chosen, so this stands in for it.
fn formats_ui(ui: &mut egui::Ui, chosen: &mut Format) {
    widgets::section(ui, "Format");
    for (format, name, keeps) in [
        (Format::Xml, "XML", "Keeps everything."),
        (Format::Rle, "RLE", "Keeps everything, in far less room. Golly opens it if there is one species."),
        (Format::Plaintext, "Plaintext", "Keeps only the cells, of one species."),
        (Format::Life, "Life 1.06", "Keeps only the cells, of one species."),
        (Format::Text, "Text grid", "Keeps only the size and the cells, of up to nine species."),
    ] {
        ui.radio_value(chosen, format, name);
        if *chosen == format {
            widgets::hint(ui, &format!(".{}  {keeps}", format.extensions()[0]));
        }
    }
}

#[derive(Default)]
pub struct Dialogs {
    files: Option<(Purpose, FileDialog)>,
    format: Format,
    /// A file that exists, under a name that the dialog never saw in full and so did not ask about.
    to_replace: Option<(Purpose, PathBuf)>,
    last_folder: Option<PathBuf>,
    pub shows_help: bool,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.files.is_some() || self.to_replace.is_some() || self.shows_help
    }

    pub fn browse(&mut self, purpose: Purpose, sandbox: &mut Sandbox) {
        // The moment to be saved must not move on while it is being named.
        if purpose != Purpose::Open {
            sandbox.pause();
        }
        let file = sandbox.file().map(|file| file.path.as_path());
        let mut dialog =
            FileDialog::new().title(purpose.title()).anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0)).show_devices(false);
        if let Some(folder) = self.last_folder.as_deref().or(file.and_then(Path::parent)) {
            dialog = dialog.initial_directory(folder.into());
        }
        if purpose == Purpose::Open {
            let worlds = Format::ALL.into_iter().flat_map(Format::extensions);
            let known: Vec<_> = worlds.chain(&["gz", "toml"]).collect();
            let is_known = move |path: &Path| {
                path.extension().is_some_and(|found| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
            };
            dialog = dialog.add_file_filter(OPENABLE, Filter::new(is_known)).default_file_filter(OPENABLE);
            dialog.pick_file();
        } else {
            self.format = Format::Xml;
            dialog = dialog.default_file_name(&sandbox.suggested_name());
            dialog.save_file();
        }
        self.files = Some((purpose, dialog));
    }
}

impl Interface {
    pub(super) fn dialogs_ui(&mut self, context: &egui::Context, grid: &mut Grid) {
        if let Some((purpose, mut dialog)) = self.dialogs.files.take() {
            dialog.config_mut().default_size = (context.content_rect().size() * 0.8).min(vec2(860.0, 640.0));
            if purpose == Purpose::Save {
                dialog.set_right_panel_width(190.0);
                dialog.update_with_right_panel_ui(context, &mut |ui, _| formats_ui(ui, &mut self.dialogs.format));
            } else {
                dialog.update(context);
            }
            match dialog.take_picked() {
                Some(typed) => match purpose.complete(typed.clone(), self.dialogs.format) {
                    path if path != typed && path.exists() => self.dialogs.to_replace = Some((purpose, path)),
                    path => self.use_path(purpose, path, grid),
                },
                None if *dialog.state() == DialogState::Open => self.dialogs.files = Some((purpose, dialog)),
                None => {}
            }
        }
        if let Some((purpose, path)) = self.dialogs.to_replace.clone() {
            let modal =
                Modal::new("replace".into()).frame(egui::Frame::window(&context.global_style())).show(context, |ui| {
                    ui.label(format!("{} exists already.", path.file_name().unwrap_or_default().display()));
                    ui.horizontal(|ui| {
                        [ui.add(widgets::primary("Replace")), ui.button("Cancel")].map(|button| button.clicked())
                    })
                    .inner
                });
            if modal.inner[0] {
                self.use_path(purpose, path, grid);
            }
            self.dialogs.to_replace.take_if(|_| modal.inner.contains(&true) || modal.should_close());
        }
        if self.dialogs.shows_help {
            let modal = Modal::new("help".into())
                .frame(egui::Frame::window(&context.global_style()))
                .show(context, |ui| help_ui(ui, grid.mode()));
            self.dialogs.shows_help = !(modal.inner || modal.should_close());
        }
        self.closing_ui(context, grid);
    }

    fn use_path(&mut self, purpose: Purpose, path: PathBuf, grid: &mut Grid) {
        self.dialogs.last_folder = path.parent().map(Path::to_owned);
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
