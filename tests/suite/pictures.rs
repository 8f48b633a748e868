//! Rasters, PNG and GIF, decoded and compared with the cells.

use std::{fs::File, process::Stdio};

use kindred::{
    formats::parse,
    picture::{BOARD, Palette, Raster},
    world::{Rect, World},
};
use proptest::prelude::*;

use crate::{
    folder::Folder,
    shots::read_png,
    support::{GLIDER, advanced, any_world, seeded, soup},
};

/// The colours of `area`, three bytes a pixel.
fn expected(world: &World, area: Rect, scale: i32) -> Vec<u8> {
    let palette = Palette::of(world.species());
    let pixels = Rect::new(0, 0, area.width() * scale as u32, area.height() * scale as u32);
    pixels
        .points()
        .flat_map(|(x, y)| {
            world
                .grid()
                .get(area.left + x / scale, area.top + y / scale)
                .map_or(BOARD, |species| palette.color(species))
                .0
        })
        .collect()
}

/// The size and the colours, to compare with [`expected`].
fn png(folder: &Folder, name: &str) -> ((usize, usize), Vec<u8>) {
    let picture = read_png(folder, name);
    ((picture.width, picture.height), picture.pixels.into_flattened())
}

/// Each frame's delay and colours.
fn gif(folder: &Folder, name: &str) -> Vec<(u16, Vec<u8>)> {
    let decoder = gif::DecodeOptions::new().read_info(File::open(folder.path(name)).unwrap()).unwrap();
    let table = decoder.global_palette().unwrap().to_vec();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let colors = |frame: gif::Frame| {
        (frame.delay, frame.buffer.iter().flat_map(|&index| &table[3 * usize::from(index)..][..3]).copied().collect())
    };
    decoder.into_iter().map(|frame| colors(frame.unwrap())).collect()
}

#[test]
fn a_png_shows_the_last_generation() {
    let folder = Folder::new();
    let world = soup(70, 50, 5, 1);
    folder.save("in.xml", &world);
    folder.expect(0, "render in.xml -o out.png -n 9 --scale 3");
    assert!(png(&folder, "out.png") == ((210, 150), expected(&advanced(&world, 9), world.frame(), 3)));
}

#[test]
fn a_gif_shows_generations_0_to_n() {
    let folder = Folder::new();
    let world = soup(90, 80, 255, 1);
    folder.save("in.xml", &world);
    folder.expect(0, "render in.xml -o out.gif -n 7 --every 3 --fps 25 --scale 2");
    assert!(
        gif(&folder, "out.gif")
            == [0, 3, 6, 7].map(|generation| (4, expected(&advanced(&world, generation), world.frame(), 2)))
    );
}

#[test]
fn render_refuses_too_many_frames_and_an_unknown_format() {
    let folder = Folder::new();
    folder.save("in.xml", &soup(90, 80, 255, 1));
    assert!(folder.expect(1, "render in.xml -o out.gif -n 4000000").err.contains("--every"));
    folder.expect(2, "render in.xml -o out.jpg");
}

#[test]
fn a_gif_of_an_open_world_has_room_for_the_whole_run() {
    let folder = Folder::new();
    let world = parse(GLIDER).unwrap();
    folder.save("in.rle", &world);
    folder.expect(0, "render in.rle -o out.gif -n 40 --scale 1");
    let frames = gif(&folder, "out.gif");
    let last = advanced(&world, 40);
    assert!(frames.len() == 41 && frames[40].1 == expected(&last, world.frame().union(last.frame()), 1));
}

#[test]
fn a_run_that_meets_the_limit_of_the_plane_is_drawn_up_to_there() {
    let folder = Folder::new();
    folder.save("in.rle", &parse(&format!("#CXRLE Pos=1073741816,0\n{GLIDER}")).unwrap());
    for name in ["out.png", "out.gif"] {
        assert!(
            folder.expect(1, &format!("render in.rle -o {name} -n 500")).err.contains("limit")
                && folder.path(name).exists()
        );
    }
}

#[test]
fn a_huge_world_is_scaled_down_and_a_glider_still_shows() {
    let folder = Folder::new();
    folder.save("in.rle", &parse(&format!("x = 3, y = 3, rule = B3/S23:T65536,32768\n{GLIDER}")).unwrap());
    folder.expect(0, "render in.rle -o out.png");
    let (size, pixels) = png(&folder, "out.png");
    assert_eq!(size, (2048, 1024));
    assert!((1..=4).contains(&pixels.chunks(3).filter(|&pixel| pixel != BOARD.0).count()));
}

fn folder_with_blinker() -> Folder {
    let folder = Folder::new();
    folder.save("in.txt", &parse("-----\n-----\n-OOO-\n-----\n-----").unwrap());
    folder
}

#[test]
fn watch_prints_text_grids_into_a_pipe() {
    let folder = folder_with_blinker();
    let flat = "-----\n-----\n-OOO-\n-----\n-----\n\n";
    let upright = "-----\n--O--\n--O--\n--O--\n-----\n\n";
    assert_eq!(folder.expect(0, "watch in.txt -n 2").out, [flat, upright, flat].concat());
}

#[test]
fn watch_saves_and_ends_quietly_when_its_pipe_closes() {
    let folder = folder_with_blinker();
    let mut child = folder
        .command("watch in.txt -n 1000000000000 --seed 1 -o out.xml")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty() && folder.open("out.xml").iterations > 0);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_pixel_is_lit_exactly_where_its_block_has_life(
        world in any_world(),
        (left, top) in (-9..60, -9..60),
        size in (1..160_u32, 1..160_u32),
        block in 1..60_u32,
    ) {
        let area = Rect::new(left, top, size.0, size.1);
        let raster = Raster::new(world.grid(), area, block);
        for ((x, y), pixel) in Rect::new(0, 0, raster.width, raster.height).points().zip(raster.pixels()) {
            let cells = Rect::new(left + x * block as i32, top + y * block as i32, block, block).overlap(area).unwrap();
            let present: Vec<u8> = world.grid().organisms(cells).iter().map(|organism| organism.2).collect();
            prop_assert!(pixel.map_or(present.is_empty(), |(species, _)| present.contains(&species)));
        }
    }
}
