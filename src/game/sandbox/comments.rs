//! The dialog in which a world's name, author and comments are read and edited.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{FontId, ScrollArea, Slider, TextEdit, Ui},
};

use super::{
    keys::SandboxAction,
    state::{Apply, MODE, SandboxState},
};
use crate::{
    game::{
        schedule::Layer,
        ui::{Screen, theme::ERROR, widgets},
    },
    play::comments::Comments,
    world::About,
};

/// Exists while the dialog is open.
#[derive(Resource)]
struct Editing {
    text: Comments,
    /// From 1.
    page: usize,
    is_changed: bool,
    refusal: Option<String>,
}

#[derive(Message)]
struct SetComments(About);

pub fn plugin(app: &mut App) {
    app.add_message::<SetComments>().add_systems(PreUpdate, apply.in_set(Apply::Requests));
    let is_open = resource_exists::<Editing>.and_then(in_state(MODE));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs).run_if(is_open));
}

fn apply(
    mut commands: Commands,
    mut actions: MessageReader<SandboxAction>,
    mut changes: MessageReader<SetComments>,
    mut sandbox: ResMut<SandboxState>,
) {
    for SetComments(about) in changes.read() {
        let about = about.clone();
        sandbox.edit_cells("Edit the comments", 0, |world| world.about = about);
    }
    if actions.read().any(|action| *action == SandboxAction::Comments) {
        let text = Comments::of(&sandbox.world().about);
        commands.insert_resource(Editing { text, page: 1, is_changed: false, refusal: None });
    }
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut editing: ResMut<Editing>,
    sandbox: Res<SandboxState>,
    mut changes: MessageWriter<SetComments>,
) {
    let room = screen.window.size();
    let mut is_closed = false;
    let is_dismissed = screen.modal("comments", |ui| {
        ui.set_width((room.x - 60.0).clamp(200.0, 760.0));
        ui.heading("Comments");
        fields(ui, &mut editing, (room.y - 260.0).max(60.0));
        if let Some(refusal) = &editing.refusal {
            widgets::wrapped(ui, refusal, ERROR, 0.0);
        }
        ui.horizontal(|ui| {
            // A busy sandbox would refuse the edit, and the text would be lost.
            let apply = ui.add_enabled(editing.is_changed && sandbox.busy_with().is_none(), widgets::primary("Apply"));
            if apply.clicked() {
                match editing.text.to_about() {
                    Ok(about) => {
                        changes.write(SetComments(about));
                        is_closed = true;
                    }
                    Err(why) => editing.refusal = Some(format!("No file could hold this: {why}")),
                }
            }
            is_closed |= ui.button(if editing.is_changed { "Discard" } else { "Close" }).clicked();
            let pages = editing.text.pages.len();
            if pages > 1 {
                ui.add(Slider::new(&mut editing.page, 1..=pages).text(format!("of {pages} pages")));
            }
        });
    });
    // A stray click must not throw away what was typed.
    if is_closed || (is_dismissed && !editing.is_changed) {
        commands.remove_resource::<Editing>();
    }
}

fn fields(ui: &mut Ui, Editing { text, page, is_changed, .. }: &mut Editing, height: f32) {
    for (name, line) in [("Title", &mut text.name), ("Author", &mut text.author)] {
        *is_changed |=
            widgets::field(ui, name, |ui| widgets::named_text(ui, name, TextEdit::singleline(line)).changed());
    }
    let Some(lines) = text.pages.get_mut(*page - 1) else { return };
    // Comments often hold tables and drawings.
    let field = TextEdit::multiline(lines).font(FontId::monospace(13.0)).desired_rows(10);
    ScrollArea::vertical().id_salt(*page).max_height(height).min_scrolled_height(height).show(ui, |ui| {
        *is_changed |= widgets::named_text(ui, "Comment lines", field).changed();
    });
}
