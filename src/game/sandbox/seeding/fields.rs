//! The Seed tab's fields.

use bevy_egui::egui::{ComboBox, DragValue, Slider, SliderClamping, Ui};

use super::form::{SeedForm, USUAL_SIZE};
use crate::{
    game::ui::{theme, widgets},
    picture::Palette,
    world::{Landscape, Layout, MAX_SIDE, MAX_SPECIES, Sowing, World},
};

const SIZES: [((u32, u32), &str); 4] =
    [((64, 40), "Small"), (USUAL_SIZE, "Usual"), ((640, 400), "Large"), ((4096, 4096), "Vast")];
pub const LAYOUTS: [(Layout, &str); 6] = [
    (Layout::Territories, "Territories"),
    (Layout::Mixed, "Mixed"),
    (Layout::Patches, "Patches"),
    (Layout::Stripes, "Stripes"),
    (Layout::Rings, "Rings"),
    (Layout::Symmetric, "Symmetric"),
];
const LANDSCAPES: [(Landscape, &str); 5] = [
    (Landscape::Keep, "As it is"),
    (Landscape::None, "None"),
    (Landscape::Islands, "Islands"),
    (Landscape::Caves, "Caves"),
    (Landscape::Rooms, "Rooms"),
];

pub fn size(ui: &mut Ui, form: &mut SeedForm, world: &World) {
    let before = form.size(world);
    let mut size = before;
    widgets::segments(ui, &mut size, &SIZES, ui.available_width());
    widgets::field(ui, "Size", |ui| {
        ui.add_sized([80.0, 26.0], DragValue::new(&mut size.0).range(1..=MAX_SIDE)).on_hover_text("Width");
        ui.label("×");
        ui.add_sized([80.0, 26.0], DragValue::new(&mut size.1).range(1..=MAX_SIDE)).on_hover_text("Height");
    });
    form.size = Some(size).filter(|&size| size != before).or(form.size);
}

/// The number of species and their density, for a classic world.
pub fn soup(ui: &mut Ui, form: &mut SeedForm, parent: &World) {
    let mut count = parent.species().len();
    let species = Slider::new(&mut count, 1..=MAX_SPECIES).logarithmic(true).smart_aim(false);
    if widgets::field(ui, "Species", |ui| ui.add(species)).changed() {
        form.species = Some(count);
    }
    if let Some(density) = percentage(ui, "Density", form.density) {
        form.set_density(density);
    }
}

pub fn arrangement(ui: &mut Ui, form: &mut SeedForm, sowing: &Sowing) {
    form.layout = choice(ui, "Layout", sowing.layout, &LAYOUTS).or(form.layout);
    form.landscape = choice(ui, "Stone", sowing.landscape, &LANDSCAPES).unwrap_or(form.landscape);
}

pub fn shares(ui: &mut Ui, form: &mut SeedForm, parent: &World, sowing: &Sowing) {
    let palette = Palette::of(parent.species());
    widgets::section(ui, "Each one's share of the cells");
    for id in parent.living_species() {
        ui.visuals_mut().selection.bg_fill = theme::color(palette.color(id));
        if let Some(share) = percentage(ui, palette.name(id), sowing.shares[usize::from(id)]) {
            form.set_share(&parent.species()[usize::from(id)], share);
        }
    }
}

/// Returns a new share, if the player has set one.
pub fn percentage(ui: &mut Ui, label: &str, share: f64) -> Option<f64> {
    let mut percent = share * 100.0;
    let slider = Slider::new(&mut percent, 0.0..=100.0).clamping(SliderClamping::Edits);
    let slider = slider.max_decimals(usize::from(share < 0.01 && share > 0.0)).suffix("%");
    widgets::field(ui, label, |ui| ui.add(slider)).changed().then_some(percent / 100.0)
}

/// Returns another choice, if the player has made one.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, present: T, choices: &[(T, &str)]) -> Option<T> {
    let mut chosen = present;
    let name = choices.iter().find(|(choice, _)| *choice == present).map_or("", |(_, name)| name);
    widgets::field(ui, label, |ui| {
        ComboBox::from_id_salt(label).selected_text(name).width(ui.available_width()).show_ui(ui, |ui| {
            choices.iter().for_each(|&(choice, name)| _ = ui.selectable_value(&mut chosen, choice, name));
        })
    });
    Some(chosen).filter(|&chosen| chosen != present)
}
