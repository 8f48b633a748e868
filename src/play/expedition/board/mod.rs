//! The board of a fight: a world, and the hearts, nests and machines that act on it every few generations.

mod beat;
mod events;
mod pieces;
mod playing;
pub mod shapes;
mod species;

pub use beat::SPORE_SIZE;
pub use events::{Event, News};
pub use pieces::{Charge, Flight, Heart, Light, Nest, Pack, Spore};
pub use playing::{Misplay, Play};
use serde::{Deserialize, Serialize};
pub use shapes::Facing;
pub use species::{MEADOW, STONE, WALL};

use super::catalog::{Gene, Perks};
use crate::{
    engine::Engine,
    play::{as_rle, edit::Point},
    world::{CellGrid, SpeciesId, World},
};

pub const WIDTH: i32 = 96;
pub const HEIGHT: i32 = 48;
/// In generations. Between beats, only the rules of the world apply.
pub const TURN: u64 = 32;
pub const BEAT: u64 = 4;
/// How near a cell must come to touch a heart or a nest, and how far a touched heart clears.
pub const HEART_RADIUS: i32 = 3;
pub const NEST_RADIUS: i32 = 5;
pub const PULSE_RADIUS: i32 = 11;
/// How far a heart's light reaches.
const HEART_LIGHT: i32 = 27;
/// The most shell that creatures can crack off one nest in a turn.
const CRACK_LIMIT: i32 = 3;
/// A meadow costs health each time that it loses another of these parts.
pub const MEADOW_PARTS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Bring down every nest. From the last turn on, each one that stands costs health.
    Overrun,
    /// Last to the end of the last turn, against nests that cannot be cracked.
    HoldOut,
    /// Guard a meadow until then, or until the nests are down.
    SaveMeadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    #[serde(with = "as_rle")]
    pub world: World,
    pub aim: Aim,
    /// Counted from 1.
    pub last_turn: u64,
    pub perks: Perks,
    pub health: i32,
    pub shields: i32,
    /// By a creature.
    pub has_seen_crack: bool,
    pub hearts: Vec<Heart>,
    pub nests: Vec<Nest>,
    pub spores: Vec<Spore>,
    pub lanterns: Vec<Light>,
    pub packs: Vec<Pack>,
    pub charges: Vec<Charge>,
    pub flights: Vec<Flight>,
    /// Each with the generation that it ends at.
    pub genes: Vec<(Gene, u64)>,
    /// The meadow's cells at the start, and the parts of it that have been paid for.
    pub meadow: u64,
    pub meadow_parts_lost: u64,
    /// What has happened, since whoever runs the board last took these.
    #[serde(skip)]
    pub events: Vec<Event>,
}

impl Board {
    /// Bare ground, with no pieces.
    pub fn new(seed: u32, aim: Aim, perks: Perks) -> Self {
        let grid = CellGrid::new(WIDTH as u32, HEIGHT as u32);
        Self {
            world: World { seed, ..World::of(grid, species::scenery()) },
            aim,
            last_turn: 1,
            perks,
            health: 1,
            shields: perks.shields.into(),
            has_seen_crack: false,
            hearts: Vec::new(),
            nests: Vec::new(),
            spores: Vec::new(),
            lanterns: Vec::new(),
            packs: Vec::new(),
            charges: Vec::new(),
            flights: Vec::new(),
            genes: Vec::new(),
            meadow: 0,
            meadow_parts_lost: 0,
            events: Vec::new(),
        }
    }

    pub fn generation(&self) -> u64 {
        self.world.generation
    }

    /// The turn that the next generation belongs to, from 1.
    pub fn turn(&self) -> u64 {
        self.generation() / TURN + 1
    }

    /// The present turn, or the one that decided the fight.
    pub fn turns_begun(&self) -> u64 {
        if self.outcome().is_some() { self.generation().div_ceil(TURN) } else { self.turn() }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let has_held_out = self.aim != Aim::Overrun && self.turn() > self.last_turn;
        match () {
            () if self.health <= 0 => Some(Outcome::Lost),
            () if has_held_out || self.standing_nests().next().is_none() => Some(Outcome::Won),
            () => None,
        }
    }

    pub fn standing_nests(&self) -> impl Iterator<Item = &Nest> {
        self.nests.iter().filter(|nest| nest.stands())
    }

    pub fn lights(&self) -> impl Iterator<Item = Light> {
        let radius = HEART_LIGHT + i32::from(self.perks.light);
        self.hearts
            .iter()
            .map(move |heart| Light { at: heart.at, radius, is_new: false })
            .chain(self.lanterns.iter().copied())
    }

    /// Whether cards may be played on a cell.
    pub fn is_lit(&self, at: Point) -> bool {
        self.lights().any(|light| shapes::is_within(light.at, at, light.radius)) && !self.is_shaded(at)
    }

    pub fn is_shaded(&self, at: Point) -> bool {
        self.standing_nests().any(|nest| shapes::is_within(nest.at, at, nest.shade()))
    }

    pub fn crack_limit(&self) -> i32 {
        CRACK_LIMIT + i32::from(self.perks.crack_limit)
    }

    pub fn has_gene(&self, gene: Gene) -> bool {
        self.genes.iter().any(|&(other, _)| other == gene)
    }

    /// The place of the nest whose brood a species is.
    pub fn nest_of(&self, species: SpeciesId) -> Option<usize> {
        self.nests.iter().position(|nest| nest.species == species)
    }

    /// The enemy cell nearest to `at`, with the place of its nest.
    pub fn nearest_enemy(&self, at: Point, reach: i32) -> Option<(Point, usize)> {
        let (cell, species) = self.world.grid().nearest(at, reach, |species| self.nest_of(species).is_some())?;
        Some((cell, self.nest_of(species)?))
    }

    /// Runs `generations`, or until the fight is decided.
    pub fn run(&mut self, engine: &mut Engine, generations: u64) {
        let end = self.generation().saturating_add(generations);
        while self.generation() < end && self.outcome().is_none() {
            let stride = self.next_beat().min(end) - self.generation();
            if engine.advance(&mut self.world, stride).is_err() {
                return;
            }
            self.beat_if_due();
        }
    }

    /// The generation of the next beat, which is as far as the world may go by itself.
    pub fn next_beat(&self) -> u64 {
        (self.generation() / BEAT + 1) * BEAT
    }

    /// Whether every piece refers to what there is, as a saved board may not.
    pub fn is_sound(&self) -> bool {
        let is_on_board = |(x, y): Point| self.world.grid().area().grown(64).contains(x, y);
        let is_species = |species: SpeciesId| self.world.species_ids().contains(&species);
        let is_small = |number: i32| (-1000..1000).contains(&number);
        self.world.grid().area() == shapes::AREA
            && (1..=8).contains(&self.nests.len())
            && self.world.species().len() < 200
            && self.generation().max(self.last_turn).max(self.meadow) < 1 << 20
            && [self.health, self.shields].into_iter().all(is_small)
            && self.lights().all(|light| is_on_board(light.at) && is_small(light.radius))
            && self.nests.iter().all(|nest| is_on_board(nest.at) && is_species(nest.species) && !nest.forms.is_empty())
            && self.nests.iter().all(|nest| {
                (0..=nest.full_shell).contains(&nest.shell) && nest.full_shell < 100 && is_small(nest.cracks)
            })
            && self.nests.iter().all(|nest| nest.hunts.is_none_or(|prey| prey < self.nests.len()))
            && self.spores.iter().all(|spore| is_on_board(spore.at) && spore.nest < self.nests.len())
            && self.packs.iter().all(|pack| is_species(pack.species) && is_small(pack.life) && is_small(pack.sting))
            && self.packs.iter().all(|pack| is_on_board(pack.origin))
            && self
                .charges
                .iter()
                .all(|charge| is_on_board(charge.at) && is_on_board(charge.from) && charge.repeats < 99)
            && self.flights.iter().all(|ship| is_on_board(ship.at) && is_species(ship.species) && is_small(ship.range))
    }
}
