//! Opening and saving, and the sandbox's part of the top bar.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{
    exports::AskToExport,
    keys::SandboxAction,
    state::{Apply, MODE, SandboxNews, SandboxState, Show, come_up_paused},
};
use crate::{
    formats::{excerpt, grouped},
    game::{
        input::{Action, keys::KeyButtons},
        messages::{OpenFile, OpenWorld, WindowTitle},
        mode::Mode,
        persistence::Preferences,
        schedule::Step,
        shell::{Browse, Purpose, SaveTo},
        ui::{Screen, icons, theme::WEAK, widgets},
    },
    play::sandbox::{Sandbox, SandboxEvent},
    world::Edges,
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
    app.add_systems(EguiPrimaryContextPass, show.in_set(Show::Tabs));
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

pub fn file_name(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 40)
}

fn title(ui: &mut Ui, sandbox: &Sandbox) {
    let world = sandbox.world();
    let size = match world.edges {
        Edges::Open => "open plane".into(),
        _ => format!("{} × {}", grouped(world.grid().width().into()), grouped(world.grid().height().into())),
    };
    let title = format!("{}{}  ·  {size}", sandbox.title(), if sandbox.has_unsaved_edits() { " (edited)" } else { "" });
    let about = &world.about;
    let lines =
        [&about.name, &about.author].into_iter().filter(|line| !line.is_empty()).chain(&about.comments).take(16);
    let description = lines.map(|line| excerpt(line, 200)).collect::<Vec<_>>().join("\n");
    let label = ui.add(egui::Label::new(RichText::new(title).color(WEAK)).truncate());
    if !description.is_empty() {
        label.on_hover_text(description);
    }
}
