//! The duel's rules, its opponents, and the forecast.

use kindred::{
    engine::Engine,
    play::{
        duel::{
            Card, INCOME, MAX_SAVINGS, Match, Misplay, Phase, Placement, Player, ROUNDS, Role, Table, maps, play_out,
            price_for, think, tournament, yield_of,
        },
        edit::{self, Turn},
        field::Field,
        forecast::Question,
        playback::Playback,
        runner::Runner,
        store::Store,
    },
    world::{Edges, Progress, World},
};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::{
    folder::{Folder, wait_for},
    support::{advanced, pattern, play_for, seeded, soup},
};

fn placed(name: &str, at: (i32, i32)) -> Placement {
    Placement { card: Card::try_from(name.to_owned()).unwrap(), turn: Turn::default(), at }
}

#[test]
fn every_map_looks_the_same_from_every_seat() {
    for (map, seats) in
        maps().iter().flat_map(|map| (2..=4).map(move |seats| (map, seats))).filter(|(map, seats)| map.suits(*seats))
    {
        let field = Match::new(map, &vec![Player::Easy; seats], 1).field;
        for grid in [field.world.grid(), &field.ground] {
            for (seat, (x, y)) in (1..seats).flat_map(|seat| grid.area().points().map(move |cell| (seat, cell))) {
                let image = map.image((x, y), seat, seats);
                let is_first = grid.get(x, y) == Some(0);
                assert_eq!(grid.get(image.0, image.1) == Some(seat as u8), is_first, "{}", map.name);
                assert_eq!(grid.get(image.0, image.1).is_some(), grid.get(x, y).is_some(), "{}", map.name);
            }
        }
    }
}

#[test]
fn every_role_has_several_cards() {
    let cards: Vec<Card> = Card::all().collect();
    assert!(
        cards.len() >= 15
            && [Role::Spread, Role::Strike, Role::Hold].iter().all(|&role| cards
                .iter()
                .filter(|card| card.role() == role)
                .count()
                >= 4)
    );
}

#[test]
fn cards_are_priced_by_their_simulated_yield() {
    let cards: Vec<Card> = Card::all().collect();
    // A small sample; `cargo bench --bench cards` takes the large one that sets them.
    cards
        .par_iter()
        .for_each(|&card| assert!(price_for(yield_of(card, 8)).abs_diff(card.price()) <= 2, "{}", card.name()));
}

#[test]
fn placements_need_a_card_energy_and_ground() {
    let mut game = Match::new(&maps()[0], &[Player::Person; 2], 1);
    game.seats[0].hand = ["Block", "Schick engine", "Pi-heptomino"].map(|name| placed(name, (0, 0)).card).into();
    game.seats[0].energy = game.seats[0].hand[0].price() + game.seats[0].hand[1].price();
    let seat_view = game.seat_view(0);
    let plan = [placed("Schick engine", (15, 15))];
    assert_eq!(seat_view.allows(&plan, placed("Block", (26, 15))), Ok(()));
    assert_eq!(seat_view.allows(&plan, placed("Block", (27, 15))), Err(Misplay::OutOfReach));
    assert_eq!(seat_view.allows(&plan, placed("Pi-heptomino", (15, 15))), Err(Misplay::TooDear));
    assert_eq!(seat_view.allows(&plan, plan[0]), Err(Misplay::NotInHand));
    assert_eq!(seat_view.allows(&[], placed("Schick engine", (6, 15))), Err(Misplay::OffTheBoard));
}

/// The blocks overlap, and the first seat gets ahead.
fn after_one_round() -> Match {
    let mut game = Match::new(&maps()[0], &[Player::Person; 2], 1);
    game.seats[0].plan = vec![placed("Block", (30, 30)), placed("Pi-heptomino", (20, 44))];
    game.seats[1].plan = vec![placed("Block", (31, 30))];
    game.play_round(&mut Engine::new());
    game
}

#[test]
fn overlaps_favour_nobody() {
    let game = after_one_round();
    let opening = &game.rounds[0].opening.world.grid();
    assert_eq!([29, 30, 31].map(|x| opening.get(x, 30)), [Some(0), None, Some(1)]);
}

#[test]
fn a_round_runs_40_generations_and_scores_the_ground_held() {
    let game = after_one_round();
    assert_eq!(game.field.world, advanced(&game.rounds[0].opening.world, 40));
    assert_eq!(game.scores(1), game.held(&game.field));
}

#[test]
fn cards_cost_energy_and_the_trailing_seat_is_helped() {
    let game = after_one_round();
    let spent: u32 = game.rounds[0].plans[0].iter().map(|placement| placement.card.price()).sum();
    assert_eq!((game.seats[0].energy, game.seats[1].energy), (2 * INCOME - spent, INCOME + MAX_SAVINGS + 3));
}

#[test]
fn a_seat_sees_no_secrets() {
    let game = Match::new(&maps()[3], &[Player::Hard, Player::Person], 5);
    let mut other = game.clone();
    other.field.world.seed ^= 1;
    other.seats[1].hand.clear();
    other.seats[1].plan.push(placed("Acorn", (40, 40)));
    let seat_view = game.seat_view(0);
    assert_eq!(seat_view, other.seat_view(0));
}

#[test]
fn opponents_play_legally_and_repeatably() {
    let seat_view = Match::new(&maps()[3], &[Player::Hard, Player::Person], 5).seat_view(0);
    for player in [Player::Random, Player::Easy, Player::Normal, Player::Hard] {
        let plan = think(player, &seat_view);
        assert!(!plan.is_empty() && (0..plan.len()).all(|index| seat_view.allows(&plan[..index], plan[index]).is_ok()));
        assert_eq!(plan, think(player, &seat_view));
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let all: Vec<_> = maps().iter().collect();
    for (pair, games) in [
        ([Player::Easy, Player::Random], 40),
        ([Player::Normal, Player::Easy], 20),
        ([Player::Hard, Player::Normal], 4),
    ] {
        let tally = tournament(&pair, &all, games, 77, &Progress::new());
        assert!(tally.wins[0] * 10 >= u64::from(games) * 7, "{pair:?}: {tally:?}");
    }
}

#[test]
fn the_command_is_repeatable_for_a_seed() {
    let folder = Folder::new();
    let arguments = "duel --players easy,random,only:glider --games 3 --seed 4 --json";
    let report = folder.expect(0, arguments).out;
    assert_eq!(report, folder.expect(0, arguments).out);
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        report["wins"]
            .as_array()
            .unwrap()
            .iter()
            .chain([&report["draws"]])
            .map(|count| count.as_u64().unwrap())
            .sum::<u64>(),
        3
    );
}

#[test]
fn the_command_refuses_players_that_it_cannot_seat() {
    let folder = Folder::new();
    for wrong in ["hard", "hard,person", "hard,genius", "easy,easy,easy --map Corners"] {
        folder.expect(2, &format!("duel --players {wrong}"));
    }
}

#[test]
fn people_at_one_screen_do_not_see_each_others_plans() {
    let mut table =
        Table::new(Match::new(&maps()[0], &[Player::Person, Player::Easy, Player::Person, Player::Easy], 1));
    for seat in [0, 2] {
        assert_eq!((table.phase(), table.field().world.grid().population()), (Phase::Handover(seat), 0));
        table.sit_down();
        table.place(think(Player::Easy, table.seat_view().unwrap())[0]).unwrap();
        assert!(table.field().world.grid().population() > 0);
        table.finish_planning();
    }
    wait_for("the round", || {
        play_for(&mut table, &mut Runner::default(), 0.1);
        table.phase() == Phase::Handover(0)
    });
    assert!(table.game().rounds[0].plans.iter().all(|plan| !plan.is_empty()));
}

#[test]
fn a_match_is_saved_whole_and_a_replay_ends_where_it_did() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    let mut game = Match::new(&maps()[1], &[Player::Easy; 2], 3);
    play_out(&mut game);
    Table::claim(&store).0.save(game.clone());
    let mut table = Table::new(store.load("duel.toml").unwrap());
    assert_eq!((table.game(), table.phase()), (&game, Phase::Over));
    table.replay();
    while table.phase() != Phase::Over {
        let before = (table.phase(), table.field().clone());
        play_for(&mut table, &mut Runner::default(), 1.0 / 12.0);
        if before.0 == Phase::Playing(ROUNDS - 1) && table.phase() == Phase::Over {
            assert_eq!(advanced(&before.1.world, 320 - before.1.world.generation), game.field.world);
        }
    }
}

#[test]
fn a_card_in_the_margin_of_a_map_that_wraps_can_be_taken_back_from_where_it_landed() {
    let orbit = maps().iter().find(|map| map.name == "Orbit").unwrap();
    let mut table = Table::new(Match::new(orbit, &[Player::Person, Player::Easy], 1));
    let card = table.seat_view().unwrap().hand[0];
    table.place(Placement { card, turn: Turn::default(), at: (64 + 13, 13) }).unwrap();
    table.take_back(Some((13, 13)));
    assert_eq!(table.plan(), []);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_forecast_agrees_with_running_the_whole_world(
        seed: u32,
        wraps: bool,
        size in 40..420_u32,
        at in (0..40, 0..40),
        scores_ground: bool,
    ) {
        let world = advanced(
            &World { edges: if wraps { Edges::Wrap } else { Edges::Wall }, invasion: true, ..soup(size, 60, 3, seed) },
            60,
        );
        let stamp = edit::recoloured(&pattern("b2o$2o$bo!"), 1);
        let question = Question {
            ground: scores_ground.then(|| world.grid().clone()),
            ..Question::about(&world, stamp.clone(), at)
        };
        let forecast = question.answer().unwrap();
        let mut totals = [0.0; 3];
        for seed in question.seeds {
            let [mut without, mut with] = [(); 2].map(|()| Field::new(World { seed, ..world.clone() }));
            edit::stamp(&mut with.world, &stamp, at);
            with.claim();
            [&mut without, &mut with].into_iter().for_each(|field| field.advance(&mut Engine::new(), 40, 1));
            for (x, y) in world.grid().area().points().filter(|cell| !forecast.tossed.contains(cell)) {
                let foretold = forecast
                    .certain
                    .iter()
                    .find(|(cell, _)| *cell == (x, y))
                    .map_or(without.world.grid().get(x, y), |(_, outcome)| *outcome);
                prop_assert_eq!(with.world.grid().get(x, y), foretold);
            }
            let score = |field: &Field, id| {
                if scores_ground { &field.ground } else { field.world.grid() }.population_of(id) as f64
            };
            (0..).zip(&mut totals).for_each(|(id, total)| *total += score(&with, id) - score(&without, id));
        }
        prop_assert_eq!(forecast.changes, totals.map(|total| (total / 3.0).round() as i64));
    }
}
