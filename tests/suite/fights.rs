//! The rules of an expedition's fights, on boards laid out by hand.

use kindred::{
    engine::Engine,
    play::expedition::{
        Fight, Misplay,
        board::{Aim, Board, Facing, Heart, MEADOW, News, Outcome, Play, STONE, Spore, TURN, WALL, shapes},
        catalog::{Card, Design, Enemy, Known, Listed, Perks},
        outlook::Outlook,
        specimen::{Appetite, appetite, measure_appetites},
        wording,
    },
    world::{CellGrid, Rect},
};
use proptest::prelude::*;

use crate::support::seeded;

const HEART: (i32, i32) = (8, 24);
const NEST: (i32, i32) = (70, 24);

fn card(name: &str) -> Card {
    name.parse().unwrap()
}

/// One heart, and one nest whose brood fills the board from a column on.
fn board_with(enemy: &str, front: i32) -> Board {
    let mut board = Board::new(1, Aim::Overrun, Perks::default());
    board.health = 5;
    board.last_turn = 9;
    board.hearts.push(Heart { at: HEART, is_hurt: false });
    board.add_nest(NEST, vec![enemy.parse().unwrap()], 3);
    board.sow([Rect::new(front, 0, 96, 48)], board.nests[0].species);
    board.set_diets();
    board
}

fn play(board: &mut Board, name: &str, at: (i32, i32)) {
    board.play(Play { card: card(name), at, facing: Facing::East });
}

fn run(board: &mut Board, turns: u64) -> Vec<News> {
    board.run(&mut Engine::single_threaded(), turns * TURN);
    board.events.drain(..).map(|event| event.news).collect()
}

fn brood(board: &Board) -> u64 {
    board.world.grid().population_of(board.nests[0].species)
}

#[test]
fn a_heart_costs_one_health_a_turn_and_clears_its_surroundings() {
    let mut board = board_with("Turf", 12);
    board.run(&mut Engine::single_threaded(), 4);
    assert_eq!(board.health, 4);
    assert_eq!(board.nearest_enemy(HEART, 10), None);
    board.run(&mut Engine::single_threaded(), TURN - 4);
    assert!(board.events.iter().any(|event| event.news == News::Pulsed));
    assert_eq!(board.health, 4);
}

#[test]
fn a_shield_pays_for_a_blow() {
    let mut board = Board { shields: 1, ..board_with("Turf", 12) };
    assert!(run(&mut board, 1).contains(&News::HeartHit { nest: 0, cost: 0 }));
    assert_eq!((board.health, board.shields), (5, 0));
}

#[test]
fn a_pack_cracks_a_nest_once_and_a_fallen_nest_takes_its_brood_along() {
    let mut board = board_with("Turf", 50);
    play(&mut board, "Fire", (58, 24));
    run(&mut board, 1);
    assert_eq!(board.nests[0].shell, 1);
    assert!(brood(&board) > 0);
    play(&mut board, "Mites", NEST);
    assert!(run(&mut board, 1).contains(&News::NestFell { nest: 0 }));
    assert_eq!((brood(&board), board.outcome()), (0, Some(Outcome::Won)));
}

#[test]
fn fire_starves_on_crystal_unless_a_gene_lets_it_eat() {
    let shell_after = |cards: &[&str]| {
        let mut board = board_with("Geode", 40);
        cards.iter().for_each(|name| play(&mut board, name, (55, 24)));
        run(&mut board, 1);
        board.nests[0].shell
    };
    assert_eq!([shell_after(&["Fire"]), shell_after(&["Omnivory", "Fire"])], [3, 1]);
}

#[test]
fn a_creature_is_not_laid_over_what_it_cannot_eat() {
    let mut board = board_with("Geode", 20);
    let before = brood(&board);
    play(&mut board, "Fire", (30, 24));
    assert_eq!(brood(&board), before);
}

#[test]
fn a_wall_holds_turf_back_but_not_termites() {
    let is_hit = |enemy| {
        let mut board = board_with(enemy, 30);
        board.sow([Rect::new(20, 0, 2, 18), Rect::new(20, 31, 2, 18)], STONE);
        play(&mut board, "Wall", (20, 24));
        assert_eq!(board.world.grid().population_of(WALL), 26);
        run(&mut board, 5);
        board.health < 5
    };
    assert_eq!([is_hit("Turf"), is_hit("Termites")], [false, true]);
}

#[test]
fn ships_fly_by_their_own_rule_between_beats() {
    for (name, stride) in [("Dart", 4), ("Barge", 2)] {
        for facing in Facing::ALL {
            let mut board = board_with("Turf", 96);
            board.play(Play { card: card(name), at: (30, 24), facing });
            let (dx, dy) = facing.offset((0, 0), stride, 0);
            let expected = board.world.grid().crop(shapes::AREA.moved(-dx, -dy));
            Engine::single_threaded().advance(&mut board.world, 4).unwrap();
            assert_eq!(*board.world.grid(), expected, "{name} {facing:?}");
        }
    }
}

#[test]
fn a_ship_tunnels_to_the_nest_but_stops_at_stone() {
    let shell_after = |stone: &[Rect]| {
        let mut board = board_with("Turf", 45);
        board.sow(stone.iter().copied(), STONE);
        play(&mut board, "Dart", (35, 24));
        run(&mut board, 2);
        board.nests[0].shell
    };
    assert_eq!([shell_after(&[]), shell_after(&[Rect::new(42, 0, 2, 48)])], [2, 3]);
}

#[test]
fn a_fuse_pays_off_two_turns_later() {
    let mut board = board_with("Turf", 60);
    play(&mut board, "Fuse", (34, 24));
    run(&mut board, 2);
    assert_eq!(board.nests[0].shell, 3);
    run(&mut board, 1);
    assert_eq!(board.outcome(), Some(Outcome::Won));
}

#[test]
fn spores_land_when_announced_unless_blighted() {
    let lands = |cards: &[&str]| {
        let mut board = board_with("Turf", 90);
        board.spores.push(Spore { nest: 0, at: (30, 10), lands: 24 });
        cards.iter().for_each(|name| play(&mut board, name, (0, 0)));
        run(&mut board, 1);
        board.nearest_enemy((30, 10), 4).is_some()
    };
    assert_eq!([lands(&[]), lands(&["Blight"])], [true, false]);
}

#[test]
fn a_nest_ripens_on_the_last_turn() {
    let mut board = Board { last_turn: 2, ..board_with("Geode", 90) };
    run(&mut board, 3);
    assert_eq!((board.health, board.outcome()), (3, None));
}

#[test]
fn holding_out_cracks_no_nest_and_is_won_on_the_last_turn() {
    let mut siege = Board { aim: Aim::HoldOut, last_turn: 2, ..board_with("Geode", 90) };
    play(&mut siege, "Fire", NEST);
    run(&mut siege, 3);
    assert_eq!(siege.nests[0].shell, 3);
    assert_eq!((siege.health, siege.outcome(), siege.turns_begun()), (5, Some(Outcome::Won), 2));
}

#[test]
fn each_quarter_of_a_meadow_costs_health() {
    let mut board = board_with("Turf", 40);
    board.hearts.clear();
    board.sow([Rect::new(34, 20, 6, 6)], MEADOW);
    board.meadow = 36;
    board.set_diets();
    run(&mut board, 2);
    assert_eq!((board.world.grid().population_of(MEADOW), board.health), (0, 1));
}

#[test]
fn a_rival_let_through_the_ridge_brings_the_other_nest_down() {
    let shell_after = |cards: &[&str]| {
        let mut board = board_with("Turf", 96);
        board.add_nest((70, 38), vec!["Maze".parse().unwrap()], 3);
        board.nests[0].hunts = Some(1);
        board.sow([Rect::new(0, 30, 96, 2)], STONE);
        board.set_diets();
        cards.iter().for_each(|name| play(&mut board, name, (70, 31)));
        run(&mut board, 5);
        board.nests[1].shell
    };
    assert_eq!([shell_after(&[]), shell_after(&["Breach"])], [3, 0]);
}

#[test]
fn a_boss_changes_its_rule_every_two_turns() {
    let mut board = board_with("Maze", 90);
    board.nests[0].forms.push("Frost".parse().unwrap());
    board.nests[0].reigns = Some(Known::first());
    assert_eq!(run(&mut board, 1), []);
    assert_eq!(run(&mut board, 1), [News::Changed { nest: 0 }]);
    assert_eq!(board.world.species()[usize::from(board.nests[0].species)].rule.to_string(), "B1/S012345678");
}

#[test]
fn a_nest_loses_at_most_three_shell_in_a_turn() {
    let mut board = board_with("Turf", 50);
    board.nests[0].shell = 9;
    (0..3).for_each(|_| play(&mut board, "Fire", NEST));
    assert!(run(&mut board, 1).iter().any(|news| matches!(news, News::Glanced(_))));
    assert_eq!(board.nests[0].shell, 6);
}

#[test]
fn the_first_boss_mends_only_in_a_turn_without_a_crack() {
    let mut board = board_with("Maze", 90);
    board.nests[0].reigns = Some(Known::first());
    play(&mut board, "Mites", NEST);
    run(&mut board, 1);
    assert_eq!(board.nests[0].shell, 2);
    assert_eq!((run(&mut board, 1), board.nests[0].shell), (vec![News::Mended { nest: 0 }], 3));
}

#[test]
fn a_lantern_lights_no_shade_and_goes_out_among_the_enemy() {
    let mut board = board_with("Geode", 50);
    play(&mut board, "Lantern", (30, 24));
    assert_eq!(board.allows(Play { card: card("Lantern"), at: (45, 24), facing: Facing::East }), Err(Misplay::Chained));
    play(&mut board, "Lantern", (52, 24));
    assert_eq!(board.allows(Play { card: card("Fire"), at: (60, 24), facing: Facing::East }), Err(Misplay::Shaded));
    assert_eq!(run(&mut board, 1), [News::Snuffed]);
    assert_eq!(board.lanterns.len(), 1);
}

#[test]
fn cards_need_energy_and_light_and_go_back_with_the_lantern_that_lit_them() {
    let mut fight = Fight::new(board_with("Turf", 60), &["Fire", "Acid", "Lantern"].map(card));
    assert_eq!(fight.place(0, (48, 24), Facing::East), Err(Misplay::Unlit));
    assert_eq!(fight.place(2, (32, 24), Facing::East), Ok(()));
    assert_eq!(fight.place(0, (48, 24), Facing::East), Ok(()));
    assert_eq!(fight.place(0, (20, 24), Facing::East), Err(Misplay::NotInHand));
    assert_eq!(fight.place(1, (20, 24), Facing::East), Err(Misplay::TooDear));
    fight.take_back(2);
    assert_eq!((fight.plan.len(), fight.energy_left()), (0, 3));
}

#[test]
fn the_line_after_a_turn_names_causes() {
    let mut board = board_with("Geode", 11);
    play(&mut board, "Fire", (30, 5));
    let line = wording::report(&Outlook::of(board));
    assert!(line.contains("Geode reached the top heart (−1 health)"), "{line}");
    assert!(line.contains("Fire found nothing more to eat"), "{line}");
}

#[test]
fn every_card_can_be_foreseen_and_told_of() {
    for design in Design::all() {
        let mut board = board_with("Termites", 30);
        board.play(Play { card: design.into(), at: (28, 24), facing: Facing::East });
        let outlook = Outlook::of(board);
        assert!(wording::report(&outlook).ends_with('.'), "{design}");
    }
}

#[test]
fn every_creature_feasts_on_something_and_every_enemy_has_its_eaters() {
    measure_appetites();
    let feasts = |design, enemy| appetite(design, enemy) == Some(Appetite::Feasts);
    for design in Design::all().filter(|design| design.releases.is_some()) {
        assert!(Enemy::all().any(|enemy| feasts(design, enemy)), "{design}");
    }
    for enemy in Enemy::all() {
        assert!(Design::all().filter(|&design| feasts(design, enemy)).count() >= 5, "{enemy}");
    }
}

fn scattered(cells: &[(i32, i32, u8)]) -> CellGrid {
    let mut grid = CellGrid::new(110, 60);
    cells.iter().for_each(|&(x, y, species)| grid.set(x, y, Some(species)));
    grid
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_nearest_organism_is_the_one_that_a_plain_search_finds(
        cells in prop::collection::vec((0..110, 0..60, 0..3_u8), 0..60),
        at in (-20..130_i32, -20..80_i32),
        reach in 0..90,
    ) {
        let grid = scattered(&cells);
        let squared = |(x, y): (i32, i32)| (x - at.0).pow(2) + (y - at.1).pow(2);
        let wanted = grid.area().points().filter(|&(x, y)| grid.get(x, y) > Some(0));
        let least = wanted.map(squared).filter(|&squared| squared <= reach * reach).min();
        let found = grid.nearest(at, reach, |species| species > 0);
        prop_assert_eq!(found.map(|(cell, _)| squared(cell)), least);
        prop_assert!(found.is_none_or(|((x, y), species)| grid.get(x, y) == Some(species)));
    }

    #[test]
    fn replacing_agrees_with_setting_cell_by_cell(
        cells in prop::collection::vec((0..110, 0..60, 0..3_u8), 0..900),
        (left, top, width, height) in (-9..110, -9..60, 1..90_u32, 1..60_u32),
        kinds in 0..16_u8,
        new in prop::option::of(0..3_u8),
    ) {
        let mut grid = scattered(&cells);
        let mut expected = grid.clone();
        let area = Rect::new(left, top, width, height);
        let is_replaced = |old: Option<u8>| kinds >> old.unwrap_or(3) & 1 == 1;
        area.points().filter(|&(x, y)| is_replaced(grid.get(x, y))).for_each(|(x, y)| expected.set(x, y, new));
        grid.replace([area], is_replaced, new);
        prop_assert_eq!(grid, expected);
    }
}
