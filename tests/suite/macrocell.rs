//! Macrocell files. The golly tests check that Golly agrees.

use kindred::{
    formats::{Format, Remedy, parse},
    world::{Edges, Rect, World},
};

use crate::support::{GLIDER, advanced, golly_soup, pattern, written};

#[test]
fn the_middle_of_the_tree_is_a_row_below_the_origin() {
    for squares in ["$$$$$$$*$\n4 0 1 0 0", "$$$....*$", "1 0 1 0 0", "1 0 0 1 0\n2 0 1 0 0"] {
        let world = parse(&format!("[M2] (golly 3.3)\n#R B3/S23\n{squares}\n")).unwrap();
        assert_eq!(world.frame(), Rect::new(32_768, 32_768, 1, 1), "{squares}");
    }
}

#[test]
fn the_rule_generation_and_comments_are_read() {
    let world = parse("[M2]\r\n#R B36/S23:T40,30\r\n#G 12\r\n#C A glider\r\n.*$..*$***$\r\n4 0 0 0 1\r\n").unwrap();
    assert_eq!((world.edges, world.grid().width(), world.generation), (Edges::Wrap, 40, 12));
    assert_eq!(
        (world.species()[0].rule.name(), &world.about.comments[..]),
        (Some("HighLife"), &["A glider".into()][..])
    );
    assert_eq!(world.grid().crop(Rect::new(20, 16, 3, 3)), pattern(GLIDER));
}

#[test]
fn golly_rules_keep_their_names() {
    assert!(written(&golly_soup("345/2/4", 20), Format::Macrocell).contains("\n#R 345/2/4:T20,20\n"));
}

#[test]
fn equal_squares_are_written_once() {
    let mut world = parse("x = 0, y = 0\n!").unwrap();
    Rect::new(0, 0, 64, 64).points().for_each(|(x, y)| world.grid_mut().paste(&pattern(GLIDER), 64 * x, 64 * y + 1));
    assert!(written(&world, Format::Macrocell).len() < 400);
}

#[test]
fn a_large_regular_pattern_is_written_as_it_is_after_any_change() {
    let mut start = parse("x = 0, y = 0\n!").unwrap();
    Rect::new(0, 0, 80, 80).points().for_each(|(x, y)| start.grid_mut().paste(&pattern(GLIDER), 32 * x, 32 * y + 1));
    let reopened = |world: &World| parse(&written(world, Format::Macrocell)).unwrap();
    let changes: [fn(&mut World); 4] = [
        |_| {},
        |world| world.grid_mut().set(9, 9, Some(0)),
        |world| *world = advanced(world, 1),
        |world| *world = advanced(world, 100_000),
    ];
    for change in changes {
        let mut opened = reopened(&start);
        let mut expected = start.clone();
        change(&mut opened);
        change(&mut expected);
        assert_eq!(reopened(&opened), expected);
    }
}

#[test]
fn faults_are_refused_with_their_line() {
    for (squares, words) in [
        ("*$\n4 1 2 0 0", "line 3: 2 is not the number of an earlier square of level 3"),
        ("*$\n5 1 0 0 0", "line 3: 1 is not the number of an earlier square of level 4"),
        ("*********$", "line 2: a picture is larger than 8 × 8"),
        ("*o$", "line 2: \"o\" in column 2"),
        ("*$\n4 1 0", "line 3: a square is"),
        ("#R /2/3\n1 0 0 3 0", "line 3: a cell is of species 3"),
        ("*$\n4 1 0 0 0\n**$", "cut short"),
        ("#R B2-a/S12", "non-totalistic"),
    ] {
        let message = parse(&format!("[M2]\n{squares}\n")).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn our_own_file_is_refused_wherever_its_squares_are_cut() {
    let text = written(&golly_soup("23/3", 40), Format::Macrocell);
    for (end, _) in text.trim_end().match_indices('\n') {
        assert!(parse(&text[..end]).unwrap_err().message.contains("cut short"), "{}", &text[..end]);
    }
}

/// Each line holds the one before it in the corners that `corners` marks with `N`.
fn tower(levels: u32, corners: &str) -> String {
    let lines = (4..=levels).map(|level| format!("{level} {}", corners.replace('N', &(level - 3).to_string())));
    format!("[M2]\n*$\n{}", lines.collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_small_file_of_a_vast_pattern_is_refused_at_once() {
    assert_eq!(parse(&tower(30, "N N N N")).unwrap_err().remedy, Some(Remedy::AllowMoreMemory));
    for levels in [33, 70, 255] {
        assert!(parse(&tower(levels, "N 0 0 0")).unwrap_err().message.contains("1,073,741,824"));
    }
}

#[test]
fn empty_space_around_a_pattern_may_be_of_any_size() {
    let padded = format!("{}\n200 0 0 0 197", tower(199, "N 0 0 0"));
    assert_eq!(parse(&padded).unwrap().frame(), Rect::new(32_768, 32_769, 1, 1));
}
