//! Long work in the background, one piece at a time.

use super::{Sandbox, SandboxEvent};
use crate::{play::job::Job, world::Progress};

/// What a task does to the sandbox once its work is done.
pub type Finish = Box<dyn FnOnce(&mut Sandbox) + Send>;

/// A [`Finish`] that only tells the player something.
pub fn report(event: SandboxEvent) -> Finish {
    Box::new(move |sandbox| sandbox.events.push(event))
}

/// Room for one task.
#[derive(Default)]
pub(super) struct TaskSlot {
    name: &'static str,
    job: Option<Job<Finish>>,
    /// A task that was given up, and may not have noticed yet.
    abandoned: Option<Job<Finish>>,
}

impl TaskSlot {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The task's name, and how far it has come.
    pub fn status(&self) -> Option<(&'static str, f32)> {
        self.job.as_ref().map(|job| (self.name, job.progress.fraction()))
    }

    /// Starts a task, or says why not.
    pub fn start(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&Progress) -> Finish + Send + 'static,
    ) -> Result<(), SandboxEvent> {
        if self.is_busy() {
            let name = self.name.to_lowercase();
            return Err(SandboxEvent::Warning(format!(
                "Still busy: {name}. Try again when that is done, or cancel it."
            )));
        }
        let abandoned = self.abandoned.take();
        self.name = name;
        self.job = Some(Job::spawn(move |progress| {
            // Tasks that were given up never pile up beside each other, in time or in memory.
            drop(abandoned.map(Job::wait));
            if progress.is_cancelled() { Box::new(|_: &mut Sandbox| ()) } else { work(progress) }
        }));
        Ok(())
    }

    /// Asks the task to stop. It still gets to say how it ended.
    pub fn ask_to_stop(&self) {
        self.job.iter().for_each(|job| job.progress.cancel());
    }

    /// Gives up the task and whatever it would have done. Returns whether there was one.
    pub fn abandon(&mut self) -> bool {
        self.ask_to_stop();
        self.job.take().map(|job| self.abandoned = Some(job)).is_some()
    }

    /// What a task that is done leaves to do.
    pub fn collect(&mut self) -> Option<Finish> {
        self.abandoned.take_if(|job| job.is_finished());
        let outcome = Job::collect(&mut self.job)?;
        Some(outcome.unwrap_or_else(|crash| report(SandboxEvent::Error(format!("{} failed: {crash}.", self.name)))))
    }

    pub fn wait(&mut self) {
        drop(self.job.take().map(Job::wait));
    }
}
