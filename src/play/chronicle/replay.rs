//! Playing a timeline again, one generation at a time, and over a cycle many at once.

use std::sync::Arc;

use super::{
    Chronicle, Measure,
    tally::{self, Tally},
};
use crate::{
    engine::Engine,
    play::{field::Field, runner::background_engine, series::Stretch},
    world::Progress,
};

/// The stretches that the laps of a cycle are told in.
const PIECES: u64 = 1024;

pub struct Replay {
    pub chronicle: Chronicle,
    engine: Engine,
    /// The last generation as running gave it, before any edit, and what happened on the way there.
    arrived: Field,
    tallies: Vec<Tally>,
    /// As much as has been seen of one lap of a cycle.
    lap: Option<Stretch>,
    has_stopped: bool,
}

impl Replay {
    pub fn new(start: &Field) -> Self {
        let mut engine = background_engine();
        // The other cores are left to the world on the board.
        engine.parallel = false;
        let mut arrived = Field::new(start.world.clone());
        arrived.claim();
        Self { chronicle: Chronicle::default(), engine, arrived, tallies: Vec::new(), lap: None, has_stopped: false }
    }

    /// Whether the world met a limit, and can go no further.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Goes on towards generation `end` of the timeline that has these `edits`, for as long as it `has_time`.
    pub fn run(&mut self, edits: &[Arc<Field>], end: u64, progress: &Progress, has_time: impl Fn() -> bool) {
        // The last generation is told anew, as it may have been edited.
        let resumed = self.arrived.world.generation;
        self.chronicle.all.retain(|span| span.last < resumed);
        self.chronicle.recent.pop();
        loop {
            let generation = self.arrived.world.generation;
            let mut ahead = edits[edits.partition_point(|edit| edit.world.generation < generation)..].iter().peekable();
            let mut field = self.arrived.clone();
            if let Some(edit) = ahead.next_if(|edit| edit.world.generation == generation) {
                field = field.edited(edit.world.clone());
                field.claim();
            }
            let row = self.note(&field);
            let is_over = generation >= end || (generation > resumed && !has_time());
            if is_over {
                break;
            }
            self.skip_laps(&mut field, row, ahead.next().map_or(end, |edit| edit.world.generation));
            let before = field.world.clone();
            self.has_stopped = self.engine.advance_until(&mut field.world, 1, progress, None).is_err();
            if self.has_stopped {
                break;
            }
            field.claim();
            self.tallies = tally::between(&before, &field.world);
            self.arrived = field;
            self.chronicle.work += before.grid().weight().max(8);
        }
        let passed = edits.iter().take_while(|edit| edit.world.generation <= self.chronicle.end);
        self.chronicle.edits = passed.map(|edit| (edit.world.generation, Arc::downgrade(edit))).collect();
    }

    /// Writes down a generation, which is the one arrived at or an edit of it.
    fn note(&mut self, field: &Field) -> Stretch {
        let chronicle = &mut self.chronicle;
        let stepped = chronicle.roster.enrol(&self.arrived.world);
        let present = chronicle.roster.enrol(&field.world);
        let mut values = vec![0; chronicle.roster.places() * Measure::ALL.len()];
        for (tally, place) in self.tallies.iter().zip(stepped) {
            values[Measure::Births.column(place)] = tally.births;
            values[Measure::Deaths.column(place)] = tally.deaths;
            values[Measure::Eaten.column(place)] = tally.eaten;
            values[Measure::TossesWon.column(place)] = tally.tosses_won;
        }
        for (id, place) in field.world.species_ids().zip(present) {
            values[Measure::Population.column(place)] = field.world.grid().population_of(id);
            values[Measure::Ground.column(place)] = field.ground.population_of(id);
        }
        let row = Stretch::at(field.world.generation, &values);
        let room = chronicle.room();
        if chronicle.recent.len() >= room + room / 4 {
            chronicle.recent.drain(..room / 4);
        }
        chronicle.recent.push(row.clone());
        chronicle.all.push(row.clone(), room);
        chronicle.end = field.world.generation;
        row
    }

    /// Once a whole lap of a cycle has been seen, tells the laps up to nearly `goal` from it, and takes `field` there.
    /// The last generations are left to be stepped, since those are kept one by one.
    fn skip_laps(&mut self, field: &mut Field, row: Stretch, goal: u64) {
        let Some(length) = self.engine.cycle(&field.world) else {
            self.lap = None;
            return;
        };
        let lap = match self.lap.take() {
            Some(lap) if lap.span.seen == length => Some(lap),
            Some(lap) => Stretch::joined(&[lap, row]),
            None => Some(row),
        };
        self.lap = lap;
        let Some(lap) = self.lap.as_ref().filter(|lap| lap.span.seen == length) else { return };
        let room = self.chronicle.room();
        let now = field.world.generation;
        let laps = (goal - now).saturating_sub(room as u64) / length;
        if laps == 0 || self.engine.advance(&mut field.world, laps * length).is_err() {
            return;
        }
        let at_once = laps.div_ceil(PIECES);
        let mut done = 0;
        while done < laps {
            let times = at_once.min(laps - done);
            self.chronicle.all.push(lap.repeated(now + done * length + 1, times), room);
            done += times;
        }
        self.chronicle.recent.clear();
    }
}
