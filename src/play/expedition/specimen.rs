//! A card tried out on an enemy: to show on its face, and to tell how well it feeds there.

use std::sync::OnceLock;

use super::{
    board::{Aim, BEAT, Board, Facing, HEIGHT, Play, TURN, WIDTH, shapes},
    catalog::{Card, Design, Enemy, Known, Listed, Perks},
};
use crate::{
    engine::Engine,
    world::{Rect, World},
};

/// The enemy lives to the right of this column.
const FRONT: i32 = 30;
/// The part of the board that a card's face shows.
const WINDOW: Rect = Rect::new(FRONT - 9, HEIGHT / 2 - 10, 40, 21);
/// The share of a whole board's enemy, in thousandths, that makes a good meal.
const GOOD_MEAL: u64 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Appetite {
    /// Not its food.
    Starves,
    /// Its food, but in a shape that it gets little out of.
    Nibbles,
    Feasts,
}

fn untouched(enemy: Known<Enemy>) -> Board {
    let mut board = Board::new(1, Aim::Overrun, Perks::default());
    board.last_turn = TURN;
    board.add_nest((WIDTH - 1, 0), vec![enemy], 9);
    let species = board.nests[0].species;
    board.set_diets();
    let seeds = (FRONT..WIDTH).step_by(10).flat_map(|x| (0..HEIGHT + 5).step_by(12).map(move |y| (x, y)));
    board.sow(seeds.zip(0..).flat_map(|(at, salt)| shapes::spray(at, 9, salt)), species);
    Engine::single_threaded().advance(&mut board.world, TURN).ok();
    board.world.grid_mut().fill(Rect::new(0, 0, FRONT as u32, HEIGHT as u32), None);
    board
}

/// The card played at the enemy's front, with any long wait cut short.
fn trial(card: Card, enemy: Known<Enemy>) -> Board {
    let mut board = untouched(enemy);
    let design = card.design;
    let column = match () {
        () if design.ship.is_some() || design.is_trap || design.wall.is_some() => FRONT - 5,
        () => FRONT + 3 - design.ahead,
    };
    board.play(Play { card, at: (column, HEIGHT / 2), facing: Facing::East });
    board.charges.iter_mut().for_each(|charge| charge.due = charge.due.min(TURN + 2 * BEAT));
    board.flights.iter_mut().for_each(|flight| flight.range = 18);
    board
}

/// A short film of a card at work, a small world for each generation.
pub fn film(card: Card, enemy: Known<Enemy>) -> Vec<World> {
    shoot(trial(card, enemy))
}

/// The same of an enemy left alone.
pub fn portrait(enemy: Known<Enemy>) -> Vec<World> {
    shoot(untouched(enemy))
}

fn shoot(mut board: Board) -> Vec<World> {
    let mut engine = Engine::single_threaded();
    let frame = |_| {
        let world = board.world.clone().with_grid(board.world.grid().crop(WINDOW));
        board.run(&mut engine, 1);
        world
    };
    (0..TURN * 3 / 2).map(frame).collect()
}

/// The most that a card ever sets an enemy back, in thousandths of it.
pub fn meal(design: Known<Design>, enemy: Known<Enemy>) -> u64 {
    let mut engine = Engine::single_threaded();
    let mut course = |mut board: Board| -> Vec<u64> {
        let count = |_| {
            board.run(&mut engine, BEAT);
            board.world.grid().population_of(board.nests[0].species)
        };
        (0..2 * TURN / BEAT).map(count).collect()
    };
    let pairs = course(untouched(enemy)).into_iter().zip(course(trial(design.into(), enemy)));
    pairs.map(|(without, with)| without.saturating_sub(with) * 1000 / without.max(1)).max().unwrap_or(0)
}

/// By design, then by enemy.
static MEALS: OnceLock<Vec<Vec<u64>>> = OnceLock::new();

/// Tries every creature on all its food, once. It takes about a tenth of a second.
pub fn measure_appetites() {
    let meals = |design| Enemy::all().map(|enemy| if eats(design, enemy) { meal(design, enemy) } else { 0 }).collect();
    MEALS.get_or_init(|| Design::all().map(meals).collect());
}

pub fn eats(design: Known<Design>, enemy: Known<Enemy>) -> bool {
    design.releases.is_some_and(|creature| creature.eats.contains(&enemy.kind))
}

/// `None` for a card with no creature. Until [`measure_appetites`] is done, all food counts as a feast.
pub fn appetite(design: Known<Design>, enemy: Known<Enemy>) -> Option<Appetite> {
    design.releases?;
    Some(match MEALS.get() {
        _ if !eats(design, enemy) => Appetite::Starves,
        Some(meals) if meals[design.index()][enemy.index()] < GOOD_MEAL => Appetite::Nibbles,
        _ => Appetite::Feasts,
    })
}
