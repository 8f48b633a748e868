//! Naming objects. The codes in `assets/objects.toml`, and those with long gaps here, agree with python-lifelib 2.5.6.

use std::collections::BTreeMap;

use kindred::{
    formats::{apgcode, parse},
    play::{
        census::{Census, Code, Collection, Find, named_codes, object_at},
        library::{self, Behaviour},
        store::Store,
    },
    world::{CellGrid, Edges, Progress, World},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    folder::Folder,
    support::{GLIDER, advanced, any_food_web, pattern, seeded, soup},
};

fn census(world: &World) -> Census {
    Census::of(world, &Progress::new()).unwrap()
}

#[track_caller]
fn assert_holds(world: &World, objects: &[(&str, u64)], unidentified: u64) {
    let census = census(world);
    let found: BTreeMap<_, _> = census.entries.iter().map(|entry| (&*entry.kind.code.0, entry.count)).collect();
    assert_eq!((found, census.unidentified), (objects.iter().copied().collect(), unidentified), "{:?}", world.grid());
}

fn board(side: u32, patterns: &[(&str, i32, i32)]) -> World {
    let mut grid = CellGrid::new(side, side);
    patterns.iter().for_each(|&(text, x, y)| grid.paste(&pattern(text), x, y));
    World::new(grid, 1)
}

#[test]
fn every_named_code_is_one_object_with_that_code_in_every_phase() {
    for code in named_codes() {
        let world = parse(&code.0).unwrap();
        assert_holds(&world, &[(&code.0, 1)], 0);
        for phase in 1..census(&world).entries[0].kind.period {
            assert_holds(&advanced(&world, phase.into()), &[(&code.0, 1)], 0);
        }
    }
}

#[test]
fn the_library_has_the_names_and_periods_that_the_census_finds() {
    for known in library::patterns() {
        let period = match known.behaviour {
            Behaviour::Spaceship { period, .. } | Behaviour::Oscillator { period } => period,
            Behaviour::StillLife => 1,
            Behaviour::Gun { .. } | Behaviour::Methuselah { .. } => continue,
        };
        let kind = &census(&World::new(known.cells.clone(), 1)).entries[0].kind;
        assert_eq!((kind.code.name(), u64::from(kind.period)), (Some(&*known.name), period));
    }
}

#[test]
fn what_evolves_the_same_apart_is_separate() {
    let traffic_light = advanced(&parse("3o$bo!").unwrap(), 20);
    assert_holds(&traffic_light, &[("xp2_7", 4)], 0);
    assert_holds(&parse("2ob2o$2ob2o!").unwrap(), &[("xs4_33", 2)], 0);
    assert_holds(&parse(&format!("{0}${0}!", "2ob".repeat(100))).unwrap(), &[("xs4_33", 100)], 0);
    // The glider is leaving the block, and the spark dies without harming it.
    assert_holds(&board(20, &[("xs4_33", 2, 1), (GLIDER, 4, 4)]), &[("xs4_33", 1), ("xq4_153", 1)], 0);
    assert_holds(&parse("2o$2o2$3bo!").unwrap(), &[("xs4_33", 1)], 1);
    assert_holds(&parse("b2o$2o$bo!").unwrap(), &[], 5);
}

#[test]
fn methuselahs_leave_their_known_ash() {
    let r_pentomino = advanced(&parse("b2o$2o$bo!").unwrap(), 1103);
    let ash =
        [("xs4_33", 8), ("xq4_153", 6), ("xs6_696", 4), ("xp2_7", 4), ("xs5_253", 1), ("xs7_2596", 1), ("xs6_356", 1)];
    assert_holds(&r_pentomino, &ash, 0);
    let acorn = census(&advanced(&parse("bo$3bo$2o2b3o!").unwrap(), 5206));
    let count = |code: &str| acorn.entries.iter().find(|entry| entry.kind.code.0 == code).unwrap().count;
    assert_eq!((["xp2_7", "xs4_33", "xs6_696", "xq4_153"].map(count), acorn.unidentified), ([41, 34, 30, 13], 0));
    assert_eq!(acorn.entries[0].kind.to_string(), "Mango");
}

#[test]
fn objects_count_once_across_seams() {
    let torus = World { edges: Edges::Wrap, ..board(8, &[(GLIDER, 2, 2)]) };
    for generation in 0..32 {
        assert_holds(&advanced(&torus, generation), &[("xq4_153", 1)], 0);
    }
    let ring = World { edges: Edges::Wrap, ..board(3, &[("3o!", 0, 1)]) };
    assert_holds(&ring, &[], 3);
    let shuttle = "xp30_w33z8kqrqk8zzzw33";
    let wide = board(3000, &[("xs4_33", 0, 0), (shuttle, 1020, 1015), ("xs4_33", 2047, 2047)]);
    assert_holds(&wide, &[("xs4_33", 2), (shuttle, 1)], 0);
}

#[test]
fn each_species_runs_under_its_own_rule() {
    let mut world = parse("x = 9, y = 1, rule = Kindred2\nA2.A2.2B!").unwrap();
    assert_holds(&world, &[], 4);
    world.species_mut()[0].rule = "B3/S023".parse().unwrap();
    world.species_mut()[1].rule = "B36/S125".parse().unwrap();
    assert_holds(&world, &[("xs1_1", 2), ("xs2_3", 1)], 0);
    assert_eq!(census(&world).entries.iter().map(|entry| entry.species).collect::<Vec<_>>(), [1, 0]);
    assert_holds(&parse("x = 2, y = 2, rule = B2/S\no$bo!").unwrap(), &[("xp2_12", 1)], 0);
    assert_holds(&parse("x = 2, y = 2, rule = B2/S/C3\nA$.A!").unwrap(), &[], 2);
}

#[test]
fn an_organism_is_named_by_its_object() {
    for (text, name) in [
        ("xs6_696", "Beehive"),
        ("xq4_153", "Glider, c/4 diagonal"),
        ("xq4_6frc", "Lightweight spaceship, c/2 orthogonal"),
        ("xq7_7dfxg88gxfd7zw123u2222u321", "Weekender, 2c/7 orthogonal"),
        ("xp30_w33z8kqrqk8zzzw33", "Queen bee shuttle, period 30"),
        ("xp2_12/b2s", "unnamed, period 2"),
    ] {
        let world = parse(text).unwrap();
        for (x, y, _) in world.grid().organisms(world.frame()) {
            assert_eq!(object_at(&world, (x, y)).unwrap().kind.to_string(), name);
        }
        assert_eq!(object_at(&world, (0, 0)), None);
    }
}

#[test]
fn chaos_is_mostly_unnamed_and_ash_is_not() {
    let fresh = World { edges: Edges::Wrap, ..soup(200, 200, 1, 1) };
    assert!(census(&fresh).unidentified > fresh.grid().population() * 9 / 10);
    assert_eq!(census(&advanced(&fresh, 30_000)).unidentified, 0);
}

#[test]
fn a_cancelled_census_has_no_result() {
    let cancelled = Progress::new();
    cancelled.cancel();
    assert_eq!(Census::of(&World { edges: Edges::Wrap, ..soup(200, 200, 1, 1) }, &cancelled), None);
}

#[test]
fn codes_are_patterns() {
    assert_eq!(pattern(" xq4_153\r\n"), pattern("3o$2bo$bo!"));
    assert_eq!(parse("xs4_33/b36s23").unwrap().species()[0].rule.name(), Some("HighLife"));
}

#[test]
fn codes_span_long_gaps() {
    for (gap, code) in [(39, "33yz33"), (40, "33yz033"), (45, "33yzy233")] {
        let cells = apgcode::decode(&format!("xs8_{code}")).unwrap();
        assert_eq!(cells.last(), Some(&(gap + 3, 1)));
        assert_eq!(apgcode::canonical([cells]).len(), code.len());
    }
    assert_eq!(parse(&format!("xs2_1{}1", "yz".repeat(5000))).unwrap().frame().width(), 195_002);
}

#[test]
fn a_bad_code_is_refused_as_one() {
    for bad in ["xs4_", "xs0_0", "xs4_3y", "xs4_3!", "xq1_3_3", "xs4_3ž"] {
        assert!(parse(bad).unwrap_err().message.contains("apgcode"), "{bad}");
    }
}

#[test]
fn the_collection_keeps_what_was_produced_and_shares_it_between_windows() {
    let folder = Folder::new();
    let store = Store::at(&folder.path("home"));
    let run = |collection: &mut Collection, start: World| {
        let world = advanced(&start, 20);
        let news = collection.news(&census(&world), &world, &start, &Progress::new()).unwrap();
        let firsts = collection.add(news, Find::default(), &store);
        firsts.into_iter().map(|specimen| specimen.to_text()).collect::<Vec<_>>()
    };
    let [mut one, mut other] = [0, 1].map(|_| Collection::load(&store));
    let start = board(60, &[("3o$bo!", 10, 10), ("xs6_bd", 40, 40)]);
    assert_eq!(run(&mut one, start.clone()), ["xp2_7"]);
    assert!(run(&mut one, start).is_empty());
    assert_eq!(run(&mut other, parse("x = 2, y = 2, rule = B36/S23\n2o$o!").unwrap()), ["xs4_33/b36s23"]);
    let kept: Vec<_> = Collection::load(&store).list().into_iter().map(|(specimen, _)| specimen.code).collect();
    assert_eq!(kept, ["xp2_7", "xs4_33"].map(|code| Code(code.into())));
}

#[test]
fn the_command_runs_the_iterations_and_lists_the_rarest_first() {
    let folder = Folder::new();
    folder.save("in.xml", &World { iterations: 20, ..board(60, &[("3o$bo!", 10, 10), ("xs4_33", 40, 40)]) });
    let report: Value = serde_json::from_str(&folder.expect(0, "census in.xml --json").out).unwrap();
    let fields = |object: &Value| json!(["code", "name", "species", "count"].map(|key| &object[key]));
    let objects: Vec<_> = report["objects"].as_array().unwrap().iter().map(fields).collect();
    assert_eq!(objects, [json!(["xs4_33", "Block", "1", 1]), json!(["xp2_7", "Blinker", "1", 4])]);
    assert_eq!(report["unidentified"], 0);
    let table = folder.expect(0, "census in.xml --iterations 0").out;
    assert!(table.contains("Block   xs4_33") && table.contains("4 of 8 organisms are in no object"), "{table}");
}

#[test]
fn the_command_takes_a_code() {
    let folder = Folder::new();
    std::fs::write(folder.path("code.txt"), "xq4_153\n").unwrap();
    assert!(folder.expect(0, "census code.txt -n 9").out.contains("Glider, c/4 diagonal"));
}

#[test]
fn the_command_fails_on_a_missing_file() {
    Folder::new().expect(1, "census missing.rle");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn under_any_rule_the_engine_agrees_that_each_code_repeats(world in any_food_web()) {
        let world = advanced(&world, 60);
        for entry in census(&world).entries.iter().take(10) {
            let mut alone = parse(&entry.kind.code.0).unwrap();
            alone.species_mut()[0].rule = world.species()[usize::from(entry.species)].rule;
            let later = advanced(&alone, entry.kind.period.into());
            prop_assert_eq!(later.grid().crop(later.frame()), alone.grid().crop(alone.frame()));
        }
    }
}
