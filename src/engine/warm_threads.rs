//! Keeping the pool's threads awake between visits. Left alone they go to sleep in the short gaps, and waking one can
//! take as long as a quarter of a visit.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// How long a thread looks for work before it gives up. This also bounds how long it can hold up any other job.
const PATIENCE: Duration = Duration::from_micros(300);

/// Each thread that stands by holds a share of it.
#[derive(Default)]
pub struct WarmThreads(Arc<()>);

impl WarmThreads {
    /// Has the other threads look for work until some time has passed without any, unless they do already.
    pub fn keep_threads_awake(&self) {
        if Arc::strong_count(&self.0) > 1 {
            return;
        }
        let share = Arc::clone(&self.0);
        let leader = rayon::current_thread_index();
        rayon::spawn_broadcast(move |thread| {
            let _held = Arc::clone(&share);
            let mut last_work = Instant::now();
            while Some(thread.index()) != leader && last_work.elapsed() < PATIENCE {
                match rayon::yield_now() {
                    Some(rayon::Yield::Executed) => last_work = Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
        });
    }
}
