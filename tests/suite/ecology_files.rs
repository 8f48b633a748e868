//! Eating, remains and terrain in files and on the command line.

use std::fs;

use kindred::{
    formats::{Format, parse},
    world::{CellGrid, Edges, Label, Rule, Species, World},
};
use proptest::prelude::*;

use crate::{
    folder::Folder,
    support::{advanced, any_food_web, fixture, golly_soup, pattern, seeded, soup, written},
};

/// The world in `tests/fixtures/v2`, which has every property that version 2 adds.
fn food_web() -> World {
    let [ash, grass, stone, wolf] = ["1", "grass & \"moss\"", "stone", "wolf"].map(Label::new);
    let species = vec![
        Species { rule: Rule::FLEETING, ..Species::new(ash.clone()) },
        Species::new(grass.clone()),
        Species { rule: Rule::LASTING, terrain: true, ..Species::new(stone) },
        Species {
            name: Some("Wolf".into()),
            eats: [ash.clone(), grass].into(),
            bite: "23".parse().unwrap(),
            leaves: Some(ash),
            ..Species::new(wolf)
        },
    ];
    let mut world = World { seed: 7, edges: Edges::Wrap, invasion: true, ..World::of(CellGrid::new(9, 5), species) };
    world.grid_mut().paste(&pattern("x = 3, y = 2\n2BC$2D!"), 3, 1);
    world
}

#[test]
fn files_of_format_version_2_open_whole() {
    assert_eq!(fixture("v2/food-web.xml"), food_web());
    assert_eq!(fixture("v2/food-web.rle"), food_web());
}

#[test]
fn files_under_gollys_names_open_whole() {
    for (name, rule) in [("v2/generations.rle", "345/2/4"), ("v2/wireworld.rle", "WireWorld")] {
        let mut species = golly_soup(rule, 1).species().to_vec();
        species[0].name = Some("Spark".into());
        assert_eq!(fixture(name).species(), species);
    }
}

#[test]
fn each_of_the_three_makes_a_file_version_2() {
    let changes: [fn(&mut Species); 3] = [
        |species| species.eats = [2.into()].into(),
        |species| species.leaves = Some(2.into()),
        |species| species.terrain = true,
    ];
    for change in changes {
        let mut world = soup(9, 9, 2, 1);
        change(&mut world.species_mut()[0]);
        assert!(written(&world, Format::Xml).contains("<life version=\"2\">"));
        assert!(written(&world, Format::Rle).contains("#C kindred <life version=\"2\"/>"));
    }
}

#[test]
fn references_that_mean_nothing_are_not_written() {
    let plain = soup(9, 9, 2, 1);
    let mut world = plain.clone();
    world.species_mut()[0].eats = [1, 7].map(Label::from).into();
    world.species_mut()[1].leaves = Some(2.into());
    for format in [Format::Xml, Format::Rle] {
        assert_eq!(written(&world, format), written(&plain, format));
        assert!(!written(&world, format).contains("<life version"));
    }
}

#[test]
fn a_bad_food_web_is_refused_with_its_line() {
    for (kind, words) in [
        (r#"<kind id="1"><eats id="01"/></kind>"#, "eats itself"),
        (r#"<kind id="1" leaves="1"/>"#, "leaves itself"),
        (r#"<kind id="1"><eats id="wolf"/></kind>"#, "eats \"wolf\""),
        (r#"<kind id="1" leaves="3"/>"#, "leaves \"3\""),
        (r#"<kind id="1"><eats/></kind>"#, "needs an id"),
        (r#"<kind><eats id="2"/></kind>"#, "an id"),
        (r#"<kind id="1" bite="09"/>"#, "1 to 8"),
        (r#"<kind id="1" terrain="very"/>"#, "true or false"),
    ] {
        let xml =
            format!("<life>\n<kinds>{kind}</kinds>\n<world><cells>3</cells><species>2</species></world>\n</life>");
        let rle = format!("#C a\n#C kindred {kind}\nx = 1, y = 1, rule = Kindred2\nA!");
        for text in [xml, rle] {
            let error = parse(&text).unwrap_err();
            assert!(error.line == Some(2) && error.message.contains(words), "{text}: {error}");
        }
    }
}

#[test]
fn a_generations_rule_is_a_chain_of_remains() {
    for spelling in ["345/2/4", "B2/S345/C4", "b2/s345/4", "S345/B2/G4"] {
        let world = golly_soup(spelling, 9);
        let rules: Vec<_> = world.species().iter().map(|species| species.rule.to_string()).collect();
        assert_eq!(rules, ["B2/S345", "B/S", "B/S"]);
        assert_eq!([0, 1, 2].map(|id| world.remains_of(id)), [Some(1), Some(2), None]);
    }
}

#[test]
fn gollys_rules_are_saved_under_their_names() {
    for rule in ["345/2/4", "/2/3", "23/3/256", "WireWorld"] {
        let world = golly_soup(rule, 30);
        let text = written(&world, Format::Rle);
        assert!(text.contains(&format!("rule = {rule}:T30,30")) && !text.contains("<kind"), "{text}");
        assert_eq!(parse(&text).unwrap(), world);
    }
}

#[test]
fn generations_with_invasion_is_not_gollys_rule() {
    let world = World { invasion: true, ..golly_soup("/2/3", 9) };
    assert!(written(&world, Format::Rle).contains("rule = Kindred2"));
}

#[test]
fn a_lossy_format_names_what_it_drops() {
    let losses = Format::Text.losses(&golly_soup("WireWorld", 9)).unwrap();
    assert_eq!(losses, ["rules", "prey", "bites", "remains", "terrain", "seed"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_food_web_survives_xml_and_rle(world in any_food_web()) {
        for format in [Format::Xml, Format::Rle] {
            prop_assert_eq!(&parse(&written(&world, format)).unwrap(), &*world.without_loose_references());
        }
    }
}

const OPTIONS: &str = "--eats 3=1 --eats 3=2,4 --bite 3=23 --leaves 1=2 --terrain 4";

fn with_options(mut world: World) -> World {
    world.species_mut()[2].eats = [1, 2, 4].map(Label::from).into();
    world.species_mut()[2].bite = "23".parse().unwrap();
    world.species_mut()[0].leaves = Some(2.into());
    world.species_mut()[3].terrain = true;
    world
}

#[test]
fn options_make_a_food_web_of_a_file() {
    let folder = Folder::new();
    folder.save("in.xml", &soup(40, 30, 4, 5));
    folder.expect(0, &format!("run in.xml -n 9 {OPTIONS}"));
    assert_eq!(folder.open("out.xml"), advanced(&with_options(soup(40, 30, 4, 5)), 9));
}

#[test]
fn new_takes_the_same_options() {
    let folder = Folder::new();
    folder.expect(0, &format!("new -o new.rle {OPTIONS}"));
    assert_eq!(folder.open("new.rle").species(), with_options(soup(1, 1, 4, 0)).species());
}

#[test]
fn options_take_a_food_web_apart() {
    let folder = Folder::new();
    folder.save("in.xml", &with_options(soup(40, 30, 4, 5)));
    folder.expect(0, "convert in.xml out.xml --eats 3= --bite 3=345678 --leaves 1= --terrain 4=false");
    assert_eq!(folder.open("out.xml"), soup(40, 30, 4, 5));
}

#[test]
fn a_bad_option_says_what_is_wrong() {
    let folder = Folder::new();
    folder.save("in.xml", &soup(9, 9, 2, 5));
    for (status, command, words) in [
        (1, "run in.xml --eats 1=1", "itself"),
        (1, "run in.xml --leaves 1=fox", "\"fox\""),
        (1, "run in.xml --terrain 7", "\"7\""),
        (2, "run in.xml --bite 1=0", "1 to 8"),
        (2, "run in.xml --eats 1", "like 3=1,2"),
        (2, "run in.xml --rule 1=345/2/4", "RLE"),
        (2, "new -o new.xml --eats 1=9", "1 to 4"),
    ] {
        let said = folder.expect(status, command).err;
        assert!(said.contains(words), "{command}: {said}");
    }
}

#[test]
fn prey_that_died_out_of_a_classic_file_keeps_its_label() {
    let folder = Folder::new();
    let organism =
        |x, label| format!("<organism><x_pos>{x}</x_pos><y_pos>0</y_pos><species>{label}</species></organism>");
    let xml = format!("<life><cells>5</cells><species>2</species>{}{}</life>", organism(0, "fox"), organism(3, "hare"));
    fs::write(folder.path("in.xml"), xml).unwrap();
    folder.expect(0, "run in.xml -n 1 --eats fox=hare");
    assert_eq!(folder.open("out.xml").prey_of(0).collect::<Vec<_>>(), [1]);
}
