//! Timing, and the worlds that several benchmarks share.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use kindred::{
    formats::Output,
    world::{Edges, Layout, Progress, Seeding, World},
};

pub struct Bench {
    words: Vec<String>,
    folder: tempfile::TempDir,
}

impl Bench {
    pub fn from_arguments() -> Self {
        let words = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
        Self { words, folder: tempfile::tempdir().unwrap() }
    }

    pub fn row(&self, name: &str, figure: impl FnOnce() -> String) {
        if self.words.is_empty() || self.words.iter().any(|word| name.contains(word)) {
            println!("{name:<76} {}", figure());
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn save(&self, name: &str, world: &World) -> PathBuf {
        let path = self.path(name);
        Output::for_path(&path, None).unwrap().save(&path, world, &Progress::new()).unwrap();
        path
    }

    pub fn kindred(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kindred"));
        command.args(arguments.split(' ')).current_dir(self.folder.path());
        command
    }

    /// How long `kindred run` takes from `in.EXTENSION`, which this writes, to `out.EXTENSION`.
    pub fn time_run(&self, extension: &str, world: &World, iterations: u64) -> Duration {
        self.save(&format!("in.{extension}"), world);
        time_process(&mut self.kindred(&format!("run in.{extension} -o out.{extension} -n {iterations}")))
    }

    /// The peak resident memory of a command, where GNU time is installed.
    pub fn peak_memory(&self, arguments: &str) -> String {
        let command = self.kindred(arguments);
        let mut timed = Command::new(Path::new("/usr/bin/time"));
        timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).current_dir(self.folder.path());
        let kib = timed
            .output()
            .ok()
            .and_then(|done| String::from_utf8_lossy(&done.stderr).lines().last()?.parse::<f64>().ok());
        kib.map_or("memory not measured (needs GNU time)".into(), |kib| format!("{:.0} MB", kib * 1024.0 / 1e6))
    }
}

/// The median of as many runs as fit in a second, and at least three unless they are very slow.
pub fn median(mut run: impl FnMut() -> Duration) -> Duration {
    let started = Instant::now();
    let mut times = Vec::new();
    while started.elapsed() < Duration::from_secs(if times.len() < 3 { 8 } else { 1 }) {
        times.push(run());
    }
    times.sort();
    times[times.len() / 2]
}

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}

pub fn time_process(command: &mut Command) -> Duration {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    median(|| time(|| assert!(command.status().unwrap().success(), "{command:?} failed")))
}

pub fn soup((width, height): (u32, u32), species: usize, layout: Layout, edges: Edges) -> World {
    World { edges, ..Seeding { width, height, species, density: 0.5, layout, seed: 1 }.world() }
}

pub fn with_rules(mut world: World, rules: &[&str]) -> World {
    for (species, rule) in world.species_mut().iter_mut().zip(rules.iter().cycle()) {
        species.rule = rule.parse().unwrap();
    }
    world
}
