//! The sandbox's side panel and its tabs.

use bevy_egui::egui::{ScrollArea, Ui};

use super::{Interface, widgets};
use crate::game::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Species,
    Patterns,
    Worlds,
    Seed,
}

impl Interface {
    pub(super) fn side_panel_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let tabs =
            [(Tab::Species, "Species"), (Tab::Patterns, "Patterns"), (Tab::Worlds, "Worlds"), (Tab::Seed, "Seed")];
        widgets::segments(ui, &mut self.tab, &tabs, ui.available_width());
        ui.add_space(2.0);
        if self.tab == Tab::Patterns {
            self.search_ui(ui);
        }
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Species => self.species_ui(ui, &mut grid.sandbox),
            Tab::Patterns => self.patterns_ui(ui),
            Tab::Worlds => self.worlds_ui(ui, &mut grid.sandbox),
            Tab::Seed => self.form.show(ui, &mut grid.sandbox),
        });
    }
}
