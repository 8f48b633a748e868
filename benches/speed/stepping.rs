//! The engine alone, without files.

use std::time::Duration;

use kindred::{
    engine::{Engine, levels},
    formats::parse,
    world::{
        CellGrid,
        Edges::{Wall, Wrap},
        Layout::{Mixed, Territories},
        Seeding, World,
    },
};

use crate::measure::{Bench, median, soup, time, with_rules};

const SQUARE: (u32, u32) = (4096, 4096);

fn stepping(world: &World, generations: u64, engine: impl Fn() -> Engine) -> Duration {
    median(|| {
        // A copy of its own, as after reading a file.
        let mut world = world.clone().with_grid(world.grid().crop(world.grid().area()));
        time(|| engine().advance(&mut world, generations).unwrap())
    })
}

fn rate(world: &World, generations: u64, engine: impl Fn() -> Engine) -> String {
    let taken = stepping(world, generations, engine);
    format!(
        "{taken:>9.1?}  {:>8.0} billion cell updates a second",
        world.grid().area().cells() as f64 * generations as f64 / taken.as_secs_f64() / 1e9
    )
}

pub fn measure(bench: &Bench) {
    let life = || soup(SQUARE, 1, Mixed, Wrap);
    for (generations, name) in [(1000, "1,000"), (16_000, "16,000")] {
        for (level_name, level) in levels().into_iter().take(2) {
            for (parallel, threads) in [(true, "all threads"), (false, "one thread")] {
                bench.row(&format!("soup 4096², {name} generations, {level_name}, {threads}"), || {
                    rate(&life(), generations, || {
                        let mut engine = Engine::new();
                        engine.level = level;
                        engine.parallel = parallel;
                        engine
                    })
                });
            }
        }
    }
    bench.row("copy a 64² duel of 2 species with invasion and step it 40 times", || {
        let duel = World {
            invasion: true,
            ..Seeding { width: 64, height: 64, species: 2, density: 0.37, layout: Territories, seed: 1 }.world()
        };
        let mut engine = Engine::new();
        format!("{:>9.1?}", median(|| time(|| engine.advance(&mut duel.clone(), 40))))
    });
    bench.row("255 species in territories against 4, 4096², 1,000 generations", || {
        let [few, many] =
            [4, 255].map(|species| stepping(&soup(SQUARE, species, Territories, Wrap), 1000, Engine::new));
        format!("{many:>9.1?}  against {few:.1?}: {:.2} times", many.div_duration_f64(few))
    });
    bench.row("an own rule (34 Life) against Life, 4096², 1,000 generations", || {
        let [life, own] = [life(), with_rules(life(), &["B34/S34"])].map(|world| stepping(&world, 1000, Engine::new));
        format!("{own:>9.1?}  against {life:.1?}: {:.2} times", own.div_duration_f64(life))
    });
    other_shapes(bench);
}

fn other_shapes(bench: &Bench) {
    let shape = |name: &str, generations, world: &dyn Fn() -> World| {
        bench.row(&format!("shape: {name}"), || rate(&world(), generations, Engine::new))
    };
    let war = ["B378/S23568", "B346/S0145", "B3468/S01458"];
    shape("4096² with walls, 1,000 generations", 1000, &|| soup(SQUARE, 1, Mixed, Wall));
    shape("13,000² torus, 1,000 generations", 1000, &|| soup((13_000, 13_000), 1, Mixed, Wrap));
    shape("1024² torus, 1,000 generations", 1000, &|| soup((1024, 1024), 1, Mixed, Wrap));
    shape("65,536 × 100 torus, 1,000 generations", 1000, &|| soup((65_536, 100), 1, Mixed, Wrap));
    shape("100 × 65,536 torus, 1,000 generations", 1000, &|| soup((100, 65_536), 1, Mixed, Wrap));
    shape("65,536 × 3 torus, 1,000 generations", 1000, &|| soup((65_536, 3), 1, Mixed, Wrap));
    shape("2048², 3 species at war with invasion, 1,000 generations", 1000, &|| World {
        invasion: true,
        ..with_rules(soup((2048, 2048), 3, Territories, Wrap), &war)
    });
    shape("1024², 4 replicators mixed, tossing everywhere, 100 generations", 100, &|| {
        with_rules(soup((1024, 1024), 4, Mixed, Wrap), &["B1357/S1357"])
    });
    shape("1024², 255 species mixed, 100 generations", 100, &|| soup((1024, 1024), 255, Mixed, Wrap));
    shape("30,000² with 100 R-pentominoes, 10,000 generations", 10_000, &|| {
        let pattern = parse("x = 3, y = 3, rule = B3/S23:P3,3\nb2o$2o$bo!").unwrap().grid().clone();
        let mut world = World::new(CellGrid::new(30_000, 30_000), 1);
        (0..100).for_each(|n| world.grid_mut().paste(&pattern, 1500 + n % 10 * 3000, 1500 + n / 10 * 2990 + n % 10));
        world
    });
    bench.row("shape: Seeds exploding on the open plane, 4,000 generations", || {
        format!("{:>9.1?}", stepping(&parse("x = 4, y = 3, rule = B2/S\n2o$2bo$b3o!").unwrap(), 4000, Engine::new))
    });
}
