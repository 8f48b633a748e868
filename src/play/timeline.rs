//! The past of one world: checkpoints from which any generation can be replayed, and populations to draw.

use std::sync::Arc;

use super::{
    field::Field,
    series::{Roster, Series, Stretch},
};
use crate::{
    engine::Engine,
    world::{Label, World},
};

const MAX_CHECKPOINTS: usize = 256;
const MAX_SAMPLES: usize = 640;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub generation: u64,
    pub populations: Vec<u64>,
}

impl Sample {
    pub fn of(world: &World) -> Self {
        Self { generation: world.generation, populations: world.populations() }
    }
}

#[derive(Clone)]
struct Checkpoint {
    field: Arc<Field>,
    /// Replaying the one before would not give it, so it can never be thinned out.
    is_edit: bool,
}

impl Checkpoint {
    fn generation(&self) -> u64 {
        self.field.world.generation
    }
}

#[derive(Clone)]
pub struct Timeline {
    /// In order of generation, and never empty.
    checkpoints: Vec<Checkpoint>,
    /// The populations that running happened to pass, with a column for each species of the roster.
    samples: Series,
    roster: Roster,
    /// The least distance between checkpoints. It doubles whenever there are too many.
    spacing: u64,
    end: u64,
}

impl Timeline {
    pub fn new(field: &Field) -> Self {
        let mut timeline = Self {
            checkpoints: Vec::new(),
            samples: Series::default(),
            roster: Roster::default(),
            spacing: 16,
            end: 0,
        };
        timeline.edit(field);
        timeline
    }

    /// The earliest generation that can be reached.
    pub fn start(&self) -> u64 {
        self.checkpoints[0].generation()
    }

    /// The furthest generation that has been reached.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn samples(&self) -> &Series {
        &self.samples
    }

    /// Where the samples have a species' population.
    pub fn column(&self, species: &Label) -> Option<usize> {
        self.roster.place_of(species)
    }

    /// The generations at which the world was changed by hand, beginning with its start.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.edited().map(|field| field.world.generation)
    }

    /// The worlds that those changes gave.
    pub fn edited(&self) -> impl DoubleEndedIterator<Item = &Arc<Field>> {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.is_edit).map(|checkpoint| &checkpoint.field)
    }

    /// Takes in a change by hand, which replaces whatever came after it.
    pub fn edit(&mut self, field: &Field) {
        let world = &field.world;
        self.checkpoints.retain(|checkpoint| checkpoint.generation() < world.generation);
        self.samples.retain(|span| span.last < world.generation);
        self.checkpoints.push(Checkpoint { field: Arc::new(field.clone()), is_edit: true });
        self.add_samples(world, vec![Sample::of(world)]);
        self.end = world.generation;
        self.thin_to(MAX_CHECKPOINTS);
    }

    /// Takes in a world reached by running, and samples on the way to it. Returns whether it keeps that world.
    pub fn record(&mut self, field: &Field, samples: Vec<Sample>) -> bool {
        let world = &field.world;
        self.add_samples(world, samples);
        self.end = self.end.max(world.generation);
        let last = self.before(u64::MAX).world.generation;
        let keeps = world.generation.saturating_sub(last) >= self.spacing;
        if keeps {
            self.checkpoints.push(Checkpoint { field: Arc::new(field.clone()), is_edit: false });
            self.thin_to(MAX_CHECKPOINTS);
        }
        keeps
    }

    fn add_samples(&mut self, world: &World, samples: Vec<Sample>) {
        let places = self.roster.enrol(world);
        let mut values = vec![0; self.roster.places()];
        for sample in samples {
            places.iter().zip(sample.populations).for_each(|(&place, population)| values[place] = population);
            self.samples.push(Stretch::at(sample.generation, &values), MAX_SAMPLES);
        }
    }

    /// The last checkpoint at or before a generation, or the first of all.
    pub fn before(&self, generation: u64) -> &Field {
        let after = self.checkpoints.partition_point(|checkpoint| checkpoint.generation() <= generation);
        &self.checkpoints[after.saturating_sub(1)].field
    }

    /// A generation of a small world, replayed on the spot.
    pub fn replay(&self, generation: u64, engine: &mut Engine) -> Field {
        let mut field = self.before(generation).clone();
        field.advance(engine, generation.saturating_sub(field.world.generation), 1);
        field
    }

    /// The checkpoints up to a generation, back to the last edit.
    pub fn unbroken_past(&self, generation: u64) -> Vec<Arc<Field>> {
        let edit = self.edits().rfind(|&edit| edit <= generation).unwrap_or(0);
        self.fields().filter(|field| (edit..=generation).contains(&field.world.generation)).cloned().collect()
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = &Arc<Field>> {
        self.checkpoints.iter().map(|checkpoint| &checkpoint.field)
    }

    /// Keeps at most `most` checkpoints, which only makes replays longer; where edits alone are too many, the oldest
    /// go.
    pub fn thin_to(&mut self, most: usize) {
        while self.checkpoints.len() > most.max(1) {
            if self.checkpoints.len() - self.edits().count() > most / 4 {
                self.spacing = self.spacing.saturating_mul(2);
                let spacing = self.spacing;
                self.checkpoints.dedup_by(|next, kept| {
                    !next.is_edit && (next.generation() - kept.generation() < spacing || spacing == u64::MAX)
                });
            } else {
                self.checkpoints.remove(0);
                self.checkpoints[0].is_edit = true;
                let start = self.start();
                self.samples.retain(|span| span.first >= start);
            }
        }
    }

    /// The memory that it takes beside its worlds.
    pub fn own_bytes(&self) -> u64 {
        self.samples.bytes()
    }
}
