//! The Seed tab: the recipe for a new world.

use bevy_egui::egui::{Button, ComboBox, DragValue, Slider, Ui};

use super::{actions::Action, icons, widgets};
use crate::{
    play::sandbox::Sandbox,
    world::{CellGrid, Edges, Layout, MAX_MEMORY, MAX_SIDE, MAX_SPECIES, Seeding, Species, World, usable_memory},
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

pub struct Form {
    seeding: Seeding,
    edges: Edges,
    invasion: bool,
    keeps_species: bool,
}

impl Form {
    pub fn for_world(world: &World) -> Self {
        let seeding =
            Seeding { width: 144, height: 90, species: 4, density: 0.37, layout: Layout::Territories, seed: 1 };
        let mut form = Self { seeding, edges: Edges::Wrap, invasion: false, keeps_species: true };
        form.follow(world);
        form
    }

    /// Takes over what can be told from a world.
    pub fn follow(&mut self, world: &World) {
        // A huge world that is mostly empty is no size to fill with soup unasked.
        let area = world.grid().area();
        if area.cells() <= (1 << 22).max(2000 * world.grid().population()) && world.edges != Edges::Open {
            (self.seeding.width, self.seeding.height) = (area.width(), area.height());
        }
        (self.seeding.species, self.seeding.seed, self.edges, self.invasion) =
            (world.species().len(), world.seed, world.edges, world.invasion);
    }

    pub fn reseed(&mut self, sandbox: &mut Sandbox) {
        self.seeding.seed = rand::random();
        self.sow(sandbox, self.seeding.density);
    }

    fn sow(&self, sandbox: &mut Sandbox, density: f64) {
        let (seeding, edges, invasion) = (Seeding { density, ..self.seeding }, self.edges, self.invasion);
        let kept = if self.keeps_species { sandbox.world().species().to_vec() } else { Vec::new() };
        sandbox.replace_later("Seed a world", move |progress| {
            let mut world = match density {
                0.0 => World {
                    seed: seeding.seed,
                    ..World::new(CellGrid::new(seeding.width, seeding.height), seeding.species)
                },
                _ => seeding
                    .grow(usable_memory(MAX_MEMORY), progress)
                    .map_err(|why| format!("Could not seed: {why}."))?,
            };
            if kept.len() == world.species().len() {
                world = world.with_species(kept);
            } else {
                for (new, old) in world.species_mut().iter_mut().zip(kept) {
                    *new = Species { label: new.label.clone(), ..old };
                }
            }
            world.set_edges(edges);
            Ok(World { invasion, ..world })
        });
    }

    pub fn show(&mut self, ui: &mut Ui, sandbox: &mut Sandbox) {
        let seeding = &mut self.seeding;
        let mut size = (seeding.width, seeding.height);
        widgets::segments(ui, &mut size, &SIZES, ui.available_width());
        (seeding.width, seeding.height) = size;
        widgets::field(ui, "Size", |ui| {
            ui.add_sized([80.0, 26.0], DragValue::new(&mut seeding.width).range(1..=MAX_SIDE)).on_hover_text("Width");
            ui.label("×");
            ui.add_sized([80.0, 26.0], DragValue::new(&mut seeding.height).range(1..=MAX_SIDE)).on_hover_text("Height");
        });
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(20.0);
        widgets::field(ui, "Species", |ui| {
            ui.add(Slider::new(&mut seeding.species, 1..=MAX_SPECIES).logarithmic(true).smart_aim(false))
        });
        let mut percent = seeding.density * 100.0;
        if widgets::field(ui, "Density", |ui| {
            ui.add(Slider::new(&mut percent, 0.0..=100.0).max_decimals(0).suffix("%"))
        })
        .changed()
        {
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
        let rolls = widgets::field(ui, "Seed", |ui| {
            ui.add_sized([(ui.available_width() - 40.0).max(20.0), 26.0], DragValue::new(&mut seeding.seed));
            widgets::icon_button(ui, icons::DICE, "Reseed", false)
                .on_hover_text(Action::Reseed.tooltip(ui.ctx(), " with a fresh seed"))
                .clicked()
        });
        if rolls {
            self.reseed(sandbox);
        }
        widgets::laws(ui, &mut self.edges, &mut self.invasion);
        ui.checkbox(&mut self.keeps_species, "Keep my rules, names and colours");
        if widgets::wide(ui, widgets::primary("Seed a new world")).clicked() {
            self.sow(sandbox, self.seeding.density);
        }
        ui.columns_const(|[left, right]| {
            if widgets::wide(left, Button::new("Empty world")).clicked() {
                self.sow(sandbox, 0.0);
            }
            if widgets::wide(right, Button::new("Resize this one"))
                .on_hover_text("Give this world the size above, with what it holds in the middle")
                .clicked()
            {
                let (width, height) = (self.seeding.width, self.seeding.height);
                sandbox.edit_cells("Resize", 50 * sandbox.world().grid().weight(), move |world| {
                    world.resize(width, height)
                });
            }
        });
    }
}
