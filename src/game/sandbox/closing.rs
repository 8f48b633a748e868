//! Closing the window, once no unsaved work stands in the way.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::EguiPrimaryContextPass;

use super::{
    files::SaveRequest,
    state::{SandboxState, come_up_paused},
};
use crate::game::{
    schedule::{Layer, Step},
    shell::SaveTo,
    ui::{Screen, widgets},
};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Closing {
    #[default]
    No,
    Asking,
    /// Closes as soon as nothing is unsaved.
    Saving,
    Discarding,
}

#[derive(Message, Clone, Copy)]
enum ClosingChoice {
    Save,
    /// Brings an earlier unsaved world back to the board.
    Show,
    Discard,
    Cancel,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Closing>().add_message::<ClosingChoice>();
    app.add_systems(PreUpdate, (begin, take_choice).chain().after(Step::Input).before(Step::Apply));
    app.add_systems(PostUpdate, finish.after(Step::Draw));
    app.add_systems(EguiPrimaryContextPass, ask.in_set(Layer::Dialogs).run_if(resource_equals(Closing::Asking)));
}

fn begin(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    mut closing: ResMut<Closing>,
    mut sandbox: ResMut<SandboxState>,
) {
    if requests.read().count() > 0 {
        sandbox.pause();
        *closing = Closing::Saving;
        if !sandbox.unsaved().is_empty() {
            *closing = if sandbox.is_writing() { Closing::Saving } else { Closing::Asking };
            come_up_paused(&mut commands);
        }
    }
}

fn take_choice(
    mut commands: Commands,
    mut choices: MessageReader<ClosingChoice>,
    mut closing: ResMut<Closing>,
    mut sandbox: ResMut<SandboxState>,
    mut saves: MessageWriter<SaveRequest>,
) {
    for choice in choices.read() {
        if matches!(choice, ClosingChoice::Show) {
            come_up_paused(&mut commands);
        }
        *closing = match choice {
            ClosingChoice::Save => {
                saves.write(SaveRequest);
                Closing::Saving
            }
            ClosingChoice::Show => {
                sandbox.show_unsaved();
                Closing::No
            }
            ClosingChoice::Discard => Closing::Discarding,
            ClosingChoice::Cancel => Closing::No,
        };
    }
}

fn finish(
    mut closing: ResMut<Closing>,
    sandbox: Res<SandboxState>,
    screen: Res<Screen>,
    mut names: MessageReader<SaveTo>,
    mut exit: MessageWriter<AppExit>,
) {
    let is_naming = screen.is_covered | (names.read().count() > 0);
    match *closing {
        Closing::Saving if sandbox.is_writing() => {}
        Closing::Saving if sandbox.unsaved().is_empty() => _ = exit.write(AppExit::Success),
        // No save was made, or it failed, or it left other work unsaved.
        Closing::Saving if !is_naming => *closing = Closing::Asking,
        Closing::Discarding => _ = exit.write(AppExit::Success),
        _ => {}
    }
}

fn ask(mut screen: ResMut<Screen>, sandbox: Res<SandboxState>, mut choices: MessageWriter<ClosingChoice>) {
    let (problem, way_out, choice) = if sandbox.has_unsaved_edits() {
        ("This world has changes that are not saved.", "Save and close", ClosingChoice::Save)
    } else {
        ("An earlier world has changes that were never saved.", "Show it", ClosingChoice::Show)
    };
    let is_dismissed = screen.modal("closing", |ui| {
        ui.set_width(360.0);
        ui.heading("Save before closing?");
        ui.label(problem);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            choices.write_batch(ui.add(widgets::primary(way_out)).clicked().then_some(choice));
            choices.write_batch(ui.button("Don't save").clicked().then_some(ClosingChoice::Discard));
            choices.write_batch(ui.button("Cancel").clicked().then_some(ClosingChoice::Cancel));
        });
    });
    choices.write_batch(is_dismissed.then_some(ClosingChoice::Cancel));
}
