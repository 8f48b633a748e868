//! What the pattern library promises.

use kindred::{
    engine::Engine,
    play::library::{Behaviour, patterns},
    world::{Edges, World},
};

use crate::support::advanced;

/// Generations 0 to `last`.
fn run(world: &World, last: u64) -> impl Iterator<Item = World> {
    let mut engine = Engine::new();
    let next = move |world: &World| {
        Some(world.clone())
            .filter(|world| world.generation < last)
            .map(|mut world| engine.advance(&mut world, 1).map(|()| world).unwrap())
    };
    std::iter::successors(Some(world.clone()), next)
}

#[test]
fn every_pattern_does_what_it_says() {
    assert!(patterns().len() >= 40);
    for pattern in patterns() {
        let mut start = World::new(pattern.cells.clone(), 1);
        start.set_edges(Edges::Open);
        let home = start.frame();
        let returns = |last| run(&start, last).skip(1).find(|world| world.grid().crop(world.frame()) == pattern.cells);
        let found = match pattern.behaviour {
            Behaviour::Gun { .. } => {
                let fired = |world: &World| {
                    world.grid().population() == pattern.cells.population() + 5
                        && world.grid().crop(home).population() >= pattern.cells.population()
                };
                let is_back = |world: &World| {
                    start.grid().organisms(home).iter().all(|&(x, y, _)| world.grid().get(x, y).is_some())
                };
                let period = run(&start, 200).skip(1).find(|world| fired(world) && is_back(world)).unwrap().generation;
                assert_eq!(advanced(&start, 20 * period).grid().population(), pattern.cells.population() + 100);
                Behaviour::Gun { period }
            }
            Behaviour::Methuselah { lifespan } => {
                // Ash and gliders alike repeat these two counts every four generations.
                let late: Vec<World> = run(&advanced(&start, lifespan - 8), lifespan + 200).collect();
                let kept = |three: &[World]| {
                    three[0]
                        .grid()
                        .organisms(three[0].frame())
                        .iter()
                        .filter(|&&(x, y, _)| three[2].grid().get(x, y).is_some())
                        .count()
                };
                let counts: Vec<_> = late.windows(3).map(|three| (three[0].grid().population(), kept(three))).collect();
                Behaviour::Methuselah {
                    lifespan: late[counts.windows(5).rposition(|five| five[0] != five[4]).unwrap() + 1].generation,
                }
            }
            _ => {
                let again = returns(100).unwrap_or_else(|| panic!("{} never repeats", pattern.name));
                match (
                    again.generation,
                    home.left.abs_diff(again.frame().left).max(home.top.abs_diff(again.frame().top)),
                ) {
                    (1, 0) => Behaviour::StillLife,
                    (period, 0) => Behaviour::Oscillator { period },
                    (period, cells) => Behaviour::Spaceship { period, cells },
                }
            }
        };
        assert_eq!(found, pattern.behaviour, "{}", pattern.name);
        assert!(pattern.matches(&pattern.name.to_uppercase()));
    }
}
