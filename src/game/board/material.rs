//! What a species seems to be made of, which follows from how it lives.

use crate::{
    picture::BOARD,
    play::bestiary::Niche,
    world::{Rgb, World},
};

/// Looks follow the changes of generation that an organism has been on screen for, so they suit any speed. After
/// these many it has its species' own colour, and has settled.
pub const GROWN: u8 = 3;
pub const SETTLED: u8 = 24;

const WHITE: Rgb = Rgb([255; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    /// Light bodies in a halo.
    #[default]
    Animal,
    Flame,
    /// A calm mass, which darkens with age.
    Growth,
    Stone,
    Trail,
}

impl Material {
    /// For each species.
    pub fn all_of(world: &World) -> Vec<Self> {
        let has_ecology = world.has_ecology();
        let material = |(id, owner)| match () {
            () if id != owner => Self::Trail,
            () if !has_ecology && world.species()[usize::from(id)].color.is_none() => Self::Animal,
            () => Self::of(Niche::of(world, id), world.species()[usize::from(id)].terrain),
        };
        world.species_ids().zip(world.trails().owners()).map(material).collect()
    }

    fn of(niche: Niche, is_terrain: bool) -> Self {
        match niche {
            Niche::Plant | Niche::Mould | Niche::Crystal => Self::Growth,
            Niche::Circuit if is_terrain => Self::Growth,
            Niche::Fire => Self::Flame,
            Niche::Terrain => Self::Stone,
            _ => Self::Animal,
        }
    }

    /// Whether it glows and leaves a ghost. The others fill their cells.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Animal | Self::Flame)
    }

    /// Newborns are bright, and the old settle towards the board.
    pub fn tint(self, color: Rgb, sightings: u8) -> Rgb {
        let (newborn, flash, settled) = match self {
            Self::Animal => (WHITE, [0.32, 0.14, 0.05], 0.3),
            Self::Flame => (Rgb::hex(0xff_f2b0), [0.6, 0.3, 0.1], 0.3),
            Self::Growth => (WHITE, [0.13, 0.08, 0.04], 0.3),
            Self::Stone | Self::Trail => return color,
        };
        match sightings.checked_sub(GROWN) {
            None => color.towards(newborn, flash[usize::from(sightings)]),
            Some(settling) => color.towards(BOARD, settled * f32::from(settling) / f32::from(SETTLED - GROWN)),
        }
    }
}
