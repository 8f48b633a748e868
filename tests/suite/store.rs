//! The data folder: what is kept there, shared between windows, and set aside when damaged.

use std::fs;

use kindred::play::{
    duel::{Match, Phase, Player, Table, maps},
    store::{Settings, SettingsFile, Store},
};

use crate::{
    folder::{Folder, wait_for},
    support::soup,
};

/// Another test's child process may hold a lock for a moment, between its fork and its exec.
fn once_unlocked<T>(mut take: impl FnMut() -> Option<T>) -> T {
    let mut taken = None;
    wait_for("the lock to be free", || {
        taken = take();
        taken.is_some()
    });
    taken.unwrap()
}

#[test]
fn each_window_has_its_own_autosave_and_only_orphans_are_offered() {
    let folder = Folder::new();
    let store = Store::at(&folder.path("home"));
    let worlds = [soup(30, 30, 2, 1), soup(30, 30, 2, 2)];
    let [mut first, mut second] = [store.autosave(), store.autosave()];
    first.keep(&[(1, &worlds[0])]);
    second.keep(&[(1, &worlds[1]), (2, &worlds[0])]);
    second.flush();
    assert!(store.autosave().find_orphan().is_none());
    drop(first);
    let orphan = once_unlocked(|| store.autosave().find_orphan());
    assert_eq!(folder.open(orphan.path().to_str().unwrap()), worlds[0]);
    assert!(store.autosave().find_orphan().is_none(), "it is on offer already");
    orphan.discard();
    second.keep(&[]);
    drop(second);
    assert_eq!(folder.path("home/autosave").read_dir().unwrap().count(), 0);
}

#[test]
fn an_autosave_of_version_1_is_offered() {
    let folder = Folder::new();
    let saved = include_str!("../fixtures/v1/everything.rle");
    fs::create_dir(folder.path("autosave")).unwrap();
    fs::write(folder.path("autosave/00c0ffee00c0ffee.rle"), saved).unwrap();
    fs::write(folder.path("autosave/00c0ffee00c0ffee.lock"), "").unwrap();
    let orphan = Store::at(&folder.path("")).autosave().find_orphan().unwrap();
    assert_eq!(folder.open(orphan.path().to_str().unwrap()), kindred::formats::parse(saved).unwrap());
}

#[test]
fn settings_of_version_1_open_whole() {
    let folder = Folder::new();
    fs::write(folder.path("settings.toml"), include_str!("../fixtures/v1/settings.toml")).unwrap();
    let expected = Settings {
        flat: true,
        ui_scale: 1.5,
        window_size: (1000, 700),
        recent_files: vec!["a.xml".into()],
        has_seen_welcome: true,
        ..Settings::default()
    };
    assert_eq!(Settings::load(&Store::at(&folder.path(""))), expected);
}

#[test]
fn settings_that_make_no_sense_fall_back_to_the_defaults() {
    let folder = Folder::new();
    fs::write(folder.path("settings.toml"), "ui_scale = nan\nvolume = 7.0\nwindow_size = [0, 99999]").unwrap();
    assert_eq!(Settings::load(&Store::at(&folder.path(""))), Settings::default());
}

#[test]
fn every_rejected_file_is_set_aside_and_reported() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    for (damaged, aside) in [(&b"\xff\x00flat"[..], "settings.toml.damaged"), (b"flat = 3", "settings.toml.2.damaged")]
    {
        fs::write(folder.path("settings.toml"), damaged).unwrap();
        assert_eq!(Settings::load(&store), Settings::default());
        assert!(matches!(&store.take_problems()[..], [problem] if problem.contains(aside)));
        assert_eq!(fs::read(folder.path(aside)).unwrap(), damaged);
    }
}

#[test]
fn an_impossible_match_is_set_aside_and_reported() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    let saved = include_str!("../fixtures/v1/duel.toml").replacen("64,64", "99,99", 1);
    fs::write(folder.path("duel.toml"), saved).unwrap();
    assert!(Table::claim(&store).1.is_none());
    assert!(folder.path("duel.toml.damaged").exists() && store.take_problems().len() == 1);
}

#[test]
fn matches_saved_by_version_1_go_on() {
    for (saved, placed) in
        [(include_str!("../fixtures/v1/duel.toml"), 1), (include_str!("../fixtures/v1/duel-margin.toml"), 0)]
    {
        let folder = Folder::new();
        fs::write(folder.path("duel.toml"), saved).unwrap();
        let table = Table::claim(&Store::at(&folder.path(""))).1.unwrap();
        assert_eq!((table.phase(), table.game().rounds.len(), table.plan().len()), (Phase::Planning(0), 1, placed));
    }
}

#[test]
fn two_windows_keep_each_others_settings() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    let start = Settings::default();
    let [mut first, mut second] = [(); 2].map(|()| SettingsFile::new(&store, &start));
    first.follow(&Settings { flat: true, recent_files: vec!["a.xml".into()], ..start.clone() });
    second.follow(&Settings { ui_scale: 2.0, recent_files: vec!["b.xml".into()], ..start.clone() });
    drop([first, second]);
    let recent_files = vec!["b.xml".into(), "a.xml".into()];
    assert_eq!(Settings::load(&store), Settings { flat: true, ui_scale: 2.0, recent_files, ..start });
}

#[test]
fn two_windows_keep_their_own_matches() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    let games = [1, 2].map(|seed| Match::new(&maps()[0], &[Player::Person, Player::Easy], seed));
    let slots = games.each_ref().map(|game| {
        let (slot, earlier) = Table::claim(&store);
        assert!(earlier.is_none());
        slot.save(game.clone());
        slot
    });
    drop(slots);
    let resumed = [(); 2].map(|()| once_unlocked(|| Some(Table::claim(&store)).filter(|(_, table)| table.is_some())));
    for game in &games {
        assert!(resumed.iter().any(|(_, table)| table.as_ref().unwrap().game() == game));
    }
}
