//! Undo and redo, within a memory budget that also covers the timelines.

use std::collections::{HashSet, VecDeque};

use super::{field::Field, job::yield_to_the_window, timeline::Timeline};
use crate::world::{CellGrid, World};

/// The memory that undo, redo and checkpoints may take together.
pub const BUDGET: u64 = 512 << 20;
const MAX_UNDO: usize = 500;

/// All that undo brings back.
#[derive(Clone)]
pub struct Moment {
    pub field: Field,
    pub timeline: Timeline,
    /// Tells apart the worlds that were opened or seeded, and the edits of each.
    pub document: u64,
    pub version: u64,
}

impl Moment {
    /// The start of a new document, whose number is also that of its first version.
    pub fn first(world: World, document: u64) -> Self {
        let field = Field::new(world);
        Self { timeline: Timeline::new(&field), field, document, version: document }
    }

    /// The world on the board or, where that has been rewound to before an edit, the last edit.
    pub fn latest_work(&self) -> &World {
        let last_edit = self.timeline.edits().next_back().filter(|&edit| edit > self.field.world.generation);
        last_edit.map_or(&self.field.world, |edit| &self.timeline.before(edit).world)
    }
}

pub struct History {
    /// Each with the name of the action that followed it.
    past: VecDeque<(&'static str, Moment)>,
    future: Vec<(&'static str, Moment)>,
    budget: u64,
    /// At least the memory in use. Counting exactly walks over everything, so it waits until this is too much.
    estimate: u64,
}

/// The memory of a world beside its cells.
fn description_bytes(world: &World) -> u64 {
    (1024 + 400 * world.species().len() + world.about.comments.iter().map(|line| line.len() + 40).sum::<usize>()) as u64
}

impl History {
    pub fn new(budget: u64) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), budget, estimate: 0 }
    }

    pub fn next_undo(&self) -> Option<&'static str> {
        self.past.back().map(|(action, _)| *action)
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.future.last().map(|(action, _)| *action)
    }

    /// Keeps the moment before an action.
    pub fn remember(&mut self, action: &'static str, now: &mut Moment) {
        self.future.clear();
        self.past.push_back((action, now.clone()));
        if self.past.len() > MAX_UNDO {
            self.past.pop_front();
        }
        self.estimate += now.timeline.own_bytes();
        self.account_for(now);
    }

    pub fn undo(&mut self, now: &mut Moment) {
        if let Some((action, before)) = self.past.pop_back() {
            self.future.push((action, std::mem::replace(now, before)));
        }
    }

    pub fn redo(&mut self, now: &mut Moment) {
        if let Some((action, after)) = self.future.pop() {
            self.past.push_back((action, std::mem::replace(now, after)));
        }
    }

    /// Notes that one more copy of the present world is kept, and makes room if need be.
    pub fn account_for(&mut self, now: &mut Moment) {
        let grid = now.field.world.grid();
        self.estimate += (grid.bytes() + now.field.ground.bytes()) * 5 / 4
            + grid.index_bytes()
            + description_bytes(&now.field.world);
        // The last eighth is left for the copies that a run works on, and for what the allocator keeps.
        if self.estimate <= self.budget / 8 * 7 {
            return;
        }
        // Freeing large worlds takes a while, so the last hold on them is let go on another thread.
        let held = (self.past.clone(), self.future.clone(), now.timeline.clone());
        self.make_room(now);
        std::thread::spawn(move || {
            yield_to_the_window();
            drop(held);
        });
    }

    fn make_room(&mut self, now: &mut Moment) {
        // Checkpoints go first, as replay makes up for them. The last action can always be undone.
        let mut checkpoints = now.timeline.fields().len().max(32);
        let mut counted = None;
        loop {
            // Counting walks over every tile, so it waits until something has gone.
            let kept = self.moments(now).map(|moment| moment.timeline.fields().len() + 1).sum::<usize>();
            if counted.replace(kept) != Some(kept) {
                self.estimate = self.bytes(now);
            }
            if self.estimate <= self.budget / 3 * 2 {
                return;
            }
            let edits = now.timeline.edits().count();
            if checkpoints > 3 {
                checkpoints /= 2;
                for (_, moment) in self.past.iter_mut().chain(&mut self.future) {
                    let edits = moment.timeline.edits().count();
                    moment.timeline.thin_to(2 * edits + checkpoints / 4);
                }
                now.timeline.thin_to(2 * edits + checkpoints);
            } else if self.past.len() > 1 {
                self.past.drain(..self.past.len().div_ceil(4));
            } else if !self.future.is_empty() {
                self.future.remove(0);
            } else if now.timeline.fields().len() > 2 {
                let fewer = (now.timeline.fields().len() * 3 / 4).max(2);
                self.past.iter_mut().for_each(|(_, moment)| moment.timeline.thin_to(fewer));
                now.timeline.thin_to(fewer);
            } else {
                return;
            }
        }
    }

    fn moments<'a>(&'a self, now: &'a Moment) -> impl Iterator<Item = &'a Moment> {
        self.past.iter().chain(&self.future).map(|(_, moment)| moment).chain([now])
    }

    /// The memory that all moments take, the present one included.
    pub fn bytes(&self, now: &Moment) -> u64 {
        let mut seen = HashSet::new();
        let all =
            self.moments(now).flat_map(|moment| moment.timeline.fields().map(|field| &**field).chain([&moment.field]));
        let fields: Vec<&Field> = all.filter(|field| seen.insert(std::ptr::from_ref(*field))).collect();
        CellGrid::bytes_together(fields.iter().flat_map(|field| [field.world.grid(), &field.ground]))
            + fields.iter().map(|field| description_bytes(&field.world)).sum::<u64>()
            + self.moments(now).map(|moment| moment.timeline.own_bytes()).sum::<u64>()
    }
}
