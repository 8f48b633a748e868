//! A scratch folder in which to run the program.

use std::{
    path::PathBuf,
    process::{Child, Command},
    time::{Duration, Instant},
};

use kindred::{
    formats::{self, Output, ReadOptions},
    world::{Progress, World},
};

pub struct Folder(tempfile::TempDir);

/// A process that ends with its owner.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Said {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn save(&self, name: &str, world: &World) {
        Output::for_path(&self.path(name), None).unwrap().save(&self.path(name), world, &Progress::new()).unwrap();
    }

    #[track_caller]
    pub fn open(&self, name: &str) -> World {
        formats::open(&self.path(name), &ReadOptions::default(), &Progress::new()).unwrap().world
    }

    /// The program, with no display and with its settings kept in this folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kindred"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("KINDRED_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_BACKTRACE");
        command
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Said {
        let done = self.command(arguments).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(done.status.code(), Some(status), "kindred {arguments}: {err}");
        Said { out, err }
    }
}

/// Polls until `is_done`; the limit is only there to end a test that has failed.
#[track_caller]
pub fn wait_for(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
