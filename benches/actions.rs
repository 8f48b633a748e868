//! `cargo bench --bench actions`: the longest frame that each action in the game causes, and its whole time, in
//! milliseconds. It runs the real panels and systems without drawing, on worlds from tiny to vast.

#![allow(dead_code, reason = "the helpers are shared with the tests")]

#[path = "../tests/suite/app.rs"]
mod app;
#[path = "../tests/suite/folder.rs"]
mod folder;

use std::time::{Duration, Instant};

use app::Game;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, vec2};
use kindred::{
    formats::{Format, Output},
    game::{sandbox::SandboxState, view::View},
    picture::{Crop, Shot, Size},
    play::{materials, runner::background_engine},
    world::{Layout, Seeding},
};

const WORLDS: [(&str, u32, u32, usize); 5] = [
    ("12²", 12, 12, 2),
    ("144×90", 144, 90, 4),
    ("1440×900", 1440, 900, 4),
    ("255 species", 1440, 900, 255),
    ("16,384²", 16_384, 16_384, 8),
];

#[derive(Clone, Copy)]
enum Input {
    Click(&'static str),
    Key(Key),
    Command(Key),
    /// From the middle of the board, this many points to the right.
    Drag(f32),
    Hover,
    Paste,
    Save,
    Open,
    Export,
    Jump,
}

use Input::{Click, Command, Drag};

/// In this order: each leaves the game ready for the next.
const ACTIONS: [(&str, &[Input]); 23] = [
    ("step", &[Input::Key(Key::Period)]),
    ("go 500 generations ahead", &[Input::Jump]),
    ("step back", &[Input::Key(Key::Comma)]),
    ("reset", &[Input::Key(Key::Home)]),
    ("paint, and autosave", &[Drag(200.0)]),
    ("undo and redo", &[Command(Key::Z), Command(Key::Y)]),
    ("change a rule", &[Click("Born with 6 kin")]),
    ("remove and add a species", &[Click("Remove"), Click("Add species"), Click("Design your own")]),
    ("library and forecast", &[Click("Patterns"), Click("Glider"), Input::Hover]),
    ("stamp", &[Drag(0.0), Input::Key(Key::Escape)]),
    ("select all and copy", &[Command(Key::A), Command(Key::C)]),
    ("move it all", &[Drag(30.0)]),
    ("flip it all", &[Command(Key::A), Input::Key(Key::X)]),
    ("paste it all", &[Input::Paste, Input::Hover, Drag(0.0), Input::Key(Key::Escape)]),
    ("save as RLE", &[Input::Save]),
    ("export a PNG", &[Input::Export]),
    ("fill", &[Command(Key::A), Click("Fill")]),
    ("open", &[Input::Open]),
    ("reseed", &[Input::Key(Key::N)]),
    ("gallery thumbnails", &[Click("Worlds")]),
    ("surprise me", &[Click("Surprise me"), Input::Key(Key::Space)]),
    ("start a duel, forecast", &[Click("Duel"), Click("Start the match"), Input::Key(Key::Num1), Input::Hover]),
    ("open the puzzles", &[Click("Puzzles")]),
];

fn give(game: &mut Game, input: Input) {
    let middle = game.get::<View>().screen.center();
    let path = game.folder.path("world.rle");
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let key = |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let events = match input {
        Click(label) => {
            let at = game.place_of(label);
            vec![Event::PointerMoved(at), button(at, true), button(at, false)]
        }
        Input::Key(pressed) => vec![key(pressed, Modifiers::NONE)],
        Command(pressed) => vec![key(pressed, Modifiers::COMMAND)],
        Drag(distance) => {
            let end = middle + vec2(distance, 0.0);
            vec![Event::PointerMoved(middle), button(middle, true), Event::PointerMoved(end), button(end, false)]
        }
        Input::Hover => vec![Event::PointerMoved(middle - vec2(130.0, 130.0))],
        _ => Vec::new(),
    };
    events.into_iter().for_each(|event| game.send(event));
    let sandbox = &mut game.get_mut::<SandboxState>().0;
    match input {
        Input::Paste => sandbox.paste(String::from_utf8(Output::from(Format::Rle).to_bytes(sandbox.world())).unwrap()),
        Input::Save => sandbox.save(path),
        Input::Open => sandbox.open(path, None),
        Input::Export => {
            let world = sandbox.world().clone();
            let materials = materials::of(&world);
            let shot =
                Shot { world, earlier: None, ground: None, materials, crop: Crop::World, size: Size::About(1920) };
            sandbox.export("Export a picture", path.with_extension("png"), move |out, progress| {
                shot.still(&mut background_engine(), progress).write_png(out)
            });
        }
        Input::Jump => sandbox.go_to(500),
        _ => {}
    }
}

fn measure(game: &mut Game, inputs: &[Input]) -> String {
    let mut longest = Duration::ZERO;
    let mut whole = Duration::ZERO;
    for &input in inputs {
        give(game, input);
        let started = Instant::now();
        let mut idle_frames = 0;
        while idle_frames < 4 {
            let frame = Instant::now();
            game.frames(1);
            longest = longest.max(frame.elapsed());
            idle_frames += 1;
            if game.sandbox().busy_with().is_some() {
                idle_frames = 0;
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        whole += started.elapsed();
    }
    format!("{} / {}", longest.as_millis(), whole.as_millis())
}

fn main() {
    let columns = WORLDS.map(|(name, width, height, species)| {
        let mut game =
            Game::new(Seeding { width, height, species, density: 0.37, layout: Layout::Territories, seed: 3 }.world());
        (name, ACTIONS.map(|(_, inputs)| measure(&mut game, inputs)))
    });
    println!("{:<28}{}", "", columns.each_ref().map(|(name, _)| format!("{name:>14}")).concat());
    for (row, (name, _)) in ACTIONS.iter().enumerate() {
        println!("{name:<28}{}", columns.each_ref().map(|(_, figures)| format!("{:>14}", figures[row])).concat());
    }
}
