//! The numbers behind the graph: causes against the rules cell by cell, and curves against what really happened.

use kindred::{
    formats::parse,
    play::{
        cell_outcome::CellOutcome,
        chronicle::{
            Chronicle, Chronicler, Measure,
            table::Table,
            tally::{self, Tally},
        },
        sandbox::Sandbox,
        series::{Grain, Mark},
    },
    world::{Label, Rect, World},
};
use proptest::prelude::*;

use crate::{
    folder::wait_for,
    support::{GUN, advanced, any_food_web, any_world, seeded, soup},
};

/// With an eater in its stream, so that it has period 30.
fn caught_gun() -> World {
    let mut world = parse(GUN).unwrap();
    world.resize(60, 60);
    let eater = crate::support::pattern("2o$obo$2bo$2b2o!");
    let placed = |(x, y)| {
        let mut world = world.clone();
        world.grid_mut().paste(&eater, x, y);
        Some(advanced(&world, 300))
            .filter(|later| advanced(later, 30).grid() == later.grid() && later.grid().population() > 40)
    };
    World { generation: 0, ..Rect::new(38, 42, 12, 1).points().find_map(placed).unwrap() }
}

fn go_to(sandbox: &mut Sandbox, generation: u64) {
    sandbox.go_to(generation);
    wait_for("the jump", || {
        sandbox.collect_work();
        sandbox.busy_with().is_none()
    });
}

fn caught_up<'a>(chronicler: &'a mut Chronicler, sandbox: &Sandbox) -> &'a Chronicle {
    wait_for("the replay", || !chronicler.follow(sandbox.timeline(), u64::MAX));
    chronicler.of(sandbox.timeline()).unwrap()
}

fn values(chronicle: &Chronicle, label: u32, measure: Measure) -> Vec<u64> {
    let column = chronicle.column(&Label::from(label), measure);
    chronicle.last(usize::MAX).iter().map(|stretch| stretch.spread(column).high).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn causes_agree_with_the_rules_cell_by_cell(world in prop_oneof![any_world(), any_food_web()]) {
        let mut expected = vec![Tally::default(); world.species().len()];
        for (x, y) in world.grid().area().points() {
            let cell = CellOutcome::of(&world, x, y);
            let changes = u64::from(cell.occupant != cell.winner);
            if let Some(winner) = cell.winner.map(usize::from) {
                expected[winner].births += changes;
                expected[winner].tosses_won += u64::from(cell.is_tossed());
            }
            match cell.occupant.map(usize::from) {
                Some(occupant) if cell.is_eaten() => expected[occupant].eaten += 1,
                Some(occupant) => expected[occupant].deaths += changes,
                None => {}
            }
        }
        prop_assert_eq!(tally::between(&world, &advanced(&world, 1)), expected);
    }
}

#[test]
fn after_a_jump_a_gun_is_a_band_or_a_gap_and_never_a_line() {
    let gun = caught_gun();
    let lap: Vec<u64> = (0..30).map(|phase| advanced(&gun, phase).grid().population()).collect();
    let truth = |mark: &Mark| {
        let counts = (mark.span.first..=mark.span.last).take(30).map(|generation| lap[(generation % 30) as usize]);
        (counts.clone().min().unwrap(), counts.max().unwrap())
    };
    for end in [700, 30_000, 4_000_000_007] {
        let mut sandbox = Sandbox::new(gun.clone());
        let mut chronicler = Chronicler::default();
        go_to(&mut sandbox, end);
        let glimpsed = chronicler.populations(sandbox.timeline(), &Label::from(1), 400);
        assert!(glimpsed.windows(2).any(|pair| !pair[0].span.leads_to(pair[1].span)), "skipped generations are a gap");
        for mark in &glimpsed {
            let (low, high) = truth(mark);
            assert!(low <= mark.spread.low && mark.spread.high <= high);
            assert!(!mark.span.is_whole() || (mark.spread.low, mark.spread.high) == (low, high));
        }

        let last = values(caught_up(&mut chronicler, &sandbox), 1, Measure::Population);
        assert!(last.iter().rev().zip((0..=end).rev()).all(|(&count, at)| count == lap[(at % 30) as usize]));
        let replayed = chronicler.populations(sandbox.timeline(), &Label::from(1), 400);
        assert_eq!((replayed[0].span.first, replayed.last().unwrap().span.last), (0, end));
        assert!(replayed.len() > 150 && replayed.windows(2).all(|pair| pair[0].span.leads_to(pair[1].span)));
        replayed.iter().for_each(|mark| assert_eq!((mark.spread.low, mark.spread.high), truth(mark), "{mark:?}"));
    }
}

#[test]
fn the_chronicle_follows_edits_rewinds_and_undo() {
    let start = soup(60, 50, 3, 4);
    let mut sandbox = Sandbox::new(start.clone());
    let mut chronicler = Chronicler::default();
    let plain: Vec<u64> = (0..=40).map(|at| advanced(&start, at).grid().population_of(2)).collect();
    go_to(&mut sandbox, 40);
    let chronicle = caught_up(&mut chronicler, &sandbox);
    assert_eq!(values(chronicle, 3, Measure::Population), plain);
    let [births, deaths] = [Measure::Births, Measure::Deaths].map(|measure| values(chronicle, 3, measure));
    assert!((1..=40).all(|at| plain[at - 1] + births[at] - deaths[at] == plain[at]));
    let ground = kindred::play::field::Field::new(start).future(40);
    assert_eq!(values(chronicle, 3, Measure::Ground)[40], ground[40].ground.population_of(2));

    sandbox.edit("Clear", |world| world.grid_mut().fill(Rect::new(0, 0, 60, 50), None));
    assert_eq!(values(caught_up(&mut chronicler, &sandbox), 3, Measure::Population), [&plain[..40], &[0]].concat());
    sandbox.undo();
    assert_eq!(values(caught_up(&mut chronicler, &sandbox), 3, Measure::Population), plain);

    // Removing the first species changes the others' ids, but not whose curve is whose.
    go_to(&mut sandbox, 20);
    sandbox.edit("Remove", |world| world.remove_with_trail(0));
    assert!(chronicler.of(sandbox.timeline()).is_none());
    let after = advanced(sandbox.world(), 5).grid().population_of(1);
    go_to(&mut sandbox, 25);
    let counts = values(caught_up(&mut chronicler, &sandbox), 3, Measure::Population);
    assert_eq!((&counts[..=20], &counts[25..]), (&plain[..=20], &[after][..]));
}

#[test]
fn a_table_names_its_species_and_says_when_a_row_is_a_range() {
    let mut sandbox = Sandbox::new(parse("2o$2o$2b2o$2b2o!").unwrap());
    let mut chronicler = Chronicler::default();
    go_to(&mut sandbox, 3);
    let chronicle = caught_up(&mut chronicler, &sandbox);
    let csv = |grain: Grain, name: &str| {
        let mut text = Vec::new();
        let rows = grain.join(chronicle.all.stretches());
        Table::new(chronicle, rows, &[(Label::from(1), name.into())]).write(&mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    assert_eq!(
        csv(Grain::default(), "Fox"),
        "generation,Fox,Fox births,Fox deaths,Fox eaten,Fox tosses won,Fox ground held\n\
         0,8,0,0,0,0,8\n1,6,0,2,0,0,8\n2,8,2,0,0,0,8\n3,6,0,2,0,0,8\n"
    );
    let ranges = csv(Grain::to_fit(4, 2), "=1,2");
    assert!(ranges.starts_with("first generation,last generation,\"'=1,2 mean\",\"'=1,2 lowest\","), "{ranges}");
    assert!(ranges.lines().nth(2).unwrap().starts_with("2,3,7.00,6,8,1.00,0,2,"), "{ranges}");
}
