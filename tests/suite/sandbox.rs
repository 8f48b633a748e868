//! Editing, history and files, without a window.

use std::fs;

use kindred::{
    formats::parse,
    play::{
        cell_outcome::CellOutcome,
        edit::{self, Turn},
        playback::Playback,
        runner::Runner,
        sandbox::{Sandbox, SandboxEvent},
        settling::Settled,
    },
    world::{CellGrid, Edges, Rect, Rule, World},
};
use proptest::prelude::*;

use crate::{
    folder::{Folder, wait_for},
    reference,
    support::{GLIDER, advanced, any_rule, any_world, pattern, play_for, seeded, soup},
};

/// Lets all work in flight finish, without time passing.
pub fn settle(sandbox: &mut Sandbox) {
    wait_for("the sandbox", || {
        sandbox.collect_work();
        !sandbox.has_work()
    });
}

fn go_to(sandbox: &mut Sandbox, generation: u64) -> World {
    sandbox.go_to(generation);
    settle(sandbox);
    sandbox.world().clone()
}

#[derive(Clone, Debug)]
enum Deed {
    Paint(Rect, Option<u8>),
    Stamp(edit::Point, u8),
    Rule(Rule),
    AddSpecies,
    RemoveSpecies,
    Resize(u32, u32),
    Reseed(u32),
    GoTo(u64),
    Play(u8),
    Undo,
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let point = || (-5..70, -5..70);
    prop_oneof![
        (point(), point(), any::<bool>())
            .prop_map(|(a, b, paints)| Deed::Paint(Rect::between(a, b), paints.then_some(0))),
        (point(), 0..8_u8).prop_map(|(at, turn)| Deed::Stamp(at, turn)),
        any_rule().prop_map(Deed::Rule),
        Just(Deed::AddSpecies),
        Just(Deed::RemoveSpecies),
        (1..90_u32, 1..90_u32).prop_map(|(width, height)| Deed::Resize(width, height)),
        any::<u32>().prop_map(Deed::Reseed),
        (0..300_u64).prop_map(Deed::GoTo),
        (0..20_u8).prop_map(Deed::Play),
        Just(Deed::Undo),
    ]
}

fn perform(sandbox: &mut Sandbox, deed: Deed) {
    match deed {
        Deed::Paint(area, cell) => sandbox.edit("Paint", |world| world.grid_mut().fill(area, cell)),
        Deed::Stamp(at, turn) => sandbox.edit_cells("Stamp", u64::MAX, move |world| {
            edit::stamp(world, &Turn::nth(turn).apply(&pattern(GLIDER)), at)
        }),
        Deed::Rule(rule) => sandbox.edit("Rule", |world| world.species_mut()[0].rule = rule),
        Deed::AddSpecies => sandbox.edit("Add", |world| _ = world.add_species()),
        Deed::RemoveSpecies => sandbox.edit("Remove", |world| world.remove_species(0)),
        Deed::Resize(width, height) => sandbox.edit("Resize", |world| world.resize(width, height)),
        Deed::Reseed(seed) => sandbox.replace("Reseed", soup(60, 50, 3, seed)),
        Deed::GoTo(generation) => sandbox.go_to(generation),
        Deed::Play(ticks) => {
            sandbox.play();
            let mut runner = Runner::default();
            (0..ticks).for_each(|_| play_for(sandbox, &mut runner, 0.2));
            sandbox.pause();
        }
        Deed::Undo => sandbox.undo(),
    }
    settle(sandbox);
    sandbox.end_action();
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_actions_undo_to_the_start_and_redo_to_the_end(deeds in prop::collection::vec(any_deed(), 1..16)) {
        let start = World { edges: Edges::Wrap, ..soup(64, 64, 2, 1) };
        let mut sandbox = Sandbox::new(start.clone());
        deeds.into_iter().for_each(|deed| perform(&mut sandbox, deed));
        let mut trail = Vec::new();
        while sandbox.history().next_undo().is_some() {
            trail.push(sandbox.world().clone());
            sandbox.undo();
        }
        prop_assert_eq!(sandbox.world(), &start);
        prop_assert!(!sandbox.has_unsaved_edits());
        while let Some(expected) = trail.pop() {
            sandbox.redo();
            prop_assert_eq!(sandbox.world(), &expected);
        }
    }

    #[test]
    fn a_rewound_generation_equals_the_one_first_computed(
        seed: u32,
        edits in prop::collection::vec(1..120_u64, 0..4),
        visits in prop::collection::vec(0..=120_u64, 8),
    ) {
        let mut sandbox = Sandbox::new(World { invasion: true, ..soup(50, 50, 3, seed) });
        let mut first = Vec::new();
        for generation in 0..=120 {
            go_to(&mut sandbox, generation);
            if edits.contains(&generation) {
                sandbox.edit_cells("Stamp", 0, |world| edit::stamp(world, &pattern("b2o$2o$bo!"), (25, 25)));
            }
            first.push(sandbox.world().clone());
        }
        for generation in visits {
            prop_assert_eq!(&go_to(&mut sandbox, generation), &first[generation as usize]);
            sandbox.step_back();
            settle(&mut sandbox);
            prop_assert_eq!(sandbox.world(), &first[generation.saturating_sub(1) as usize]);
        }
        // Playing on meets the same edits again.
        sandbox.play();
        let mut runner = Runner::default();
        wait_for("the replay", || {
            play_for(&mut sandbox, &mut runner, 0.2);
            first
                .get(sandbox.world().generation as usize)
                .inspect(|&expected| assert_eq!(sandbox.world(), expected))
                .is_none()
        });
    }

    #[test]
    fn a_cells_outcome_is_what_happens_to_it(world in any_world()) {
        let next = reference::advance(&world, 1);
        for (x, y) in world.grid().area().points().step_by(7) {
            prop_assert_eq!(CellOutcome::of(&world, x, y).winner, next.grid().get(x, y));
        }
    }

    #[test]
    fn strokes_have_no_gaps(from in (-99..99, -99..99), to in (-99..99, -99..99), size in 1..9_u32) {
        let cells: Vec<_> = edit::line(from, to).collect();
        prop_assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
        prop_assert!(
            cells.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0).max(pair[0].1.abs_diff(pair[1].1)) <= 1)
        );
        let stroke = edit::stroke(from, to, size);
        prop_assert!(cells.iter().all(|&(x, y)| stroke.iter().any(|part| part.contains(x, y))));
    }

    #[test]
    fn turns_compose(world in any_world(), first in 0..8_u8, second in 0..8_u8) {
        let first = Turn::nth(first);
        let second = Turn::nth(second);
        prop_assert_eq!(second.apply(&first.apply(world.grid())), first.then(second).apply(world.grid()));
    }

    #[test]
    fn pasting_sets_exactly_the_living_cells(
        world in any_world(),
        other in any_world(),
        (left, top) in (-60..60, -60..60),
    ) {
        let before = world.grid();
        let mut grid = before.clone();
        grid.paste(other.grid(), left, top);
        let expected =
            |(x, y): (i32, i32)| Some((x, y, other.grid().get(x - left, y - top).or(before.get(x, y))?));
        let expected: Vec<_> = before.area().points().filter_map(expected).collect();
        prop_assert_eq!(grid.population(), expected.len() as u64);
        prop_assert_eq!(grid.organisms(before.area()), expected);
    }
}

#[test]
fn a_quarter_turn_is_clockwise() {
    assert_eq!(Turn::CLOCKWISE.apply(&pattern("3o$o!")), pattern("2o$bo$bo!"));
}

#[test]
fn an_edit_in_the_past_replaces_the_future() {
    let mut sandbox = Sandbox::new(soup(60, 60, 2, 1));
    go_to(&mut sandbox, 200);
    go_to(&mut sandbox, 50);
    sandbox.edit("Erase", |world| world.grid_mut().fill(Rect::new(0, 0, 30, 60), None));
    let edited = sandbox.world().clone();
    assert_eq!(sandbox.timeline().end(), 50);
    assert_eq!(go_to(&mut sandbox, 200), advanced(&edited, 150));
    for generation in [50, 0, 0] {
        sandbox.reset();
        settle(&mut sandbox);
        assert_eq!(sandbox.world().generation, generation);
    }
}

#[test]
fn going_back_shows_the_ground_of_that_generation() {
    let mut sandbox = Sandbox::new(soup(60, 60, 3, 1));
    let mut grounds = Vec::new();
    for generation in 0..50 {
        go_to(&mut sandbox, generation);
        grounds.push(sandbox.field().ground.clone());
    }
    for generation in [48, 37, 3] {
        go_to(&mut sandbox, generation);
        assert_eq!(sandbox.field().ground, grounds[generation as usize]);
        assert!(sandbox.field().ground.population() > sandbox.world().grid().population());
    }
}

#[test]
fn species_keep_their_ground_as_others_come_and_go() {
    let mut sandbox = Sandbox::new(soup(60, 60, 2, 1));
    go_to(&mut sandbox, 30);
    let held = sandbox.field().ground.population_of(1);
    perform(&mut sandbox, Deed::RemoveSpecies);
    assert_eq!([0, 1].map(|id| sandbox.field().ground.population_of(id)), [held, 0]);
    perform(&mut sandbox, Deed::AddSpecies);
    assert_eq!([0, 1].map(|id| sandbox.field().ground.population_of(id)), [0, held]);
}

#[test]
fn a_heavy_world_runs_in_the_background_within_the_budget() {
    const BUDGET: u64 = 12 << 20;
    let start = soup(2400, 2400, 3, 1);
    let mut sandbox = Sandbox::with_budget(start.clone(), BUDGET);
    for generation in (1..40).map(|stop| stop * 20) {
        go_to(&mut sandbox, generation);
        assert!(sandbox.bytes() <= BUDGET);
    }
    assert_eq!(go_to(&mut sandbox, 333), advanced(&start, 333));
    sandbox.go_to(u64::MAX / 2);
    sandbox.cancel();
    assert!(sandbox.busy_with().is_none());
    assert_eq!(sandbox.world(), &advanced(&start, sandbox.world().generation));
}

#[test]
fn settling_is_dated_exactly() {
    for (rle, period, since) in [("3o$bo!", 2, 9), ("6bo$2o$bo3b3o!", 1, 130), ("10o!", 15, 2)] {
        let mut sandbox = Sandbox::new(parse(rle).unwrap());
        go_to(&mut sandbox, 4_000_001);
        assert_eq!(sandbox.settled(), Some(Settled { period, since }), "{rle}");
    }
}

fn opened(folder: &Folder, name: &str, text: &str) -> Sandbox {
    fs::write(folder.path(name), text).unwrap();
    let mut sandbox = Sandbox::new(World::new(CellGrid::new(5, 5), 1));
    sandbox.open(folder.path(name), None);
    settle(&mut sandbox);
    sandbox
}

const PLAIN_XML: &str = "<life><world><cells>9</cells><species>1</species></world></life>";

#[test]
fn it_saves_in_place_only_when_nothing_is_lost() {
    let folder = Folder::new();
    for (name, text, is_safe) in [
        ("plain.xml", PLAIN_XML, true),
        ("comment.xml", &PLAIN_XML.replace("<world>", "<!-- mine --><world>"), false),
        ("unknown.xml", &PLAIN_XML.replace("<world>", "<owner/><world>"), false),
        ("misnamed.txt", PLAIN_XML, false),
        ("pattern.rle", "#N Glider\n#C Kept.\nx = 3, y = 3\nbo$2bo$3o!", true),
        ("grid.txt", "O-\n-O\n", true),
    ] {
        assert_eq!(opened(&folder, name, text).path_to_save_over(), is_safe.then(|| folder.path(name)), "{name}");
    }
}

#[test]
fn a_text_grid_is_not_saved_over_once_it_would_lose_the_generation() {
    let folder = Folder::new();
    let mut sandbox = opened(&folder, "grid.txt", "O-\n-O\n");
    go_to(&mut sandbox, 1);
    assert_eq!(sandbox.path_to_save_over(), None);
}

#[test]
fn a_new_world_has_no_file_until_it_is_undone() {
    let folder = Folder::new();
    let mut sandbox = opened(&folder, "plain.xml", PLAIN_XML);
    sandbox.replace("Reseed", soup(9, 9, 1, 1));
    assert_eq!((sandbox.path_to_save_over(), sandbox.title()), (None, "Untitled".into()));
    sandbox.undo();
    assert!(sandbox.path_to_save_over().is_some());
}

#[test]
fn a_file_that_someone_else_has_changed_is_not_saved_over() {
    let folder = Folder::new();
    let sandbox = opened(&folder, "plain.xml", PLAIN_XML);
    assert!(sandbox.path_to_save_over().is_some());
    fs::File::options()
        .write(true)
        .open(folder.path("plain.xml"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert_eq!(sandbox.path_to_save_over(), None);
}

#[test]
fn failures_and_exports_leave_the_work_unsaved_and_untouched() {
    let folder = Folder::new();
    let mut sandbox = opened(&folder, "bad.xml", "<life>");
    assert!(matches!(&sandbox.events[..], [SandboxEvent::Error(why)] if why.contains("bad.xml: line 1")));
    sandbox.edit("Paint", |world| world.grid_mut().set(1, 1, Some(0)));
    let world = sandbox.world().clone();
    for name in ["nowhere/a.xml", "a.doc", "a.cells"] {
        sandbox.save(folder.path(name));
        settle(&mut sandbox);
        assert!(
            sandbox.has_unsaved_edits()
                && matches!(sandbox.events.pop(), Some(SandboxEvent::Error(_) | SandboxEvent::Warning(_))),
            "{name}"
        );
    }
    sandbox.replace("Reseed", soup(9, 9, 1, 1));
    assert_eq!(sandbox.unsaved(), [(0, &world)]);
    sandbox.undo();
    sandbox.save(folder.path("a.xml"));
    settle(&mut sandbox);
    assert_eq!((sandbox.unsaved(), folder.open("a.xml")), (Vec::new(), world));
}

#[test]
fn no_path_through_history_passes_unsaved_work_off_as_saved() {
    let folder = Folder::new();
    let mut sandbox = opened(&folder, "a.xml", "<life><world><cells>9</cells></world></life>");
    let save = |sandbox: &mut Sandbox| {
        sandbox.save(folder.path("a.xml"));
        // Undo while it saves must not cancel the save.
        sandbox.undo();
        sandbox.redo();
        settle(sandbox);
    };
    perform(&mut sandbox, Deed::Paint(Rect::new(1, 1, 2, 2), Some(0)));
    save(&mut sandbox);
    assert!(!sandbox.has_unsaved_edits() && folder.open("a.xml").grid().population() == 4);
    sandbox.undo();
    save(&mut sandbox);
    sandbox.redo();
    assert!(sandbox.has_unsaved_edits(), "the file holds the world before the edit");

    go_to(&mut sandbox, 10);
    perform(&mut sandbox, Deed::Paint(Rect::new(5, 5, 2, 2), Some(0)));
    let work = sandbox.world().clone();
    go_to(&mut sandbox, 5);
    save(&mut sandbox);
    assert_eq!(sandbox.unsaved()[0].1, &work, "the file holds a generation before the edit");

    (0..600).for_each(|seed| sandbox.replace("Reseed", soup(5, 5, 1, seed)));
    sandbox.show_unsaved();
    assert_eq!((sandbox.world(), sandbox.unsaved().len()), (&work, 1));
    sandbox.undo();
    assert_eq!(sandbox.unsaved()[0].1, &work);
}

#[test]
fn the_clipboard_carries_rle_with_its_species() {
    let mut sandbox = Sandbox::new(soup(40, 40, 4, 1));
    let area = Rect::new(10, 10, 20, 20);
    let cut = sandbox.world().grid().crop(area);
    sandbox.copy(area, true);
    let Some(SandboxEvent::Copied(text)) = sandbox.events.pop() else { panic!("nothing was copied") };
    assert!(text.contains("rule = Kindred4\n") && sandbox.world().grid().organisms(area).is_empty());
    sandbox.paste(text);
    let Some(SandboxEvent::Picked(pasted)) = sandbox.events.pop() else { panic!("nothing was pasted") };
    let mut other = World::new(CellGrid::new(20, 20), 1);
    edit::stamp_foreign(&mut other, &pasted, (10, 10), 0);
    assert_eq!((other.grid(), other.species().len()), (&cut, 4));
}

#[test]
fn the_input_of_a_run_is_never_saved_over() {
    let folder = Folder::new();
    let mut sandbox =
        opened(&folder, "in.xml", "<life><world><cells>9</cells><iterations>4</iterations></world></life>");
    sandbox.run_iterations();
    settle(&mut sandbox);
    assert_eq!((sandbox.path_to_save_over(), sandbox.suggested_name()), (None, "out".into()));
}

#[test]
fn a_classic_file_stays_classic() {
    let folder = Folder::new();
    let lone_fox = "<organism><x_pos>1</x_pos><y_pos>1</y_pos><species>fox</species></organism>";
    let mut sandbox = opened(&folder, "in.xml", &format!("<life><world><cells>9</cells></world>{lone_fox}</life>"));
    go_to(&mut sandbox, 1);
    for name in ["in.xml", "other.xml"] {
        sandbox.save(folder.path(name));
        settle(&mut sandbox);
        assert!(!fs::read_to_string(folder.path(name)).unwrap().contains("kind"));
    }
}

#[test]
fn a_world_never_holds_an_organism_of_a_species_that_it_lacks() {
    let three = soup(60, 60, 3, 1);
    let mut painted = World::new(CellGrid::new(60, 60), 1);
    painted.grid_mut().paste(three.grid(), 0, 0);
    let fewer = three.clone().with_species(three.species()[..1].into());
    for world in [painted, fewer, World::new(three.grid().clone(), 1)] {
        assert_eq!(world.grid().population(), three.populations()[0]);
    }
}
