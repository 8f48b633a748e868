//! Opening and saving.

use std::path::Path;

use bevy::prelude::*;

use super::{
    keys::SandboxAction,
    state::{Apply, MODE, SandboxNews, SandboxState, come_up_paused},
};
use crate::{
    formats::excerpt,
    game::{
        messages::{OpenFile, OpenWorld, WindowTitle},
        mode::Mode,
        persistence::Preferences,
        schedule::Step,
        shell::{Browse, Purpose, SaveTo},
    },
    play::sandbox::{Sandbox, SandboxEvent},
};

/// As the key to save, but heard in any mode.
#[derive(Message)]
pub struct SaveRequest;

pub fn plugin(app: &mut App) {
    app.add_message::<SaveRequest>();
    app.add_systems(PreUpdate, (open, (choose_file, write_file).after(Apply::Gestures)).in_set(Step::Apply));
    app.add_systems(
        Update,
        (note_recent_files, set_title.run_if(resource_changed::<SandboxState>)).in_set(Step::React),
    );
}

fn open(
    mut commands: Commands,
    mut files: MessageReader<OpenFile>,
    mut worlds: MessageReader<OpenWorld>,
    mut sandbox: ResMut<SandboxState>,
) {
    for file in files.read().filter(|file| !file.is_level()) {
        sandbox.open(file.0.clone(), None);
        come_up_paused(&mut commands);
    }
    for OpenWorld { action, world } in worlds.read() {
        sandbox.pause();
        sandbox.replace(action, world.clone());
        come_up_paused(&mut commands);
    }
}

fn choose_file(
    mut actions: MessageReader<SandboxAction>,
    mut saves: MessageReader<SaveRequest>,
    mode: Res<State<Mode>>,
    mut sandbox: ResMut<SandboxState>,
    mut browse: MessageWriter<Browse>,
) {
    let mut needs_name = false;
    let keys = actions.read().copied().filter(|_| *mode == MODE);
    for action in keys.chain(saves.read().map(|_| SandboxAction::Save)) {
        match action {
            SandboxAction::Save if let Some(path) = sandbox.path_to_save_over() => sandbox.save(path),
            SandboxAction::Save | SandboxAction::SaveAs => needs_name = true,
            _ => {}
        }
    }
    if needs_name {
        // The moment to be saved must not move on while it is being named.
        sandbox.pause();
        browse.write(name_for(Purpose::World, &sandbox, ""));
    }
}

/// Asks for a file's name, and suggests the world's with an `ending`.
pub fn name_for(purpose: Purpose, sandbox: &Sandbox, ending: &str) -> Browse {
    let folder = sandbox.file().and_then(|file| file.path.parent()).map(Path::to_owned);
    Browse { purpose, name: sandbox.suggested_name() + ending, folder }
}

fn write_file(mut choices: MessageReader<SaveTo>, mut sandbox: ResMut<SandboxState>) {
    for SaveTo(_, path) in choices.read().filter(|choice| choice.0 == Purpose::World) {
        sandbox.save(path.clone());
    }
}

fn note_recent_files(mut news: MessageReader<SandboxNews>, mut preferences: ResMut<Preferences>) {
    for event in news.read() {
        if let SandboxEvent::Used(path) = &**event {
            preferences.note_recent(path.clone());
        }
    }
}

fn set_title(sandbox: Res<SandboxState>, mut title: ResMut<WindowTitle>) {
    let mark = if sandbox.has_unsaved_edits() { "*" } else { "" };
    title.set_if_neq(WindowTitle(sandbox.file().map(|_| format!("{mark}{}", sandbox.title()))));
}

pub fn file_name(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 40)
}
