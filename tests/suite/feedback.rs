//! What the duel and the puzzles tell the player: forecasts, guards and cues.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use kindred::{
    game::{messages::Cue, puzzles::Prospect},
    play::{
        duel::{Match, Phase, Placement, Player, ROUNDS, Table, maps},
        edit::{Turn, stamp},
        puzzle::levels,
    },
};

use crate::{
    app::{Game, empty},
    folder::Folder,
};

#[derive(Resource, Default)]
struct Heard(Vec<Cue>);

fn listening(folder: Folder, mode: &str) -> Game {
    let mut game = Game::in_folder(folder, empty(9, 9, 1));
    let listen = |mut cues: MessageReader<Cue>, mut heard: ResMut<Heard>| heard.0.extend(cues.read());
    game.app.init_resource::<Heard>().add_systems(Last, listen);
    game.click(mode);
    heard(&mut game);
    game
}

/// The cues since the last call.
fn heard(game: &mut Game) -> Vec<Cue> {
    std::mem::take(&mut game.get_mut::<Heard>().0)
}

/// A saved match against `normal`, so that the seed is known.
fn duel() -> Game {
    let folder = Folder::new();
    let saved = Match::new(&maps()[0], &[Player::Person, Player::Normal], 1);
    std::fs::create_dir_all(folder.path("home")).unwrap();
    std::fs::write(folder.path("home/duel.toml"), toml::to_string(&saved).unwrap()).unwrap();
    listening(folder, "Duel")
}

#[test]
fn space_never_gives_up_a_round_but_the_button_does() {
    let mut game = duel();
    game.play_cheapest_card();
    game.key(Key::Space);
    game.wait_for_the_round();
    (0..4).for_each(|_| game.key(Key::Space));
    assert_eq!((game.table().phase(), game.table().game().rounds.len()), (Phase::Planning(0), 1));
    assert!(game.shows("Place a card first"));
    game.finish_round();
    assert_eq!(game.table().game().rounds[1].plans[0], []);
    assert!(!game.shows("Place a card first"));
}

#[test]
fn a_placed_card_keeps_its_forecast_beside_a_legend() {
    let mut game = duel();
    assert!(game.shows("No card placed") && game.shows("Ground taken") && game.shows("Up to a toss"));
    let beyond_home = (22, 22);
    game.key(Key::Num1);
    game.drag_cells(beyond_home, beyond_home);
    let gain = game.table().forecast().unwrap().changes[0];
    assert!(gain > 0 && game.shows(&format!("+{gain} you")), "{gain}");
    game.drag_cells(beyond_home, beyond_home);
    assert!(game.table().forecast().is_none() && game.shows("No card placed"));
}

#[test]
fn the_forecast_of_several_cards_is_where_they_are_and_is_not_shown_to_the_next_person() {
    let mut table = Table::new(Match::new(&maps()[0], &[Player::Person, Player::Person], 1));
    table.sit_down();
    let seat_view = table.seat_view().unwrap().clone();
    for (&card, at) in seat_view.hand.iter().zip([(12, 12), (19, 19)]) {
        table.place(Placement { card, turn: Turn::default(), at }).unwrap();
    }
    let mut question = seat_view.question(&[], table.plan());
    assert_eq!(table.forecast(), question.answer().as_ref());
    stamp(&mut question.world, &question.stamp, question.at);
    assert_eq!(question.world, seat_view.with(table.plan()).world);
    table.finish_planning();
    assert_eq!(table.forecast(), None);
    table.sit_down();
    assert_eq!(table.forecast(), None);
}

#[test]
fn catch_up_is_explained_while_a_seat_has_it() {
    let mut game = duel();
    assert!(!game.shows("Catch-up"));
    game.finish_round();
    assert!(game.table().game().seats[0].help > 0 && game.shows("Catch-up is 1, 2 or 3 extra energy"));
}

#[test]
fn a_duel_gives_its_cues_and_ends_only_once() {
    let mut game = duel();
    game.key(Key::Space);
    game.key(Key::Num1);
    game.drag_cells((50, 50), (50, 50));
    (0..3).for_each(|_| game.drag_cells((15, 15), (15, 15)));
    assert_eq!(heard(&mut game), [Cue::Refuse, Cue::Pick, Cue::Refuse, Cue::Place, Cue::TakeBack]);
    (0..ROUNDS).for_each(|_| game.finish_round());
    assert_eq!(heard(&mut game), [[Cue::Go; ROUNDS].as_slice(), &[Cue::Lose]].concat());
    game.click("Watch the replay");
    game.click("Stop");
    assert_eq!(heard(&mut game), [Cue::Go]);
}

#[test]
fn a_puzzle_gives_its_cues_and_foresees_a_win() {
    let mut game = listening(Folder::new(), "Puzzles");
    let [first, second] = [0, 1].map(|index| levels()[0].solution[index].0);
    let prospect = |game: &mut Game, at| {
        game.hover(game.at(at));
        game.settle();
        crate::folder::wait_for("the prospect", || {
            game.frames(1);
            !game.get::<Prospect>().is_pending
        });
        game.get::<Prospect>().stars
    };
    game.key(Key::Space);
    game.frames(10);
    game.key(Key::Space);
    assert_eq!(heard(&mut game), [Cue::Go, Cue::Lose]);
    assert_eq!(prospect(&mut game, second), None);
    [(0, 5), first, first, first].into_iter().for_each(|at| game.drag_cells(at, at));
    assert_eq!(heard(&mut game), [Cue::Refuse, Cue::Place, Cue::TakeBack, Cue::Place]);
    assert_eq!((prospect(&mut game, second), prospect(&mut game, (5, 7))), (Some(3), None));
    game.drag_cells(second, second);
    game.key(Key::Space);
    game.frames(60);
    assert_eq!(heard(&mut game), [Cue::Place, Cue::Go, Cue::Win]);
}
