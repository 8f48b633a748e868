//! What a stamp would do: the future with it, against the future without.

use std::collections::BTreeMap;

use super::{
    edit::{self, Point},
    field::Field,
};
use crate::{
    engine::Engine,
    world::{About, CellGrid, Edges, Rect, SpeciesId, World},
};

/// Stamps larger than this along a side, and surroundings heavier than the next, would not be done within a frame.
const MAX_STAMP: u32 = 128;
const MAX_WEIGHT: u64 = 150;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub world: World,
    /// Where ground is the score, the ground so far; the changes are then in ground, not in organisms.
    pub ground: Option<CellGrid>,
    /// In the world's own species.
    pub stamp: CellGrid,
    pub at: Point,
    pub generations: u64,
    /// The first gives the picture; the others show what hangs on a toss.
    pub seeds: [u32; 3],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// Cells that a species will have passed over because of the stamp.
    pub trail: Vec<(Point, SpeciesId)>,
    /// Who will live, or no longer live, on a cell because of the stamp, whatever the seed.
    pub certain: Vec<(Point, Option<SpeciesId>)>,
    /// Cells that the stamp changes under only some seeds, or in different ways.
    pub tossed: Vec<Point>,
    /// By species, the mean over the seeds.
    pub changes: Vec<i64>,
}

/// The cells of `areas` where `new` differs from `old`, and what it has there.
fn differences(old: &CellGrid, new: &CellGrid, areas: &[Rect]) -> BTreeMap<Point, Option<SpeciesId>> {
    let mut found = Vec::new();
    for &area in areas {
        for (side, other) in [(new, old), (old, new)] {
            side.for_each(area, |x, y, species| {
                if other.get(x, y) != Some(species) {
                    found.push(((x, y), new.get(x, y)));
                }
            });
        }
    }
    found.into_iter().collect()
}

impl Question {
    /// The next 40 generations in organisms, first of all under the world's own seed.
    pub fn about(world: &World, stamp: CellGrid, at: Point) -> Self {
        let seed = world.seed;
        let world = World { about: About::default(), ..world.clone() };
        Self { world, ground: None, stamp, at, generations: 40, seeds: [0, 1, 2].map(|ahead| seed.wrapping_add(ahead)) }
    }

    pub fn can_answer_for(stamp: &CellGrid) -> bool {
        stamp.area().longer_side() <= MAX_STAMP
    }

    /// `None` where there is too much to simulate in a frame.
    pub fn answer(&self) -> Option<Forecast> {
        let world = &self.world;
        let reach = self.generations as u32;
        let place = edit::footprint(&self.stamp, self.at);
        // A stretch that wraps all the way round is the whole side, once.
        let within = |margin| {
            let mut area = place.grown(margin);
            let bounds = world.grid().area();
            if world.edges == Edges::Wrap && area.width() >= bounds.width() {
                area.left = 0;
                area.right = bounds.right;
            }
            if world.edges == Edges::Wrap && area.height() >= bounds.height() {
                area.top = 0;
                area.bottom = bounds.bottom;
            }
            edit::with_wrapped_copies(world, area).collect::<Vec<_>>()
        };
        // Nothing travels faster than a cell a generation, so what lies twice that far away cannot change the
        // difference.
        let nearby = world.clone().with_grid(world.grid().around(within(2 * reach)));
        if !Self::can_answer_for(&self.stamp) || nearby.grid().weight() > MAX_WEIGHT {
            return None;
        }
        let mut engine = Engine::single_threaded();
        let affected = within(reach);
        let mut forecast = Forecast::default();
        let mut totals = vec![0; world.species().len()];
        let mut outcomes = Vec::new();
        for (sample, seed) in self.seeds.into_iter().enumerate() {
            let [without, with] = [false, true].map(|is_stamped| {
                let mut field = Field {
                    world: World { seed, ..nearby.clone() },
                    ground: self.ground.as_ref().unwrap_or(nearby.grid()).clone(),
                };
                if is_stamped {
                    edit::stamp(&mut field.world, &self.stamp, self.at);
                    field.claim();
                }
                field.advance(
                    &mut engine,
                    self.generations,
                    if sample == 0 || self.ground.is_some() { 1 } else { self.generations },
                );
                field
            });
            if sample == 0 {
                forecast.trail = differences(&without.ground, &with.ground, &affected)
                    .into_iter()
                    .filter_map(|(at, owner)| Some((at, owner?)))
                    .collect();
            }
            let score = |field: &Field, id| {
                if self.ground.is_some() { &field.ground } else { field.world.grid() }.population_of(id) as i64
            };
            (0..=SpeciesId::MAX)
                .zip(&mut totals)
                .for_each(|(id, total)| *total += score(&with, id) - score(&without, id));
            outcomes.push(differences(without.world.grid(), with.world.grid(), &affected));
        }
        let anywhere: BTreeMap<_, _> = outcomes.iter().flatten().collect();
        for (&at, &cell) in anywhere {
            if outcomes.iter().all(|outcome| outcome.get(&at) == Some(&cell)) {
                forecast.certain.push((at, cell));
            } else {
                forecast.tossed.push(at);
            }
        }
        forecast.changes =
            totals.into_iter().map(|total| (total as f64 / self.seeds.len() as f64).round() as i64).collect();
        Some(forecast)
    }
}
