//! The strip of tools, and the card for a stamp or a selection.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Align, Button, Color32, Label, Layout, RichText, ScrollArea, Ui, Vec2, scroll_area::ScrollBarVisibility,
    },
};

use super::{
    following::Following,
    keys::SandboxAction,
    previews::ForecastLine,
    state::Show,
    tools::{BRUSH_SIZES, Tool, Tools},
};
use crate::{
    game::{
        board::Looks,
        grid::Grid,
        input::{
            Action,
            keys::{KeyButtons, Keyed},
        },
        ui::{
            Screen,
            icons::{self, Icon},
            theme::{ACCENT, WEAK},
            widgets,
        },
    },
    play::{edit::Turn, selection::SelectionEdit, stamp::Stamp},
};

const TOOLS: [(Icon, Tool, &str); 8] = [
    (icons::BRUSH, Tool::Brush, ": the left button paints, the right erases"),
    (icons::SPRAY, Tool::Spray, ": random soup, which comes alive at once"),
    (icons::LINE, Tool::Line, ""),
    (icons::RECTANGLE, Tool::Rectangle, ""),
    (icons::ERASER, Tool::Eraser, ""),
    (icons::PICK, Tool::Pick, " from the board"),
    (icons::SELECT, Tool::Select, ": drag a box, then drag inside it to move"),
    (icons::PAN, Tool::Pan, ": the middle button does too"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (strip.in_set(Show::ToolStrip), in_hand.in_set(Show::InHand)));
}

fn strip(
    mut screen: ResMut<Screen>,
    tools: Res<Tools>,
    grid: Res<Grid>,
    looks: Res<Looks>,
    following: Res<Following>,
    mut actions: MessageWriter<Action>,
    mut sandbox_actions: MessageWriter<SandboxAction>,
) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (icon, tool, detail) in TOOLS {
            let action = SandboxAction::Tool(tool);
            let is_chosen = tools.tool == tool && tools.stamp.is_none();
            sandbox_actions.offer(widgets::icon_button(ui, icon, action.binding().1, is_chosen), action, detail);
        }
        ui.separator();
        sandbox_actions.icon(ui, icons::STONE, SandboxAction::Stone, ": nothing eats it or grows through it");
        let notch = brush_size(ui, tools.notch, looks.line_color(tools.species(grid.world())));
        sandbox_actions.write_batch(
            (notch != tools.notch).then(|| SandboxAction::BrushSize(notch as isize - tools.notch as isize)),
        );
        actions.icon(ui, icons::FIT, Action::Fit, "");
        camera_menu(ui, &following, tools.tool == Tool::Follow, &mut sandbox_actions);
    };
    screen.tool_strip(|ui| {
        _ = ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, buttons)
    });
}

fn camera_menu(ui: &mut Ui, following: &Following, is_choosing: bool, actions: &mut MessageWriter<SandboxAction>) {
    let is_on = is_choosing || following.subject.is_some();
    let button = widgets::icon_button(ui, icons::FOLLOW, "Camera", is_on).on_hover_text("Camera: follow what moves");
    egui::Popup::menu(&button).align(egui::RectAlign::RIGHT).show(|ui| {
        for (action, is_chosen) in [
            (SandboxAction::Tool(Tool::Follow), is_on && !following.has_everything()),
            (SandboxAction::KeepInView, following.has_everything()),
        ] {
            actions.offer(ui.add(Button::new(action.binding().1).selected(is_chosen)), action, ", until you pan");
        }
    });
}

/// Returns the notch that is wanted.
fn brush_size(ui: &mut Ui, mut notch: usize, color: Color32) -> usize {
    let button = widgets::tile(ui, "Brush size", Vec2::splat(32.0), false, Color32::TRANSPARENT)
        .on_hover_text("Brush size   ( [  and  ] )");
    ui.painter().circle_filled(button.rect.center(), 3.5 + notch as f32 * 1.2, color);
    egui::Popup::menu(&button).align(egui::RectAlign::RIGHT).show(|ui| {
        let names = BRUSH_SIZES.map(|size| size.to_string());
        let choices: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
        widgets::segments(ui, &mut notch, &choices, 290.0);
    });
    notch
}

fn in_hand(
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
            handle(ui, &mut actions, &mut sandbox_actions);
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
            handle(ui, &mut actions, &mut sandbox_actions);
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

/// The buttons that a stamp and a selection share.
fn handle(ui: &mut Ui, actions: &mut MessageWriter<Action>, sandbox_actions: &mut MessageWriter<SandboxAction>) {
    for (icon, turn) in
        [(icons::ROTATE, Turn::CLOCKWISE), (icons::FLIP_X, Turn::LEFT_RIGHT), (icons::FLIP_Y, Turn::UP_DOWN)]
    {
        actions.icon(ui, icon, Action::Turn(turn), "");
    }
    sandbox_actions.icon(ui, icons::ADVANCE, SandboxAction::Advance, " by a generation");
    sandbox_actions.icon(ui, icons::KEEP, SandboxAction::KeepStamp, "");
    actions.icon(ui, icons::CLOSE, Action::Cancel, "");
}
