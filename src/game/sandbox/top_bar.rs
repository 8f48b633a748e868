//! The sandbox's part of the top bar: the world's title, the file buttons, and undo.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{
    exports::AskToExport,
    files::file_name,
    keys::SandboxAction,
    state::{SandboxState, Show},
};
use crate::{
    formats::{excerpt, grouped},
    game::{
        input::{Action, keys::KeyButtons},
        messages::OpenFile,
        persistence::Preferences,
        ui::{Screen, icons, theme::WEAK, widgets},
    },
    play::sandbox::Sandbox,
    world::Edges,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Show::Tabs));
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    preferences: Res<Preferences>,
    mut actions: MessageWriter<Action>,
    mut sandbox_actions: MessageWriter<SandboxAction>,
    mut exports: MessageWriter<AskToExport>,
    mut to_open: MessageWriter<OpenFile>,
) {
    screen.in_top_bar(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let history = sandbox.history();
        for (icon, action, next) in
            [(icons::REDO, Action::Redo, history.next_redo()), (icons::UNDO, Action::Undo, history.next_undo())]
        {
            let detail = next.map_or(String::new(), |name| format!(": {}", name.to_lowercase()));
            ui.add_enabled_ui(next.is_some(), |ui| actions.icon(ui, icon, action, &detail));
        }
        ui.add_space(6.0);
        egui::Popup::menu(&ui.button("More")).show(|ui| {
            ui.set_min_width(210.0);
            sandbox_actions.write_batch(ui.button("Save as…").clicked().then_some(SandboxAction::SaveAs));
            for (name, is_animated) in [("Export a PNG…", false), ("Record a GIF…", true)] {
                exports.write_batch(ui.button(name).clicked().then_some(AskToExport { is_animated }));
            }
            sandbox_actions.button(ui, SandboxAction::Comments);
            if !preferences.recent_files.is_empty() {
                widgets::section(ui, "Recent");
            }
            for path in &preferences.recent_files {
                let is_clicked = ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked();
                to_open.write_batch(is_clicked.then(|| OpenFile(path.clone())));
            }
        });
        sandbox_actions.button(ui, SandboxAction::Save);
        actions.button(ui, Action::Open);
        ui.add_space(8.0);
        title(ui, &sandbox);
    });
}

fn title(ui: &mut Ui, sandbox: &Sandbox) {
    let world = sandbox.world();
    let size = match world.edges {
        Edges::Open => "open plane".into(),
        _ => format!("{} × {}", grouped(world.grid().width().into()), grouped(world.grid().height().into())),
    };
    let title = format!("{}{}  ·  {size}", sandbox.title(), if sandbox.has_unsaved_edits() { " (edited)" } else { "" });
    let about = &world.about;
    let heading = [&about.name, &about.author].into_iter().filter(|line| !line.is_empty());
    let lines = heading.chain(&about.comments).take(16);
    let description = lines.map(|line| excerpt(line, 200)).collect::<Vec<_>>().join("\n");
    let label = ui.add(egui::Label::new(RichText::new(title).color(WEAK)).truncate());
    if !description.is_empty() {
        label.on_hover_text(description);
    }
}
