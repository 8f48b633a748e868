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

/// Lowers this thread's priority. Only Linux does that for one thread rather than the whole process.
pub fn yield_to_the_window() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(6).ok();
}

/// Gives `work` threads of its own, one a core, so that however long it takes it holds up nothing in the shared pool.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_the_window()).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// The answer to a question that keeps changing, worked out one at a time on another thread.
pub struct Latest<Q, A> {
    /// The last question put, with its job until that is done.
    asked: Option<Q>,
    job: Option<Job<A>>,
    answer: Option<A>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Latest<Q, A> {
    /// To be called again until it returns true, which means that the answer is to this question.
    pub fn ask(&mut self, question: &Q, work: fn(&Q) -> A) -> bool {
        if let Some(result) = Job::collect(&mut self.job) {
            self.answer = result.ok();
        }
        if self.job.is_none() && self.asked.as_ref() != Some(question) {
            let question = self.asked.insert(question.clone()).clone();
            self.job = Some(Job::spawn(move |_| work(&question)));
        }
        self.job.is_none()
    }

    /// The newest that there is; none after a crash.
    pub fn answer(&self) -> Option<&A> {
        self.answer.as_ref()
    }
}
