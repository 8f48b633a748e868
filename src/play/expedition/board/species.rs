//! Keeping the world's species in step with the pieces: their rules, diets and cells.

use std::collections::BTreeSet;

use super::{Board, Nest, TURN, shapes};
use crate::{
    play::{
        edit::Point,
        expedition::catalog::{Enemy, Gene, Kind, Known},
    },
    world::{Bite, Label, Rect, Rgb, Rule, Species, SpeciesId, World},
};

/// Every board starts with these. The broods follow, and then packs and ships as they come.
pub const STONE: SpeciesId = 0;
pub const WALL: SpeciesId = 1;
pub const MEADOW: SpeciesId = 2;
const FIRST_BROOD: SpeciesId = 3;

fn label(id: SpeciesId) -> Label {
    (u32::from(id) + 1).into()
}

fn named(id: SpeciesId, name: &str, color: Rgb, rule: Rule) -> Species {
    Species { name: Some(name.into()), color: Some(color), rule, ..Species::new(label(id)) }
}

pub fn scenery() -> Vec<Species> {
    let kinds = [(STONE, "Stone", 0x3c_4354), (WALL, "Wall", 0xc9_b48a), (MEADOW, "Meadow", 0xcf_e8a0)];
    kinds.map(|(id, name, color)| Species { terrain: true, ..named(id, name, Rgb::hex(color), Rule::LASTING) }).into()
}

impl Board {
    /// Nests are added before any card is played.
    pub fn add_nest(&mut self, at: Point, forms: Vec<Known<Enemy>>, shell: i32) {
        let species = self.world.add_species().unwrap_or(FIRST_BROOD);
        self.nests.push(Nest {
            at,
            species,
            forms,
            shell,
            full_shell: shell,
            reigns: None,
            hunts: None,
            is_gnawed: false,
            cracks: 0,
        });
    }

    /// A species for a pack or a ship, in the place of one that has gone if there is any.
    pub(super) fn take_species(&mut self, name: &str, color: Rgb, rule: Rule) -> Option<SpeciesId> {
        let is_free = |&id: &SpeciesId| {
            self.packs.iter().all(|pack| pack.species != id) && self.flights.iter().all(|ship| ship.species != id)
        };
        let free = self.world.species_ids().skip(usize::from(FIRST_BROOD) + self.nests.len()).find(is_free);
        let id = free.or_else(|| self.world.add_species())?;
        self.world.species_mut()[usize::from(id)] = named(id, name, color, rule);
        Some(id)
    }

    /// Puts a species on those of the `cells` that hold neither stone, wall nor meadow.
    pub fn sow(&mut self, cells: impl IntoIterator<Item = Rect>, species: SpeciesId) {
        self.world.grid_mut().replace(cells, |old| old.is_none_or(|old| old >= FIRST_BROOD), Some(species));
    }

    pub(super) fn remove_all(&mut self, species: SpeciesId, remains: Option<SpeciesId>) {
        self.world.grid_mut().replace([shapes::AREA], |old| old == Some(species), remains);
    }

    pub(super) fn clear_enemies(&mut self, cells: impl IntoIterator<Item = Rect>) {
        let broods = FIRST_BROOD..FIRST_BROOD + self.nests.len() as SpeciesId;
        self.world.grid_mut().replace(cells, |old| old.is_some_and(|old| broods.contains(&old)), None);
    }

    /// The world alone. With no turns to keep, its enemies never sleep and its creatures never age.
    pub fn into_sandbox_world(mut self) -> World {
        let generation = self.generation();
        for nest in &self.nests {
            let own = &mut self.world.species_mut()[usize::from(nest.species)];
            own.rule = nest.form(generation).rule;
            own.bite = nest.form(generation).bite;
        }
        self.world
    }

    /// Sets the rules for the coming beat.
    pub fn set_rules(&mut self) {
        let generation = self.generation();
        let [withers, is_dormant, blooms, is_frenzied] =
            [Gene::Wither, Gene::Dormancy, Gene::Bloom, Gene::Frenzy].map(|gene| self.has_gene(gene));
        let species = self.world.species_mut();
        for nest in &self.nests {
            let enemy = nest.form(generation);
            let own = &mut species[usize::from(nest.species)];
            let sleeps = is_dormant || enemy.awake.is_some_and(|awake| generation % TURN >= awake);
            own.bite = if sleeps { Bite::from_bits(0) } else { enemy.bite };
            own.rule = match () {
                () if withers => Rule::LIFE,
                () if sleeps => Rule::LASTING,
                () => enemy.rule,
            };
        }
        for pack in &self.packs {
            let rule = pack.creature.rule;
            let own = &mut species[usize::from(pack.species)];
            own.rule = if blooms && !rule.born(2) { rule.toggle_birth(2) } else { rule };
            own.bite = if is_frenzied { Bite::from_bits(u16::MAX) } else { pack.creature.bite };
        }
    }

    /// Sets who eats whom and the broods' looks, which seldom change, and then the rules.
    pub fn set_diets(&mut self) {
        let generation = self.generation();
        let is_omnivorous = self.has_gene(Gene::Omnivory);
        let meadow = (self.meadow > 0).then_some(MEADOW);
        let labels = |ids: &mut dyn Iterator<Item = SpeciesId>| ids.map(label).collect::<BTreeSet<_>>();
        let species = self.world.species_mut();
        for nest in &self.nests {
            let enemy = nest.form(generation);
            let creatures = self.packs.iter().map(|pack| pack.species).filter(|_| enemy.eats_creatures);
            let rival = nest.hunts.map(|rival| self.nests[rival].species);
            let eats = labels(&mut creatures.chain(enemy.eats_walls.then_some(WALL)).chain(meadow).chain(rival));
            species[usize::from(nest.species)] =
                Species { eats, ..named(nest.species, &enemy.name, enemy.color, enemy.rule) };
        }
        for pack in &self.packs {
            let eats = |kind: Kind| is_omnivorous || pack.creature.eats.contains(&kind);
            let prey = self.nests.iter().filter(|nest| eats(nest.form(generation).kind)).map(|nest| nest.species);
            species[usize::from(pack.species)].eats = labels(&mut { prey });
        }
        self.set_rules();
    }
}
