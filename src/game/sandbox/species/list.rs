//! The list of species, where a species and its trail are one row.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::{
    formats::grouped,
    game::{
        board::Looks,
        ui::{
            theme::{CARD, TEXT, WEAK},
            widgets,
        },
    },
    world::{SpeciesId, Trails, World},
};

const ROW: f32 = 25.0;
const GAP: f32 = 2.0;

/// Returns the species that was clicked.
pub fn show(ui: &mut Ui, world: &World, trails: &Trails, chosen: SpeciesId, looks: &Looks) -> Option<SpeciesId> {
    let heads = trails.heads();
    // Half a row shows that there are more.
    let height = (ui.clip_rect().height() - 480.0).max(6.5 * (ROW + GAP));
    let rows = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if let Some(offset) = offset_to_show(ui, heads.binary_search(&chosen).unwrap_or(0), height) {
            area = area.vertical_scroll_offset(offset);
        }
        area.show_rows(ui, ROW, heads.len(), |ui, places| {
            let row = |place: usize| {
                let id = heads[place];
                row(ui, world, Row { place, id, trail: trails.behind(id), is_chosen: id == chosen }, looks)
            };
            places.filter_map(row).last()
        })
    };
    ui.scope(rows).inner.inner
}

/// Where to scroll to when the chosen row has changed, unless that was by a click on the list.
fn offset_to_show(ui: &Ui, place: usize, height: f32) -> Option<f32> {
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default("chosen row".into()), place));
    let list = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
    (before != place && !ui.rect_contains_pointer(list))
        .then_some(((place as f32 + 1.5) * (ROW + GAP) - height).max(0.0))
}

struct Row<'a> {
    place: usize,
    id: SpeciesId,
    trail: &'a [SpeciesId],
    is_chosen: bool,
}

fn row(ui: &mut Ui, world: &World, Row { place, id, trail, is_chosen }: Row, looks: &Looks) -> Option<SpeciesId> {
    let name = looks.name(id);
    let population = world.grid().population_of(id);
    let row = widgets::tile(ui, name, vec2(ui.available_width(), ROW), is_chosen, CARD);
    let left = row.rect.left_center();
    ui.painter().rect_filled(Rect::from_center_size(left + vec2(15.0, 0.0), Vec2::splat(14.0)), 4, looks.ui_color(id));
    let ink = if population > 0 { TEXT } else { WEAK };
    let right = row.rect.right_center() - vec2(9.0, 0.0);
    let count = widgets::text(ui, right, Align2::RIGHT_CENTER, &grouped(population), (13.5, ink), 110.0);
    let mut title = widgets::text(ui, left + vec2(29.0, 0.0), Align2::LEFT_CENTER, name, (14.0, ink), 110.0);
    let mut clicked = None;
    if let Some(&first) = trail.first() {
        let strip =
            Rect::from_min_size(title.right_center() + vec2(7.0, -5.0), vec2(7.0 * trail.len().min(5) as f32, 10.0));
        paint_trail(ui, strip, trail, looks);
        let tip = format!("A trail of {}. Click to paint with it.", trail.len());
        clicked =
            ui.interact(strip, row.id.with("trail"), Sense::click()).on_hover_text(tip).clicked().then_some(first);
        title = strip;
    }
    let room = count.left() - title.right() - 16.0;
    let summary = summary(world, id, looks);
    widgets::text(ui, title.right_center() + vec2(8.0, 0.5), Align2::LEFT_CENTER, &summary, (12.0, WEAK), room);
    let key = if place < 9 { format!("   ( {} )", place + 1) } else { String::new() };
    clicked.or(row.on_hover_text(format!("Paint with {name}{key}\n{summary}")).clicked().then_some(id))
}

fn paint_trail(ui: &Ui, strip: Rect, trail: &[SpeciesId], looks: &Looks) {
    let step = vec2(strip.width() / trail.len() as f32, strip.height());
    for (place, &link) in trail.iter().enumerate() {
        let corner = strip.min + vec2(place as f32 * step.x, 0.0);
        ui.painter().rect_filled(Rect::from_min_size(corner, step), 0, looks.ui_color(link));
    }
}

/// Its food, or else its kind or its rule.
fn summary(world: &World, id: SpeciesId, looks: &Looks) -> String {
    let species = &world.species()[usize::from(id)];
    let prey: Vec<&str> = world.prey_of(id).take(8).map(|prey| looks.name(prey)).collect();
    match species.rule.name() {
        _ if !prey.is_empty() => format!("eats {}", prey.join(", ")),
        _ if species.terrain => "terrain".into(),
        _ if looks.is_growth(id) => "grows".into(),
        Some(name) => name.into(),
        None => species.rule.to_string(),
    }
}
