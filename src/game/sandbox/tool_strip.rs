//! The strip of tools beside the board.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Button, Color32, ScrollArea, Ui, Vec2, scroll_area::ScrollBarVisibility},
};

use super::{
    following::Following,
    keys::SandboxAction,
    state::Show,
    tools::{BRUSH_SIZES, Tool, Tools},
};
use crate::game::{
    board::Looks,
    grid::Grid,
    input::{
        Action,
        keys::{KeyButtons, Keyed},
    },
    ui::{
        Screen,
        icons::{self, Icon},
        widgets,
    },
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
    app.add_systems(EguiPrimaryContextPass, show.in_set(Show::ToolStrip));
}

fn show(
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
