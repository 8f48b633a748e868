//! Naming the objects of a world.

use kindred::{
    engine::Engine,
    play::census::Census,
    world::{Edges::Wrap, Layout::Territories, Progress},
};

use crate::measure::{Bench, median, soup, time};

pub fn measure(bench: &Bench) {
    for (name, species, generations) in [
        ("the ash of a 1024² soup", 1, 30_000),
        ("the ash of a 1024² soup of 8 species", 8, 30_000),
        ("a 1024² soup at generation 1,000", 1, 1000),
        ("a 1024² soup at generation 100", 1, 100),
        ("a fresh 1024² soup", 1, 0),
    ] {
        bench.row(&format!("census: {name}"), || {
            let mut world = soup((1024, 1024), species, Territories, Wrap);
            Engine::new().advance(&mut world, generations).unwrap();
            let take = || Census::of(&world, &Progress::new()).unwrap();
            let census = take();
            let unnamed = 100.0 * census.unidentified as f64 / world.grid().population() as f64;
            format!("{:>9.1?}  {} objects, {unnamed:.1}% unnamed", median(|| time(take)), census.objects())
        });
    }
}
