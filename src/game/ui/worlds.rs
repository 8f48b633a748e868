//! The Worlds tab: the gallery, and a surprise.

use bevy_egui::egui::{Align2, Ui, vec2};

use super::{
    Interface,
    theme::{CARD, TEXT},
    widgets,
};
use crate::{
    engine::Engine,
    play::{gallery::exhibits, sandbox::Sandbox, surprise},
};

/// A world is pictured this far into its run, when it has shown its character.
const PICTURED_AT: u64 = 150;

impl Interface {
    pub(super) fn worlds_ui(&mut self, ui: &mut Ui, sandbox: &mut Sandbox) {
        if widgets::wide(ui, widgets::primary("Surprise me"))
            .on_hover_text("Roll random species until a quick simulation finds a lively war")
            .clicked()
        {
            sandbox.work("Roll a surprise", true, |progress| {
                let world = surprise::roll(rand::random(), progress);
                Box::new(|sandbox| sandbox.start("Surprise", world, 30.0))
            });
        }
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let width = ((ui.available_width() - 7.0) / 2.0).max(16.0);
        for row in exhibits().chunks(2) {
            ui.horizontal(|ui| {
                for exhibit in row {
                    let tile = widgets::tile(
                        ui,
                        &exhibit.name,
                        vec2(width, width * 0.62 + 26.0),
                        sandbox.world().about.name == exhibit.name,
                        CARD,
                    );
                    self.thumbnails.world(
                        ui,
                        tile.rect.shrink(3.0).with_max_y(tile.rect.bottom() - 25.0),
                        &exhibit.name,
                        || {
                            let mut world = exhibit.world();
                            Engine::single_threaded().advance(&mut world, PICTURED_AT).ok();
                            world
                        },
                    );
                    widgets::text(
                        ui,
                        tile.rect.center_bottom() - vec2(0.0, 6.0),
                        Align2::CENTER_BOTTOM,
                        &exhibit.name,
                        (12.5, TEXT),
                        width - 6.0,
                    );
                    if tile.on_hover_text(&exhibit.blurb).clicked() {
                        sandbox.start("Open from the gallery", exhibit.world(), exhibit.speed);
                    }
                }
            });
        }
    }
}
