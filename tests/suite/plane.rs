//! The open plane, far from its middle.

use kindred::{
    engine::{Engine, Leaping, Stop},
    formats::{Format, parse},
    play::{census::Census, edit::Turn, selection::SelectionEdit},
    world::{CellGrid, MAX_MEMORY, PLANE, Progress, Rect, Stopped, World},
};
use proptest::prelude::*;

use crate::{
    folder::Folder,
    reference,
    support::{GLIDER, advanced, any_food_web, any_place, any_world, on_the_plane, pattern, seeded, soup, written},
};

/// A block in each corner of the plane.
fn corners() -> World {
    let mut world = parse("x = 0, y = 0\n!").unwrap();
    for x in [PLANE.left, PLANE.right - 2] {
        for y in [PLANE.top, PLANE.bottom - 2] {
            world.grid_mut().fill(Rect::new(x, y, 2, 2), Some(0));
        }
    }
    world
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tiles_and_tosses_equal_the_reference_anywhere(
        world in prop_oneof![any_world(), any_food_web()],
        place in any_place(),
        generations in 0..20_u64,
    ) {
        let start = on_the_plane(&world, place);
        let mut world = start.clone();
        let mut engine = Engine::new();
        engine.leaping = Leaping::Never;
        engine.advance(&mut world, generations).unwrap();
        prop_assert_eq!(world, reference::advance(&start, generations));
    }
}

#[test]
fn threads_share_a_world_that_lies_across_the_near_tiles_and_the_far() {
    for place in [(-300, -350), (65_300, 65_200), (-900_000, 5_000_000)] {
        let world = on_the_plane(&soup(700, 700, 3, 1), place);
        assert_eq!(advanced(&world, 17), reference::advance(&world, 17));
    }
}

#[test]
fn a_run_stops_exactly_where_life_meets_the_limit_and_can_be_saved_there() {
    for (shape, at_limit) in [(GLIDER, PLANE.right - 3), ("3o$o$bo!", PLANE.left)] {
        let mut world = parse(&format!("x = 3, y = 3\n{shape}")).unwrap();
        assert_eq!(Engine::new().advance(&mut world, 1 << 40), Err(Stop::PlaneLimit));
        assert_eq!(PLANE.gap_around(world.frame()), 0);
        assert!(world.frame().left.abs_diff(at_limit) <= 1 && world.generation.abs_diff(1 << 32) < 12);
        for format in [Format::Xml, Format::Rle, Format::Macrocell] {
            assert_eq!(parse(&written(&world, format)).unwrap(), world, "{format}");
        }
    }
}

#[test]
fn memory_follows_the_living_area() {
    assert!(CellGrid::bytes_together([corners().grid()]) < 4000);
    let mut columns = corners().grid().emptied();
    for y in -3000..0 {
        [100, 65_000].into_iter().for_each(|x| columns.set(x, 48 * y, Some(0)));
    }
    assert!(CellGrid::bytes_together([&columns]) < 2 * columns.bytes());
}

#[test]
fn a_pattern_as_wide_as_the_plane_is_saved_whole_or_refused() {
    for counts_from_one in [false, true] {
        let world = World { counts_from_one, ..corners() };
        for format in [Format::Xml, Format::Rle, Format::Macrocell, Format::Life] {
            assert_eq!(parse(&written(&world, format)).unwrap().grid(), world.grid(), "{format}");
        }
    }
    for format in [Format::Plaintext, Format::Text] {
        assert!(format.losses(&corners()).unwrap_err().to_string().contains("65,536"));
    }
}

#[test]
fn only_cells_beyond_the_old_plane_need_version_2() {
    let near = parse("#CXRLE Pos=-32768,32767\nx = 1, y = 1\no!").unwrap();
    let far = parse("#CXRLE Pos=-32769,5\nx = 1, y = 1\no!").unwrap();
    for format in [Format::Xml, Format::Rle] {
        assert!(!written(&near, format).contains("version=\"2\"") && written(&far, format).contains("version=\"2\""));
    }
    assert!(written(&far, Format::Xml).contains("<x_pos>-1</x_pos><y_pos>32773</y_pos>"));
    assert_eq!(far.shown_coordinates((-1, 32_773)), (-32_769, 5));
}

#[test]
fn cells_past_the_limit_are_refused() {
    for file in [
        "#CXRLE Pos=1073741824,0\nx = 2, y = 1\n2o!",
        "#Life 1.06\n0 -1073741825",
        "<life><world edges=\"open\"><cells>65536</cells></world>\
         <organisms><organism><x_pos>-1073709057</x_pos><y_pos>0</y_pos></organism></organisms></life>",
    ] {
        let message = parse(file).unwrap_err().message;
        assert!(message.contains("1,073,741,824") || message.contains("open plane"), "{message}");
    }
}

#[test]
fn a_vast_selection_costs_only_what_lives_in_it() {
    let mut start = parse(GLIDER).unwrap();
    start.grid_mut().paste(&pattern(GLIDER), -500_000_000, 300_000_000);
    let edited = |edit: SelectionEdit| {
        let mut world = start.clone();
        edit.apply(&mut world, start.frame(), 0, MAX_MEMORY, &Progress::new()).map(|()| world)
    };
    assert_eq!(edited(SelectionEdit::Clear).unwrap().grid().population(), 0);
    assert_eq!(edited(SelectionEdit::Move((7, -9))).unwrap().frame(), start.frame().moved(7, -9));
    let turned = edited(SelectionEdit::Turn(Turn::CLOCKWISE)).unwrap();
    assert_eq!((turned.grid().population(), turned.frame().width()), (10, start.frame().height()));
    assert_eq!(edited(SelectionEdit::Fill), Err(Stopped::TooLarge(MAX_MEMORY)));
}

#[test]
fn the_census_finds_objects_anywhere() {
    let census = Census::of(&corners(), &Progress::new()).unwrap();
    assert_eq!((census.entries.len(), census.objects(), census.unidentified), (1, 4, 0));
}

#[test]
fn the_commands_take_a_pattern_as_wide_as_the_plane() {
    let folder = Folder::new();
    folder.save("far.rle", &corners());
    folder.expect(0, "render far.rle -o far.png");
    folder.expect(0, "convert far.rle far.mc.gz");
    assert!(folder.expect(1, "watch far.mc.gz -n 0").err.contains("65,536"));
    assert!(folder.expect(1, "run far.mc.gz -n 5 -o later.mc").err.contains("limit of the open plane"));
}

#[test]
fn a_pattern_off_the_plane_can_be_given_a_size() {
    let folder = Folder::new();
    std::fs::write(folder.path("far.lif"), "#Life 1.06\n2000000000 0\n2000000001 0\n").unwrap();
    folder.expect(0, "convert far.lif near.xml --size 20");
    assert_eq!(folder.open("near.xml").grid().population(), 2);
}
