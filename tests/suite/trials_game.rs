//! "Which of these wins?" in the game.

use bevy_egui::egui::Key;
use kindred::play::trial::Trial;

use crate::{
    app::Game,
    support::advanced,
    trials::{outcome_of, with_rules},
};

fn asked_about(rules: &[&str]) -> Game {
    let mut game = Game::new(with_rules(rules));
    game.click("Lab");
    game.click("Which of these wins?");
    game
}

#[test]
fn one_button_names_the_winner_and_a_seed_replays_exactly() {
    let rules = ["Life", "Maze", "HighLife"];
    let mut game = asked_about(&rules);
    game.settle_on("Ember wins");
    let trial = Trial { first_seed: 1, ..Trial::of(&with_rules(&rules)) };
    let outcome = outcome_of(trial);
    assert!(game.shows(&format!("Ember: {} of 100", outcome.standings[0].wins)));

    game.click("Replay seed 7");
    assert!(game.sandbox().is_playing() && !game.shows("Ember wins"));
    let world = game.world();
    assert_eq!((world.seed, world.generation + world.iterations), (7, 1000));
    assert_eq!(advanced(world, world.iterations).populations(), outcome.runs[6].populations);

    game.click("Which of these wins?");
    assert!(game.shows("Ember wins"));
    game.key(Key::Escape);
    assert!(!game.shows("Ember wins"));
}

#[test]
fn a_sweep_replays_a_seed_with_the_chosen_value() {
    let mut game = asked_about(&["Life", "Life"]);
    game.settle_on("Replay seed 1");
    game.click("Nothing");
    game.click("One species' rules");
    game.click("Run the trial");
    game.settle_on("With Maze");
    game.click("With Maze");
    assert!(game.shows("Maze: Tide wins"));
    game.click("Replay seed 2");
    assert_eq!(game.world().species()[0].rule.name(), Some("Maze"));
}
