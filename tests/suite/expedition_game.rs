//! The Expedition, played through the game's own widgets.

use bevy_egui::egui::{Key, Modifiers, vec2};
use kindred::{
    game::{expedition::ExpeditionState, persistence::Preferences},
    play::expedition::{
        Fight, Run, Stage,
        board::{Outcome, TURN},
    },
    world::Rect,
};

use crate::{
    app::{Game, empty},
    folder::wait_for,
};

fn state(game: &Game) -> &ExpeditionState {
    game.get()
}

fn fight(game: &Game) -> &Fight {
    state(game).fight().unwrap()
}

fn in_first_fight() -> Game {
    let mut game = Game::new(empty(20, 20, 1));
    game.click("Expedition");
    game.settle_on("IF YOU PLAY THE TURN NOW");
    game
}

fn change_fight(game: &mut Game, change: impl FnOnce(&mut Fight)) {
    game.get_mut::<ExpeditionState>().change_run(|run| change(run.fight_mut().unwrap()));
    game.settle();
}

fn place_first_card(game: &mut Game, at: (i32, i32)) {
    game.key(Key::Num1);
    game.drag_cells(at, at);
}

/// Brings the nest down with one card.
fn win_fight(game: &mut Game) {
    change_fight(game, |fight| {
        fight.hand[0] = "Dart".parse().unwrap();
        fight.board.nests[0].shell = 1;
        fight.board.nests[0].at = (45, 24);
        fight.board.world.grid_mut().fill(Rect::new(20, 20, 30, 9), None);
    });
    place_first_card(game, (25, 24));
    game.settle_on("You win the fight.");
    game.click("Play the turn");
}

#[test]
fn the_first_launch_invites_to_a_fight_that_teaches() {
    let mut game = Game::new(empty(20, 20, 1));
    game.get_mut::<Preferences>().has_seen_welcome = false;
    game.settle();
    game.click("Start an expedition");
    game.settle_on("Pick a card below");
    assert_eq!((fight(&game).board.hearts.len(), fight(&game).board.nests.len()), (3, 1));
    game.click("Sandbox");
    assert!(!game.shows("Start an expedition"));
}

#[test]
fn a_card_is_refused_in_the_dark() {
    let mut game = in_first_fight();
    place_first_card(&mut game, (90, 24));
    assert!(fight(&game).plan.is_empty());
}

#[test]
fn a_card_can_be_taken_back_three_ways() {
    let mut game = in_first_fight();
    let ways: [fn(&mut Game); 3] = [
        |game| game.press(Modifiers::COMMAND, Key::Z),
        |game| game.key(Key::Num1),
        |game| game.drag_cells((21, 24), (21, 24)),
    ];
    for take_back in ways {
        place_first_card(&mut game, (20, 24));
        assert_eq!(fight(&game).plan.len(), 1);
        take_back(&mut game);
        assert!(fight(&game).plan.is_empty());
    }
}

#[test]
fn pointing_at_the_bar_shows_the_board_that_the_turn_then_leaves() {
    let mut game = in_first_fight();
    game.hover(game.place_of("Look ahead"));
    game.settle();
    let foreseen = game.world().clone();
    assert_eq!(foreseen.generation, TURN);
    game.click("Play the turn");
    game.settle_on("Play the turn");
    assert_eq!(game.world().grid(), foreseen.grid());
}

#[test]
fn space_pressed_again_and_again_plays_only_one_turn() {
    let mut game = in_first_fight();
    (0..6).for_each(|_| game.key(Key::Space));
    assert_eq!(state(&game).run().and_then(Run::fight).unwrap().board.turn(), 2);
}

#[test]
fn a_half_made_plan_is_there_after_a_restart() {
    let mut game = in_first_fight();
    place_first_card(&mut game, (20, 24));
    let run = state(&game).run().cloned();
    let mut game = game.restart(empty(20, 20, 1));
    game.click("Expedition");
    assert_eq!(state(&game).run().cloned(), run);
    assert_eq!(fight(&game).plan.len(), 1);
}

#[test]
fn a_saved_run_that_makes_no_sense_is_set_aside() {
    let mut game = in_first_fight();
    game.get_mut::<ExpeditionState>().change_run(|run| run.path = vec![7]);
    game.frames(1);
    let mut game = game.restart(empty(20, 20, 1));
    game.click("Expedition");
    assert!(game.shows("Could not read expedition.toml"));
}

#[test]
fn a_win_leads_to_a_draft_and_on_along_the_map() {
    let mut game = in_first_fight();
    win_fight(&mut game);
    game.settle_on("Take your reward");
    game.click("Take your reward");
    game.click("Tame maze");
    game.click("Go to Nursery");
    game.click("Tame maze");
    let run = state(&game).run().unwrap();
    assert_eq!((run.deck.last().unwrap().to_string().as_str(), &run.stage), ("Tame maze+", &Stage::Map));
}

#[test]
fn a_loss_is_explained_and_recorded() {
    let mut game = in_first_fight();
    change_fight(&mut game, |fight| {
        fight.board.health = 1;
        fight.board.last_turn = 1;
    });
    game.settle_on("the run ends");
    game.click("Play the turn and lose the run");
    game.settle_on("The expedition is lost");
    assert!(game.shows("Turn 1: ") && game.shows("(−1 health)"));
    assert_eq!(state(&game).run().unwrap().outcome(), Some(Outcome::Lost));
    let mut game = game.restart(empty(20, 20, 1));
    game.click("Expedition");
    assert!(game.shows("Fell to Maze"));
    game.type_into("Code", "Armada-1-5");
    game.click("Set out");
    assert_eq!(state(&game).run().unwrap().setup.to_string(), "Armada-1-5");
}

#[test]
fn a_fight_opens_in_the_sandbox() {
    let mut game = in_first_fight();
    let cells = game.world().grid().clone();
    game.click("Open in the sandbox");
    assert_eq!(*game.sandbox().world().grid(), cells);
    assert!(game.sandbox().world().find_named("Maze").is_some());
}

#[test]
fn duels_and_puzzles_look_ahead_without_moving_on() {
    for clicks in [&["Duel", "Start the match"][..], &["Puzzles"]] {
        let mut game = Game::new(empty(20, 20, 1));
        clicks.iter().for_each(|label| game.click(label));
        let bar = game.place_of("Look ahead");
        game.hover(bar + vec2(300.0, 0.0));
        wait_for("the future", || {
            game.frames(1);
            game.world().generation > 0
        });
        game.hover(bar - vec2(0.0, 200.0));
        game.settle();
        assert_eq!(game.world().generation, 0);
    }
}
