//! Work on another thread that can be watched and cancelled.

use std::{sync::Arc, thread::JoinHandle};

use crate::world::Progress;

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
    pub fn collect(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|job| job.is_finished())?.wait()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// The result, unless the work panicked.
    pub fn wait(mut self) -> Option<T> {
        self.thread.take()?.join().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
