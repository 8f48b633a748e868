//! Moving through time: playing, stepping, and going to any generation.

use super::{Event, GO_TO, Sandbox};
use crate::{
    play::{
        job::Job,
        settling::{self, Settled},
    },
    world::World,
};

/// How far ahead of the board top speed aims: far enough that the runner is never idle.
const LEAD: u64 = 1 << 20;

/// A trip to one generation, as fast as possible.
pub(super) struct Journey {
    from: u64,
    /// A replay from a checkpoint is kept off the board until it arrives.
    replay: Option<World>,
}

impl Journey {
    pub(super) fn fraction(&self, shown: &World, target: u64) -> f32 {
        (self.replay.as_ref().unwrap_or(shown).generation - self.from) as f32 / (target - self.from).max(1) as f32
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
        if self.is_playing { self.now.world.generation } else { self.target }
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
        self.target = self.now.world.generation;
        self.journey = None;
        self.runner.restart();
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
        if !self.task.is_busy() {
            self.go_to(self.now.world.generation.saturating_add(self.now.world.iterations));
            // What a long run arrives at is worth saving.
            self.new_version();
            self.documents.note_run(self.now.document);
        }
    }

    /// Pauses at any generation from the start of the timeline on.
    pub fn go_to(&mut self, generation: u64) {
        let generation = generation.max(self.now.timeline.start());
        let shown = self.now.world.generation;
        if self.task.is_busy() {
            return;
        }
        if generation == shown {
            return self.pause();
        }
        self.begin(GO_TO, true);
        let checkpoint = self.now.timeline.before(generation);
        let replay = (generation < shown || checkpoint.generation > shown).then(|| checkpoint.clone());
        if replay.is_some() {
            self.start_afresh();
        } else if self.is_playing || self.journey.is_some() {
            self.stop_running();
        }
        let from = replay.as_ref().map_or(shown, |world| world.generation);
        self.is_playing = false;
        self.target = generation;
        self.journey = Some(Journey { from, replay });
        self.pump();
    }

    pub(super) fn play_for(&mut self, seconds: f64) {
        if self.is_playing {
            let shown = self.now.world.generation;
            // A world that cannot keep up runs as fast as it can, and builds up no debt.
            let furthest = shown.saturating_add((self.pace.speed / 4.0).clamp(2.0, LEAD as f64) as u64);
            let wanted = self.target.saturating_add(self.pace.due(seconds, LEAD));
            if self.target > furthest {
                self.stop_running();
            }
            self.target = wanted.min(furthest);
        }
        self.pump();
    }

    fn pump(&mut self) {
        let timeline = &mut self.now.timeline;
        let world = self.journey.as_mut().and_then(|journey| journey.replay.as_mut()).unwrap_or(&mut self.now.world);
        // Playing on after a rewind meets the old edits again.
        let edit = timeline.edits().find(|&edit| edit > world.generation && edit <= self.target);
        let mut kept = false;
        let mut cycle = None;
        let mut stop = None;
        if world.generation < self.target {
            let Some(report) = self.runner.pump(world, edit.unwrap_or(self.target), timeline.start()) else { return };
            kept = timeline.record(world, report.samples);
            cycle = report.cycle;
            stop = report.stop.map(|stop| stop.to_string()).or(report.crash.map(|crash| crash.to_string()));
        }
        if edit == Some(world.generation) {
            *world = timeline.before(world.generation).clone();
            self.has_cycle = false;
            self.settling = None;
            self.settled = None;
            cycle = None;
            self.runner.restart();
        }
        if world.generation >= self.target
            && let Some(replayed) = self.journey.take().and_then(|journey| journey.replay)
        {
            self.now.world = replayed;
        }
        if kept {
            self.history.account_for(&mut self.now);
        }
        if let Some(stop) = stop {
            self.pause();
            self.events.push(Event::Warning(format!("Stopped: {stop}.")));
        }
        if let Some(cycle) = cycle.filter(|_| !self.has_cycle && self.journey.is_none()) {
            self.note_cycle(cycle);
        }
    }

    fn note_cycle(&mut self, cycle: u64) {
        let world = self.now.world.clone();
        let past = self.now.timeline.unbroken_past(self.now.world.generation);
        // At top speed, billions of identical generations would bury the interesting ones.
        if self.pace.speed.is_infinite() && self.now.timeline.edits().all(|edit| edit <= world.generation) {
            self.pause();
        }
        self.has_cycle = true;
        self.settling = Some(Job::spawn(move |progress| settling::find(&world, cycle, &past, progress)));
    }
}
