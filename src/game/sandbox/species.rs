//! The Species tab: who lives here, which one the brush paints, and the world's laws.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Rect, ScrollArea, Ui, Vec2, vec2};

use super::{
    side_panel::Tab,
    species_editor,
    state::{Apply, SandboxState},
    tools::Tools,
};
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        input::Action,
        ui::{
            Screen,
            theme::{CARD, TEXT, WEAK},
            widgets,
        },
    },
    world::{Edges, MAX_SPECIES, Species, SpeciesId, World},
};

const ROW: f32 = 30.0;

#[derive(Message)]
enum SpeciesRequest {
    Add,
    Remove(SpeciesId),
    /// With the name of the change, for undo.
    Change(&'static str, Species),
    Laws {
        edges: Edges,
        invasion: bool,
    },
}

pub fn plugin(app: &mut App) {
    app.add_message::<SpeciesRequest>().add_systems(PreUpdate, apply.in_set(Apply::Requests));
    Tab::Species.add(app, show);
}

fn apply(mut requests: ResMut<Messages<SpeciesRequest>>, mut sandbox: ResMut<SandboxState>, mut tools: ResMut<Tools>) {
    for request in requests.drain() {
        let weight = sandbox.world().grid().weight();
        match request {
            SpeciesRequest::Add => {
                tools.paint_with(sandbox.world().place_of_next_species());
                sandbox.edit_cells("Add a species", 8 * weight, |world| _ = world.add_species());
            }
            SpeciesRequest::Remove(id) => {
                sandbox.edit_cells("Remove a species", 8 * weight, move |world| world.remove_species(id))
            }
            SpeciesRequest::Change(action, changed) => sandbox.edit(action, |world| {
                if let Some(id) = world.find_species(&changed.label) {
                    world.species_mut()[usize::from(id)] = changed;
                }
            }),
            SpeciesRequest::Laws { edges, invasion } => {
                let moves = (sandbox.world().edges == Edges::Open) != (edges == Edges::Open);
                sandbox.edit_cells("Change the laws", if moves { 50 * weight } else { 0 }, move |world| {
                    world.set_edges(edges);
                    world.invasion = invasion;
                });
            }
        }
    }
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    tools: Res<Tools>,
    looks: Res<Looks>,
    mut requests: MessageWriter<SpeciesRequest>,
    mut actions: MessageWriter<Action>,
) {
    let world = sandbox.world();
    let chosen = tools.species(world);
    Tab::Species.show(&mut screen, |ui| {
        // Above the list, where they stay put as it grows.
        requests.write_batch(add_or_remove(ui, world, chosen));
        actions.write_batch(list(ui, world, chosen, &looks).map(Action::Choose));
        let change = species_editor::show(ui, world, chosen, &looks);
        requests.write_batch(change.map(|(action, species)| SpeciesRequest::Change(action, species)));
        requests.write_batch(laws(ui, world));
    });
}

fn add_or_remove(ui: &mut Ui, world: &World, chosen: SpeciesId) -> Option<SpeciesRequest> {
    let count = world.species().len();
    ui.columns_const(|[left, right]| {
        let add = left.add_enabled_ui(count < MAX_SPECIES, |ui| widgets::wide(ui, Button::new("Add species"))).inner;
        let remove = right.add_enabled_ui(count > 1, |ui| widgets::wide(ui, Button::new("Remove"))).inner;
        let removes = remove.on_hover_text("Remove the chosen species and its organisms").clicked();
        add.clicked().then_some(SpeciesRequest::Add).or(removes.then_some(SpeciesRequest::Remove(chosen)))
    })
}

/// Returns the species that was clicked.
fn list(ui: &mut Ui, world: &World, chosen: SpeciesId, looks: &Looks) -> Option<SpeciesId> {
    let height = (ui.clip_rect().height() - 345.0).max(3.5 * ROW);
    let rows = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW, world.species().len(), |ui, rows| {
            rows.map(|id| id as SpeciesId).filter(|&id| row(ui, world, id, id == chosen, looks)).last()
        })
    };
    ui.scope(rows).inner.inner
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, world: &World, id: SpeciesId, is_chosen: bool, looks: &Looks) -> bool {
    let name = looks.name(id);
    let rule = world.species()[usize::from(id)].rule;
    let population = world.grid().population_of(id);
    let row = widgets::tile(ui, name, vec2(ui.available_width(), ROW), is_chosen, CARD);
    let left = row.rect.left_center();
    ui.painter().rect_filled(Rect::from_center_size(left + vec2(16.0, 0.0), Vec2::splat(14.0)), 4, looks.ui_color(id));
    let ink = if population > 0 { TEXT } else { WEAK };
    let count = widgets::text(
        ui,
        row.rect.right_center() - vec2(9.0, 0.0),
        Align2::RIGHT_CENTER,
        &grouped(population),
        (13.5, ink),
        110.0,
    );
    let title = widgets::text(ui, left + vec2(31.0, 0.0), Align2::LEFT_CENTER, name, (14.0, ink), 110.0);
    let rule_name = rule.name().map_or(rule.to_string(), String::from);
    let room = count.left() - title.right() - 16.0;
    widgets::text(ui, title.right_center() + vec2(8.0, 0.5), Align2::LEFT_CENTER, &rule_name, (12.0, WEAK), room);
    let key = if id < 9 { format!("   ( {} )", id + 1) } else { String::new() };
    row.on_hover_text(format!("Paint with {name}{key}\n{rule}")).clicked()
}

fn laws(ui: &mut Ui, world: &World) -> Option<SpeciesRequest> {
    let mut edges = world.edges;
    let mut invasion = world.invasion;
    widgets::section(ui, "This world");
    let choices = [(Edges::Wall, "Walls"), (Edges::Wrap, "Wrap"), (Edges::Open, "Open")];
    widgets::field(ui, "Edges", |ui| widgets::segments(ui, &mut edges, &choices, ui.available_width()));
    ui.checkbox(&mut invasion, "Invasion")
        .on_hover_text("A birth may take a rival's cell. Without it, a still life can never be harmed.");
    (edges != world.edges || invasion != world.invasion).then_some(SpeciesRequest::Laws { edges, invasion })
}
