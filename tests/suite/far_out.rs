//! The sandbox, a long way out on the plane and a long time on.

use bevy::prelude::{Camera, Transform, With};
use bevy_egui::egui::{Key, Modifiers};
use kindred::{
    formats::parse,
    game::{board::organisms::Position, input::ViewMove, sandbox::SandboxState, view::View},
    world::{PLANE, World},
};

use crate::{
    app::Game,
    folder::wait_for,
    support::{ACORN, GLIDER, advanced},
};

const FAR: (i32, i32) = (-999_967_232, 1_000_032_768);

fn far_glider() -> World {
    parse(&format!("#CXRLE Pos=-1000000000,1000000000\nx = 3, y = 3\n{GLIDER}")).unwrap()
}

fn go_to(game: &mut Game, generation: u64) {
    game.get_mut::<SandboxState>().go_to(generation);
    wait_for("the generation", || {
        game.frames(1);
        game.world().generation == generation
    });
}

#[test]
fn every_sprite_is_on_its_cell() {
    let mut game = Game::new(far_glider());
    game.assert_entities_equal_grid();
    let view = *game.get::<View>();
    let world = game.app.world_mut();
    let camera = world.query_filtered::<&Transform, With<Camera>>().single(world).unwrap().translation;
    let middle = view.world_from_screen(bevy_egui::egui::pos2(640.0, 360.0));
    for (at, transform) in world.query::<(&Position, &Transform)>().iter(world) {
        let seen = (transform.translation - camera).as_dvec3();
        assert!((middle.0 + seen.x - at.middle().0).hypot(middle.1 - seen.y - at.middle().1) < 0.01);
    }
}

#[test]
fn a_click_paints_the_cell_under_it_and_is_undone() {
    let start = far_glider();
    let mut game = Game::new(start.clone());
    let cell = (FAR.0 - 4, FAR.1 + 1);
    game.drag_cells(cell, cell);
    assert_eq!(game.world().grid().get(cell.0, cell.1), Some(0));
    assert!(game.shows("(−1000000004, 1000000001)"));
    game.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(game.world().grid(), start.grid());
}

#[test]
fn a_stroke_across_the_whole_plane_is_cut_short() {
    let mut game = Game::new(far_glider());
    let middle = game.get::<View>().screen.center();
    game.get_mut::<View>().zoom_at(middle, 1e-12, PLANE);
    game.frames(2);
    game.drag_cells((0, 0), (900_000_000, 0));
    assert!((60_000..70_000).contains(&game.world().grid().population()));
}

#[test]
fn zooming_in_near_a_distant_glider_arrives_at_it() {
    let world = advanced(&parse(ACORN).unwrap(), 100_000_000);
    let (x, y, _) = world.grid().organisms(PLANE)[0];
    let mut game = Game::new(world);
    let anchor = game.at((x, y)) + bevy_egui::egui::vec2(5.0, -4.0);
    while game.get::<View>().zoom < 8.0 {
        game.app.world_mut().write_message(ViewMove::Zoom { anchor, factor: 1.3 });
        game.frames(1);
    }
    assert!(game.get::<View>().visible().contains(x, y));
}

#[test]
fn a_long_run_can_be_rewound() {
    let start = parse(ACORN).unwrap();
    let mut game = Game::new(start.clone());
    go_to(&mut game, 500_000_000);
    assert_eq!(game.world().grid().population(), 633);
    go_to(&mut game, 123_456_789);
    assert_eq!(game.world().grid(), advanced(&start, 123_456_789).grid());
}

#[test]
fn edges_do_not_close_on_life_that_they_cannot_hold() {
    let start = advanced(&parse(ACORN).unwrap(), 1_000_000);
    let mut game = Game::new(start.clone());
    game.click("Species");
    game.click("Walls");
    assert!(game.shows("Life has spread"));
    assert_eq!(game.world(), &start);
}
