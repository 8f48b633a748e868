//! The sandbox through its real widgets, with the entities checked against the grid after every action.

use std::fs;

use bevy_egui::egui::{self, Key, Modifiers, PointerButton};
use kindred::{
    game::view::View,
    world::{Edges, Rect, World},
};

use crate::{
    app::{Game, empty},
    folder::{Folder, wait_for},
    support::{advanced, pattern, soup},
};

impl Game {
    /// Stops at the first frame that shows `text`.
    #[track_caller]
    pub fn wait_to_see(&mut self, text: &str) {
        wait_for(text, || {
            self.frames(1);
            self.shows(text)
        });
    }

    #[track_caller]
    pub fn settle_on(&mut self, text: &str) {
        self.wait_to_see(text);
        self.settle();
    }
}

#[test]
fn the_fixed_timestep_plays_at_the_chosen_speed() {
    let start = soup(80, 60, 4, 1);
    let mut game = Game::new(start.clone());
    game.click("Play");
    game.key(Key::Plus);
    let before = game.world().generation;
    game.frames(40);
    assert!((39..=41).contains(&(game.world().generation - before)), "two seconds at 20 a second");
    game.click("Pause");
    assert_eq!(game.world(), &advanced(&start, game.world().generation));
    game.click("Reset");
    assert_eq!(game.world(), &start);
}

#[test]
fn a_survivor_keeps_its_entity_and_ages() {
    let mut world = empty(9, 9, 1);
    world.grid_mut().paste(&pattern("3o!"), 3, 4);
    let mut game = Game::new(world);
    let before = game.entities();
    game.click("Step");
    let after = game.entities();
    assert_eq!((after[1].2, after[1].3.generations, after[1].3.is_exact), (before[1].2, 1, false));
    assert!(before.iter().all(|old| old.2 != after[0].2) && after[0].3.is_exact);
    game.hover(game.at((4, 3)));
    game.settle();
    assert!(game.shows("age 0 · 1 kin") && game.shows("Dies of loneliness"));
}

#[test]
fn large_worlds_fall_back_to_the_view_and_then_to_a_picture() {
    let mut game = Game::new(soup(1500, 1500, 4, 1));
    assert_eq!(game.shown_area(), None);
    let anchor = game.at((700, 700));
    game.hover(anchor);
    for _ in 0..4 {
        game.send(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, 6.0),
            phase: egui::TouchPhase::Move,
            modifiers: Modifiers::NONE,
        });
    }
    game.key(Key::Period);
    assert!(game.shown_area().is_some() && !game.entities().is_empty());
    assert_eq!(game.get::<View>().cell_at(anchor), (700, 700), "the wheel zooms at the cursor");
    game.drag(PointerButton::Middle, anchor, anchor + egui::vec2(100.0, 0.0));
    assert_eq!(game.get::<View>().cell_at(anchor + egui::vec2(100.0, 0.0)), (700, 700));
    game.key(Key::F);
    assert_eq!(game.shown_area(), None);
}

/// A line of 30 cells of the second species, with its middle third erased.
fn with_a_broken_line() -> Game {
    let mut game = Game::new(empty(40, 40, 2));
    game.key(Key::Num2);
    game.drag_cells((2, 5), (31, 5));
    assert_eq!(game.world().populations(), [0, 30]);
    game.drag(PointerButton::Secondary, game.at((10, 5)), game.at((19, 5)));
    game
}

#[test]
fn painting_and_erasing_have_no_gaps() {
    assert_eq!(with_a_broken_line().world().populations(), [0, 20]);
}

#[test]
fn panels_and_menus_never_paint_or_add_an_undo_step() {
    let mut game = with_a_broken_line();
    // Zoomed in, the world lies under every panel.
    (0..7).for_each(|_| game.key(Key::PageUp));
    for panel in [(1130.0, 690.0), (500.0, 20.0), (25.0, 560.0), (600.0, 622.0)] {
        game.drag(PointerButton::Primary, panel.into(), game.at((20, 20)));
    }
    game.click("More");
    game.drag_cells((20, 20), (20, 20));
    assert_eq!(game.world().populations(), [0, 20]);
    game.click("Undo");
    assert_eq!(game.world().populations(), [0, 30]);
}

fn with_a_third_species() -> Game {
    let mut game = Game::new(soup(60, 60, 2, 1));
    game.click("Add species");
    game.click("Design your own");
    game
}

#[test]
fn a_rule_is_set_by_its_switches_or_by_its_name() {
    let mut game = with_a_third_species();
    game.click("Born with 6 kin");
    game.click("Survives with 2 kin");
    assert_eq!(game.world().species()[2].rule.to_string(), "B36/S3");
    game.click("Named rules");
    game.click("Maze");
    assert_eq!(game.world().species()[2].rule.name(), Some("Maze"));
}

#[test]
fn typing_a_space_in_a_name_does_not_start_play() {
    let mut game = with_a_third_species();
    game.type_into("Name", "Fern");
    game.key(Key::Space);
    game.key(Key::Enter);
    assert!(game.world().species()[2].name.as_deref() == Some("Fern") && !game.sandbox().is_playing());
}

#[test]
fn removing_a_species_leaves_the_others_organisms() {
    let mut game = with_a_third_species();
    let embers = game.world().populations()[1];
    game.click("Tide");
    game.click("Remove");
    assert_eq!(game.world().populations(), [embers, 0]);
}

#[test]
fn the_species_panel_sets_invasion_and_the_edges() {
    let start = soup(60, 60, 2, 1);
    let mut game = Game::new(start.clone());
    game.click("Invasion");
    game.click("Wrap");
    assert_eq!((game.world().invasion, game.world().edges), (true, Edges::Wrap));
    assert_eq!(game.world().populations(), start.populations());
}

#[test]
fn the_seed_tab_starts_a_new_world_and_resizes_it() {
    let mut game = Game::new(soup(60, 60, 3, 1));
    game.click("Seed");
    game.click("Small");
    game.click("Seed a new world");
    assert_eq!((game.world().grid().area(), game.world().species().len()), (Rect::new(0, 0, 64, 40), 3));
    let population = game.world().grid().population();
    game.click("Usual");
    game.click("Resize this one");
    assert_eq!((game.world().grid().width(), game.world().grid().population()), (144, population));
}

#[test]
fn a_gallery_world_starts_playing_and_a_surprise_replaces_it() {
    let mut game = Game::new(soup(60, 60, 3, 1));
    game.click("Worlds");
    game.click("Crossfire");
    assert!(game.world().about.name == "Crossfire" && game.sandbox().is_playing());
    game.click("Surprise me");
    assert!(game.world().about.name != "Crossfire" && game.world().has_ecology());
}

#[test]
fn a_stamp_turns_and_stays_armed_until_escape() {
    let mut game = Game::new(empty(40, 40, 1));
    game.click("Patterns");
    game.click("Glider");
    game.drag_cells((10, 20), (10, 20));
    game.key(Key::X);
    game.drag_cells((30, 20), (30, 20));
    assert_eq!(game.world().grid().crop(Rect::new(9, 19, 23, 3)), pattern("bo19bo$2bo17bo$3o17b3o!"));
    game.key(Key::Escape);
    game.drag_cells((20, 30), (20, 30));
    assert_eq!(game.world().grid().population(), 11);
}

#[test]
fn a_selection_moves_turns_recolours_fills_and_clears() {
    let mut world = empty(40, 40, 2);
    world.grid_mut().paste(&pattern("5o$o!"), 10, 20);
    let mut game = Game::new(world);
    game.click("Select");
    game.drag_cells((10, 20), (14, 22));
    game.drag_cells((11, 21), (21, 26));
    game.key(Key::R);
    assert_eq!((game.world().grid().bounds(), game.world().grid().population()), (Some(Rect::new(22, 24, 2, 5)), 6));
    game.key(Key::Num2);
    game.click("Recolour");
    assert_eq!(game.world().populations(), [0, 6]);
    game.click("Fill");
    assert_eq!(game.world().populations(), [0, 15]);
    game.key(Key::Delete);
    assert_eq!(game.world().populations(), [0, 0]);
}

#[test]
fn a_copy_is_pasted_as_the_species_it_was() {
    let mut world = empty(40, 40, 2);
    world.grid_mut().fill(Rect::new(5, 20, 2, 2), Some(1));
    let mut game = Game::new(world);
    game.click("Select");
    game.drag_cells((1, 16), (10, 25));
    game.press(Modifiers::COMMAND, Key::C);
    game.press(Modifiers::COMMAND, Key::V);
    game.drag_cells((30, 30), (30, 30));
    assert_eq!(game.world().populations(), [0, 8]);
}

#[test]
fn the_timeline_goes_back_and_a_settled_world_offers_a_sprinkle() {
    let start = World { iterations: 4_000_000, ..soup(30, 30, 2, 2) };
    let mut game = Game::new(World { iterations: 0, ..start.clone() });
    game.folder.save("long.xml", &start);
    game.open("long.xml");
    game.click("Run 4,000,000 more");
    game.settle_on("since generation");
    assert_eq!(game.world(), &advanced(&start, 4_000_000));
    game.click("Sprinkle");
    assert!(game.sandbox().is_playing() && !game.shows("since generation"));
    game.click("Timeline");
    assert!(game.world().generation.abs_diff(2_000_000) < 50_000);
    assert_eq!(game.world(), &advanced(&start, game.world().generation));
}

#[test]
fn a_bad_file_shows_its_cause_and_counting_from_one_is_offered() {
    let start = soup(20, 20, 2, 1);
    let mut game = Game::new(start.clone());
    fs::write(
        game.folder.path("one.xml"),
        "<life><world><cells>3</cells></world><organisms><organism>\
     <x_pos>3</x_pos><y_pos>1</y_pos></organism></organisms></life>",
    )
    .unwrap();
    game.open("one.xml");
    assert!(game.shows("one.xml: line 1: <x_pos> is 3") && game.world() == &start);
    game.click("Count from 1");
    assert!(game.world().grid().get(2, 0).is_some() && game.shows("has no <species>"));
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut game = Game::new(empty(9, 9, 1));
    game.folder.save("mine.xml", &empty(20, 20, 1));
    game.open("mine.xml");
    game.drag_cells((5, 15), (7, 15));
    for (answer, closes) in [("Cancel", false), ("Save and close", true)] {
        game.ask_to_close();
        game.click(answer);
        assert_eq!(game.app.should_exit().is_some(), closes);
    }
    assert_eq!(game.folder.open("mine.xml").grid().population(), 3);
}

#[test]
fn undoing_a_species_in_the_middle_of_a_drag_draws_with_another() {
    let mut game = Game::new(empty(40, 40, 1));
    game.click("Add species");
    game.click("Design your own");
    game.key(Key::L);
    game.button(PointerButton::Primary, game.at((5, 20)), true);
    game.press(Modifiers::COMMAND, Key::Z);
    game.button(PointerButton::Primary, game.at((9, 20)), false);
    game.settle();
    assert_eq!(game.world().populations(), [5]);
}

#[test]
fn a_name_without_an_extension_gets_the_chosen_format_and_asks_before_replacing() {
    let mut game = Game::new(empty(9, 9, 1));
    game.folder.save("foo.xml", &soup(20, 20, 1, 1));
    game.open("foo.xml");
    for exists in [false, true] {
        game.key(Key::Period);
        game.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        game.click("RLE");
        game.click("📥  Save");
        assert_eq!(game.shows("foo.rle exists already"), exists);
        if exists {
            game.click("Replace");
        }
        assert_eq!(&game.folder.open("foo.rle"), game.world());
    }
}

#[test]
fn the_last_edit_is_autosaved_when_the_app_is_only_dropped() {
    let mut game = Game::new(empty(40, 40, 1));
    game.drag_cells((5, 20), (5, 20));
    game.drag_cells((5, 30), (9, 30));
    let work = game.world().clone();
    let mut game = game.restart(empty(9, 9, 1));
    game.click("Recover");
    assert_eq!(game.world(), &work);
}

#[test]
fn a_damaged_autosave_is_set_aside_and_reported() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("home/autosave")).unwrap();
    fs::write(folder.path("home/autosave/1.rle"), "x = 1, y = 1\n?").unwrap();
    let mut game = Game::in_folder(folder, empty(9, 9, 1));
    game.click("Recover");
    assert!(game.shows("1.rle.damaged") && !game.shows("Recover"));
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_a_plain_message() {
    let said = Folder::new().expect(1, "").err;
    assert!(said.starts_with("error: the game found no display") && said.lines().count() == 1, "{said}");
}
