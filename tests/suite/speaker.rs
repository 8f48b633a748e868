//! What the game sends to its speaker.

use bevy_egui::egui::{Key, PointerButton, vec2};
use kindred::{
    game::{messages::Cue, persistence::Preferences, sound::Speaker},
    sound::{self, Frame, Player},
};

use crate::{
    app::{Game, empty},
    listening::{RATE, is_silence, likeness, peak},
    sound::sound_of,
    support::soup,
};

fn plug_in(game: &mut Game) -> Player {
    assert!(!game.app.world().contains_resource::<Speaker>(), "only a real window may open a device");
    let (remote, player) = sound::connect();
    game.app.insert_resource(Speaker(remote));
    player
}

/// A second of what has been sent since the last time.
fn hear(player: &mut Player) -> Vec<Frame> {
    let mut frames = vec![[0.0; 2]; RATE];
    player.start(Player::USUAL_RATE);
    player.fill(&mut frames);
    frames
}

fn is_cue(heard: &[Frame], cue: Cue) -> bool {
    likeness(heard, &sound_of(cue)) > 0.999
}

fn send(game: &mut Game, player: &mut Player, cue: Cue) -> Vec<Frame> {
    game.app.world_mut().write_message(cue);
    game.frames(1);
    hear(player)
}

#[test]
fn every_cue_reaches_the_mixer() {
    let mut game = Game::new(empty(9, 9, 1));
    let mut player = plug_in(&mut game);
    for cue in Cue::ALL {
        assert!(is_cue(&send(&mut game, &mut player, cue), cue), "{cue:?}");
    }
}

#[test]
fn a_paste_is_heard_as_it_is_taken_up_and_put_down() {
    let mut game = Game::new(empty(30, 30, 1));
    let mut player = plug_in(&mut game);
    game.paste("x = 3, y = 1\n3o!");
    assert!(is_cue(&hear(&mut player), Cue::Pick));
    game.drag_cells((15, 15), (15, 15));
    assert!(is_cue(&hear(&mut player), Cue::Place));
}

#[test]
fn the_board_sounds_only_as_it_goes_forward() {
    let mut game = Game::new(soup(40, 30, 2, 1));
    let mut player = plug_in(&mut game);
    game.frames(5);
    assert!(is_silence(&hear(&mut player)));
    game.key(Key::Period);
    assert!(peak(&hear(&mut player)) > 0.005);
    game.key(Key::Comma);
    game.drag_cells((5, 5), (20, 5));
    game.folder.save("later.xml", &kindred::world::World { generation: 1, ..soup(40, 30, 2, 2) });
    game.open("later.xml");
    game.click("Puzzles");
    assert!(is_silence(&hear(&mut player)));
}

#[test]
fn the_key_and_the_button_mute_and_that_is_remembered() {
    let mut game = Game::new(empty(9, 9, 1));
    let mut player = plug_in(&mut game);
    game.key(Key::M);
    assert!(is_silence(&send(&mut game, &mut player, Cue::Win)));
    game.click("Mute");
    assert!(is_cue(&send(&mut game, &mut player, Cue::Place), Cue::Place));
    game.click("Mute");
    assert!(game.restart(empty(9, 9, 1)).get::<Preferences>().muted);
}

#[test]
fn the_slider_sets_the_volume_and_ends_a_mute() {
    let mut game = Game::new(empty(9, 9, 1));
    let mut player = plug_in(&mut game);
    let usual = peak(&send(&mut game, &mut player, Cue::Place));
    game.key(Key::M);
    game.click("Settings");
    let middle = game.place_of("Volume");
    game.drag(PointerButton::Primary, middle, middle + vec2(75.0, 0.0));
    assert!(is_cue(&hear(&mut player), Cue::Pick));
    assert!(peak(&send(&mut game, &mut player, Cue::Place)) > 1.5 * usual);
}
