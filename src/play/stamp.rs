//! A pattern in hand: where it is aimed, which phase it is in, and which rules it was made for.

use super::edit::{self, Point};
use crate::world::{CellGrid, Label, Rule, Species, SpeciesId, World};

/// With one living species it takes the brush's; with several, or a food web, it keeps its own.
#[derive(Clone)]
pub struct Stamp {
    pub name: String,
    pub pattern: World,
    /// How far it has been advanced.
    pub generations: u64,
    /// Whether to tell the player when it would live by other rules than its own.
    pub minds_its_rules: bool,
    /// Where the first nudge took it from the pointer, and how far it has been nudged since.
    pin: Option<(Point, Point)>,
    /// How far advancing has moved its middle, so that what stands still in it stays in place.
    drift: Point,
}

impl Stamp {
    pub fn new(name: String, pattern: World) -> Self {
        Self { name, pattern, generations: 0, minds_its_rules: false, pin: None, drift: (0, 0) }
    }

    pub fn keeps_its_species(&self) -> bool {
        self.pattern.has_ecology() || self.living().count() > 1
    }

    fn living(&self) -> impl Iterator<Item = (SpeciesId, &Species)> {
        self.pattern
            .species_ids()
            .zip(self.pattern.species())
            .filter(|&(id, _)| self.pattern.grid().population_of(id) > 0)
    }

    /// The cell under its middle.
    pub fn centre(&self, pointer: Option<Point>) -> Option<Point> {
        let held_at = self.pin.map(|(from, offset)| edit::sum(from, offset)).or(pointer)?;
        Some(edit::sum(held_at, self.drift))
    }

    /// From the first nudge on it no longer follows the `pointer`, which could not hold it so still.
    pub fn nudge(&mut self, pointer: Point, step: Point) {
        let (from, offset) = self.pin.unwrap_or((pointer, (0, 0)));
        self.pin = Some((from, edit::sum(offset, step)));
    }

    pub fn nudged_by(&self) -> Option<Point> {
        self.pin.map(|(_, offset)| offset)
    }

    pub fn follow_pointer(&mut self) {
        self.pin = None;
    }

    /// Runs it alone for a generation, as it would live in `world`. Returns false, and stays, if it would die out.
    pub fn advance(&mut self, world: &World, brush: SpeciesId) -> bool {
        let is_own = self.keeps_its_species();
        let species = if is_own { self.pattern.species() } else { world.species() };
        let cells = if is_own { self.pattern.grid().clone() } else { edit::recoloured(self.pattern.grid(), brush) };
        let alone = World { invasion: world.invasion, seed: world.seed, ..World::of(cells, species.to_vec()) };
        let Some((next, corner)) = edit::advance_alone(&alone) else { return false };
        let middle = |cells: &CellGrid| (cells.width() as i32 / 2, cells.height() as i32 / 2);
        let (old_x, old_y) = middle(alone.grid());
        self.drift = edit::sum(edit::sum(self.drift, corner), edit::sum(middle(&next), (-old_x, -old_y)));
        self.generations += 1;
        // One that has left remains is no longer of one species.
        self.pattern = if is_own || next.population_of(brush) < next.population() {
            alone.with_grid(next)
        } else {
            self.pattern.clone().with_grid(edit::recoloured(&next, self.living().next().map_or(0, |(id, _)| id)))
        };
        true
    }

    /// The rule of the first of its species that would live by another in `world`. A food web brings its own.
    pub fn foreign_rule(&self, world: &World, brush: SpeciesId) -> Option<Rule> {
        if !self.minds_its_rules || self.pattern.has_ecology() {
            return None;
        }
        let is_own = self.keeps_its_species();
        self.living().find_map(|(_, theirs)| {
            let id = if is_own { world.find_species(&theirs.label)? } else { brush };
            (world.species().get(usize::from(id))?.rule != theirs.rule).then_some(theirs.rule)
        })
    }

    /// Finds or adds a species of the right rule for each of its own, and takes them on. Returns the first, or `None`
    /// if there is no room, which leaves `world` half changed.
    pub fn settle_in(&mut self, world: &mut World) -> Option<Label> {
        let mut labels: Vec<(SpeciesId, Label)> = Vec::new();
        for (id, theirs) in self.living() {
            let is_free = |ours: &&Species| labels.iter().all(|(_, taken)| *taken != ours.label);
            let suitable = world.species().iter().filter(is_free).filter(|ours| is_classic_of(ours, theirs.rule));
            let found = suitable.min_by_key(|ours| ours.label != theirs.label).map(|ours| ours.label.clone());
            labels.push((id, found.or_else(|| add_species(world, theirs.rule))?));
        }
        if labels.len() > 1 {
            let mut cells = self.pattern.grid().clone();
            cells.relabel(|id| world.find_species(&labels.iter().find(|(theirs, _)| *theirs == id)?.1));
            self.pattern = World::of(cells, world.species().to_vec());
        }
        labels.into_iter().next().map(|(_, label)| label)
    }
}

/// Whether `rule` is all there is to how a species lives.
pub fn is_classic_of(species: &Species, rule: Rule) -> bool {
    species.behaves_like(&Species { rule, ..Species::new(species.label.clone()) })
}

fn add_species(world: &mut World, rule: Rule) -> Option<Label> {
    let id = world.add_species()?;
    let species = &mut world.species_mut()[usize::from(id)];
    species.rule = rule;
    species.name = Some(rule.name().map_or_else(|| rule.to_string(), String::from));
    Some(species.label.clone())
}
