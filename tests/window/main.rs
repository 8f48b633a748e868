//! The game in a real window: `cargo test --release --test window`. Needs Xvfb, xdotool, xclip, `pulseaudio` and a
//! Vulkan driver.

#![allow(dead_code, reason = "the helpers are shared with other tests and the benchmarks")]

mod desktop;
#[path = "../suite/folder.rs"]
mod folder;
#[path = "../suite/listening.rs"]
mod listening;
mod recording;

use std::{fs, process::Stdio};

use desktop::Desktop;
use folder::wait_for;
use kindred::{
    formats::parse,
    play::{
        duel::Match,
        gallery::exhibits,
        puzzle::{Stars, levels},
        store::Store,
    },
    world::{CellGrid, Layout, Seeding, World},
};

impl Desktop {
    fn click(&self, label: &str) {
        self.click_at(self.place_of(label));
    }

    fn click_cell(&self, x: i32, y: i32) {
        self.click_at(self.cell(x, y));
    }

    fn click_at(&self, (x, y): (i32, i32)) {
        self.input(&format!("mousemove {x} {y}"));
        self.input("click 1");
    }

    /// Puts text on the clipboard, as another program would.
    fn copy(&self, text: &str) {
        fs::write(self.folder.path("copied"), text).unwrap();
        let mut xclip = self.program("xclip");
        xclip
            .args(["-selection", "clipboard"])
            .arg(self.folder.path("copied"))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        assert!(xclip.status().expect("xclip is not installed").success());
    }

    /// Presses Ctrl+S and reads what it saved.
    fn save(&self, name: &str) -> World {
        let modified = || self.folder.path(name).metadata().unwrap().modified().unwrap();
        let before = modified();
        self.input("key ctrl+s");
        wait_for("the save", || modified() != before);
        self.input("key F12");
        self.folder.open(name)
    }

    fn with_empty_world() -> Self {
        let mut desktop = Self::new();
        desktop.folder.save("mine.xml", &World::new(CellGrid::new(53, 53), 2));
        desktop.start("mine.xml");
        desktop
    }
}

#[test]
fn open_step_and_save_equals_the_command_line() {
    let mut desktop = Desktop::new();
    let world = Seeding { width: 70, height: 50, species: 3, density: 0.6, layout: Layout::Mixed, seed: 9 }.world();
    desktop.folder.save("world.xml", &World { iterations: 5, invasion: true, ..world });
    desktop.folder.expect(0, "run world.xml");
    desktop.start("world.xml");
    desktop.input("key period period period period period period period comma comma");
    desktop.save("world.xml");
    assert_eq!(fs::read(desktop.folder.path("world.xml")).unwrap(), fs::read(desktop.folder.path("out.xml")).unwrap());
    assert_eq!(fs::read_to_string(desktop.folder.path("stderr")).unwrap(), "");
}

#[test]
fn it_opens_in_motion_and_saves_through_the_dialog() {
    let mut desktop = Desktop::new();
    desktop.start("");
    wait_for("the world to move", || desktop.frames().last().unwrap().1 > 3);
    desktop.input("key space");
    desktop.input("key ctrl+s");
    desktop.input("type typed");
    desktop.input("key Return");
    wait_for("the save", || desktop.folder.path("typed.xml").exists());
    assert_eq!(desktop.folder.open("typed.xml").species(), exhibits()[0].world().species());
}

#[test]
fn draw_and_stamp() {
    let desktop = Desktop::with_empty_world();
    let (left, y) = desktop.cell(5, 40);
    let (right, _) = desktop.cell(24, 40);
    desktop.input(&format!("mousemove {left} {y} mousedown 1 mousemove {right} {y} mouseup 1"));
    desktop.input("key 2");
    desktop.click("Patterns");
    desktop.click("Glider");
    desktop.click_cell(30, 20);
    let stamped = desktop.save("mine.xml");
    assert_eq!((stamped.populations(), stamped.grid().get(31, 21)), (vec![20, 5], Some(1)));
}

#[test]
fn paste_and_undo() {
    let desktop = Desktop::with_empty_world();
    desktop.copy("#N From the web\r\nx = 3, y = 3, rule = B3/S23\r\nb2o$2o$bo!");
    desktop.input("key ctrl+v");
    desktop.click_cell(10, 30);
    let pasted = desktop.save("mine.xml").grid().crop(kindred::world::Rect::new(9, 29, 3, 3));
    assert_eq!(&pasted, parse("-OO\nOO-\n-O-").unwrap().grid());
    desktop.input("key ctrl+z");
    assert_eq!(desktop.save("mine.xml").grid().population(), 0);
}

#[test]
fn a_text_field_pastes_and_cuts() {
    let desktop = Desktop::with_empty_world();
    desktop.copy("여우 きつね");
    desktop.click("Species");
    desktop.click("Name");
    desktop.input("key ctrl+v");
    desktop.input("key ctrl+a ctrl+x");
    desktop.input("key ctrl+v");
    desktop.input("key ctrl+v");
    desktop.input("key Return");
    assert_eq!(desktop.save("mine.xml").species()[0].name.as_deref(), Some("여우 きつね여우 きつね"));
}

#[test]
fn work_is_recovered_after_a_kill() {
    let mut desktop = Desktop::with_empty_world();
    desktop.click_cell(7, 44);
    let autosaves = || desktop.folder.path("home/autosave").read_dir().into_iter().flatten();
    wait_for("the autosave", || {
        autosaves().any(|file| file.unwrap().path().extension().is_some_and(|extension| extension == "rle"))
    });
    desktop.start("mine.xml");
    desktop.click("Recover");
    desktop.input("key ctrl+s");
    desktop.input("key Return");
    wait_for("the save", || desktop.folder.path("world.xml").exists());
    let recovered = desktop.folder.open("world.xml").grid().clone();
    assert_eq!(recovered.organisms(recovered.area()), [(7, 44, 0)]);
}

#[test]
fn ctrl_c_ends_a_resting_game_and_keeps_its_work() {
    let mut desktop = Desktop::with_empty_world();
    desktop.click_cell(7, 44);
    assert_eq!(desktop.interrupt(), Some(130));
    let orphan = Store::at(&desktop.folder.path("home")).autosave().find_orphan().unwrap();
    assert_eq!(desktop.folder.open(orphan.path().to_str().unwrap()).grid().population(), 1);
}

#[test]
fn no_graphics_adapter_is_a_plain_message() {
    let desktop = Desktop::new();
    let done = desktop.game("").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none").output().unwrap();
    let said = String::from_utf8(done.stderr).unwrap();
    assert!(
        done.status.code() == Some(1) && said.contains("no graphics adapter") && !said.contains("panicked"),
        "{said}"
    );
}

#[test]
fn a_duel_round_with_the_mouse() {
    let desktop = Desktop::with_empty_world();
    desktop.click("Duel");
    desktop.click("Start the match");
    desktop.input("key 1");
    desktop.click_cell(15, 15);
    desktop.click("Ready");
    let store = Store::at(&desktop.folder.path("home"));
    let saved = || store.load("duel.toml").map(|game: Match| game.rounds).unwrap_or_default();
    wait_for("the round to be saved", || !saved().is_empty());
    assert!(saved()[0].plans[0].len() == 1 && !saved()[0].plans[1].is_empty());
    wait_for("the round to play out", || desktop.frames().last().unwrap().1 == 40);
}

#[test]
fn a_puzzle_with_the_mouse() {
    let desktop = Desktop::with_empty_world();
    desktop.click("Puzzles");
    levels()[0].solution.iter().for_each(|&((x, y), _)| desktop.click_cell(x, y));
    desktop.click("Play");
    wait_for("three stars", || Stars::load(&Store::at(&desktop.folder.path("home"))).of(&levels()[0]) == 3);
}

#[test]
fn the_window_fits_a_scaled_monitor() {
    let desktop = Desktop::new();
    let _game = folder::Owned(desktop.game("").env("WINIT_X11_SCALE_FACTOR", "1.5").spawn().unwrap());
    wait_for("the window to fit", || desktop.place_of("Help").0 < 1440 && desktop.place_of("Timeline").1 < 900);
}
