//! Finding the objects in part of a world.
//!
//! Kin close enough to share a neighbour form a *clump*. Nearly every clump in ash repeats within a few generations,
//! and each shape is worked out only once. One that does not may be slower, or a piece of something larger, so it is
//! run again with whatever it touches. From those that still fail, the islands that stand by themselves are picked.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use super::{
    kind::Kind,
    parting::{are_independent, separate},
    patch::{Cycle, Fate, MAX_SIDE, Patch},
    sheet::{Sheet, around, offset},
};
use crate::{
    play::edit::Point,
    world::{Edges, Rect, Rule, SpeciesId, World},
};

/// Organisms this close share a neighbour.
const TOUCH: u32 = 2;
/// How far a spaceship may leave its sparks behind.
const SPARK_REACH: u32 = 8;
const QUICK_PERIOD: u32 = 4;
const MAX_PERIOD: u32 = 1024;
/// How often a group may take in more clumps before it counts as chaos.
const MAX_JOINS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub kind: Arc<Kind>,
    pub species: SpeciesId,
    /// Across edges that wrap, its cells go on outside the world.
    pub(super) patch: Patch,
}

impl Object {
    pub fn bounds(&self) -> Rect {
        self.patch.bounds()
    }

    fn moved(&self, by: Point) -> Self {
        Self { kind: Arc::clone(&self.kind), species: self.species, patch: self.patch.moved(by) }
    }
}

/// Every object with a cell in `area`, and some around it.
pub fn objects_near(world: &World, area: Rect) -> Vec<Object> {
    let grid = world.grid();
    let side = if world.edges == Edges::Wrap { grid.area().longer_side() } else { MAX_SIDE };
    let area = area.grown(side.min(MAX_SIDE) + TOUCH);
    let sheet = Sheet::of(world, area);
    let mut survey = Survey::new(world, &sheet, area);
    survey.name_slow_clumps();
    let mut objects = survey.loose_islands();
    for clump in survey.clumps {
        if let Verdict::Named(named) = clump.verdict {
            objects.extend(named);
        }
    }
    // Anything larger is a stripe around a torus, cut off where the sheet ends.
    objects.retain(|object| object.bounds().width() <= grid.width() && object.bounds().height() <= grid.height());
    objects
}

struct Clump {
    organisms: Vec<usize>,
    species: SpeciesId,
    verdict: Verdict,
}

#[derive(PartialEq)]
enum Verdict {
    Named(Vec<Object>),
    Unnamed,
    /// Nothing that touches it can be named either.
    Chaotic,
}

/// What is known of the shapes met so far.
struct Shapes<'a> {
    world: &'a World,
    /// With the shape's corner at (0, 0).
    objects: HashMap<(SpeciesId, Vec<u128>), Option<Vec<Object>>>,
}

impl Shapes<'_> {
    fn rule(&self, species: SpeciesId) -> Rule {
        self.world.species()[usize::from(species)].rule
    }

    /// Remains get in the way of births, so the rule alone tells only of what never dies.
    fn can_move(&self, species: SpeciesId) -> bool {
        self.world.remains_of(species).is_none()
    }

    /// The objects in a patch that repeats soon.
    fn quick(&mut self, species: SpeciesId, patch: &Patch) -> Option<Vec<Object>> {
        let key = (species, patch.rows.clone());
        if !self.objects.contains_key(&key) {
            let shape = Patch { corner: (0, 0), rows: patch.rows.clone() };
            let cycle = shape.cycle(self.rule(species), QUICK_PERIOD);
            let cycle = cycle.filter(|cycle| self.can_move(species) || (cycle.period, cycle.shift) == (1, (0, 0)));
            let objects = cycle.and_then(|cycle| self.take_apart(species, &shape, cycle));
            self.objects.insert(key.clone(), objects);
        }
        Some(self.objects.get(&key)?.as_ref()?.iter().map(|object| object.moved(patch.corner)).collect())
    }

    fn take_apart(&self, species: SpeciesId, whole: &Patch, cycle: Cycle) -> Option<Vec<Object>> {
        let rule = self.rule(species);
        let name = |patch: Patch| {
            let kind = Arc::new(Kind::of(&patch, rule, patch.cycle(rule, cycle.period)?));
            Some(Object { kind, species, patch })
        };
        separate(whole, rule, cycle)?.into_iter().map(name).collect()
    }
}

struct Survey<'a> {
    sheet: &'a Sheet,
    area: Rect,
    shapes: Shapes<'a>,
    clumps: Vec<Clump>,
    /// The clump of each organism.
    owners: Vec<usize>,
}

impl<'a> Survey<'a> {
    /// Finds the clumps, and names those that repeat soon.
    fn new(world: &'a World, sheet: &'a Sheet, area: Rect) -> Self {
        let mut shapes = Shapes { world, objects: HashMap::new() };
        let mut owners = vec![0; sheet.organisms.len()];
        let mut clumps = Vec::new();
        for organisms in sheet.groups(TOUCH, |_| true) {
            organisms.iter().for_each(|&organism| owners[organism] = clumps.len());
            let species = sheet.organisms[organisms[0]].1;
            let verdict = match Patch::of(sheet.places(&organisms)) {
                Some(patch) => shapes.quick(species, &patch).map_or(Verdict::Unnamed, Verdict::Named),
                None => Verdict::Chaotic,
            };
            clumps.push(Clump { organisms, species, verdict });
        }
        Self { sheet, area, shapes, clumps, owners }
    }

    /// Largest first, so that a body collects its sparks, and chaos is known early.
    fn name_slow_clumps(&mut self) {
        let is_open = |clump: &Clump| clump.verdict == Verdict::Unnamed && !clump.organisms.is_empty();
        let mut seeds: Vec<_> = (0..self.clumps.len()).filter(|&clump| is_open(&self.clumps[clump])).collect();
        seeds.retain(|&clump| self.shapes.can_move(self.clumps[clump].species));
        seeds.sort_by_key(|&clump| Reverse(self.clumps[clump].organisms.len()));
        let mut searched = vec![0; if seeds.is_empty() { 0 } else { self.area.cells() as usize }];
        for (mark, seed) in (1..).zip(seeds) {
            if !is_open(&self.clumps[seed]) {
                continue;
            }
            let mut group = vec![seed];
            let verdict = self.grow(&mut group, &mut searched, mark);
            if matches!(verdict, Verdict::Named(_)) {
                group[1..].iter().for_each(|&other| self.absorb(seed, other));
            }
            self.clumps[seed].verdict = verdict;
        }
    }

    fn absorb(&mut self, clump: usize, other: usize) {
        let organisms = std::mem::take(&mut self.clumps[other].organisms);
        organisms.iter().for_each(|&organism| self.owners[organism] = clump);
        self.clumps[clump].organisms.extend(organisms);
        self.clumps[other].verdict = Verdict::Unnamed;
    }

    /// Runs `group` alone, and starts again with more clumps whenever it touches some. `searched` has `mark` at the
    /// cells around which it has looked.
    fn grow(&self, group: &mut Vec<usize>, searched: &mut [u32], mark: u32) -> Verdict {
        let species = self.clumps[group[0]].species;
        for _ in 0..=MAX_JOINS {
            let cells = group.iter().flat_map(|&clump| self.sheet.places(&self.clumps[clump].organisms));
            let Some(patch) = Patch::of(cells) else { break };
            let before = group.len();
            let fate = patch.fate(self.shapes.rule(species), MAX_PERIOD, |now| {
                now.cells().filter(|&(x, y)| self.area.contains(x, y)).for_each(|cell| {
                    if std::mem::replace(&mut searched[offset(self.area, cell)], mark) != mark {
                        self.take_in(group, around(cell, TOUCH), |_| true);
                    }
                });
                group.len() == before
            });
            if let Fate::Returns(cycle) = fate {
                return self.shapes.take_apart(species, &patch, cycle).map_or(Verdict::Unnamed, Verdict::Named);
            }
            let wake = patch.bounds().grown(SPARK_REACH);
            if group.len() == before {
                self.take_in(group, wake, |verdict| *verdict == Verdict::Unnamed);
            }
            // A spaceship's spark can look like an object, as the Schick engine's does like a blinker.
            if group.len() == before && matches!(fate, Fate::Departs) {
                self.take_in(group, wake, |verdict| *verdict != Verdict::Chaotic);
            }
            if group.len() == before && !matches!(fate, Fate::Unknown) {
                return Verdict::Unnamed;
            }
            if group.len() == before || group.iter().any(|&clump| self.clumps[clump].verdict == Verdict::Chaotic) {
                break;
            }
        }
        Verdict::Chaotic
    }

    /// Adds to `group` the wanted clumps of its species that reach into `area`.
    fn take_in(&self, group: &mut Vec<usize>, area: Rect, is_wanted: impl Fn(&Verdict) -> bool) {
        self.sheet.for_kin(area, self.clumps[group[0]].species, |organism| {
            let clump = self.owners[organism];
            if !group.contains(&clump) && is_wanted(&self.clumps[clump].verdict) {
                group.push(clump);
            }
        });
    }

    /// The objects that lie beside something unnamed without being disturbed by it, or disturbing it.
    fn loose_islands(&mut self) -> Vec<Object> {
        let sheet = self.sheet;
        let is_left = |organism: usize| !matches!(self.clumps[self.owners[organism]].verdict, Verdict::Named(_));
        let mut found = Vec::new();
        for island in sheet.groups(1, is_left) {
            let species = sheet.organisms[island[0]].1;
            let Some(patch) = Patch::of(sheet.places(&island)) else { continue };
            let Some(objects) = self.shapes.quick(species, &patch) else { continue };
            let mut near = Vec::new();
            sheet.for_kin(patch.bounds().grown(TOUCH * QUICK_PERIOD), species, |organism| near.push(organism));
            let rest = Patch::of(sheet.places(&near).filter(|&cell| !patch.contains(cell)));
            if rest.is_some_and(|rest| are_independent(&[patch, rest], self.shapes.rule(species), QUICK_PERIOD)) {
                found.extend(objects);
            }
        }
        found
    }
}
