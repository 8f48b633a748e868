//! Moving through time: playing, stepping, and going to any generation.

use super::{GO_TO, Sandbox, SandboxEvent};
use crate::{
    play::{
        field::Field,
        job::Job,
        playback::{Goal, Playback},
        runner::Report,
        settling::{self, Settled},
    },
    world::World,
};

/// How far ahead of the board top speed aims: far enough that the runner is never idle.
const LEAD: u64 = 1 << 22;

/// A trip to one generation, as fast as possible.
pub(super) struct Journey {
    from: u64,
    /// A replay from a checkpoint is kept off the board until it arrives.
    replay: Option<Field>,
}

impl Journey {
    pub(super) fn fraction(&self, shown: &World, target: u64) -> f32 {
        (self.replay.as_ref().map_or(shown, |replay| &replay.world).generation - self.from) as f32
            / (target - self.from).max(1) as f32
    }
}

impl Sandbox {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// The period and its start, once the world on the board is known to repeat.
    pub fn settled(&self) -> Option<Settled> {
        self.settled
    }

    /// The generation on the board, or the one that it is about to show.
    pub fn heading_for(&self) -> u64 {
        if self.is_playing { self.now.field.world.generation } else { self.target }
    }

    pub fn play(&mut self) {
        if !self.is_playing {
            self.stop_running();
            self.begin("Run", false);
            self.is_playing = true;
        }
    }

    pub fn pause(&mut self) {
        self.is_playing = false;
        self.stop_running();
    }

    pub(super) fn stop_running(&mut self) {
        self.target = self.now.field.world.generation;
        self.journey = None;
        self.runner.stop();
    }

    pub fn step(&mut self) {
        self.go_to(self.heading_for().saturating_add(1));
    }

    pub fn step_back(&mut self) {
        self.go_to(self.heading_for().saturating_sub(1));
    }

    /// Goes back to the last change by hand before now; in the end, to the start.
    pub fn reset(&mut self) {
        let now = self.heading_for();
        let edit = self.now.timeline.edits().rfind(|&edit| edit < now);
        self.go_to(edit.unwrap_or(now));
    }

    /// Runs the iterations that the world's file asks for.
    pub fn run_iterations(&mut self) {
        // A save that ended during the run would lift the guard on its input.
        if self.is_writing() {
            self.events.push(SandboxEvent::Warning("Still saving. Try again when that is done.".into()));
        } else if !self.task.is_busy() {
            self.go_to(self.now.field.world.generation.saturating_add(self.now.field.world.iterations));
            // What a long run arrives at is worth saving.
            self.new_version();
            self.documents.note_run(self.now.document);
        }
    }

    /// Pauses at any generation from the start of the timeline on.
    pub fn go_to(&mut self, generation: u64) {
        let generation = generation.max(self.now.timeline.start());
        let shown = self.now.field.world.generation;
        if self.task.is_busy() {
            return;
        }
        if generation == shown {
            return self.pause();
        }
        self.begin(GO_TO, true);
        let checkpoint = self.now.timeline.before(generation);
        let replay = (generation < shown || checkpoint.world.generation > shown).then(|| checkpoint.clone());
        if replay.is_some() {
            self.start_afresh();
        } else if self.is_playing || self.journey.is_some() {
            self.stop_running();
        }
        let from = replay.as_ref().map_or(shown, |field| field.world.generation);
        self.is_playing = false;
        self.target = generation;
        self.journey = Some(Journey { from, replay });
        self.continue_journey();
    }

    pub(super) fn continue_journey(&mut self) {
        let Some(journey) = self.journey.as_ref().filter(|_| !self.task.is_busy() && !self.is_held) else { return };
        let field = journey.replay.as_ref().unwrap_or(&self.now.field);
        if field.world.generation >= self.target {
            self.take_in(field.clone(), Report::default());
        } else if let Some((next, report)) = self.runner.advance(field, self.goal_from(field)) {
            self.take_in(next, report);
        }
    }

    /// Going on after a rewind meets the old edits again, so a run stops at each.
    fn goal_from(&self, field: &Field) -> Goal {
        let timeline = &self.now.timeline;
        let edit = timeline.edits().find(|&edit| edit > field.world.generation);
        Goal { generation: edit.unwrap_or(u64::MAX).min(self.target), origin: timeline.start() }
    }

    /// Takes a field that playing or a journey has reached.
    fn take_in(&mut self, mut field: Field, mut report: Report) {
        let generation = field.world.generation;
        let failure = report.failure();
        let is_kept = self.now.timeline.record(&field, report.samples);
        if self.now.timeline.edits().any(|edit| edit == generation) {
            field = self.now.timeline.before(generation).clone();
            report.cycle = None;
            self.forget_settling();
        }
        self.journey.take_if(|_| generation >= self.target);
        *self.journey.as_mut().and_then(|journey| journey.replay.as_mut()).unwrap_or(&mut self.now.field) = field;
        if is_kept {
            self.history.account_for(&mut self.now);
        }
        if let Some(failure) = failure {
            self.pause();
            self.events.push(SandboxEvent::Warning(format!("Stopped: {failure}.")));
        }
        if let Some(cycle) = report.cycle.filter(|_| !self.has_cycle && self.journey.is_none()) {
            self.note_cycle(cycle);
        }
    }

    pub(super) fn forget_settling(&mut self) {
        self.has_cycle = false;
        self.settling = None;
        self.settled = None;
    }

    fn is_moving(&self) -> bool {
        self.is_playing && !self.task.is_busy() && !self.is_held
    }

    fn note_cycle(&mut self, cycle: u64) {
        let world = self.now.field.world.clone();
        let past = self.now.timeline.unbroken_past(self.now.field.world.generation);
        // At top speed, billions of identical generations would bury the interesting ones.
        if self.pace.speed.is_infinite() && self.now.timeline.edits().all(|edit| edit <= world.generation) {
            self.pause();
        }
        self.has_cycle = true;
        self.settling = Some(Job::spawn(move |progress| settling::find(&world, cycle, &past, progress)));
    }
}

impl Playback for Sandbox {
    fn field(&self) -> &Field {
        &self.now.field
    }

    fn pass_time(&mut self, seconds: f64) {
        if self.is_moving() {
            // A world that cannot keep up runs as fast as it can, and builds up no debt.
            let lead = (self.pace.speed / 4.0).clamp(2.0, LEAD as f64) as u64;
            let furthest = self.now.field.world.generation.saturating_add(lead);
            self.target = self.target.saturating_add(self.pace.due(seconds, LEAD)).min(furthest);
        }
    }

    fn goal(&self) -> Goal {
        if self.is_moving() { self.goal_from(&self.now.field) } else { self.now.field.goal() }
    }

    fn arrive(&mut self, field: Field, report: Report) {
        self.take_in(field, report);
    }

    fn is_active(&self) -> bool {
        self.is_playing
    }
}
