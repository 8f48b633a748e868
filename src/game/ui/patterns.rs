//! The Patterns tab: the library, to search and to stamp from.

use bevy_egui::egui::{Key, TextEdit, Ui, vec2};

use super::{
    Interface,
    theme::{self, CARD},
    thumbnails,
    tools::Stamp,
    widgets,
};
use crate::{
    play::library::{Pattern, patterns},
    world::World,
};

impl Interface {
    pub(super) fn search_ui(&mut self, ui: &mut Ui) {
        let field = ui.add(
            TextEdit::singleline(&mut self.search)
                .hint_text("Search: gun, Conway, oscillator…")
                .margin(vec2(7.0, 5.0))
                .desired_width(f32::INFINITY),
        );
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(pattern) = patterns().iter().find(|pattern| pattern.matches(&self.search))
        {
            self.hold(pattern);
        }
    }

    fn hold(&mut self, pattern: &Pattern) {
        self.tools.stamp = Some(Stamp { name: pattern.name.clone(), pattern: World::new(pattern.cells.clone(), 1) });
    }

    pub(super) fn patterns_ui(&mut self, ui: &mut Ui) {
        let found: Vec<&Pattern> = patterns().iter().filter(|pattern| pattern.matches(&self.search)).collect();
        if found.is_empty() {
            widgets::hint(
                ui,
                "Nothing here by that name. Copy any pattern's RLE from the web and paste it on the board instead.",
            );
        }
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        let size = vec2(((ui.available_width() - 11.0) / 3.0).max(8.0), 86.0);
        for group in found.chunk_by(|a, b| a.behaviour.group() == b.behaviour.group()) {
            widgets::section(ui, group[0].behaviour.group());
            for row in group.chunks(3) {
                ui.horizontal(|ui| {
                    for &pattern in row {
                        let is_held = self.tools.stamp.as_ref().is_some_and(|stamp| stamp.name == pattern.name);
                        let tile = widgets::tile(ui, &pattern.name, size, is_held, CARD);
                        let picture = tile.rect.shrink(6.0).with_max_y(tile.rect.bottom() - 30.0);
                        thumbnails::pattern(
                            ui,
                            picture,
                            &pattern.cells,
                            theme::color(self.palette.color(self.tools.species)),
                        );
                        widgets::caption(ui, tile.rect.center_bottom() - vec2(0.0, 3.0), &pattern.name, size.x - 2.0);
                        if tile
                            .on_hover_text(format!(
                                "{}\n{}\n{}",
                                pattern.name,
                                pattern.behaviour.describe(),
                                pattern.credit
                            ))
                            .clicked()
                        {
                            self.hold(pattern);
                        }
                    }
                });
            }
        }
    }
}
