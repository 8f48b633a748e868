//! The sandbox's long work: cancelled, crashed, or too large.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::SeqCst},
    mpsc,
};

use kindred::{
    play::{
        edit::{self, Turn},
        sandbox::{Sandbox, SandboxEvent, report},
        selection::SelectionEdit,
    },
    world::{CellGrid, MAX_SIDE, Progress, Rect, Stopped, World},
};

use crate::{
    folder::{Folder, wait_for},
    sandbox::settle,
    support::soup,
};

#[test]
fn filling_a_vast_selection_stops_when_cancelled_or_past_the_memory_limit() {
    let cancelled = Progress::new();
    cancelled.cancel();
    for edit in [SelectionEdit::Fill, SelectionEdit::Soup] {
        let cases =
            [(&cancelled, u64::MAX, Stopped::Cancelled), (&Progress::new(), 9 << 20, Stopped::TooLarge(9 << 20))];
        for (progress, max_bytes, stopped) in cases {
            let mut world = World::new(CellGrid::new(MAX_SIDE, MAX_SIDE), 1);
            let area = world.frame();
            assert_eq!(edit.apply(&mut world, area, 0, max_bytes, progress), Err(stopped));
            assert!(world.grid().bytes() < 16 << 20);
        }
    }
}

#[test]
fn a_selection_of_many_strips_turns_as_one() {
    let start = soup(500, 500, 3, 1);
    let area = Rect::new(30, 20, 210, 450);
    for turn in (0..8).map(Turn::nth) {
        let edit = SelectionEdit::Turn(turn);
        let mut expected = start.clone();
        expected.grid_mut().fill(area, None);
        edit::lay(&mut expected, &turn.apply(&start.grid().crop(area)), edit.destination(area, start.frame()));
        let mut world = start.clone();
        edit.apply(&mut world, area, 0, u64::MAX, &Progress::new()).unwrap();
        assert_eq!(world, expected, "{turn:?}");
    }
}

#[test]
fn cancelled_tasks_never_run_beside_the_next() {
    let mut sandbox = Sandbox::new(soup(9, 9, 1, 1));
    let running = Arc::new(AtomicU32::new(0));
    let (release, released) = mpsc::channel::<()>();
    let first = Arc::clone(&running);
    sandbox.work("Slow", true, move |_| {
        first.store(1, SeqCst);
        released.recv().ok();
        first.store(0, SeqCst);
        report(SandboxEvent::Note("too late".into()))
    });
    wait_for("the first task", || running.load(SeqCst) == 1);
    sandbox.cancel();
    sandbox.work("Next", true, move |_| report(SandboxEvent::Note(format!("beside {}", running.load(SeqCst)))));
    (0..1000).for_each(|_| std::thread::yield_now());
    drop(release);
    settle(&mut sandbox);
    assert_eq!(sandbox.events, [SandboxEvent::Note("beside 0".into())]);
}

#[test]
fn a_task_that_panics_is_reported() {
    let mut sandbox = Sandbox::new(soup(9, 9, 1, 1));
    sandbox.work("Tidy", true, |_| panic!("out of brooms"));
    settle(&mut sandbox);
    assert!(
        matches!(&sandbox.events[..], [SandboxEvent::Error(why)] if why.contains("Tidy") && why.contains("brooms"))
    );
}

#[test]
fn a_save_that_is_cancelled_too_late_is_reported_as_saved() {
    let folder = Folder::new();
    let mut sandbox = Sandbox::new(soup(9, 9, 1, 1));
    sandbox.save(folder.path("a.xml"));
    wait_for("the save", || folder.path("a.xml").exists());
    sandbox.cancel();
    settle(&mut sandbox);
    assert_eq!(sandbox.events.pop(), Some(SandboxEvent::Note("Saved a.xml".into())));
}

#[test]
fn a_save_under_way_is_finished_when_the_game_ends() {
    let folder = Folder::new();
    let world = soup(900, 900, 2, 1);
    let mut sandbox = Sandbox::new(world.clone());
    sandbox.save(folder.path("a.xml"));
    drop(sandbox);
    assert_eq!(folder.open("a.xml"), world);
}
