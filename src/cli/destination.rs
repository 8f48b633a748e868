//! Where a command's world goes: a file or stdout, and somewhere else rather than nowhere.

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};

use super::{
    bad_usage,
    input::is_pipe,
    meter::{JOB, catch_interrupts},
    say,
};
use crate::{
    formats::{Format, Loaded, Output, Replacement, WriteError, back_up, grouped, unused_name},
    world::{Progress, World},
};

/// A place for a world that has been found writable.
pub struct Destination {
    path: PathBuf,
    output: Output,
    /// What the file holds beside the world, if it is also the one that was read.
    extras_at_stake: Option<String>,
}

/// A reader that has had enough, as `head` does, is no failure.
pub fn ignoring_closed_pipe(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    to_stdout_through(io::stdout().lock(), write)
}

pub fn to_stdout_through(stdout: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, stdout);
    ignoring_closed_pipe(write(&mut out).and_then(|()| out.flush())).context("cannot write stdout")
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_same_name = || std::path::absolute(a).ok() == std::path::absolute(b).ok();
    // Opening a pipe to compare it would wait for its other end.
    is_same_name() || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// What a file holds beside its world, as words of a sentence.
pub fn list_extras(loaded: &Loaded) -> Option<String> {
    let names: Vec<String> = loaded.extras.iter().map(ToString::to_string).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

impl Destination {
    pub fn check(path: &Path, format: Option<Format>) -> Result<Self> {
        let output = Output::for_path(path, format)
            .unwrap_or_else(|error| bad_usage(&format!("cannot write {}: {error}", path.display())));
        let destination = Self { path: path.into(), output, extras_at_stake: None };
        if !destination.is_stdout() {
            Replacement::check(path).with_context(|| destination.failure())?;
        }
        Ok(destination)
    }

    /// Takes note of the file that the world came from, and refuses a format that cannot hold it.
    pub fn prepare_for(&mut self, loaded: &Loaded, source: &Path) -> Result<()> {
        self.output.classic = loaded.classic;
        self.extras_at_stake = list_extras(loaded).filter(|_| !self.is_stdout() && is_same_file(source, &self.path));
        self.losses(&loaded.world).map(drop)
    }

    pub fn is_stdout(&self) -> bool {
        is_pipe(&self.path)
    }

    pub fn name(&self) -> String {
        if self.is_stdout() { "stdout".into() } else { self.path.display().to_string() }
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.name())
    }

    /// The settings that would be dropped, or why the format cannot hold this world at all.
    fn losses(&self, world: &World) -> Result<Vec<&'static str>> {
        self.output.format.losses(world).with_context(|| self.failure())
    }

    /// Saves the result of a run: even after Ctrl-C, and somewhere else if it cannot go here. A run that stopped early
    /// also goes to a rescue file, which is returned, unless this output is sure to be able to finish it.
    pub fn save_result(&self, world: &World, quiet: bool) -> Result<Option<PathBuf>> {
        let is_at_risk = || self.is_pipe_or_terminal() || !self.losses(world).is_ok_and(|losses| losses.is_empty());
        // This comes first, as a pipe may never take the output.
        let rescue = (world.iterations > 0 && is_at_risk()).then(|| self.save_elsewhere(world));
        if let Err(error) = self.write(world, quiet, &Progress::new()) {
            return Err(match rescue.unwrap_or_else(|| self.save_elsewhere(world)) {
                Ok(path) => anyhow!("{error:#}; the world was saved to {} instead", path.display()),
                Err(_) => error,
            });
        }
        rescue.transpose().with_context(|| format!("{} may not be enough to finish the run", self.name()))
    }

    /// Says where a run that stopped early can be taken up again.
    pub fn describe_unfinished(&self, world: &World, rescue: Option<&Path>) -> String {
        let name = self.name();
        let generation = grouped(world.generation);
        let left = format!("with {} iterations left", grouped(world.iterations));
        let Some(rescue) = rescue else { return format!("{name} holds generation {generation}, {left}") };
        let reached = if self.is_pipe_or_terminal() {
            format!("generation {generation} may not have been read from {name}")
        } else {
            format!("{name} holds generation {generation}, as cells only")
        };
        format!("{reached}; {} holds the whole world, {left}", rescue.display())
    }

    /// Ctrl-C also ends a pipe's reader, perhaps just after a write that succeeded, so no write shows that it arrived.
    fn is_pipe_or_terminal(&self) -> bool {
        let path = if self.is_stdout() { Path::new("/dev/stdout") } else { &self.path };
        path != Path::new("/dev/null") && path.metadata().map_or(self.is_stdout(), |file| !file.is_file())
    }

    /// Saves the world, whole and compact, under a new name in the first folder that takes it.
    fn save_elsewhere(&self, world: &World) -> Result<PathBuf> {
        let name = self.path.file_prefix().filter(|_| !self.is_stdout()).unwrap_or("out".as_ref());
        let is_device = self.path.metadata().is_ok_and(|file| !file.is_file()) || self.path.starts_with("/dev");
        let beside = self.path.parent().filter(|_| !is_device).unwrap_or(Path::new("")).to_owned();
        let output = Output { gzip: true, ..Format::Rle.into() };
        let folders = [Some(beside), std::env::home_dir(), Some(std::env::temp_dir())].into_iter().flatten();
        let mut paths = folders.map(|folder| unused_name(&folder.join(name), "rescued.rle.gz"));
        paths.find(|path| output.save(path, world, &Progress::new()).is_ok()).context("no folder takes the world")
    }

    /// Saves unless Ctrl-C comes first, which then leaves nothing behind.
    pub fn save_or_give_up(&self, world: &World, quiet: bool) -> Result<()> {
        if !self.is_stdout() {
            catch_interrupts();
        }
        self.write(world, quiet, &JOB)
    }

    fn write(&self, world: &World, quiet: bool, progress: &Progress) -> Result<()> {
        let losses = self.losses(world)?;
        if self.is_stdout() {
            to_stdout(|out| self.output.write(out, world))?;
        } else {
            self.keep_original(quiet).with_context(|| self.failure())?;
            let saved = match self.output.save(&self.path, world, progress) {
                Err(WriteError::Io(error)) => ignoring_closed_pipe(Err(error)).map_err(WriteError::Io),
                outcome => outcome.map(drop),
            };
            saved.with_context(|| self.failure())?;
        }
        if !losses.is_empty() && !quiet {
            say(&format!("warning: {}: {} does not keep: {}", self.name(), self.output.format, losses.join(", ")));
        }
        Ok(())
    }

    /// Copies the file that is about to be replaced, if it is the only place that some of its contents are.
    fn keep_original(&self, quiet: bool) -> io::Result<()> {
        let Some(extras) = &self.extras_at_stake else { return Ok(()) };
        let backup = back_up(&self.path)?;
        if !quiet {
            say(&format!("{} keeps the original, with its {extras}", backup.display()));
        }
        Ok(())
    }
}
