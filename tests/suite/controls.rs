//! Keys, scrolling and fields, and what the game leaves alone.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, MouseWheelUnit};
use kindred::{
    game::{board::EntityLimit, grid::Grid, view::View},
    world::{Edges, Rgb, World},
};

use crate::{
    app::{Game, empty},
    support::soup,
};

#[test]
fn reseeding_keeps_the_species_and_laws_of_the_world_on_the_board() {
    let mut game = Game::new(empty(9, 9, 1));
    let mut opened = World { edges: Edges::Wrap, invasion: true, ..soup(50, 30, 6, 1) };
    opened.species_mut()[5].rule = "B36/S23".parse().unwrap();
    game.folder.save("six.xml", &opened);
    game.open("six.xml");
    game.key(Key::N);
    let world = game.world();
    assert_eq!((world.species(), world.edges, world.invasion), (opened.species(), Edges::Wrap, true));
    assert!(world.grid().area() == opened.grid().area() && world.grid() != opened.grid());
}

#[test]
fn an_error_goes_when_something_goes_right() {
    let mut game = Game::new(empty(9, 9, 1));
    game.open("missing.xml");
    assert!(game.shows("missing.xml"));
    game.folder.save("there.xml", &soup(9, 9, 1, 1));
    game.open("there.xml");
    assert!(!game.shows("missing.xml"));
}

#[test]
fn a_typed_rule_takes_effect_once_it_is_whole() {
    let mut game = Game::new(empty(9, 9, 1));
    game.type_into("Rule", "b36/s");
    assert!(game.world().species()[0].is_plain(), "half a rule must not take effect");
    game.send(egui::Event::Text("125".into()));
    game.key(Key::Enter);
    assert_eq!(game.world().species()[0].rule.to_string(), "B36/S125");
}

#[test]
fn a_colour_can_be_typed() {
    let mut game = Game::new(empty(9, 9, 1));
    game.click("Colour");
    game.type_into("Hex", "#6ee07a");
    assert_eq!(game.world().species()[0].color, Some(Rgb::hex(0x6e_e07a)));
}

#[test]
fn a_trackpad_pans_and_zooms_by_pinching() {
    let mut game = Game::new(empty(90, 90, 1));
    let anchor = game.at((45, 45));
    let zoom = game.get::<View>().zoom;
    game.hover(anchor);
    let delta = egui::vec2(30.0, -20.0);
    let phase = egui::TouchPhase::Move;
    game.send(egui::Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase, modifiers: Modifiers::NONE });
    game.settle();
    assert!(game.at((45, 45)).distance(anchor + delta) < 0.1);
    game.send(egui::Event::Zoom(2.0));
    game.settle();
    assert!((game.get::<View>().zoom / zoom - 2.0).abs() < 1e-6);
}

#[test]
fn digits_go_by_their_place_on_the_keyboard() {
    let mut game = Game::new(empty(40, 40, 6));
    // A French keyboard has the minus where others have the 6.
    let physical_key = Some(Key::Num6);
    game.send(egui::Event::Key { key: Key::Minus, physical_key, pressed: true, repeat: false, modifiers: default() });
    game.drag_cells((20, 20), (20, 20));
    assert_eq!(game.world().grid().get(20, 20), Some(5));
    // A German one has the bracket that enlarges the brush on a digit's key.
    let key = Key::CloseBracket;
    game.send(egui::Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: default() });
    game.drag_cells((10, 10), (10, 10));
    assert_eq!(game.world().grid().population(), 5);
}

#[test]
fn the_panels_can_be_hidden() {
    let mut game = Game::new(empty(40, 40, 1));
    game.key(Key::P);
    assert!(game.get::<View>().screen.size() == egui::vec2(1280.0, 720.0) && !game.shows("Patterns"));
    game.key(Key::P);
    assert!(game.shows("Patterns"));
}

#[test]
fn the_last_file_is_offered_at_the_next_start() {
    let mut game = Game::new(empty(9, 9, 1));
    let mine = soup(20, 20, 2, 1);
    game.folder.save("mine.xml", &mine);
    game.open("mine.xml");
    let mut game = game.restart(empty(9, 9, 1));
    game.click("Open it");
    assert_eq!(game.world(), &mine);
}

#[test]
fn a_paused_grid_never_counts_as_changed() {
    let mut game = Game::new(soup(40, 40, 2, 1));
    let last_change = |game: &Game| game.app.world().resource_ref::<Grid>().last_changed();
    let before = last_change(&game);
    game.hover(game.at((5, 5)));
    game.click("Patterns");
    assert_eq!(last_change(&game), before);
    game.key(Key::Period);
    assert_ne!(last_change(&game), before);
}

#[test]
fn the_entity_limit_rises_while_frames_are_smooth_and_stays_below_where_they_were_not() {
    let mut limit = EntityLimit::default();
    let mut observe = |seconds, entities| {
        (0..200).for_each(|_| limit.observe(seconds, 500_000, entities));
        limit.get()
    };
    assert_eq!(observe(0.05, 0), EntityLimit::LEAST);
    assert_eq!(observe(0.01, 0), 60_000);
    assert_eq!(observe(0.01, 55_000), 110_000);
    assert_eq!(observe(0.05, 90_000), 60_000);
    assert_eq!(observe(0.01, 0), 60_000);
}

#[test]
fn closing_asks_over_the_help_and_saves_from_any_mode() {
    let mut game = Game::new(empty(9, 9, 1));
    game.folder.save("mine.xml", &empty(20, 20, 1));
    game.open("mine.xml");
    game.drag_cells((5, 15), (7, 15));
    game.click("Duel");
    game.key(Key::F1);
    game.ask_to_close();
    game.click("Save and close");
    assert!(game.app.should_exit().is_some() && game.folder.open("mine.xml").grid().population() == 3);
}
