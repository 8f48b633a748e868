//! The builder's kit through its real widgets and keys.

use std::fs;

use bevy_egui::egui::{self, Key, Modifiers};
use kindred::{
    formats::{grouped, parse},
    game::{persistence::Preferences, view::View},
    world::{Edges, Rect, World},
};

use crate::{
    app::{Game, empty},
    support::{GLIDER, advanced, pattern, soup},
};

fn holding(rle: &str) -> World {
    let mut world = empty(60, 60, 1);
    world.grid_mut().paste(&pattern(rle), 20, 20);
    world
}

#[test]
fn a_click_toggles_a_cell_and_a_stroke_from_it_paints() {
    let mut game = Game::new(World { counts_from_one: true, ..holding("o!") });
    game.drag_cells((20, 20), (20, 20));
    assert!(game.world().grid().population() == 0 && game.shows("(21, 21)"));
    game.drag_cells((20, 20), (20, 20));
    game.drag_cells((20, 20), (22, 20));
    assert_eq!(game.world().grid().population(), 3);
}

#[test]
fn a_nudged_stamp_waits_to_be_advanced_and_placed() {
    let mut game = Game::new(empty(60, 60, 1));
    let centre = game.get::<View>().centre;
    game.paste(GLIDER);
    game.hover(game.at((19, 22)));
    [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp].into_iter().for_each(|key| game.key(key));
    assert!(game.shows("moved +2, −1") && game.shows("3 × 3 at (20, 20)  ·  5 alive"));
    assert_eq!(game.get::<View>().centre, centre);
    game.key(Key::G);
    game.click("Advance it alone");
    assert!(game.shows("Phase +2") && game.shows("after 40 generations"));
    game.click("Place");
    assert_eq!(game.world().grid(), advanced(&holding(GLIDER), 2).grid());
    game.key(Key::Escape);
    game.key(Key::ArrowLeft);
    assert!(game.get::<View>().centre != centre, "with nothing in hand the arrows pan");
}

#[test]
fn nudges_of_a_selection_harm_nothing_and_are_one_undo_step() {
    let start = holding("3o2b2o$5b2o!");
    let mut game = Game::new(start.clone());
    game.key(Key::S);
    game.drag_cells((20, 20), (22, 21));
    (0..9).for_each(|_| game.key(Key::ArrowRight));
    assert!(game.shows("moved +9, +0") && game.shows("3 × 2 at (29, 20)  ·  3 alive"));
    game.key(Key::G);
    assert_eq!(game.world().grid().crop(Rect::new(25, 19, 6, 3)), pattern("5bo$2o3bo$2o3bo!"));
    assert!(game.shows("phase +1"));
    game.click("Undo");
    assert!(game.world() == &start && game.shows("3 × 2 at (20, 20)"));
}

#[test]
fn the_camera_follows_a_glider_or_keeps_all_in_view_until_it_is_panned() {
    let mut start = holding("2o8bo$2o9bo$9b3o!");
    start.set_edges(Edges::Open);
    let corner = start.frame();
    let mut game = Game::new(World { iterations: 4000, ..start });
    game.key(Key::O);
    game.drag_cells((corner.right - 1, corner.top), (corner.right - 1, corner.top));
    game.key(Key::PageUp);
    game.click("Run 4,000 more");
    game.frames(40);
    let life = game.world().frame();
    assert_eq!(game.get::<View>().centre, (f64::from(life.right) - 1.5, f64::from(life.bottom) - 1.5));
    game.click("Camera");
    game.click("Keep all in view");
    assert!(game.get::<View>().visible().encloses(life));
    game.key(Key::ArrowLeft);
    let view = *game.get::<View>();
    game.click("Reset");
    assert_eq!(*game.get::<View>(), view);
}

#[test]
fn a_kept_stamp_is_there_at_the_next_start() {
    let mut game = Game::new(holding(GLIDER));
    game.press(Modifiers::COMMAND, Key::A);
    game.click("Keep as a stamp");
    game.send(egui::Event::Text("Scout".into()));
    game.key(Key::Enter);
    let mut game = game.restart(empty(60, 60, 1));
    ["Patterns", "Yours", "Scout"].into_iter().for_each(|label| game.click(label));
    game.drag_cells((21, 21), (21, 21));
    assert_eq!(game.world().grid(), holding(GLIDER).grid());
}

#[test]
fn a_file_in_the_folder_is_found_and_stamped() {
    let mut game = Game::new(empty(60, 60, 1));
    fs::create_dir(game.folder.path("all")).unwrap();
    for number in 0..300 {
        fs::write(game.folder.path(&format!("all/{number}.rle")), "2o$2o!").unwrap();
    }
    fs::write(game.folder.path("all/ship.rle"), format!("#O Richard Guy\n{GLIDER}")).unwrap();
    game.get_mut::<Preferences>().pattern_folder = Some(game.folder.path("all"));
    game.click("Patterns");
    game.click("Folder");
    game.settle_on("all: 301 files");
    assert!(!game.shows("ship"), "only the tiles in view are made");
    game.type_into("Search", "guy");
    game.settle_on("all: 1 of 301");
    game.click("ship");
    game.drag_cells((21, 21), (21, 21));
    assert_eq!(game.world().grid(), holding(GLIDER).grid());
}

#[test]
fn comments_are_edited_and_saved() {
    let mut game = Game::new(empty(9, 9, 1));
    game.folder.save("mine.rle", &parse("#C First\n3o!").unwrap());
    game.open("mine.rle");
    game.key(Key::C);
    game.type_into("Author", "Ada");
    game.click("Comment lines");
    game.key(Key::Enter);
    game.send(egui::Event::Text("Second".into()));
    game.click("Apply");
    game.click("Save");
    let about = game.folder.open("mine.rle").about;
    assert_eq!((about.author.as_str(), about.comments.join("|").as_str()), ("Ada", "First|Second"));
}

#[test]
fn a_pattern_of_another_rule_offers_its_species_once() {
    let mut game = Game::new(empty(60, 60, 1));
    for offer in ["Add its species", "Use its species"] {
        game.key(Key::Num1);
        game.paste("x = 3, y = 1, rule = B36/S23\n3o!");
        game.click(offer);
        assert!(!game.shows("another rule"));
        game.drag_cells((30, 30), (30, 30));
        assert_eq!(game.world().populations(), [0, 3]);
    }
    assert_eq!(game.world().species()[1].rule.to_string(), "B36/S23");
}

#[test]
fn a_machine_is_not_offered_a_sprinkle_and_ash_is() {
    for (rle, is_ash) in [("10o!", false), ("3o!", false), ("3o$bo!", true)] {
        let mut game = Game::new(World { iterations: 100_000, ..holding(rle) });
        game.click("Run 100,000 more");
        game.settle_on("since generation");
        assert_eq!(game.shows("Sprinkle"), is_ash, "{rle}");
    }
}

#[test]
fn a_huge_selection_is_counted_and_advanced_in_the_background() {
    let mut start = empty(1400, 1400, 1);
    start.grid_mut().paste(soup(1200, 1200, 1, 1).grid(), 100, 100);
    let mut game = Game::new(start.clone());
    game.press(Modifiers::COMMAND, Key::A);
    game.settle_on(&format!("{} alive", grouped(start.grid().population())));
    game.key(Key::G);
    game.key(Key::ArrowLeft);
    assert_eq!(game.world().grid(), &advanced(&start, 1).grid().crop(Rect::new(1, 0, 1400, 1400)));
}
