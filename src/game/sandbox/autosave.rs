//! Keeping unsaved work on disk, and offering back what an earlier run left there.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    closing::Closing,
    state::{Apply, SandboxNews, SandboxState, Show},
};
use crate::{
    game::{
        persistence::DataFolder,
        schedule::Step,
        tempo::Tempo,
        ui::{Notice, Screen, theme::TEXT, widgets},
    },
    play::{
        sandbox::SandboxEvent,
        store::{Autosave, Orphan},
    },
};

#[derive(Resource)]
struct Autosaves {
    files: Autosave,
    /// Work from an earlier run that is on offer, or being read.
    orphan: Option<Orphan>,
    is_recovering: bool,
}

#[derive(Message, Clone, Copy)]
enum RecoveryChoice {
    Recover,
    Discard,
    /// It stays on disk, and is offered again at the next start.
    Later,
}

pub fn plugin(app: &mut App) {
    let files = app.world().resource::<DataFolder>().autosave();
    app.insert_resource(Autosaves { orphan: files.find_orphan(), files, is_recovering: false });
    app.add_message::<RecoveryChoice>().add_systems(PreUpdate, take_choice.in_set(Apply::Requests));
    app.add_systems(Update, (finish_recovery, save).chain().in_set(Step::React));
    app.add_systems(EguiPrimaryContextPass, offer.in_set(Show::Offers));
}

fn save(
    sandbox: Res<SandboxState>,
    closing: Res<Closing>,
    mut autosaves: ResMut<Autosaves>,
    mut notices: MessageWriter<Notice>,
    mut tempo: ResMut<Tempo>,
) {
    if *closing == Closing::Discarding {
        autosaves.files.keep(&[]);
    } else if sandbox.is_changed() {
        autosaves.files.keep(&sandbox.unsaved());
    }
    notices
        .write_batch(autosaves.files.update().err().map(|error| Notice::Warning(format!("Autosave failed: {error}"))));
    tempo.ask_for(Tempo::Waiting, autosaves.files.is_behind());
}

fn take_choice(
    mut choices: MessageReader<RecoveryChoice>,
    mut autosaves: ResMut<Autosaves>,
    mut sandbox: ResMut<SandboxState>,
) {
    for choice in choices.read() {
        match choice {
            RecoveryChoice::Recover => {
                autosaves.orphan.iter().for_each(|orphan| sandbox.recover(orphan.path().into()));
                autosaves.is_recovering = true;
            }
            RecoveryChoice::Discard => {
                autosaves.orphan.take().into_iter().for_each(Orphan::discard);
                autosaves.orphan = autosaves.files.find_orphan();
            }
            RecoveryChoice::Later => autosaves.orphan = None,
        }
    }
}

fn finish_recovery(
    mut news: MessageReader<SandboxNews>,
    mut autosaves: ResMut<Autosaves>,
    sandbox: Res<SandboxState>,
    folder: Res<DataFolder>,
) {
    autosaves.is_recovering &= sandbox.busy_with().is_some();
    for event in news.read() {
        match &**event {
            // Its file becomes this window's autosave, so that the work is never without one.
            SandboxEvent::Recovered(document) if let Some(orphan) = autosaves.orphan.take() => {
                autosaves.files.adopt(*document, orphan)
            }
            SandboxEvent::Unrecoverable(why) if let Some(orphan) = autosaves.orphan.take() => {
                folder.set_aside(orphan.path(), why)
            }
            _ => continue,
        }
        autosaves.orphan = autosaves.files.find_orphan();
    }
}

fn offer(mut screen: ResMut<Screen>, autosaves: Res<Autosaves>, mut choices: MessageWriter<RecoveryChoice>) {
    let Some(orphan) = autosaves.orphan.as_ref().filter(|_| !autosaves.is_recovering) else { return };
    let age = indicatif::HumanDuration(orphan.saved_at.elapsed().unwrap_or_default());
    screen.card("recovery", |ui| {
        widgets::wrapped(ui, &format!("Unsaved work from {age} ago was kept."), TEXT, 200.0);
        choices.write_batch(ui.add(widgets::primary("Recover")).clicked().then_some(RecoveryChoice::Recover));
        choices.write_batch(ui.button("Discard").clicked().then_some(RecoveryChoice::Discard));
        choices.write_batch(widgets::dismiss(ui).then_some(RecoveryChoice::Later));
    });
}
