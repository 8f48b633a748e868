//! A species' rule and bite in numbers: switched, typed or named.

use bevy_egui::egui::{self, Align2, Color32, Ui, vec2};

use crate::{
    game::ui::{
        icons,
        theme::{CARD, STAGE, TEXT, WEAK},
        widgets::{self, Typed},
    },
    world::{NAMED_RULES, Species},
};

pub fn show(ui: &mut Ui, Species { rule, bite, eats, .. }: &mut Species, tint: Color32) {
    if let Some(kin) = switches(ui, ("Born", "Born with"), 1, tint, |kin| rule.born(kin)) {
        *rule = rule.toggle_birth(kin);
    }
    if let Some(kin) = switches(ui, ("Survives", "Survives with"), 0, tint, |kin| rule.survives(kin)) {
        *rule = rule.toggle_survival(kin);
    }
    if !eats.is_empty()
        && let Some(kin) = switches(ui, ("Bites", "Bites with"), 1, tint, |kin| bite.takes(kin))
    {
        *bite = bite.toggle(kin);
    }
    widgets::field(ui, "Rule", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // Half a rule is a rule too, and would kill the species in a running world.
        if let Some(Typed::Entered(typed)) = widgets::parsed_field(ui, "Rule", rule, ui.available_width() - 32.0) {
            *rule = typed;
        }
        let button = widgets::tile(ui, "Named rules", vec2(30.0, 26.0), false, CARD).on_hover_text("Named rules");
        icons::paint(ui.painter(), icons::MENU, button.rect.shrink(7.0), TEXT);
        egui::Popup::menu(&button).show(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, named) in NAMED_RULES {
                ui.selectable_value(rule, named, name).on_hover_text(named.to_string());
            }
        });
    });
}

/// A switch for each number of kin from `least` on. Returns the one that was clicked.
fn switches(
    ui: &mut Ui,
    (label, phrase): (&str, &str),
    least: u8,
    tint: Color32,
    is_on: impl Fn(u8) -> bool,
) -> Option<u8> {
    widgets::field(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(((ui.available_width() - 16.0) / 9.0).max(4.0), 26.0);
        let is_clicked = |&kin: &u8| {
            let name = format!("{phrase} {kin} kin");
            let switch = ui.add_enabled_ui(kin >= least, |ui| {
                let switch = widgets::tile(ui, &name, size, false, CARD);
                let mut ink = WEAK;
                if is_on(kin) {
                    ui.painter().rect_filled(switch.rect, 6, tint);
                    ink = if tint.intensity() > 0.35 { STAGE } else { TEXT };
                }
                widgets::text(ui, switch.rect.center(), Align2::CENTER_CENTER, &kin.to_string(), (13.5, ink), 20.0);
                switch
            });
            switch.inner.on_hover_text(name).on_disabled_hover_text("It takes at least one neighbour").clicked()
        };
        (0..=8).filter(is_clicked).last()
    })
}
