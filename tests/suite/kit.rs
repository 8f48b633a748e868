//! The logic of the builder's kit.

use std::fs;

use kindred::{
    formats::parse,
    play::{
        comments::Comments,
        edit,
        library::{self, Browser, Catalogue, OwnStamps, name_of_file},
        lifted::{Adjustment, Lifted},
        stamp::Stamp,
        store::Store,
        tracking::Tracker,
    },
    world::{About, CellGrid, Edges, Progress, Rect, World},
};

use crate::{
    folder::{Folder, wait_for},
    support::{GLIDER, advanced, pattern},
};

fn holding(cells: &CellGrid, at: (i32, i32)) -> World {
    let mut world = World::new(CellGrid::new(200, 200), 1);
    edit::stamp(&mut world, cells, at);
    world
}

#[test]
fn coordinates_are_shown_as_the_file_counts_them() {
    let open = parse("#CXRLE Pos=1,-7\nx = 1, y = 1\no!").unwrap();
    assert_eq!(open.shown_coordinates((open.frame().left, open.frame().top)), (1, -7));
    let walled = World::new(CellGrid::new(9, 9), 1);
    assert_eq!(walled.shown_coordinates((0, 3)), (0, 3));
    assert_eq!(World { edges: Edges::Wrap, ..walled.clone() }.shown_coordinates((0, 3)), (0, 3));
    assert_eq!(World { counts_from_one: true, ..walled }.shown_coordinates((0, 3)), (1, 4));
}

#[test]
fn an_advanced_stamp_lands_as_if_it_had_been_laid_earlier() {
    for classic in library::patterns() {
        let start = holding(&classic.cells, (100, 100));
        let mut stamp = Stamp::new(String::new(), World::new(classic.cells.clone(), 1));
        for generation in 1..=33 {
            assert!(stamp.advance(&start, 0));
            let laid = holding(stamp.pattern.grid(), stamp.centre(Some((100, 100))).unwrap());
            assert_eq!(laid.grid(), advanced(&start, generation).grid(), "{} +{generation}", classic.name);
        }
    }
}

#[test]
fn a_stamp_that_would_die_out_is_not_advanced() {
    let lone = World::new(pattern("o!"), 1);
    assert!(!Stamp::new(String::new(), lone.clone()).advance(&lone, 0));
}

#[test]
fn a_lifted_selection_passes_over_its_neighbours_and_the_wall() {
    let start = holding(&pattern("2o2bo$2o2bo$4bo!"), (2, 1));
    let mut lifted = Lifted::new(&start, Rect::new(4, 0, 1, 3));
    for step in [(-3, 0), (0, -2), (3, 2)] {
        lifted = lifted.adjusted(Adjustment::Move(step));
    }
    assert_eq!(lifted.world, start);
    let lifted = lifted.adjusted(Adjustment::Advance);
    assert_eq!(lifted.world.grid().crop(Rect::new(0, 0, 6, 2)), pattern("2o$2ob3o!"));
    assert_eq!(lifted.selection(), Some(Rect::new(3, 0, 3, 3)));
}

#[test]
fn a_stamp_of_several_rules_gets_a_species_for_each() {
    let mut theirs = World::new(pattern("o2bo!"), 2);
    theirs.grid_mut().set(3, 0, Some(1));
    theirs.species_mut()[0].rule = "B36/S23".parse().unwrap();
    let mut stamp = Stamp::new(String::new(), theirs.clone());
    stamp.minds_its_rules = true;
    let mut world = World::new(CellGrid::new(9, 9), 2);
    assert_eq!(stamp.foreign_rule(&world, 0), Some(theirs.species()[0].rule));
    stamp.settle_in(&mut world).unwrap();
    edit::stamp_foreign(&mut world, &stamp.pattern, (4, 4), 0);
    assert_eq!((world.populations(), stamp.foreign_rule(&world, 0)), (vec![0, 1, 1], None));
    assert_eq!(world.species()[2].rule, theirs.species()[0].rule);
}

#[test]
fn a_glider_is_tracked_over_jumps_and_across_a_seam_until_it_goes() {
    let mut start = World { edges: Edges::Wrap, ..holding(&pattern(GLIDER), (180, 180)) };
    start.grid_mut().fill(Rect::new(20, 35, 2, 2), Some(0));
    let mut tracker = Tracker::near(&start, (183, 180), 5).unwrap();
    for generation in (1..100).chain([4_000, 4_321, 7]) {
        tracker = tracker.in_world(&advanced(&start, generation)).unwrap();
        let expected = (180.5 + generation as f64 / 4.0) % 200.0;
        assert_eq!(tracker.centre, (expected, expected), "generation {generation}");
    }
    assert_eq!(tracker.in_world(&World::new(CellGrid::new(200, 200), 1)), None);
}

#[test]
fn long_comments_come_back_whole_and_unsavable_ones_are_refused() {
    let about = About { comments: (0..9000).map(|line| format!("  line {line}")).collect(), ..About::default() };
    let mut comments = Comments::of(&about);
    assert!(comments.pages.len() > 1 && comments.to_about().unwrap() == about);
    comments.pages[0] = "x".repeat(70_000);
    assert!(comments.to_about().is_err());
}

#[test]
fn two_windows_keep_each_others_stamps() {
    let folder = Folder::new();
    let store = Store::at(&folder.path("home"));
    let [mut first, mut second] = [(); 2].map(|()| OwnStamps::load(&store));
    let block = World::new(pattern("2o$2o!"), 1);
    first.keep("Block", &block);
    first.keep("Block", &block);
    second.keep(" ", &block);
    first.forget(first.all()[0].clone());
    let kept = OwnStamps::load(&store);
    assert_eq!(kept.all().iter().map(|stamp| stamp.name.as_str()).collect::<Vec<_>>(), ["Block 2", "Stamp"]);
    assert_eq!(parse(&kept.all()[0].rle).unwrap().grid(), block.grid());
}

fn folder_of_patterns() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("Guns")).unwrap();
    fs::write(folder.path("a.rle"), "#C Not a gun\nx = 3, y = 1, rule = B36/S23\n3o!").unwrap();
    fs::write(folder.path("broken.rle"), "x = 1, y = 1, rule = nonsense\no!").unwrap();
    fs::write(folder.path("gun.png"), "").unwrap();
    let about = About { author: "Gosper".into(), ..About::default() };
    folder.save("Guns/p30.rle.gz", &World { about, ..holding(&pattern("2o$2o!"), (5, 5)) });
    folder
}

#[test]
fn a_folder_is_searched_by_path_and_then_by_comments() {
    let folder = folder_of_patterns();
    let catalogue = Catalogue::list(&folder.path(""), &Progress::new()).unwrap().with_comments(&Progress::new());
    let found =
        |words| catalogue.search(words).iter().map(|&at| name_of_file(&catalogue.0[at].path)).collect::<Vec<_>>();
    assert_eq!(found("GUN"), ["p30", "a"]);
    assert_eq!((found("gosper guns"), found("b36")), (vec!["p30".into()], vec!["a".into()]));
}

#[test]
fn a_folder_has_previews_of_the_files_that_open() {
    let folder = folder_of_patterns();
    let mut browser = Browser::open(&folder.path(""));
    wait_for("previews", || {
        browser.search("");
        browser.look_at(0..9);
        !browser.is_busy()
    });
    let populations: Vec<_> =
        (0..3).map(|place| Some(browser.get(place)?.1?.as_ref().ok()?.cells.population())).collect();
    assert_eq!(populations, [Some(3), None, Some(4)]);
}
