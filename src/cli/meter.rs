//! Long work on the command line: a progress bar, and Ctrl-C.

use std::{
    io::IsTerminal,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{signals, world::Progress};

/// The progress of the command's one job at a time. Ctrl-C cancels it.
pub static JOB: Progress = Progress::new();

/// From here on, Ctrl-C cancels [`JOB`] instead of ending the program.
pub fn catch_interrupts() {
    signals::on_request(|| JOB.cancel());
}

/// Does `work`, with a bar for [`JOB`] once it has lasted long enough to be worth one.
pub fn with_bar<T>(doing: &'static str, quiet: bool, work: impl FnOnce() -> T) -> T {
    const STEPS: u64 = 10_000;
    if quiet || !std::io::stderr().is_terminal() {
        return work();
    }
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let waits = |millis| finished.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
            if waits(300) {
                let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan/dim} {percent:>3}%  {eta} left");
                let bar = ProgressBar::new(STEPS)
                    .with_message(doing)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                while waits(100) {
                    bar.set_position((JOB.fraction() * STEPS as f32) as u64);
                }
                bar.finish_and_clear();
            }
        });
        let result = work();
        drop(running);
        result
    })
}
