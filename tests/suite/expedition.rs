//! Whole runs of the Expedition: the route, the rewards, the record, saving, and the computer players.

use std::time::{Duration, UNIX_EPOCH};

use kindred::{
    engine::Engine,
    play::{
        expedition::{
            Choice, Offer, PastRun, Record, Run, Setup, Showing, Stage,
            board::Outcome,
            catalog::{Deck, Design, Enemy, Known, Listed, Region, Tier, Trait},
            outlook::Outlook,
            players::{Player, Style, Tally, Trial},
        },
        pace::Pace,
        runner::Runner,
    },
    world::Progress,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::play_for;

const PLANNER: Player = Player { style: Style::Planner, is_sloppy: false };

/// The run before each of the planner's moves, and at its end.
fn course(mut run: Run) -> Vec<Run> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Engine::single_threaded();
    let mut course = vec![run.clone()];
    while run.outcome().is_none() {
        PLANNER.step(&mut run, &mut engine, &mut rng);
        course.push(run.clone());
    }
    course
}

/// With health enough to win whatever the balance.
fn hardy_run(seed: u32) -> Run {
    let mut run = Run::new(Setup::plain(seed), 0);
    (0..10).for_each(|_| run.add_trait("Stout heart".parse().unwrap()));
    run
}

#[test]
fn the_catalog_is_large_enough() {
    assert!(Enemy::list().len() >= 12 && Design::list().len() >= 30 && Trait::list().len() >= 15);
    assert_eq!((Region::list().len(), Deck::list().len(), Tier::list().len()), (3, 3, 4));
}

#[test]
fn every_enemy_lives_in_some_region() {
    for enemy in Enemy::all() {
        assert!(Region::all().any(|region| region.enemies.contains(&enemy)), "{enemy}");
    }
}

#[test]
fn a_run_has_nine_fights_each_rewarded_from_its_enemy_and_is_saved_whole_at_every_move() {
    let course = course(hardy_run(3));
    let end = course.last().unwrap();
    assert_eq!((end.outcome(), end.victories().count()), (Some(Outcome::Won), 9));
    for run in &course {
        let saved: Run = toml::from_str(&toml::to_string(run).unwrap()).unwrap();
        assert!(saved.is_sound());
        assert_eq!(saved, *run);
        if let Stage::Offer(Offer::Cards(cards)) = &run.stage {
            assert!(run.encounter().unwrap().enemies.iter().any(|enemy| enemy.spoil == cards[0].design));
            assert!(cards[1..].iter().all(|card| card.design.unlocks_at == 0));
        }
    }
}

#[test]
fn the_preview_and_the_showing_of_a_turn_are_exactly_what_is_played() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut engine = Engine::single_threaded();
    let fights: Vec<_> = course(hardy_run(4)).iter_mut().filter_map(|run| run.fight_mut().cloned()).collect();
    assert!(fights.len() > 20);
    for mut fight in fights {
        Player { style: Style::Random, is_sloppy: false }.plan(&mut fight, &mut engine, &mut rng);
        let outlook = Outlook::of(fight.planned());
        let mut showing = Showing::new(fight.planned(), Pace::new(12.0));
        let mut runner = Runner::default();
        while !showing.is_over() {
            play_for(&mut showing, &mut runner, 0.3);
        }
        let events = fight.commit(&mut engine);
        assert_eq!(events, outlook.this_turn().copied().collect::<Vec<_>>());
        assert_eq!(fight.board, *outlook.end());
        assert_eq!(fight.board, showing.board);
    }
}

#[test]
fn a_code_is_read_loosely_but_needs_a_known_deck_and_tier() {
    let setup: Setup = " wildfire-1-77 ".parse().unwrap();
    assert_eq!(setup.to_string(), "Wildfire-1-77");
    assert_eq!("77".parse(), Ok(setup));
    assert!(["Wildfire-9-77", "Nothing-1-77", "Wildfire-0-77", ""].iter().all(|code| code.parse::<Setup>().is_err()));
}

#[test]
fn a_code_gives_the_same_fight_whatever_the_player_carries() {
    let worlds = [Run::new("Wildfire-1-77".parse().unwrap(), 9), hardy_run(77)].map(|mut run| {
        assert!(!run.choose(Choice::Take(1)) && run.choose(Choice::Take(0)));
        run.prepare_fight().unwrap().board.world
    });
    assert_eq!(worlds[0], worlds[1]);
}

#[test]
fn a_harder_tier_has_the_same_fight_with_its_hardships_on_top() {
    let [spring, autumn] = ["Wildfire-1-8", "Wildfire-3-8"].map(|code| {
        let mut run = Run::new(code.parse().unwrap(), 0);
        run.choose(Choice::Take(0));
        run.prepare_fight().unwrap().board
    });
    assert_eq!(autumn.world, spring.world);
    assert_eq!(autumn.nests[0].shell, spring.nests[0].shell + 1);
    assert!(autumn.spores.len() > spring.spores.len());
}

#[test]
fn the_daily_run_changes_at_midnight() {
    let at = |hours: u64| Setup::daily(UNIX_EPOCH + Duration::from_hours(24 * 20_000 + hours));
    assert_eq!(at(0), at(23));
    assert_ne!(at(23), at(24));
}

#[test]
fn bosses_unlock_decks_and_a_win_the_next_tier() {
    let lost =
        PastRun { setup: Setup::plain(1), is_won: false, fights_won: 4, bosses_beaten: 1, ending: String::new() };
    let [summer, autumn]: [Known<Tier>; 2] = ["Summer", "Autumn"].map(|name| name.parse().unwrap());
    let mut record = Record::default();
    assert!(record.add(lost.clone()).contains(&"Armada deck".to_owned()));
    assert!(!record.has_tier(summer));
    record.add(PastRun { is_won: true, bosses_beaten: 3, ..lost });
    assert!(record.has_tier(summer) && !record.has_tier(autumn));
    assert!(Deck::all().all(|deck| record.has_deck(deck)));
}

fn tally(style: Style) -> Tally {
    let player = Player { style, is_sloppy: false };
    Trial { player, setup: Setup::plain(5), cards: Vec::new(), traits: Vec::new() }.run(4, &Progress::new())
}

#[test]
fn thought_wins_runs_and_idleness_loses_the_first_fight() {
    let idle = tally(Style::Idle);
    assert_eq!((idle.wins, idle.losses_by_fight), (0, vec![4]));
    assert!(tally(Style::Planner).wins >= 2);
}

#[test]
fn the_same_seed_gives_the_same_tally() {
    assert_eq!(tally(Style::Random), tally(Style::Random));
}

#[test]
fn a_saved_run_of_version_2_plays_on() {
    let mut run: Run = toml::from_str(include_str!("../fixtures/v2/expedition.toml")).unwrap();
    assert!(run.is_sound() && !run.fight_mut().unwrap().plan.is_empty());
    let turn = run.fight().unwrap().board.turn();
    run.commit(&mut Engine::single_threaded());
    assert_eq!(run.fight().unwrap().board.turn(), turn + 1);
}

#[test]
fn a_record_of_version_2_opens() {
    let record: Record = toml::from_str(include_str!("../fixtures/v2/expeditions.toml")).unwrap();
    assert_eq!(record.runs.len(), 1);
}
