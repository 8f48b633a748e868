//! The top bar: the name, files, undo, settings and help.

use bevy_egui::egui::{self, Align, Button, Layout, PopupCloseBehavior, Rect, RichText, Ui, Vec2, vec2};

use super::{
    Interface,
    actions::Action,
    dialogs::Purpose,
    icons,
    theme::{self, WEAK},
    widgets,
};
use crate::{
    formats::{excerpt, grouped},
    game::{
        art::emblem,
        grid::{Grid, Mode},
    },
    play::store::Settings,
    world::Edges,
};

impl Interface {
    pub(super) fn top_bar_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.horizontal_centered(|ui| {
            let (_, logo) = ui.allocate_space(Vec2::splat(22.0));
            for ((x, y), color) in emblem() {
                ui.painter().rect_filled(
                    Rect::from_min_size(logo.min + vec2(x.into(), y.into()) * 7.5, Vec2::splat(6.5)),
                    2,
                    theme::color(color),
                );
            }
            ui.label(RichText::new("Kindred").size(19.0));
            ui.add_space(10.0);
            let mut mode = grid.mode();
            if widgets::segments(
                ui,
                &mut mode,
                &[(Mode::Sandbox, "Sandbox"), (Mode::Duel, "Duel"), (Mode::Puzzles, "Puzzles")],
                234.0,
            ) {
                self.switch_to(mode, grid);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                self.action_icon(ui, icons::HELP, Action::Help, "", grid);
                let settings = widgets::icon_button(ui, icons::SETTINGS, "Settings", false).on_hover_text("Settings");
                egui::Popup::menu(&settings)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| settings_ui(ui, &mut self.settings));
                if grid.mode() == Mode::Sandbox {
                    self.document_ui(ui, grid);
                }
            });
        });
    }

    /// Laid out from the right.
    fn document_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let history = grid.sandbox.history();
        for (icon, action, next) in
            [(icons::REDO, Action::Redo, history.next_redo()), (icons::UNDO, Action::Undo, history.next_undo())]
        {
            let detail = next.map_or(String::new(), |name| format!(": {}", name.to_lowercase()));
            ui.add_enabled_ui(next.is_some(), |ui| self.action_icon(ui, icon, action, &detail, grid));
        }
        ui.add_space(6.0);
        egui::Popup::menu(&ui.button("More")).show(|ui| self.file_menu_ui(ui, grid));
        self.action_button(ui, Action::Save, grid);
        self.action_button(ui, Action::Open, grid);
        ui.add_space(8.0);
        let (sandbox, world) = (&grid.sandbox, grid.sandbox.world());
        let size = match world.edges {
            Edges::Open => "open plane".into(),
            _ => format!("{} × {}", grouped(world.grid().width().into()), grouped(world.grid().height().into())),
        };
        let title =
            format!("{}{}  ·  {size}", sandbox.title(), if sandbox.has_unsaved_edits() { " (edited)" } else { "" });
        let about = &world.about;
        let lines =
            [&about.name, &about.author].into_iter().filter(|line| !line.is_empty()).chain(&about.comments).take(16);
        let description = lines.map(|line| excerpt(line, 200)).collect::<Vec<_>>().join("\n");
        let label = ui.add(egui::Label::new(RichText::new(title).color(WEAK)).truncate());
        if !description.is_empty() {
            label.on_hover_text(description);
        }
    }

    fn file_menu_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.set_min_width(210.0);
        for (name, purpose) in
            [("Save as…", Purpose::Save), ("Export a PNG…", Purpose::Picture), ("Record a GIF…", Purpose::Animation)]
        {
            if ui.button(name).clicked() {
                self.dialogs.browse(purpose, &mut grid.sandbox);
            }
        }
        if !self.settings.recent_files.is_empty() {
            widgets::section(ui, "Recent");
        }
        for path in self.settings.recent_files.clone() {
            let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 40);
            if ui.add(Button::new(name)).on_hover_text(path.display().to_string()).clicked() {
                self.open(grid, path);
            }
        }
    }
}

fn settings_ui(ui: &mut Ui, settings: &mut Settings) {
    ui.set_width(290.0);
    widgets::field(ui, "Look", |ui| {
        widgets::segments(ui, &mut settings.flat, &[(false, "Glow"), (true, "Flat and calm")], ui.available_width())
    });
    ui.checkbox(&mut settings.ground_tint, "Tint the ground each species last held");
    ui.checkbox(&mut settings.grid_lines, "Grid lines when close");
    ui.checkbox(&mut settings.forecast, "Forecast what a stamp will do");
    widgets::section(ui, "UI scale");
    let scales = [(0.75, "75%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%"), (3.0, "300%")];
    widgets::segments(ui, &mut settings.ui_scale, &scales, ui.available_width());
    if ui.ctx().zoom_factor() + 0.02 < settings.ui_scale {
        widgets::hint(ui, &format!("This window has room for {:.0}%.", 100.0 * ui.ctx().zoom_factor()));
    }
}
