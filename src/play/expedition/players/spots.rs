//! The places on a board where a card is worth trying.

use rand::{Rng, RngExt};

use crate::play::{
    edit::Point,
    expedition::{
        board::{
            Board, Facing, HEIGHT, Light, Nest, Play, TURN, WIDTH,
            shapes::{self, MEADOW_CENTRE, distance, towards},
        },
        catalog::Card,
    },
};

/// Any legal way to play a card.
pub fn anywhere(board: &Board, card: Card, rng: &mut impl Rng) -> Option<Play> {
    let play = |_| {
        let at = (rng.random_range(0..WIDTH), rng.random_range(0..HEIGHT));
        Play { card, at, facing: Facing::ALL[rng.random_range(0..4)] }
    };
    (0..50).map(play).find(|&play| board.allows(play).is_ok())
}

/// The lit cell nearest to a point, and a little inside the light.
pub fn spearhead(board: &Board, target: Point) -> Point {
    let reach = |light: Light| towards(light.at, target, (light.radius - 2).min(distance(light.at, target)));
    let tip = board.lights().map(reach).min_by_key(|&at| distance(at, target)).unwrap_or(target);
    let shading = board.standing_nests().find(|nest| shapes::is_within(nest.at, tip, nest.shade() + 1));
    shading.map_or(tip, |nest| towards(nest.at, (tip.0 - 1, tip.1), nest.shade() + 3))
}

/// The ways to play a card that a person would think of.
pub fn likely(board: &Board, card: Card) -> Vec<Play> {
    let design = card.design;
    let east = |at| Play { card, at, facing: Facing::East };
    let guarded = board.hearts.iter().map(|heart| heart.at).chain((board.meadow > 0).then_some(MEADOW_CENTRE));
    let threats = guarded.filter_map(|ward| Some((ward, board.nearest_enemy(ward, 28)?.0)));
    let spores = board.spores.iter().filter(|spore| spore.lands <= board.generation() + TURN).map(|spore| spore.at);
    let mut plays = Vec::new();
    if design.gene.is_some() {
        plays.push(east((0, 0)));
    } else if design.breach.is_some() {
        plays.extend(board.standing_nests().map(|nest| east((nest.at.0, HEIGHT / 2))));
    } else if design.has_direction() && design.wall.is_none() {
        plays.extend(board.standing_nests().flat_map(|nest| launches(board, card, nest)));
        plays.extend(threats.map(|(_, enemy)| east((enemy.0 - 2 - design.ahead, enemy.1))));
    } else if design.wall.is_some() || design.is_trap {
        let block = |(ward, enemy)| Play { card, at: towards(enemy, ward, 2), facing: Facing::between(enemy, ward) };
        plays.extend(threats.map(block).chain(spores.map(east)));
    } else {
        let spearheads = board.standing_nests().map(|nest| (nest.species, spearhead(board, nest.at)));
        for (brood, tip) in spearheads {
            let food = board.world.grid().nearest(tip, 14, |id| id == brood).filter(|_| design.light.is_none());
            plays.push(east(food.map_or(tip, |(cell, _)| spearhead(board, cell))));
            if design.light.is_some() {
                plays.extend([-3, 3].map(|aside| east((tip.0 - 2, tip.1 + aside))));
                // Short of the enemy, where it may last.
                let bare = (1..20).map(|back| (tip.0 - back, tip.1)).find(|&at| board.nearest_enemy(at, 8).is_none());
                plays.extend(bare.map(east));
            }
        }
        if design.releases.is_some() {
            plays.extend(threats.map(|(ward, enemy)| east(towards(enemy, ward, -2))).chain(spores.map(east)));
        }
    }
    plays.retain(|&play| board.allows(play).is_ok());
    plays.dedup_by(|a, b| shapes::is_within(a.at, b.at, 3));
    plays
}

/// From as far forward as the light allows, in the nest's row and to either side of it.
fn launches(board: &Board, card: Card, nest: &Nest) -> impl Iterator<Item = Play> {
    let (nest_x, nest_y) = nest.at;
    [0, -4, 4].into_iter().filter_map(move |aside| {
        let y = nest_y + aside;
        let x = (0..=nest_x - card.design.ahead.max(8)).rev().find(|&x| board.is_lit((x + 1, y)))?;
        Some(Play { card, at: (x, y), facing: Facing::East })
    })
}
