//! Work on another thread that can be watched and cancelled.

use std::{any::Any, sync::Arc, thread::JoinHandle};

use crate::world::Progress;

/// A job's thread panicked, with this message.
#[derive(Clone, Debug, thiserror::Error)]
#[error("it stopped on a fault in Kindred ({0})")]
pub struct Crash(String);

impl Crash {
    pub fn of(panic: &(dyn Any + Send)) -> Self {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Self(message.unwrap_or("unknown cause").into())
    }
}

/// Dropping it cancels the work without waiting.
pub struct Job<T> {
    pub progress: Arc<Progress>,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::new());
        let shared = Arc::clone(&progress);
        Self { progress, thread: Some(std::thread::spawn(move || work(&shared))) }
    }

    /// Takes a finished job out of `slot` and returns its result.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T, Crash>> {
        slot.take_if(|job| job.is_finished()).map(Self::wait)
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(mut self) -> Result<T, Crash> {
        let thread = self.thread.take().expect("only this takes the thread");
        thread.join().map_err(|panic| Crash::of(&*panic))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
