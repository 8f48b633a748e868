//! The Seed tab: a new world with the species, the terrain and the laws of the present one.

mod fields;
mod form;

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, Ui};

pub use self::{
    fields::{LAYOUTS, choice, percentage},
    form::{SeedForm, USUAL_SIZE},
};
use super::{
    keys::SandboxAction,
    side_panel::Tab,
    state::{Apply, SandboxState},
};
use crate::{
    game::{
        input::keys::KeyButtons,
        schedule::Step,
        ui::{Screen, icons, widgets},
    },
    play::sandbox::Sandbox,
    world::{CellGrid, MAX_MEMORY, World, usable_memory},
};

/// A world that arrives by this action leaves the form's wishes as they are.
pub const SEED: &str = "Seed a world";

#[derive(Message, Clone, Copy)]
enum SeedRequest {
    Sow,
    Empty,
    Resize,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<SeedForm>().add_message::<SeedRequest>();
    app.add_systems(PreUpdate, apply.in_set(Apply::Requests)).add_systems(Update, forget_wishes.in_set(Step::React));
    Tab::Seed.add(app, show);
}

/// A wish gives way to a later change of the world.
fn forget_wishes(
    sandbox: Res<SandboxState>,
    mut form: ResMut<SeedForm>,
    mut document: Local<Option<u64>>,
    mut species: Local<usize>,
) {
    let world = sandbox.world();
    if std::mem::replace(&mut *species, world.species().len()) != world.species().len() {
        form.species = None;
    }
    if document.replace(sandbox.document()) == Some(sandbox.document()) {
        return;
    }
    if sandbox.history().next_undo() == Some(SEED) {
        form.forget_fulfilled();
    } else {
        form.start_over(world);
    }
}

fn apply(
    mut actions: MessageReader<SandboxAction>,
    mut requests: MessageReader<SeedRequest>,
    form: Res<SeedForm>,
    mut sandbox: ResMut<SandboxState>,
) {
    for _ in actions.read().filter(|action| **action == SandboxAction::Reseed) {
        sow(&form, Some(rand::random()), &mut sandbox);
    }
    for request in requests.read() {
        let (width, height) = form.size(sandbox.world());
        match request {
            SeedRequest::Sow => sow(&form, None, &mut sandbox),
            SeedRequest::Empty => {
                let parent = form.parent(sandbox.world());
                let mut world = World::of(CellGrid::new(width, height), parent.species().to_vec());
                world.set_edges(parent.edges);
                let seed = form.sowing(&parent).seed;
                sandbox.replace_later(SEED, move |_| Ok(World { invasion: parent.invasion, seed, ..world }));
            }
            SeedRequest::Resize => {
                let cells = 50 * sandbox.world().grid().weight();
                sandbox.edit_cells("Resize", cells, move |world| world.resize(width, height));
            }
        }
    }
}

fn sow(form: &SeedForm, fresh_seed: Option<u32>, sandbox: &mut Sandbox) {
    let size = form.size(sandbox.world());
    let parent = form.parent(sandbox.world());
    let mut sowing = form.sowing(&parent);
    sowing.seed = fresh_seed.unwrap_or(sowing.seed);
    sandbox.replace_later(SEED, move |progress| {
        sowing.sow(&parent, size, usable_memory(MAX_MEMORY), progress).map_err(|why| format!("Could not seed: {why}."))
    });
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    mut form: ResMut<SeedForm>,
    mut requests: MessageWriter<SeedRequest>,
    mut actions: MessageWriter<SandboxAction>,
) {
    let world = sandbox.world();
    let parent = form.parent(world);
    let sowing = form.sowing(&parent);
    let mut seed = sowing.seed;
    Tab::Seed.show(&mut screen, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(20.0);
        requests.write_batch(buttons(ui));
        ui.checkbox(&mut form.keeps_species, "Keep my species");
        fields::size(ui, &mut form, world);
        if !form.keeps_food_web(world) {
            fields::soup(ui, &mut form, &parent);
        }
        fields::arrangement(ui, &mut form, &sowing);
        widgets::field(ui, "Seed", |ui| {
            if ui.add_sized([(ui.available_width() - 40.0).max(20.0), 26.0], DragValue::new(&mut seed)).changed() {
                form.seed = Some(seed);
            }
            actions.icon(ui, icons::DICE, SandboxAction::Reseed, " with a fresh seed");
        });
        fields::shares(ui, &mut form, &parent, &sowing);
    });
}

fn buttons(ui: &mut Ui) -> Option<SeedRequest> {
    let sows = widgets::wide(ui, widgets::primary("Seed a new world")).clicked();
    ui.columns_const(|[left, right]| {
        let empties = widgets::wide(left, Button::new("Empty world")).clicked();
        let resize = widgets::wide(right, Button::new("Resize this one"));
        let resizes =
            resize.on_hover_text("Give this world the size below, with what it holds in the middle").clicked();
        let choices = [(sows, SeedRequest::Sow), (empties, SeedRequest::Empty), (resizes, SeedRequest::Resize)];
        choices.into_iter().find_map(|(is_clicked, request)| is_clicked.then_some(request))
    })
}
