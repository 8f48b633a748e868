//! Replaying a timeline for the graph, and drawing pictures in the game's look.

use std::sync::Arc;

use kindred::{
    engine::Engine,
    picture::{Animation, Crop, Shot, Size},
    play::{chronicle::Replay, field::Field, gallery, materials},
    world::{Edges::Wrap, Layout::Territories, Progress, World},
};

use crate::measure::{Bench, median, soup, time};

pub fn measure(bench: &Bench) {
    let small = || soup((144, 90), 4, Territories, Wrap);
    let heath = || gallery::find("Heath").unwrap().world();
    let large = || soup((1024, 1024), 4, Territories, Wrap);
    let worlds: [(&str, &dyn Fn() -> World); 3] =
        [("144 × 90 soup", &small), ("Heath", &heath), ("1024² soup", &large)];
    for (name, world) in worlds {
        bench.row(&format!("graph: replay 1,000 generations with their causes, {name}"), || {
            let edits = [Arc::new(Field::new(world()))];
            let end = edits[0].world.generation + 1000;
            format!("{:>9.1?}", median(|| time(|| Replay::new(&edits[0]).run(&edits, end, &Progress::new(), || true))))
        });
    }
    let shot = |side| {
        let world = heath();
        Shot {
            materials: materials::of(&world),
            world,
            earlier: None,
            ground: None,
            crop: Crop::World,
            size: Size::About(side),
        }
    };
    bench.row("pictures: a PNG of Heath in the game's look, about 1,920 pixels wide", || {
        let shot = shot(1920);
        let write = || shot.still(&mut Engine::new(), &Progress::new()).write_png(std::io::sink()).unwrap();
        format!("{:>9.1?}", median(|| time(write)))
    });
    bench.row("pictures: a GIF of 120 generations of it, about 1,280 pixels wide", || {
        let shot = shot(1280);
        let run = Animation { generations: 120, every: 1, frames_per_second: 12.0 };
        let write =
            || shot.write_gif(std::io::sink(), run, &mut |frame, _| frame, &mut Engine::new(), &Progress::new());
        format!("{:>9.1?}", median(|| time(|| write().unwrap())))
    });
}
