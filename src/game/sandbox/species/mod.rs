//! The Species tab: who lives here, who eats whom, which one the brush paints, and the world's laws.

mod bestiary;
mod color;
mod editor;
mod food_web;
mod list;
mod requests;
mod rule;

pub use bestiary::Bestiary;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use self::requests::SpeciesRequest;
use super::{side_panel::Tab, state::SandboxState, tools::Tools};
use crate::{
    game::{
        board::{Appetites, Looks},
        ui::{Screen, widgets},
    },
    world::{Edges, MAX_SPECIES, SpeciesId, World},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((requests::plugin, bestiary::plugin));
    Tab::Species.add(app, show);
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    tools: Res<Tools>,
    looks: Res<Looks>,
    appetites: Res<Appetites>,
    mut requests: MessageWriter<SpeciesRequest>,
) {
    let world = sandbox.world();
    let trails = world.trails();
    let chosen = trails.owners()[usize::from(tools.species(world))];
    // Outside the scrolling part, where they stay put.
    screen.side_panel("add or remove", |ui| {
        ui.columns_const(|[left, right]| {
            let has_room = world.species().len() < MAX_SPECIES;
            if left.add_enabled_ui(has_room, |ui| widgets::wide(ui, widgets::primary("Add species"))).inner.clicked() {
                commands.init_resource::<Bestiary>();
            }
            requests.write_batch(remove(right, chosen, trails.heads().len() > 1));
        })
    });
    Tab::Species.show(&mut screen, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if trails.heads().len() > 1 {
            requests.write_batch(food_web::show(ui, world, &trails, chosen, &looks, &appetites));
        }
        requests.write_batch(list::show(ui, world, &trails, chosen, &looks).map(SpeciesRequest::PaintWith));
        ui.add_space(3.0);
        // Text being typed for one species must not land on the next.
        let editor = ui.push_id(chosen, |ui| editor::show(ui, world, &trails, chosen, &looks));
        requests.write_batch(editor.inner);
        requests.write_batch(laws(ui, world));
    });
}

fn remove(ui: &mut Ui, chosen: SpeciesId, is_possible: bool) -> Option<SpeciesRequest> {
    let button = ui.add_enabled_ui(is_possible, |ui| widgets::wide(ui, Button::new("Remove"))).inner;
    button
        .on_hover_text("Remove the chosen species and its organisms")
        .clicked()
        .then_some(SpeciesRequest::Remove(chosen))
}

fn laws(ui: &mut Ui, world: &World) -> Option<SpeciesRequest> {
    let mut edges = world.edges;
    let mut invasion = world.invasion;
    widgets::section(ui, "This world");
    let choices = [(Edges::Wall, "Walls"), (Edges::Wrap, "Wrap"), (Edges::Open, "Open plane")];
    widgets::field(ui, "Edges", |ui| widgets::segments(ui, &mut edges, &choices, ui.available_width()));
    ui.checkbox(&mut invasion, "Invasion")
        .on_hover_text("A birth may take a rival's cell. Without it, a still life can never be harmed.");
    (edges != world.edges || invasion != world.invasion).then_some(SpeciesRequest::Laws { edges, invasion })
}
