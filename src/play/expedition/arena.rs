//! Laying out a board for an encounter: stone, hearts, nests, their head start and their spores.

use rand::{Rng, RngExt, seq::SliceRandom};

use super::{
    board::{
        Aim, BEAT, Board, HEIGHT, Heart, MEADOW, STONE, Spore, TURN, WIDTH,
        shapes::{self, MEADOW_CENTRE},
    },
    catalog::Perks,
    chance,
    route::{Encounter, Rank},
};
use crate::{engine::Engine, play::edit::Point, world::Rule};

/// The turns in which spores fall.
const SPORE_TURNS: u64 = 6;
/// The most generations of a head start.
const MAX_HEAD_START: u64 = 640;

/// A candidate, which may yet prove unfair. Each step of `easing` takes a plate of shell and a spore from each nest.
pub fn lay_out(encounter: &Encounter, hardships: Perks, attempt: u32, easing: i32) -> Board {
    let mut rng = chance(encounter.seed, attempt);
    let mut board = Board::new(rng.random(), encounter.aim, hardships);
    board.last_turn = 5 + u64::from(encounter.aim == Aim::Overrun) + u64::from(encounter.rank == Rank::Boss);
    let mut spores = Vec::new();
    for (at, place) in nest_places(encounter, &mut rng).into_iter().zip(0..) {
        let region = encounter.region;
        let enemy = encounter.enemies[place];
        let (forms, shell, thrown) = match encounter.rank {
            Rank::Opening => (vec![enemy], 4, 2),
            Rank::Boss => (encounter.enemies.clone(), region.boss.shell, region.boss.spores),
            // The prey is the thicker, so that its rival is worth letting in.
            Rank::Elite => (vec![enemy], region.shell + enemy.shell + 3 * place as i32, region.spores + enemy.spores),
            Rank::Plain if encounter.aim == Aim::Overrun => {
                (vec![enemy], region.shell + enemy.shell, region.spores + enemy.spores)
            }
            Rank::Plain => (vec![enemy], region.shell + enemy.shell + 2, region.spores + enemy.spores + 3),
        };
        board.add_nest(at, forms, (shell - easing).max(1) + i32::from(hardships.shell));
        spores.push((thrown - easing).max(0) + i32::from(hardships.spores));
    }
    board.nests[0].reigns = (encounter.rank == Rank::Boss).then_some(encounter.region);
    board.hearts = [8, 24, 40].map(|y| heart_near(y, &mut rng)).into();
    raise_stone(&mut board, encounter.rank == Rank::Elite, &mut rng);
    grow(&mut board, &mut rng);
    if encounter.rank == Rank::Elite {
        board.nests[0].hunts = Some(1);
    }
    if encounter.aim == Aim::SaveMeadow {
        plant_meadow(&mut board);
    }
    aim_spores(&mut board, &spores, &mut rng);
    board.set_diets();
    board
}

fn heart_near(y: i32, rng: &mut impl Rng) -> Heart {
    Heart { at: (rng.random_range(6..15), y + rng.random_range(-2..=2)), is_hurt: false }
}

fn nest_places(encounter: &Encounter, rng: &mut impl Rng) -> Vec<Point> {
    let (columns, rows): (_, &[i32]) = match encounter.rank {
        Rank::Opening => (76..80, &[24]),
        Rank::Boss => (80..85, &[24]),
        _ => (74..85, &[11, 37]),
    };
    let mut places: Vec<_> =
        rows.iter().map(|y| (rng.random_range(columns.clone()), y + rng.random_range(-2..=2))).collect();
    places.shuffle(rng);
    places
}

/// Ridges that make lanes, a rough rim, and boulders. An elite's ridge keeps its rivals wholly apart.
fn raise_stone(board: &mut Board, is_sealed: bool, rng: &mut impl Rng) {
    let mut lumps: Vec<(Point, i32)> = Vec::new();
    for (rim, outwards) in [(0, -1), (HEIGHT - 1, 1)] {
        let lump = |x| ((x, rim + outwards * rng.random_range(2..6)), rng.random_range(7..13));
        lumps.extend((20..WIDTH + 6).step_by(5).map(lump));
    }
    lumps.extend((0..HEIGHT).step_by(4).map(|y| ((WIDTH + rng.random_range(0..4), y), rng.random_range(9..17))));
    let ridges = match board.nests.len() {
        1 => [15, 33].map(|y| (y, rng.random_range(24..36)..rng.random_range(50..60))).into(),
        _ => vec![(24, rng.random_range(20..if is_sealed { 22 } else { 40 })..WIDTH)],
    };
    for (middle, columns) in ridges {
        let mut y = middle;
        for x in columns.step_by(2) {
            y = (y + rng.random_range(-1..=1)).clamp(middle - 2, middle + 2);
            lumps.push(((x, y), rng.random_range(4..if is_sealed { 6 } else { 8 })));
        }
    }
    let is_clear = |&(at, _): &(Point, i32)| board.nests.iter().all(|nest| !shapes::is_within(nest.at, at, 13));
    let boulder = |_| ((rng.random_range(34..66), rng.random_range(4..HEIGHT - 4)), rng.random_range(4..8));
    lumps.extend((0..4).map(boulder).filter(is_clear));
    board.sow(lumps.into_iter().flat_map(|(at, width)| shapes::disc(at, width)), STONE);
}

/// Lets each brood grow until it is a turn or two from a heart.
fn grow(board: &mut Board, rng: &mut impl Rng) {
    let mut engine = Engine::single_threaded();
    let room = if board.aim == Aim::SaveMeadow { 20 } else { 0 };
    let mut leads = Vec::new();
    for (nest, tenths) in board.nests.iter().zip([rng.random_range(10..16), rng.random_range(15..24)]) {
        leads.push((4 + nest.form(0).speed * tenths / 10).min(25).max(room + 8));
        board.world.species_mut()[usize::from(nest.species)].rule = nest.form(0).rule;
    }
    let mut growing: Vec<usize> = (0..board.nests.len()).collect();
    while !growing.is_empty() && board.generation() < MAX_HEAD_START {
        if board.generation().is_multiple_of(TURN) {
            growing.iter().for_each(|&nest| board.feed(nest));
        }
        engine.advance(&mut board.world, BEAT).ok();
        growing.retain(|&nest| {
            let species = board.nests[nest].species;
            let is_near =
                |heart: &Heart| board.world.grid().nearest(heart.at, leads[nest], |id| id == species).is_some();
            let has_arrived = board.hearts.iter().any(is_near);
            if has_arrived {
                board.world.species_mut()[usize::from(species)].rule = Rule::LASTING;
            }
            !has_arrived
        });
    }
    board.world.generation = 0;
}

fn plant_meadow(board: &mut Board) {
    let (x, y) = MEADOW_CENTRE;
    let patches = [(0, -11), (-1, -5), (0, 0), (-1, 5), (0, 11)];
    board.sow(patches.into_iter().flat_map(|(dx, dy)| shapes::disc((x + dx, y + dy), 9)), MEADOW);
    board.meadow = board.world.grid().population_of(MEADOW);
}

/// Each nest throws its `counts` in different turns, near enough to a heart to reach it in the turn after.
fn aim_spores(board: &mut Board, counts: &[i32], rng: &mut impl Rng) {
    for (nest, &count) in counts.iter().enumerate() {
        let mut turns: Vec<u64> = (0..board.last_turn.min(SPORE_TURNS) - 1).collect();
        // A siege grows worse as it goes.
        turns.extend([2, 3, 3].into_iter().filter(|_| board.aim == Aim::HoldOut));
        turns.shuffle(rng);
        for &turn in turns.iter().cycle().take(count as usize) {
            let lands = (turn + 1) * TURN - 2 * BEAT;
            let range = (8 + board.nests[nest].form(lands).speed / 2).min(15);
            let place = |_| {
                let heart = board.hearts[rng.random_range(0..board.hearts.len())].at;
                shapes::towards(heart, (heart.0 + 20, heart.1 + rng.random_range(-30..=30)), range + 1)
            };
            let is_fit = |&(x, y): &Point| {
                (4..HEIGHT - 4).contains(&y)
                    && board.world.grid().nearest((x, y), 3, |id| id == STONE || id == MEADOW).is_none()
                    && board.hearts.iter().all(|heart| !shapes::is_within(heart.at, (x, y), range - 1))
            };
            let spore = (0..20).map(place).find(is_fit).map(|at| Spore { nest, at, lands });
            board.spores.extend(spore);
        }
    }
}
