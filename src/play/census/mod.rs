//! The field guide: which objects a world holds, found by running each alone under its species' own rule.

mod collection;
mod kind;
mod parting;
mod patch;
mod sheet;
mod survey;

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    num::NonZero,
    sync::Arc,
};

pub use collection::{Collection, Find, Specimen};
pub use kind::{Code, Kind, UNNAMED, named_codes};
pub use survey::Object;

use super::edit::Point;
use crate::world::{Progress, Rect, SpeciesId, World};

/// A world is surveyed in squares of this side, which bounds the memory and gives each core its share.
const SQUARE: u32 = 1024;
const MAX_PLACES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// Rarest first: by count, and then by how seldom soups leave it.
    pub entries: Vec<Entry>,
    /// The organisms in no object.
    pub unidentified: u64,
}

/// The objects of one kind and species.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub kind: Arc<Kind>,
    pub species: SpeciesId,
    pub count: u64,
    /// Where they are, up to a thousand of them.
    pub places: Vec<Rect>,
}

impl Census {
    /// `None` if `progress` is cancelled first.
    pub fn of(world: &World, progress: &Progress) -> Option<Self> {
        let squares = living_squares(world);
        progress.begin(squares.len() as u64);
        // Not on the engine's pool, where a frame's step would have to wait behind it.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let mut tally = Tally::default();
        for batch in squares.chunks(cores) {
            std::thread::scope(|scope| {
                let survey = |square| survey::objects_near(world, square);
                let threads: Vec<_> = batch[1..].iter().map(|&square| scope.spawn(move || survey(square))).collect();
                tally.add(batch[0], survey(batch[0]));
                for (&square, thread) in batch[1..].iter().zip(threads) {
                    tally.add(square, thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                }
            });
            progress.add(batch.len() as u64);
            if progress.is_cancelled() {
                return None;
            }
        }
        let mut entries: Vec<_> = tally.entries.into_values().collect();
        entries.sort_by_cached_key(|Entry { kind, species, count, .. }| {
            (*count, Reverse((kind.code.rarity(), kind.period, kind.code.0.len())), kind.code.clone(), *species)
        });
        Some(Self { entries, unidentified: world.grid().population().saturating_sub(tally.organisms) })
    }

    pub fn objects(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count).sum()
    }
}

/// The object that the organism at a cell is part of.
pub fn object_at(world: &World, (x, y): Point) -> Option<Object> {
    world.grid().get(x, y)?;
    survey::objects_near(world, Rect::new(x, y, 1, 1)).into_iter().find(|object| object.patch.contains((x, y)))
}

fn living_squares(world: &World) -> Vec<Rect> {
    let life = world.grid().bounds().unwrap_or_default();
    let square_of = |cell: i32, first: i32| cell.abs_diff(first) / SQUARE;
    let mut touched = BTreeSet::new();
    for part in world.grid().tiles_in(life).filter_map(|(tile, _)| tile.overlap(life)) {
        for y in [part.top, part.bottom - 1] {
            touched.extend([part.left, part.right - 1].map(|x| (square_of(y, life.top), square_of(x, life.left))));
        }
    }
    let first = Rect::new(life.left, life.top, SQUARE, SQUARE);
    let square = |(row, column): (u32, u32)| first.moved_far((column * SQUARE).into(), (row * SQUARE).into());
    touched.into_iter().filter_map(|place| square(place).overlap(life)).collect()
}

#[derive(Default)]
struct Tally {
    entries: HashMap<(Arc<Kind>, SpeciesId), Entry>,
    organisms: u64,
}

impl Tally {
    /// Counts the objects whose first cell is in `square`, so that each is counted once.
    fn add(&mut self, square: Rect, objects: Vec<Object>) {
        for Object { kind, species, patch } in objects {
            if !patch.cells().next().is_some_and(|(x, y)| square.contains(x, y)) {
                continue;
            }
            self.organisms += u64::from(patch.population());
            let key = (Arc::clone(&kind), species);
            let entry = self.entries.entry(key).or_insert(Entry { kind, species, count: 0, places: Vec::new() });
            entry.count += 1;
            if entry.places.len() < MAX_PLACES {
                entry.places.push(patch.bounds());
            }
        }
    }
}
