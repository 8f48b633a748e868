//! What each species seems to be made of, which follows from how it lives.

use super::bestiary::Niche;
use crate::{picture::Material, world::World};

/// By species.
pub fn of(world: &World) -> Vec<Material> {
    let has_ecology = world.has_ecology();
    let material = |(id, owner)| match () {
        () if id != owner => Material::Trail,
        () if !has_ecology && world.species()[usize::from(id)].color.is_none() => Material::Animal,
        () => of_niche(Niche::of(world, id), world.species()[usize::from(id)].terrain),
    };
    world.species_ids().zip(world.trails().owners()).map(material).collect()
}

fn of_niche(niche: Niche, is_terrain: bool) -> Material {
    match niche {
        Niche::Plant | Niche::Mould | Niche::Crystal => Material::Growth,
        Niche::Circuit if is_terrain => Material::Growth,
        Niche::Fire => Material::Flame,
        Niche::Terrain => Material::Stone,
        _ => Material::Animal,
    }
}
