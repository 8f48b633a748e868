//! Trials: fairness, known answers, and the command.

use clap::ValueEnum;
use kindred::{
    play::trial::{Chance, Outcome, Sweep, Trial, hold},
    world::{CellGrid, Edges, Layout, Progress, Rect, Rule, World},
};
use serde_json::{Value, json};

use crate::{folder::Folder, support::advanced};

pub fn with_rules(rules: &[&str]) -> World {
    let mut world = World::new(CellGrid::new(60, 40), rules.len());
    world.species_mut().iter_mut().zip(rules).for_each(|(species, rule)| species.rule = rule.parse().unwrap());
    world
}

pub fn outcome_of(trial: Trial) -> Outcome {
    hold(vec![trial], &Progress::new()).unwrap().remove(0)
}

fn wins(outcome: &Outcome, species: u8) -> usize {
    outcome.standings.iter().find(|standing| standing.species == species).unwrap().wins
}

/// Within four standard deviations.
#[track_caller]
fn assert_even(outcome: &Outcome, species: u8) {
    let counts: Vec<f64> = (0..species).map(|id| wins(outcome, id) as f64).collect();
    let mean = counts.iter().sum::<f64>() / f64::from(species);
    let deviation = (mean * (1.0 - 1.0 / f64::from(species))).sqrt();
    let is_even = counts.iter().all(|count| (count - mean).abs() < 4.0 * deviation);
    assert!(mean > 100.0 && is_even, "{:?}: {counts:?}", outcome.trial.layout);
}

#[test]
fn equal_species_win_equally_often_in_every_layout() {
    for &layout in Layout::value_variants() {
        for species in 2..=5 {
            let trial = Trial::of(&with_rules(&vec!["Life"; species]));
            assert_even(&outcome_of(Trial { layout, seeds: 1200, iterations: 16, ..trial }), species as u8);
        }
    }
}

#[test]
fn equal_species_stay_equal_beside_a_different_one() {
    for &layout in Layout::value_variants() {
        let trial = Trial::sown(&with_rules(&["Life", "Life", "B3/S2"]), &[0.17, 0.17, 0.04], layout);
        assert_even(&outcome_of(Trial { seeds: 1200, iterations: 16, ..trial }), 2);
    }
}

#[test]
fn each_species_has_each_place_once_in_a_round() {
    let trial = Trial::sown(&with_rules(&["Life"; 3]), &[1.0; 3], Layout::Stripes);
    for x in [0, 30, 59] {
        let mut owners = [6, 7, 8].map(|seed| trial.start(seed, &Progress::new()).unwrap().grid().get(x, 0));
        owners.sort_unstable();
        assert_eq!(owners, [Some(0), Some(1), Some(2)]);
    }
}

#[test]
fn every_figure_matches_the_seeds_stepped_one_generation_at_a_time() {
    let world = World { edges: Edges::Wrap, invasion: true, ..with_rules(&["Life", "HighLife", "B3/S2"]) };
    let trial = Trial { first_seed: u32::MAX - 3, seeds: 9, iterations: 1003, ..Trial::of(&world) };
    let outcome = outcome_of(trial.clone());
    let mut histories = Vec::new();
    for (turn, run) in (0..).zip(&outcome.runs) {
        assert_eq!(run.seed, trial.first_seed.wrapping_add(turn));
        let start = trial.start(run.seed, &Progress::new()).unwrap();
        let worlds = std::iter::successors(Some(start), |world| Some(advanced(world, 1)));
        let history: Vec<_> = worlds.take(1004).map(|world| world.populations()).collect();
        assert_eq!(run.populations, history[1003]);
        let first_loss = history.iter().position(|populations| populations.contains(&0));
        assert_eq!(run.first_loss.map(|(_, generation)| generation as usize), first_loss);
        histories.push(history);
    }
    assert!(outcome.runs.len() == 9 && outcome.lasted_together() < 9);
    assert_eq!(outcome.points.last().unwrap().generation, 1003);
    for point in &outcome.points {
        let then = || histories.iter().map(|history| &history[point.generation as usize]);
        let mean = then().map(|populations| populations[1]).sum::<u64>() as f64 / 9.0;
        assert!((outcome.mean_population(point, 1) - mean).abs() < 1e-9);
        assert_eq!(point.alive[2], then().filter(|populations| populations[2] > 0).count());
        assert_eq!(point.together, then().filter(|populations| !populations.contains(&0)).count());
    }
}

#[test]
fn terrain_stays_and_never_wins() {
    let mut world = with_rules(&["Life", "B/S012345678"]);
    world.species_mut()[1].terrain = true;
    world.grid_mut().fill(Rect::new(0, 0, 30, 40), Some(1));
    let trial = Trial { seeds: 8, iterations: 10, ..Trial::of(&world) };
    assert_eq!(trial.start(3, &Progress::new()).unwrap().grid().get(29, 39), Some(1));
    let outcome = outcome_of(trial);
    assert_eq!((outcome.standings.len(), wins(&outcome, 0)), (1, 8));
    assert!(outcome.runs.iter().all(|run| run.populations[1] == 1200));
}

#[test]
fn ties_are_draws() {
    let full = Trial::sown(&with_rules(&["B/S012345678"; 2]), &[0.5; 2], Layout::Stripes);
    assert_eq!(outcome_of(Trial { seeds: 4, ..full }).draws, 4);
}

#[test]
fn empty_worlds_are_draws() {
    let doomed = outcome_of(Trial { seeds: 4, iterations: i64::MAX as u64, ..Trial::of(&with_rules(&["B/S"; 2])) });
    assert_eq!((doomed.draws, doomed.median_coexistence(), doomed.clear_winner()), (4, 1, None));
}

#[test]
fn intervals_are_wilsons() {
    assert_eq!(
        [(50, 100), (0, 10), (90, 100)].map(|(hits, runs)| Chance::of(hits, runs).to_string()),
        ["40–60%", "0–28%", "82–95%"]
    );
    assert!((Chance::of(90, 100).low - 0.8256).abs() < 1e-4);
}

#[test]
fn a_cancelled_trial_has_no_runs_and_no_winner() {
    let progress = Progress::new();
    progress.cancel();
    let outcomes = hold(vec![Trial::of(&with_rules(&["Life"; 2]))], &progress).unwrap();
    assert!(outcomes[0].runs.is_empty() && outcomes[0].clear_winner().is_none());
}

#[test]
fn a_sweep_changes_its_property() {
    let base = Trial::sown(&with_rules(&["Life"; 2]), &[0.1, 0.3], Layout::Mixed);
    let swept = |text: &str| text.parse::<Sweep>().unwrap().trials(&base).unwrap().pop().unwrap();
    assert!((swept("density=0.1, 80%").shares[1] - 0.6).abs() < 1e-9);
    assert!((swept("share:1=0.25").density() - 0.55).abs() < 1e-9);
    assert_eq!(swept("layout=rings").layout, Layout::Rings);
    assert_eq!(swept("size=30x20").size, (30, 20));
    assert_eq!(swept("edges=wrap").parent.edges, Edges::Wrap);
    assert!(swept("invasion=off,on").parent.invasion);
    assert_eq!(swept("rule:2=B/S").parent.species()[1].rule, Rule::FLEETING);
    assert_eq!(swept("bite:2=12").parent.species()[1].bite.to_string(), "12");
}

fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.expect(0, &format!("{arguments} --json")).out).unwrap()
}

#[test]
fn the_command_reports_a_known_winner_and_run_repeats_a_seed() {
    let folder = Folder::new();
    folder.save("in.rle", &with_rules(&["Life", "Maze", "B/S"]));
    let arguments = "trial in.rle --seeds 12 --iterations 200 --layout stripes --density 0.3 --seed 5";
    let all = report(&folder, arguments);
    assert_eq!((&all["wins"], &all["draws"]), (&json!({"1": 0, "2": 12, "3": 0}), &json!(0)));
    assert_eq!((&all["runs"][4]["seed"], &all["runs"][4]["coexisted"]), (&json!(9), &json!(1)));
    assert_eq!(report(&folder, arguments), all);
    let table = folder.expect(0, arguments).out;
    assert!(table.starts_with("Ember wins 100% of the seeds (75–100%)\n12 seeds from seed 5"), "{table}");

    folder.expect(0, "trial in.rle --seeds 1 -n 200 --layout stripes --density 0.3 --seed 9 -o start.xml");
    assert_eq!(report(&folder, "run start.xml")["population"], all["runs"][4]["population"]);
}

#[test]
fn the_command_sweeps() {
    let folder = Folder::new();
    folder.save("in.rle", &with_rules(&["Life"; 2]));
    let all = report(&folder, "trial in.rle --seeds 6 -n 50 --sweep rule:2=B/S,Maze");
    assert_eq!((&all["sweep"][0]["value"], &all["sweep"][0]["wins"]), (&json!("B/S"), &json!({"1": 6, "2": 0})));
    assert_eq!((&all["wins"], &all["runs"][6]["value"]), (&json!({"1": 6, "2": 6}), &json!("Maze")));
}

#[test]
fn the_command_refuses_what_it_cannot_run() {
    let folder = Folder::new();
    folder.save("in.rle", &with_rules(&["Life"; 2]));
    for wrong in [
        "--seeds 0",
        "--density 2",
        "-o in.rle",
        "--sweep rule=Life",
        "--sweep rule:7=Life",
        "--sweep size=fit",
        "--sweep density=",
        "--sweep density=nan",
    ] {
        folder.expect(2, &format!("trial in.rle {wrong}"));
    }
    assert!(folder.expect(1, "trial in.rle --size 2000 --max-memory 10K").err.contains("memory limit"));
}
