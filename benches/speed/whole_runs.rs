//! `kindred run` from start to exit, beside Golly where it can do the same job.

use kindred::{
    engine::Engine,
    formats::parse,
    world::{
        CellGrid,
        Edges::{self, Wall, Wrap},
        Layout::{Mixed, Territories},
        Rect, World,
    },
};

use crate::{
    golly,
    measure::{Bench, median, soup, time, with_rules},
};

const STANDOFF: &str = include_str!("../../tests/fixtures/standoff.rle");

pub fn measure(bench: &Bench) {
    for (name, side, species) in [("1 species, 1024² torus", 1024, 1), ("4 species mixed, 1024² torus", 1024, 4)] {
        bench.row(&format!("run: {name}, 1,000 generations, RLE in and out"), || {
            let ours = bench.time_run("rle", &soup((side, side), species, Mixed, Wrap), 1000);
            golly::compare(ours, golly::time(bench, &bench.path("in.rle"), species, 1000))
        });
    }
    let long_run = |name: &str, world: &dyn Fn() -> World| {
        bench.row(&format!("run: {name}, 4,000,000 iterations"), || {
            format!("{:>9.1?}", bench.time_run("xml", &world(), 4_000_000))
        })
    };
    long_run("57², 1 species", &|| soup((57, 57), 1, Mixed, Wall));
    long_run("1024², 8 species in 128-cell patches", &|| patches(Wall));
    long_run("the same patches on a torus", &|| patches(Wrap));
    long_run("100² of ash that never stops tossing", &|| {
        let mut world = soup((100, 100), 2, Territories, Wall);
        let standoff = parse(STANDOFF).unwrap();
        world.invasion = standoff.invasion;
        Engine::new().advance(&mut world, 10_000).unwrap();
        world.grid_mut().fill(Rect::new(36, 36, 24, 24), None);
        world.grid_mut().paste(standoff.grid(), 42, 42);
        world
    });
    long_run("100² of maze, fire and coral at war for ever", &|| {
        with_rules(soup((100, 100), 3, Territories, Wall), &["B3/S012368", "B356/S02346", "B36/S04567"])
    });
    long_run("100² of two replicators, tossing everywhere", &|| {
        with_rules(soup((100, 100), 2, Mixed, Wall), &["B1357/S1357"])
    });
    long_run("2000², 10 species mixed", &|| soup((2000, 2000), 10, Mixed, Wall));
    long_run("1000² of pentadecathlons beside one toss", &|| {
        let standoff = parse(STANDOFF).unwrap();
        let pentadecathlon = parse("2bo4bo$2ob4ob2o$2bo4bo!").unwrap();
        let pentadecathlon = pentadecathlon.grid().crop(pentadecathlon.frame());
        let mut world = standoff.clone().with_grid(CellGrid::new(1000, 1000));
        world.grid_mut().paste(standoff.grid(), 20, 20);
        Rect::new(0, 1, 20, 19)
            .points()
            .for_each(|(x, y)| world.grid_mut().paste(&pentadecathlon, 48 * x + 20, 48 * y + 40));
        world
    });
    bench.row("run: 100² with --stats, 4,000,000 iterations", || {
        bench.save("in.xml", &soup((100, 100), 2, Territories, Wall));
        let once = || {
            std::fs::remove_file(bench.path("stats.csv")).ok();
            time(|| {
                assert!(bench.kindred("run in.xml -n 4000000 --stats stats.csv --quiet").status().unwrap().success())
            })
        };
        format!("{:>9.1?}", median(once))
    });
    bench.row("memory: one glider on a 65,536² torus, 4,000,000 iterations", || {
        let time =
            bench.time_run("rle", &parse("x = 3, y = 3, rule = B3/S23:T65536,65536\nbo$2bo$3o!").unwrap(), 4_000_000);
        format!("{time:>9.1?}  {}", bench.peak_memory("run in.rle -o out.rle -n 4000000"))
    });
    bench.row("memory: 16,384², 8 species in territories, 1,000 generations", || {
        let time = bench.time_run("rle", &soup((16_384, 16_384), 8, Territories, Wrap), 1000);
        format!("{time:>9.1?}  {}", bench.peak_memory("run in.rle -o out.rle -n 1000"))
    });
}

fn patches(edges: Edges) -> World {
    let mut world = World { edges, ..World::new(CellGrid::new(1024, 1024), 8) };
    let cells = soup((1024, 1024), 1, Mixed, edges).grid().clone();
    cells.for_each(cells.area(), |x, y, _| world.grid_mut().set(x, y, Some(((x / 128 + y / 128 * 3) % 8) as u8)));
    world
}
