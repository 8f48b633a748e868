//! The field guide in the game.

use bevy_egui::egui::PointerButton;
use kindred::{formats::parse, game::view::View};

use crate::{
    app::{Clipboard, Game, empty},
    support::{GLIDER, pattern},
};

#[test]
fn hovering_names_an_object_and_counts_cells_as_the_file_does() {
    let mut game = Game::new(parse("#CXRLE Pos=0,-3\nx = 3, y = 3\nbo$2bo$3o!").unwrap());
    game.hover(game.at((32_769, 32_765)));
    game.wait_to_see("Glider, c/4 diagonal");
    assert!(game.shows("(1, -3)"));
}

fn with_a_census_of_two_blocks_and_a_mango() -> Game {
    let mut world = empty(400, 300, 1);
    world.grid_mut().paste(&pattern("xs4_33"), 350, 20);
    world.grid_mut().paste(&pattern("xs8_69ic"), 50, 200);
    world.grid_mut().paste(&pattern("xs4_33"), 20, 20);
    let mut game = Game::new(world);
    game.click("Lab");
    game.wait_to_see("3 objects at generation 0");
    game
}

#[test]
fn the_census_lists_the_rarest_first() {
    let game = with_a_census_of_two_blocks_and_a_mango();
    assert!(game.place_of("Mango").y < game.place_of("Block").y);
}

#[test]
fn a_click_on_the_census_flies_to_the_object() {
    let mut game = with_a_census_of_two_blocks_and_a_mango();
    for centre in [(21.0, 21.0), (351.0, 21.0)] {
        game.click("Block");
        game.frames(20);
        let view = game.get::<View>();
        assert!((view.centre.0 - centre.0).hypot(view.centre.1 - centre.1) < 0.01 && view.zoom > 10.0, "{view:?}");
    }
}

#[test]
fn a_right_click_on_the_census_copies_the_code() {
    let mut game = with_a_census_of_two_blocks_and_a_mango();
    let row = game.place_of("Block");
    game.drag(PointerButton::Secondary, row, row);
    assert_eq!(game.get::<Clipboard>().0, "xs4_33");
}

#[test]
fn a_first_find_is_marked_kept_and_stamped() {
    let mut world = empty(40, 40, 1);
    world.grid_mut().paste(&pattern("2o$o!"), 5, 5);
    world.grid_mut().paste(&pattern(GLIDER), 20, 20);
    let mut game = Game::new(world);
    game.click("Step");
    game.click("Lab");
    game.wait_to_see("Block, a first");
    assert!(game.shows("Glider") && !game.shows("Glider, a first"));

    let mut game = game.restart(empty(40, 40, 1));
    game.click("Lab");
    game.click("Collection");
    assert!(game.shows("1 kind of object") && !game.shows("a first"));
    game.click("Block");
    game.drag_cells((10, 10), (10, 10));
    assert_eq!(game.world().grid().population(), 4);
}

#[test]
fn a_pasted_code_is_a_stamp() {
    let mut game = Game::new(empty(40, 40, 1));
    game.paste("xq4_153");
    game.drag_cells((25, 25), (25, 25));
    assert_eq!(game.world().grid().population(), 5);
}
