//! The Seed tab: a new world with the species and the laws of the present one.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, DragValue, Slider, Ui};

use super::{
    keys::SandboxAction,
    side_panel::Tab,
    state::{Apply, SandboxNews, SandboxState},
};
use crate::{
    game::{
        input::keys::KeyButtons,
        schedule::Step,
        ui::{Screen, icons, widgets},
    },
    play::sandbox::{Sandbox, SandboxEvent},
    world::{CellGrid, Edges, Layout, MAX_MEMORY, MAX_SIDE, MAX_SPECIES, Seeding, World, usable_memory},
};

const LAYOUTS: [(Layout, &str); 5] = [
    (Layout::Territories, "Territories"),
    (Layout::Mixed, "Mixed"),
    (Layout::Stripes, "Stripes"),
    (Layout::Rings, "Rings"),
    (Layout::Symmetric, "Symmetric"),
];
const SIZES: [((u32, u32), &str); 4] =
    [((64, 40), "Small"), ((144, 90), "Usual"), ((640, 400), "Large"), ((4096, 4096), "Vast")];

/// Only what the player wants other than the present world has it, so that nothing here goes out of date.
#[derive(Resource, Clone, Copy)]
struct SeedForm {
    size: Option<(u32, u32)>,
    species: Option<usize>,
    seed: Option<u32>,
    density: f64,
    layout: Layout,
    keeps_species: bool,
}

#[derive(Message, Clone, Copy)]
enum SeedRequest {
    Sow,
    Empty,
    Resize,
}

impl SeedForm {
    fn seeding(self, world: &World) -> Seeding {
        // A huge world that is mostly empty is no size to fill with soup unasked.
        let area = world.grid().area();
        let is_fillable = area.cells() <= (1 << 22).max(2000 * world.grid().population()) && world.edges != Edges::Open;
        let (width, height) = self.size.unwrap_or(if is_fillable { (area.width(), area.height()) } else { SIZES[1].0 });
        let species = self.species.unwrap_or(world.species().len());
        Seeding {
            width,
            height,
            species,
            density: self.density,
            layout: self.layout,
            seed: self.seed.unwrap_or(world.seed),
        }
    }
}

pub fn plugin(app: &mut App) {
    let form = SeedForm {
        size: None,
        species: None,
        seed: None,
        density: 0.37,
        layout: Layout::Territories,
        keeps_species: true,
    };
    app.insert_resource(form).add_message::<SeedRequest>();
    app.add_systems(PreUpdate, apply.in_set(Apply::Requests)).add_systems(Update, forget_wishes.in_set(Step::React));
    Tab::Seed.add(app, show);
}

fn forget_wishes(mut news: MessageReader<SandboxNews>, mut form: ResMut<SeedForm>) {
    if news.read().any(|event| **event == SandboxEvent::Replaced) {
        *form = SeedForm { size: None, species: None, seed: None, ..*form };
    }
}

fn apply(
    mut actions: MessageReader<SandboxAction>,
    mut requests: MessageReader<SeedRequest>,
    form: Res<SeedForm>,
    mut sandbox: ResMut<SandboxState>,
) {
    for _ in actions.read().filter(|action| **action == SandboxAction::Reseed) {
        sow(SeedForm { seed: Some(rand::random()), ..*form }, &mut sandbox);
    }
    for request in requests.read() {
        match request {
            SeedRequest::Sow => sow(*form, &mut sandbox),
            SeedRequest::Empty => sow(SeedForm { density: 0.0, ..*form }, &mut sandbox),
            SeedRequest::Resize => {
                let Seeding { width, height, .. } = form.seeding(sandbox.world());
                let cells = 50 * sandbox.world().grid().weight();
                sandbox.edit_cells("Resize", cells, move |world| world.resize(width, height));
            }
        }
    }
}

fn sow(form: SeedForm, sandbox: &mut Sandbox) {
    let old = sandbox.world().clone();
    let seeding = form.seeding(&old);
    sandbox.replace_later("Seed a world", move |progress| {
        let mut world = if seeding.density > 0.0 {
            seeding.grow(usable_memory(MAX_MEMORY), progress).map_err(|why| format!("Could not seed: {why}."))?
        } else {
            World::new(CellGrid::new(seeding.width, seeding.height), seeding.species)
        };
        if form.keeps_species {
            let mut cast =
                World::of(CellGrid::new(1, 1), old.species().iter().take(seeding.species).cloned().collect());
            while cast.species().len() < seeding.species && cast.add_species().is_some() {}
            world = world.with_species(cast.species().into());
        }
        world.set_edges(old.edges);
        Ok(World { invasion: old.invasion, seed: seeding.seed, ..world })
    });
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    mut form: ResMut<SeedForm>,
    mut requests: MessageWriter<SeedRequest>,
    mut actions: MessageWriter<SandboxAction>,
) {
    let before = form.seeding(sandbox.world());
    let mut wanted = before;
    Tab::Seed.show(&mut screen, |ui| {
        size_fields(ui, &mut wanted);
        soup_fields(ui, &mut wanted);
        widgets::field(ui, "Seed", |ui| {
            ui.add_sized([(ui.available_width() - 40.0).max(20.0), 26.0], DragValue::new(&mut wanted.seed));
            actions.icon(ui, icons::DICE, SandboxAction::Reseed, " with a fresh seed");
        });
        ui.checkbox(&mut form.keeps_species, "Keep my rules, names and colours");
        requests
            .write_batch(widgets::wide(ui, widgets::primary("Seed a new world")).clicked().then_some(SeedRequest::Sow));
        ui.columns_const(|[left, right]| {
            requests
                .write_batch(widgets::wide(left, Button::new("Empty world")).clicked().then_some(SeedRequest::Empty));
            let resize = widgets::wide(right, Button::new("Resize this one"));
            let resize = resize.on_hover_text("Give this world the size above, with what it holds in the middle");
            requests.write_batch(resize.clicked().then_some(SeedRequest::Resize));
        });
    });
    let size = (wanted.width, wanted.height);
    form.size = Some(size).filter(|_| size != (before.width, before.height)).or(form.size);
    form.species = Some(wanted.species).filter(|_| wanted.species != before.species).or(form.species);
    form.seed = Some(wanted.seed).filter(|_| wanted.seed != before.seed).or(form.seed);
    form.density = wanted.density;
    form.layout = wanted.layout;
}

fn size_fields(ui: &mut Ui, seeding: &mut Seeding) {
    let mut size = (seeding.width, seeding.height);
    widgets::segments(ui, &mut size, &SIZES, ui.available_width());
    widgets::field(ui, "Size", |ui| {
        ui.add_sized([80.0, 26.0], DragValue::new(&mut size.0).range(1..=MAX_SIDE)).on_hover_text("Width");
        ui.label("×");
        ui.add_sized([80.0, 26.0], DragValue::new(&mut size.1).range(1..=MAX_SIDE)).on_hover_text("Height");
    });
    seeding.width = size.0;
    seeding.height = size.1;
}

fn soup_fields(ui: &mut Ui, seeding: &mut Seeding) {
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(20.0);
    let species = Slider::new(&mut seeding.species, 1..=MAX_SPECIES).logarithmic(true).smart_aim(false);
    widgets::field(ui, "Species", |ui| ui.add(species));
    let mut percent = seeding.density * 100.0;
    let density = Slider::new(&mut percent, 0.0..=100.0).max_decimals(0).suffix("%");
    if widgets::field(ui, "Density", |ui| ui.add(density)).changed() {
        seeding.density = percent / 100.0;
    }
    widgets::field(ui, "Layout", |ui| {
        let name = LAYOUTS.iter().find(|(layout, _)| *layout == seeding.layout).map_or("", |(_, name)| name);
        ComboBox::from_id_salt("layout").selected_text(name).width(ui.available_width()).show_ui(ui, |ui| {
            for (layout, name) in LAYOUTS {
                ui.selectable_value(&mut seeding.layout, layout, name);
            }
        });
    });
}
