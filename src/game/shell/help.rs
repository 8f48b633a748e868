//! The help: the rules, the mode in play, and the keys.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, FontId, KeyboardShortcut, ScrollArea, Ui, vec2},
};

use crate::game::{
    input::{
        Action,
        keys::{KeyHelp, spell},
    },
    mode::{Mode, Modes},
    schedule::{Layer, Step},
    ui::{
        Screen,
        theme::{ACCENT, RAISED, TEXT},
        widgets,
    },
};

const RULES: &str = "Each organism counts only its own kin among its eight neighbours. Under the classic rules it \
                     survives with two or three, and three give birth in an empty cell. When two species both claim \
                     a cell, a toss decides. A species may also eat others, leave remains, or be terrain.";
const MOVING: &str =
    "The middle button drags, the wheel zooms and the arrows pan. On a trackpad, two fingers pan and a pinch zooms.";

/// Exists while the help is open.
#[derive(Resource)]
struct HelpOpen;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open.in_set(Step::Apply));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs).run_if(resource_exists::<HelpOpen>));
}

fn open(mut commands: Commands, mut actions: MessageReader<Action>) {
    if actions.read().any(|action| *action == Action::Help) {
        commands.insert_resource(HelpOpen);
    }
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    modes: Res<Modes>,
    mode: Res<State<Mode>>,
    keys: Res<KeyHelp>,
) {
    let height = (screen.window.height() - 130.0).max(60.0);
    let mut is_closed = false;
    let is_dismissed = screen.modal("help", |ui| {
        ui.set_width(790.0);
        ui.heading("How to play");
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.label(RULES);
            modes.0.iter().filter(|(other, _)| other == mode.get()).for_each(|(_, help)| _ = ui.label(help));
            widgets::hint(ui, MOVING);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.columns(4, |columns| {
                for (heading, rows) in &keys.0 {
                    let Some(ui) = columns.iter_mut().min_by_key(|ui| ui.cursor().top() as i32) else { return };
                    widgets::section(ui, heading);
                    rows.iter().for_each(|(name, shortcut)| key_row(ui, name, *shortcut));
                }
            });
        });
        ui.add_space(6.0);
        is_closed = ui.add(widgets::primary("Close")).clicked();
    });
    if is_closed || is_dismissed {
        commands.remove_resource::<HelpOpen>();
    }
}

fn key_row(ui: &mut Ui, name: &str, shortcut: KeyboardShortcut) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), 21.0));
    let key = ui.painter().layout_no_wrap(spell(ui.ctx(), &shortcut), FontId::proportional(13.0), ACCENT);
    let cap = row.with_max_x(row.left() + (key.size().x + 12.0).max(24.0));
    ui.painter().rect_filled(cap, 5, RAISED);
    ui.painter().galley(cap.center() - key.size() / 2.0, key, ACCENT);
    let room = row.right() - cap.right();
    widgets::text(ui, cap.right_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, name, (13.0, TEXT), room);
}
