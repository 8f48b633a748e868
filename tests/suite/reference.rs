//! The rules, cell by cell, sharing no logic with the engine.

use std::collections::BTreeSet;

use kindred::world::{CellGrid, Edges, World};

fn toss(words: [u32; 5], claimants: usize) -> usize {
    let mut h: u32 = 0x9e37_79b9;
    for word in words {
        h ^= word;
        h ^= h >> 16;
        h = h.wrapping_mul(0x7feb_352d);
        h ^= h >> 15;
        h = h.wrapping_mul(0x846c_a68b);
        h ^= h >> 16;
    }
    ((u64::from(h) * claimants as u64) >> 32) as usize
}

/// The world `generations` later.
pub fn advance(world: &World, generations: u64) -> World {
    let width = world.grid().width() as i32;
    let height = world.grid().height() as i32;
    let mut cells: Vec<Option<u8>> = world.grid().area().points().map(|(x, y)| world.grid().get(x, y)).collect();
    for generation in world.generation..world.generation + generations {
        let at = |x: i32, y: i32| match world.edges {
            _ if (0..width).contains(&x) && (0..height).contains(&y) => cells[(y * width + x) as usize],
            Edges::Wrap => cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize],
            _ => None,
        };
        let next = |(x, y): (i32, i32)| {
            let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
                .map(|(dx, dy)| at(x + dx, y + dy));
            let occupant = at(x, y);
            let species = |id: u8| &world.species()[usize::from(id)];
            let kin = |id: u8| around.iter().filter(|&&cell| cell == Some(id)).count() as u8;
            let hunts = |&id: &u8| {
                occupant.is_some_and(|prey| prey != id && species(id).eats.contains(&species(prey).label))
                    && species(id).bite.takes(kin(id))
            };
            let claims = |&id: &u8| match occupant {
                Some(occupant) if occupant == id => species(id).rule.survives(kin(id)),
                Some(occupant) => world.invasion && !species(occupant).terrain && species(id).rule.born(kin(id)),
                None => species(id).rule.born(kin(id)),
            };
            let mut claimants = BTreeSet::new();
            claimants.extend(around.into_iter().flatten().filter(hunts));
            if claimants.is_empty() {
                claimants.extend(around.into_iter().chain([occupant]).flatten().filter(claims));
            }
            if claimants.is_empty() {
                let remains = species(occupant?).leaves.as_ref()?;
                let id = world.species().iter().position(|other| other.label == *remains)? as u8;
                return Some(id).filter(|&id| Some(id) != occupant);
            }
            let words = [world.seed, generation as u32, (generation >> 32) as u32, y as u32, x as u32];
            claimants.iter().nth(if claimants.len() > 1 { toss(words, claimants.len()) } else { 0 }).copied()
        };
        cells = world.grid().area().points().map(next).collect();
    }
    let mut grid = CellGrid::new(width as u32, height as u32);
    for ((x, y), cell) in world.grid().area().points().zip(cells).filter(|(_, cell)| cell.is_some()) {
        grid.set(x, y, cell);
    }
    World {
        generation: world.generation + generations,
        iterations: world.iterations.saturating_sub(generations),
        ..world.clone().with_grid(grid)
    }
}
