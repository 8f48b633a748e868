//! Every built-in level, and level files.

use std::fs;

use kindred::play::{
    edit::Turn,
    puzzle::{Attempt, Level, Misfit, Stars, Verdict, levels},
    store::Store,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::folder::Folder;

#[test]
fn each_stored_solution_wins_at_par_and_doing_nothing_fails() {
    assert!(levels().len() >= 20);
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

#[test]
fn after_the_first_five_luck_is_not_enough() {
    const TRIES: usize = 1500;
    levels()[5..].par_iter().for_each(|level| {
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
        assert!(wins * 20 < TRIES, "{}: {wins} of {TRIES}", level.name);
    });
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

#[test]
fn the_documented_level_works_and_mistakes_in_it_are_named() {
    let example = include_str!("../../docs/puzzles.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::new();
    fs::write(folder.path("mine.toml"), format!("\u{feff}{}", example.replace('\n', "\r\n"))).unwrap();
    let mut attempt = Attempt::new(Level::open(&folder.path("mine.toml")).unwrap());
    attempt.level.solution.clone().into_iter().for_each(|piece| attempt.place(piece).unwrap());
    assert_eq!(attempt.judge(), Some(Verdict::Solved { stars: 3 }));
    for (old, new, words) in [
        ("budget", "bugdet", "bugdet"),
        ("par = 1", "par = 9", "par must be"),
        ("area = [", "area = [9", "must lie on the board"),
        ("generations = ", "generations = 9999", "10,000"),
        ("at_most = 0", "", "at_least"),
        ("species = 2", "species = 77", "77"),
        ("222", "2?2", "board, line 3"),
    ] {
        let why = Level::parse(&example.replacen(old, new, 1)).unwrap_err();
        assert!(why.contains(words), "{why}");
    }
}
