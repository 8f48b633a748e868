//! Every built-in level, and level files.

use std::{collections::BTreeSet, fs};

use kindred::{
    play::{
        edit::{Point, Turn},
        puzzle::{Attempt, Level, Misfit, Stars, Verdict, levels},
        store::Store,
    },
    world::Rect,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::folder::Folder;

/// From this place in the list on, each level is built around one idea.
const FIRST_REASONED: usize = 20;

#[test]
fn each_stored_solution_wins_at_par_and_doing_nothing_fails() {
    assert!(levels().len() >= 30);
    for level in levels() {
        let mut attempt = Attempt::new(level.clone());
        assert!(matches!(attempt.judge(), Some(Verdict::Failed(_))), "{}", level.name);
        level.solution.iter().for_each(|&piece| attempt.place(piece).unwrap());
        assert_eq!(
            (attempt.judge(), level.solution.len()),
            (Some(Verdict::Solved { stars: 3 }), level.par),
            "{}",
            level.name
        );
        assert!(!level.hint.is_empty() && level.goal.matches(". ").count() == 0);
    }
}

fn level(name: &str) -> &'static Level {
    levels().iter().find(|level| level.name == name).unwrap()
}

fn wins(level: &Level, cells: impl IntoIterator<Item = Point>) -> bool {
    let mut attempt = Attempt::new(level.clone());
    cells.into_iter().for_each(|at| attempt.place((at, Turn::default())).unwrap());
    matches!(attempt.judge(), Some(Verdict::Solved { .. }))
}

/// `--nocapture` shows the counts.
#[test]
fn after_the_first_four_luck_is_not_enough() {
    const TRIES: usize = 1500;
    levels().par_iter().enumerate().skip(4).for_each(|(index, level)| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
        let mut attempt = Attempt::new(level.clone());
        let area = level.area;
        let mut try_luck = |_: &usize| {
            attempt.clear();
            let pieces = rng.random_range(level.par..=level.budget);
            while attempt.pieces().len() < pieces {
                attempt
                    .place((
                        (rng.random_range(area.left..area.right), rng.random_range(area.top..area.bottom)),
                        Turn::nth(rng.random()),
                    ))
                    .ok();
            }
            matches!(attempt.judge(), Some(Verdict::Solved { .. }))
        };
        let wins = (0..TRIES).filter(&mut try_luck).count();
        println!("{}. {}: {wins} of {TRIES}", index + 1, level.name);
        let percent = if index < FIRST_REASONED { 5 } else { 1 };
        assert!(wins * 100 < TRIES * percent, "{}: {wins} of {TRIES}", level.name);
    });
}

#[test]
fn no_toss_decides_a_late_level() {
    for level in &levels()[FIRST_REASONED..] {
        for seed in 1..20 {
            let mut level = level.clone();
            level.world.seed = seed;
            assert!(wins(&level, level.solution.iter().map(|piece| piece.0)), "{} with seed {seed}", level.name);
        }
    }
}

#[test]
fn any_three_beside_a_cell_of_the_tub_bring_it_down() {
    let level = level("Invasion");
    let grid = level.world.grid();
    let mut tried = 0;
    for (x, y, _) in grid.organisms(grid.area()) {
        let around = Rect::new(x, y, 1, 1).grown(1);
        let free: Vec<Point> = around.points().filter(|&(x, y)| grid.get(x, y).is_none()).collect();
        for choice in (0..1_u32 << free.len()).filter(|choice| choice.count_ones() == 3) {
            let cells: Vec<Point> = (0..free.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| free[bit]).collect();
            assert!(wins(level, cells.clone()), "{cells:?}");
            tried += 1;
        }
    }
    assert_eq!(tried, 80);
}

#[test]
fn no_two_levels_share_a_name_under_which_stars_are_kept() {
    assert_eq!(levels().iter().map(|level| &level.name).collect::<BTreeSet<_>>().len(), levels().len());
}

#[test]
fn the_last_piece_of_each_solution_is_foreseen_to_win_and_no_earlier_one() {
    for level in levels() {
        let mut attempt = Attempt::new(level.clone());
        for (count, &piece) in (1..).zip(&level.solution) {
            assert_eq!(attempt.stars_with(piece), (count == level.par).then_some(3), "{}", level.name);
            attempt.place(piece).unwrap();
        }
    }
}

#[test]
fn a_piece_covers_only_what_the_level_allows() {
    let level = level("Firebreak");
    let mut attempt = Attempt::new(level.clone());
    let piece = level.solution[0];
    let (x, y) = piece.0;
    assert!(level.world.grid().get(x, y).is_some());
    assert_eq!([attempt.place(piece), attempt.place(piece)], [Ok(()), Err(Misfit::Taken)]);
    attempt.clear();
    assert_eq!(attempt.world(), &level.world);
    attempt.level.covers.clear();
    assert_eq!(attempt.place(piece), Err(Misfit::Taken));
}

#[test]
fn pieces_keep_to_the_area_and_the_budget_and_cost_stars() {
    let mut attempt = Attempt::new(levels()[0].clone());
    let mut place = |at| attempt.place((at, Turn::default()));
    assert_eq!(
        [(0, 0), (7, 5), (7, 4), (8, 5), (8, 4)].map(&mut place),
        [Err(Misfit::Outside), Err(Misfit::Taken), Ok(()), Ok(()), Ok(())]
    );
    assert_eq!(attempt.judge(), Some(Verdict::Solved { stars: 2 }));
    assert_eq!([(5, 7), (9, 3)].map(|at| attempt.place((at, Turn::default()))), [Ok(()), Err(Misfit::OverBudget)]);
    assert_eq!(attempt.judge(), Some(Verdict::Solved { stars: 1 }));
}

#[test]
fn the_best_stars_are_kept_across_windows_and_versions() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    fs::write(folder.path("puzzles.toml"), include_str!("../fixtures/v1/puzzles.toml")).unwrap();
    let mut first = Stars::load(&store);
    let mut second = Stars::load(&store);
    first.award(&levels()[1], 2, &store);
    second.award(&levels()[0], 1, &store);
    assert_eq!([0, 1, 2].map(|level| Stars::load(&store).of(&levels()[level])), [3, 2, 0]);
}

fn documented_level() -> &'static str {
    include_str!("../../docs/puzzles.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn the_documented_level_works() {
    let folder = Folder::new();
    fs::write(folder.path("mine.toml"), format!("\u{feff}{}", documented_level().replace('\n', "\r\n"))).unwrap();
    let mut attempt = Attempt::new(Level::open(&folder.path("mine.toml")).unwrap());
    attempt.level.solution.clone().into_iter().for_each(|piece| attempt.place(piece).unwrap());
    assert_eq!(attempt.judge(), Some(Verdict::Solved { stars: 3 }));
}

#[test]
fn mistakes_in_a_level_are_named() {
    for (old, new, words) in [
        ("budget", "bugdet", "bugdet"),
        ("par = 1", "par = 9", "par must be"),
        ("area = [", "area = [9", "must lie on the board"),
        ("generations = ", "generations = 9999", "10,000"),
        ("at_most = 0", "", "at_least"),
        ("species = 2", "species = 77", "77"),
        ("222", "2?2", "board, line 3"),
        ("[[condition]]", "[[species]]\nnumber = 1\neats = [7]\n[[condition]]", "does not have"),
        ("[[condition]]", "[[species]]\nnumber = 1\nleaves = 1\n[[condition]]", "itself"),
        ("[[condition]]", "[[species]]\nnumber = 1\nbite = \"9\"\n[[condition]]", "bite"),
        ("budget", "covers = [0]\nbudget", "species 0"),
    ] {
        let why = Level::parse(&documented_level().replacen(old, new, 1)).unwrap_err();
        assert!(why.contains(words), "{why}");
    }
}
