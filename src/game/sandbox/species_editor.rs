//! The controls for one species: its colour, name and rule.

use bevy_egui::egui::{self, Align2, Color32, PopupCloseBehavior, TextEdit, Ui, Vec2, color_picker, vec2};

use crate::{
    formats::MAX_NAME,
    game::{
        board::Looks,
        ui::{
            icons,
            theme::{self, CARD, STAGE, TEXT, WEAK},
            widgets,
        },
    },
    picture::Palette,
    world::{NAMED_RULES, Rgb, Rule, Species, SpeciesId, World},
};

/// Returns the species as the player has changed it, with the name of that change.
pub fn show(ui: &mut Ui, world: &World, id: SpeciesId, looks: &Looks) -> Option<(&'static str, Species)> {
    let old = &world.species()[usize::from(id)];
    let mut new = old.clone();
    ui.horizontal(|ui| {
        new.color = color_button(ui, looks.color(id)).or(old.color);
        let mut name = old.name.clone().unwrap_or_default();
        let field =
            TextEdit::singleline(&mut name).hint_text(looks.name(id)).char_limit(MAX_NAME).margin(vec2(7.0, 5.0));
        let field = ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Name");
        field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Name"));
        if field.changed() {
            name.retain(|character| !character.is_control());
            new.name = Some(name).filter(|name| !name.is_empty());
        }
    });
    rule_controls(ui, &mut new.rule, looks.ui_color(id));
    let action = match () {
        () if new.color != old.color => "Change a colour",
        () if new.name != old.name => "Rename a species",
        () => "Change a rule",
    };
    (new != *old).then_some((action, new))
}

fn swatch(ui: &mut Ui, name: &str, color: Rgb, size: Vec2, is_chosen: bool) -> egui::Response {
    let tile = widgets::tile(ui, name, size, is_chosen, CARD);
    ui.painter().rect_filled(tile.rect.shrink(3.0), 5, theme::color(color));
    tile.on_hover_text(name)
}

/// Returns a colour that was picked.
fn color_button(ui: &mut Ui, color: Rgb) -> Option<Rgb> {
    let button = swatch(ui, "Colour", color, vec2(60.0, 28.0), false);
    let picker = |ui: &mut Ui| {
        let mut picked = color;
        ui.set_width(222.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(1.0);
            for (name, house) in Palette::HOUSES {
                if swatch(ui, &format!("{name}'s colour"), house, vec2(36.0, 30.0), house == color).clicked() {
                    picked = house;
                }
            }
        });
        picked = widgets::field(ui, "Hex", |ui| widgets::parsed_field(ui, "Hex", &color, ui.available_width()))
            .unwrap_or(picked);
        ui.spacing_mut().slider_width = 222.0;
        let mut mixed = theme::color(color);
        if color_picker::color_picker_color32(ui, &mut mixed, color_picker::Alpha::Opaque) {
            picked = Rgb([mixed.r(), mixed.g(), mixed.b()]);
        }
        picked
    };
    let menu = egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(picker).map(|menu| menu.inner).filter(|&picked| picked != color)
}

fn rule_controls(ui: &mut Ui, rule: &mut Rule, tint: Color32) {
    widgets::field(ui, "Rule", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        *rule = widgets::parsed_field(ui, "Rule", rule, ui.available_width() - 36.0).unwrap_or(*rule);
        let button = widgets::icon_button(ui, icons::MENU, "Named rules", false).on_hover_text("Named rules");
        egui::Popup::menu(&button).show(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, named) in NAMED_RULES {
                ui.selectable_value(rule, named, name).on_hover_text(named.to_string());
            }
        });
    });
    if let Some(kin) = switches(ui, ("Born", "Born with"), 1, tint, |kin| rule.born(kin)) {
        *rule = rule.toggle_birth(kin);
    }
    if let Some(kin) = switches(ui, ("Survives", "Survives with"), 0, tint, |kin| rule.survives(kin)) {
        *rule = rule.toggle_survival(kin);
    }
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
