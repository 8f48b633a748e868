//! Pictures in the game's look.

use std::{fs::File, io::BufReader};

use kindred::{
    engine::Engine,
    formats::parse,
    picture::{BOARD, Canvas, Crop, Palette, Shot, Size},
    play::materials,
    world::{Progress, World},
};

use crate::{folder::Folder, support::advanced};

pub fn read_png(folder: &Folder, name: &str) -> Canvas {
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    Canvas { width: info.width as usize, height: info.height as usize, pixels: bytes.as_chunks().0.to_vec() }
}

/// Each frame as a viewer shows it, over those before.
pub fn read_gif(folder: &Folder, name: &str) -> Vec<Canvas> {
    let decoder = gif::DecodeOptions::new().read_info(File::open(folder.path(name)).unwrap()).unwrap();
    let table = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let width = decoder.width().into();
    let height = decoder.height().into();
    let mut pixels = vec![[255, 0, 255]; width * height];
    let show = |frame: gif::Frame| {
        for (pixel, &index) in
            pixels.iter_mut().zip(&*frame.buffer).filter(|(_, index)| Some(**index) != frame.transparent)
        {
            *pixel = table[usize::from(index)];
        }
        Canvas { width, height, pixels: pixels.clone() }
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn light(canvas: &Canvas, x: usize, y: usize) -> u32 {
    canvas.pixels[y * canvas.width + x].iter().map(|&value| u32::from(value)).sum()
}

fn blinker() -> World {
    parse("x = 3, y = 1, rule = B3/S23:P7,7\n3o!").unwrap()
}

#[test]
fn the_games_look_has_halos_and_bright_newborns() {
    let folder = Folder::new();
    folder.save("in.rle", &blinker());
    folder.expect(0, "render in.rle -o out.png --look game --scale 20 -n 100");
    let picture = read_png(&folder, "out.png");
    assert_eq!((picture.width, picture.height, picture.pixels[0]), (140, 140, BOARD.0));
    let [newborn, old, halo, empty] = [(50, 70), (70, 70), (50, 58), (10, 10)].map(|(x, y)| light(&picture, x, y));
    assert!(newborn > old + 100 && old > halo && halo > empty, "{newborn} {old} {halo} {empty}");
}

#[test]
fn the_games_look_limits_the_scale_and_says_so() {
    let folder = Folder::new();
    folder.save("in.rle", &blinker());
    assert!(folder.expect(0, "render in.rle -o out.png --look game --scale 500").err.contains("at most 128"));
}

#[test]
fn an_animation_in_that_look_shows_each_generation_nearly_as_its_picture_does() {
    let folder = Folder::new();
    folder.save("in.rle", &blinker());
    folder.expect(0, "render in.rle -o out.gif --look game --scale 20 -n 5");
    folder.expect(0, "render in.rle -o out.png --look game --scale 20 -n 5");
    let frames = read_gif(&folder, "out.gif");
    let is_flat: Vec<_> = frames.iter().map(|frame| light(frame, 50, 70) > light(frame, 70, 50)).collect();
    assert_eq!(is_flat, [true, false, true, false, true, false]);
    let still = read_png(&folder, "out.png");
    for (x, y) in [(70, 50), (70, 70), (58, 50), (5, 5)] {
        assert!(light(&frames[5], x, y).abs_diff(light(&still, x, y)) < 40, "at {x}, {y}");
    }
}

#[test]
fn an_acorns_ash_fills_the_picture_of_its_core() {
    let world = advanced(&parse("bo$3bo$2o2b3o!").unwrap(), 5206);
    let core = Crop::Core.of(&world).unwrap();
    assert!(world.frame().width() > 2000 && core.width() < 300, "{core:?}");
    assert_eq!(world.grid().organisms(core).len(), 633 - 13 * 5, "all but the gliders");

    let color = Palette::of(world.species()).color(0).0;
    let materials = materials::of(&world);
    let shot = Shot { world, earlier: None, ground: None, materials, crop: Crop::Core, size: Size::About(1920) };
    let picture = shot.still(&mut Engine::new(), &Progress::new());
    assert!(picture.width.max(picture.height).abs_diff(1920) < 200);
    assert!(picture.pixels.iter().filter(|pixel| pixel[2].abs_diff(color[2]) < 60).count() > 568 * 20);
}

#[test]
fn a_world_with_no_life_still_has_a_picture() {
    let folder = Folder::new();
    folder.save("in.rle", &parse("o!").unwrap());
    for look in ["flat", "game"] {
        folder.expect(0, &format!("render in.rle -o out.png --look {look} --crop core -n 3"));
        assert!(read_png(&folder, "out.png").pixels.iter().all(|&pixel| pixel == BOARD.0));
        folder.expect(0, &format!("render in.rle -o out.gif --look {look} --crop core -n 3"));
        assert_eq!(read_gif(&folder, "out.gif").len(), 4);
    }
}
