//! The Species tab: who lives here, which one the brush paints, and the rules.

use bevy_egui::egui::{self, Align2, Button, Color32, ComboBox, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::{
    Interface,
    theme::{self, CARD, STAGE, TEXT, WEAK},
    widgets,
};
use crate::{
    formats::{MAX_NAME, grouped},
    play::sandbox::Sandbox,
    world::{Edges, MAX_SPECIES, NAMED_RULES, Rgb, Rule, SpeciesId, World, spare_labels},
};

const ROW: f32 = 30.0;

impl Interface {
    pub(super) fn species_ui(&mut self, ui: &mut Ui, sandbox: &mut Sandbox) {
        let count = sandbox.world().species().len();
        self.tools.species = self.tools.species.min((count - 1) as SpeciesId);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let height = (ui.clip_rect().height() - 345.0).max(3.5 * ROW);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
                ui,
                ROW,
                count,
                |ui, rows| {
                    rows.for_each(|id| self.species_row_ui(ui, sandbox.world(), id as SpeciesId));
                },
            );
        });
        let chosen = self.tools.species;
        self.editor_ui(ui, sandbox, chosen);
        ui.columns_const(|[left, right]| {
            if left
                .add_enabled_ui(count < MAX_SPECIES, |ui| widgets::wide(ui, Button::new("Add species")))
                .inner
                .clicked()
            {
                let world = sandbox.world();
                self.tools.species = spare_labels(world.species())
                    .next()
                    .map_or(0, |label| world.species().partition_point(|other| other.label < label))
                    as SpeciesId;
                sandbox.edit_cells("Add a species", 8 * world.grid().weight(), |world| _ = world.add_species());
            }
            let remove = right.add_enabled_ui(count > 1, |ui| widgets::wide(ui, Button::new("Remove"))).inner;
            if remove.on_hover_text("Remove this species and its organisms").clicked() {
                sandbox.edit_cells("Remove a species", 8 * sandbox.world().grid().weight(), move |world| {
                    world.remove_species(chosen)
                });
            }
        });
        widgets::section(ui, "This world");
        Self::laws_ui(ui, sandbox);
    }

    fn species_row_ui(&mut self, ui: &mut Ui, world: &World, id: SpeciesId) {
        let (name, color, count) =
            (self.palette.name(id), theme::color(self.palette.color(id)), world.grid().population_of(id));
        let row = widgets::tile(ui, name, vec2(ui.available_width(), ROW), id == self.tools.species, CARD);
        let (rect, rule) = (row.rect, world.species()[usize::from(id)].rule);
        ui.painter().rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(16.0, 0.0), Vec2::splat(14.0)),
            4,
            color,
        );
        let ink = if count > 0 { TEXT } else { WEAK };
        widgets::text(ui, rect.left_center() + vec2(31.0, 0.0), Align2::LEFT_CENTER, name, (14.0, ink), 76.0);
        let count = grouped(count);
        let room = rect.width() - 126.0 - 7.5 * count.len() as f32;
        widgets::text(
            ui,
            rect.left_center() + vec2(112.0, 0.5),
            Align2::LEFT_CENTER,
            &rule.name().map_or(rule.to_string(), String::from),
            (12.0, WEAK),
            room,
        );
        widgets::text(ui, rect.right_center() - vec2(9.0, 0.0), Align2::RIGHT_CENTER, &count, (13.5, ink), 110.0);
        let key = if id < 9 { format!("   ( {} )", id + 1) } else { String::new() };
        if row.on_hover_text(format!("Paint with {name}{key}")).clicked() {
            self.tools.species = id;
        }
    }

    fn editor_ui(&mut self, ui: &mut Ui, sandbox: &mut Sandbox, id: SpeciesId) {
        let species = &sandbox.world().species()[usize::from(id)];
        let (mut name, mut color, mut rule) =
            (species.name.clone().unwrap_or_default(), self.palette.color(id).0, species.rule);
        let (before, index) = (rule, usize::from(id));
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            if ui.color_edit_button_srgb(&mut color).on_hover_text("Colour").changed() {
                sandbox.edit("Change a colour", |world| world.species_mut()[index].color = Some(Rgb(color)));
            }
            let field = TextEdit::singleline(&mut name)
                .hint_text(self.palette.name(id))
                .char_limit(MAX_NAME)
                .margin(vec2(7.0, 5.0));
            if ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Name").changed() {
                name.retain(|character| !character.is_control());
                sandbox.edit("Rename a species", |world| {
                    world.species_mut()[index].name = Some(name).filter(|name| !name.is_empty())
                });
            }
        });
        widgets::field(ui, "Rule", |ui| {
            let title = format!("{}   {rule}", rule.name().unwrap_or("Custom"));
            let combo = ComboBox::from_id_salt("rule")
                .selected_text(title)
                .width(ui.available_width())
                .truncate()
                .show_ui(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for (name, named) in NAMED_RULES {
                        ui.selectable_value(&mut rule, named, name).on_hover_text(named.to_string());
                    }
                });
            combo.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Rule"));
        });
        let tint = theme::color(Rgb(color));
        if let Some(kin) = toggles_ui(ui, ("Born", "Born with"), 1, tint, |kin| rule.born(kin)) {
            rule = rule.toggle_birth(kin);
        }
        if let Some(kin) = toggles_ui(ui, ("Survives", "Survives with"), 0, tint, |kin| rule.survives(kin)) {
            rule = Rule::toggle_survival(rule, kin);
        }
        if rule != before {
            sandbox.edit("Change a rule", |world| world.species_mut()[index].rule = rule);
        }
    }

    fn laws_ui(ui: &mut Ui, sandbox: &mut Sandbox) {
        let world = sandbox.world();
        let (mut edges, mut invasion, was_open) = (world.edges, world.invasion, world.edges == Edges::Open);
        if widgets::laws(ui, &mut edges, &mut invasion) {
            let moves = was_open != (edges == Edges::Open);
            sandbox.edit_cells("Change the laws", if moves { 50 * world.grid().weight() } else { 0 }, move |world| {
                world.set_edges(edges);
                world.invasion = invasion;
            });
        }
    }
}

/// A switch for each number of kin from `least` on. Returns the one that was clicked.
fn toggles_ui(
    ui: &mut Ui,
    (label, phrase): (&str, &str),
    least: u8,
    tint: Color32,
    is_on: impl Fn(u8) -> bool,
) -> Option<u8> {
    widgets::field(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(((ui.available_width() - 16.0) / 9.0).max(4.0), 26.0);
        let toggle = |&kin: &u8| {
            let name = format!("{phrase} {kin} kin");
            let switch = ui.add_enabled_ui(kin >= least, |ui| {
                let switch = widgets::tile(ui, &name, size, false, CARD);
                if is_on(kin) {
                    ui.painter().rect_filled(switch.rect, 6, tint);
                }
                let ink = if !is_on(kin) {
                    WEAK
                } else if tint.intensity() > 0.35 {
                    STAGE
                } else {
                    TEXT
                };
                widgets::text(ui, switch.rect.center(), Align2::CENTER_CENTER, &kin.to_string(), (13.5, ink), 20.0);
                switch
            });
            switch
                .inner
                .on_hover_text(name)
                .on_disabled_hover_text("Birth from nothing would fill the whole world at once")
                .clicked()
        };
        (0..=8).filter(toggle).last()
    })
}
