//! The rules, cell by cell, sharing no logic with the engine.

use std::collections::BTreeSet;

use kindred::world::{Edges, Rect, World};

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
    // An open world needs only as much room as light can cross.
    let area = match world.edges {
        Edges::Open => world.frame().grown(generations as u32 + 1),
        _ => world.grid().area(),
    };
    let width = area.width() as i32;
    let height = area.height() as i32;
    let inside = |(x, y): (i32, i32)| match world.edges {
        Edges::Wrap => Some((x.rem_euclid(width), y.rem_euclid(height))),
        _ => area.contains(x, y).then_some((x, y)),
    };
    let index = |(x, y): (i32, i32)| ((y - area.top) * width + x - area.left) as usize;
    let mut cells: Vec<Option<u8>> = vec![None; area.cells() as usize];
    let mut is_listed = vec![false; cells.len()];
    let mut living: Vec<_> = world.grid().organisms(area).into_iter().map(|(x, y, id)| ((x, y), id)).collect();
    for generation in world.generation..world.generation + generations {
        living.iter().for_each(|&(cell, id)| cells[index(cell)] = Some(id));
        let at = |x: i32, y: i32| cells[index(inside((x, y))?)];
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
        // Nothing is born without a neighbour.
        let near_life =
            living.iter().flat_map(|&((x, y), _)| Rect::new(x - 1, y - 1, 3, 3).points()).filter_map(inside);
        let listed: Vec<_> = near_life.filter(|&cell| !std::mem::replace(&mut is_listed[index(cell)], true)).collect();
        living = listed.iter().filter_map(|&cell| Some((cell, next(cell)?))).collect();
        for cell in listed {
            cells[index(cell)] = None;
            is_listed[index(cell)] = false;
        }
    }
    let mut grid = world.grid().emptied();
    living.into_iter().for_each(|((x, y), id)| grid.set(x, y, Some(id)));
    World {
        generation: world.generation + generations,
        iterations: world.iterations.saturating_sub(generations),
        ..world.clone().with_grid(grid)
    }
}
