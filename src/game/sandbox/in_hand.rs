//! The card for the stamp or the selection.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Button, Label, Layout, RichText, Ui},
};

use super::{keys::SandboxAction, previews::ForecastLine, state::Show, tools::Tools};
use crate::{
    game::{
        input::{Action, keys::KeyButtons},
        ui::{
            Screen, icons,
            theme::{ACCENT, WEAK},
        },
    },
    play::{edit::Turn, selection::SelectionEdit, stamp::Stamp},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Show::InHand));
}

fn show(
    mut screen: ResMut<Screen>,
    tools: Res<Tools>,
    forecast: Res<ForecastLine>,
    mut actions: MessageWriter<Action>,
    mut sandbox_actions: MessageWriter<SandboxAction>,
) {
    if let Some(stamp) = &tools.stamp {
        screen.card("stamp", |ui| {
            stamp_caption(ui, stamp, &forecast);
            // Always there, so that the other buttons stay under the pointer.
            let place = ui.add_enabled(stamp.nudged_by().is_some(), Button::new("Place"));
            let place = place.on_disabled_hover_text("Nudge it with the arrows, and it waits to be placed");
            sandbox_actions.offer(place, SandboxAction::Place, " it where it is, as a click on the board does");
            shared_buttons(ui, &mut actions, &mut sandbox_actions);
        });
    } else if tools.selection.is_some() && tools.drag.is_none() {
        screen.card("selection", |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            sandbox_actions.button(ui, SandboxAction::Copy);
            sandbox_actions.button(ui, SandboxAction::Cut);
            actions.button(ui, Action::Clear);
            for (edit, name, tip) in [
                (SelectionEdit::Fill, "Fill", "Fill it with the species you paint with"),
                (SelectionEdit::Soup, "Soup", "Fill it at random"),
                (SelectionEdit::Recolour, "Recolour", "Give its organisms the species you paint with"),
            ] {
                if ui.button(name).on_hover_text(tip).clicked() {
                    sandbox_actions.write(SandboxAction::Selection(edit));
                }
            }
            shared_buttons(ui, &mut actions, &mut sandbox_actions);
        });
    }
}

/// Its name and phase, above what it would change.
fn stamp_caption(ui: &mut Ui, stamp: &Stamp, forecast: &ForecastLine) {
    let size = egui::vec2((ui.available_width() - 300.0).clamp(60.0, 290.0), 32.0);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            if stamp.generations > 0 {
                ui.label(RichText::new(format!("Phase +{}", stamp.generations)).color(ACCENT));
            }
            ui.add(Label::new(&stamp.name).truncate());
        });
        let hint = || Label::new(RichText::new("The arrows nudge it, and G advances it").color(WEAK));
        ui.add(forecast.0.clone().map_or_else(hint, Label::new).truncate());
    });
}

fn shared_buttons(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    sandbox_actions: &mut MessageWriter<SandboxAction>,
) {
    for (icon, turn) in
        [(icons::ROTATE, Turn::CLOCKWISE), (icons::FLIP_X, Turn::LEFT_RIGHT), (icons::FLIP_Y, Turn::UP_DOWN)]
    {
        actions.icon(ui, icon, Action::Turn(turn), "");
    }
    sandbox_actions.icon(ui, icons::ADVANCE, SandboxAction::Advance, " by a generation");
    sandbox_actions.icon(ui, icons::KEEP, SandboxAction::KeepStamp, "");
    actions.icon(ui, icons::CLOSE, Action::Cancel, "");
}
