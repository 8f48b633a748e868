//! The sandbox's files and clipboard: opening, saving, exporting, copying and pasting.

use std::{
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Finish, MANY_CELLS, Sandbox, SandboxEvent, report};
use crate::{
    formats::{self, Format, Loaded, Output, ReadOptions, Remedy, Replacement, excerpt},
    play::{edit::extract, library::name_of_file},
    world::{Edges, MAX_MEMORY, Progress, Rect, World, usable_memory},
};

/// The file that a world came from, or was last saved to whole.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// How to write it again; `None` if that would lose something that it holds.
    output: Option<Output>,
    /// See [`Output::classic`].
    classic: bool,
    modified: Option<SystemTime>,
    pub(super) is_input_of_a_run: bool,
}

impl SourceFile {
    fn new(path: &Path, output: Option<Output>, classic: bool) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            output,
            classic,
            modified: modified(path),
            is_input_of_a_run: false,
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn name_of(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), 80)
}

fn read_options() -> ReadOptions {
    ReadOptions { max_bytes: usable_memory(MAX_MEMORY), ..ReadOptions::default() }
}

fn as_stamp(pattern: World) -> SandboxEvent {
    let Some(bounds) = pattern.grid().bounds() else {
        return SandboxEvent::Note("That pattern is empty.".into());
    };
    let cells = pattern.grid().crop(bounds);
    SandboxEvent::Picked(Box::new(World { edges: Edges::Wall, ..pattern.with_grid(cells) }))
}

impl Sandbox {
    pub fn file(&self) -> Option<&SourceFile> {
        self.documents.file(self.now.document)
    }

    /// What to call the world on the board.
    pub fn title(&self) -> String {
        match (self.file(), self.now.field.world.about.name.as_str()) {
            (Some(file), _) => name_of(&file.path),
            (None, "") => "Untitled".into(),
            (None, name) => excerpt(name, 80),
        }
    }

    /// Opens a world, paused. A bad file leaves the present one as it is.
    pub fn open(&mut self, path: PathBuf, counts_from_one: Option<bool>) {
        self.work("Open", true, move |progress| {
            match formats::open(&path, &ReadOptions { counts_from_one, ..read_options() }, progress) {
                Ok(Loaded { world, format, warnings, extras, classic, .. }) => {
                    let output = Output::for_path(&path, None)
                        .ok()
                        .filter(|output| output.format == format && extras.is_empty());
                    let file = SourceFile::new(&path, output, classic);
                    Box::new(move |sandbox| {
                        sandbox.replace("Open", world);
                        sandbox.pause();
                        sandbox.events.extend(
                            warnings
                                .iter()
                                .map(|warning| SandboxEvent::Warning(format!("{}: {warning}", name_of(&path)))),
                        );
                        sandbox.events.push(SandboxEvent::Used(file.path.clone()));
                        sandbox.documents.set_file(sandbox.now.document, file);
                    })
                }
                Err(error) => {
                    let message = format!("Could not open {}: {error}", name_of(&path));
                    report(if error.remedy == Some(Remedy::CountFromOne) {
                        SandboxEvent::CountsFromOne(message, path)
                    } else {
                        SandboxEvent::Error(message)
                    })
                }
            }
        });
    }

    /// Opens an autosaved world as unsaved work.
    pub fn recover(&mut self, path: PathBuf) {
        self.work("Recover", true, move |progress| match formats::open(&path, &read_options(), progress) {
            Ok(loaded) => Box::new(move |sandbox| {
                sandbox.replace_with_unsaved("Recover", loaded.world);
                sandbox.events.push(SandboxEvent::Recovered(sandbox.now.document));
            }),
            Err(error) if error.remedy.is_some() => {
                report(SandboxEvent::Error(format!("Could not recover it: {error}")))
            }
            Err(error) => report(SandboxEvent::Unrecoverable(error.to_string())),
        });
    }

    /// The world's own file, if saving over it would lose nothing that it or the world holds.
    pub fn path_to_save_over(&self) -> Option<PathBuf> {
        let file = self.file()?;
        let keeps_all = file.output?.format.losses(&self.now.field.world).is_ok_and(|losses| losses.is_empty());
        (keeps_all && !file.is_input_of_a_run && modified(&file.path) == file.modified).then(|| file.path.clone())
    }

    /// The name to offer for a new file, without an extension.
    pub fn suggested_name(&self) -> String {
        match self.file() {
            Some(file) if file.is_input_of_a_run => "out".into(),
            file => {
                file.and_then(|file| file.path.file_prefix()).map_or("world".into(), |name| name.display().to_string())
            }
        }
    }

    fn start_writing(&mut self, name: &'static str, write: impl FnOnce(&Progress) -> Finish + Send + 'static) {
        self.events.extend(self.writing.start(name, write).err());
    }

    /// Saves in the format of the extension. One that drops settings is an export, and leaves the world unsaved.
    pub fn save(&mut self, path: PathBuf) {
        let world = self.now.field.world.clone();
        let document = self.now.document;
        let version = self.now.version;
        let has_later_edits = self.now.latest_work().generation > world.generation;
        let classic = self.file().is_some_and(|file| file.classic);
        self.start_writing("Save", move |progress| {
            let name = name_of(&path);
            let output = Output::for_path(&path, None).map(|output| Output { classic, ..output });
            match output.and_then(|output| Ok((output, output.save(&path, &world, progress)?))) {
                Ok((output, losses)) if losses.is_empty() => {
                    let file = SourceFile::new(&path, Some(output), classic);
                    Box::new(move |sandbox| {
                        sandbox.events.push(SandboxEvent::Used(file.path.clone()));
                        sandbox.documents.note_overwritten(&file.path);
                        sandbox.documents.set_file(document, file);
                        if has_later_edits {
                            sandbox.events.push(SandboxEvent::Warning(format!(
                                "Saved this generation to {name}. Your edits in later ones are not in it."
                            )));
                        } else {
                            sandbox.documents.note_saved(document, version, &world);
                            sandbox.events.push(SandboxEvent::Note(format!("Saved {name}")));
                        }
                    })
                }
                Ok((output, losses)) => report(SandboxEvent::Warning(format!(
                    "Exported {name}, but {} does not keep: {}.",
                    output.format,
                    losses.join(", ")
                ))),
                Err(_) if progress.is_cancelled() => {
                    report(SandboxEvent::Warning(format!("Cancelled: {name} was not saved.")))
                }
                Err(error) => report(SandboxEvent::Error(format!("Could not save {name}: {error}"))),
            }
        });
    }

    /// Writes a file in the background, and says how that went.
    pub fn export(
        &mut self,
        name: &'static str,
        path: PathBuf,
        write: impl FnOnce(&mut Replacement, &Progress) -> io::Result<()> + Send + 'static,
    ) {
        self.start_writing(name, move |progress| {
            let written =
                Replacement::begin(&path).and_then(|mut file| write(&mut file, progress).and_then(|()| file.commit()));
            report(match written {
                Ok(()) => SandboxEvent::Note(format!("Exported {}", name_of(&path))),
                Err(_) if progress.is_cancelled() => {
                    SandboxEvent::Warning(format!("Cancelled: {} was not exported.", name_of(&path)))
                }
                Err(error) => SandboxEvent::Error(format!("Could not export {}: {error}", name_of(&path))),
            })
        });
    }

    /// Puts `area` on the clipboard as RLE, and empties it if `cuts`.
    pub fn copy(&mut self, area: Rect, cuts: bool) {
        let mut world = self.now.field.world.clone();
        let name = if cuts { "Cut" } else { "Copy" };
        self.work(name, self.load_in(area) > MANY_CELLS, move |progress| -> Finish {
            let mut rle = Vec::new();
            // Only cancelling fails, and then nobody waits for the result.
            Output::from(Format::Rle).write(&mut progress.watch(&mut rle), &extract(&world, area)).ok();
            let text = String::from_utf8_lossy(&rle).into_owned();
            if cuts {
                world.grid_mut().fill(area, None);
            }
            Box::new(move |sandbox| {
                sandbox.events.push(SandboxEvent::Copied(text));
                sandbox.accept(name, world, false);
            })
        });
    }

    /// Reads a file, to be held as a stamp under the file's name.
    pub fn pick_up(&mut self, path: PathBuf) {
        self.work("Read the pattern", true, move |progress| match formats::open(&path, &read_options(), progress) {
            Ok(Loaded { mut world, warnings, .. }) => {
                world.about.name = name_of_file(&path);
                let warn = |warning| SandboxEvent::Warning(format!("{}: {warning}", name_of(&path)));
                let events: Vec<_> = std::iter::once(as_stamp(world)).chain(warnings.iter().map(warn)).collect();
                Box::new(|sandbox| sandbox.events.extend(events))
            }
            Err(error) => report(SandboxEvent::Error(format!("Could not read {}: {error}", name_of(&path)))),
        });
    }

    /// Reads a pattern in any format from the clipboard's text, to be held as a stamp.
    pub fn paste(&mut self, text: String) {
        self.work("Paste", text.len() > 100_000, move |progress| {
            let events = match formats::read(text.as_bytes(), None, &read_options(), progress) {
                Ok(Loaded { world, warnings, .. }) => {
                    let warn = |warning| SandboxEvent::Warning(format!("The clipboard: {warning}"));
                    std::iter::once(as_stamp(world)).chain(warnings.iter().map(warn)).collect()
                }
                Err(error) => vec![SandboxEvent::Error(format!("The clipboard holds no pattern: {error}"))],
            };
            Box::new(|sandbox| sandbox.events.extend(events))
        });
    }
}
