//! The link between a long job and whoever waits for it.

use std::{
    io::{self, Read, Write},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::CellGrid;

/// Why cells that were being made were given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("cancelled")]
    Cancelled,
    #[error("the cells would take more than the memory limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
}

/// How far a job has come, and whether it should give up.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub const fn new() -> Self {
        Self { done: AtomicU64::new(0), total: AtomicU64::new(0), cancelled: AtomicBool::new(false) }
    }

    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn add(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }

    /// From 0 to 1; 0 while the total is unknown.
    pub fn fraction(&self) -> f32 {
        match self.total.load(Relaxed) {
            0 => 0.0,
            total => (self.done.load(Relaxed) as f32 / total as f32).min(1.0),
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Whether work on `grid` may go on.
    pub fn check(&self, grid: &CellGrid, max_bytes: u64) -> Result<(), Stopped> {
        if self.is_cancelled() {
            return Err(Stopped::Cancelled);
        }
        if grid.bytes() > max_bytes { Err(Stopped::TooLarge(max_bytes)) } else { Ok(()) }
    }

    /// A stream that counts its bytes as progress, and fails once the job is cancelled.
    pub fn watch<T>(&self, stream: T) -> Watched<'_, T> {
        Watched { stream, progress: self }
    }
}

pub struct Watched<'a, T> {
    stream: T,
    progress: &'a Progress,
}

impl<T> Watched<'_, T> {
    fn transfer(&mut self, bytes: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        if self.progress.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        bytes(&mut self.stream).inspect(|&count| self.progress.add(count as u64))
    }
}

impl<T: Read> Read for Watched<'_, T> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.read(bytes))
    }
}

impl<T: Write> Write for Watched<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
