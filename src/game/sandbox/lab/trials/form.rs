//! What the next trial is to be, and the fields that set it.

use bevy::prelude::Resource;
use bevy_egui::egui::{DragValue, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::{
    game::{
        sandbox::seeding::{LAYOUTS, SeedForm, choice, percentage},
        ui::widgets,
    },
    picture::Palette,
    play::trial::{Knob, Sweep, Trial, USUAL_ITERATIONS, USUAL_SEEDS},
    world::{Label, Layout, World},
};

/// More could not be scrolled through.
const MOST_SEEDS: u32 = 100_000;
const MOST_GENERATIONS: u64 = 1_000_000_000;
const KNOBS: [(Option<Knob>, &str); 9] = [
    (None, "Nothing"),
    (Some(Knob::Density), "Densities"),
    (Some(Knob::Layout), "Layouts"),
    (Some(Knob::Size), "Sizes"),
    (Some(Knob::Edges), "Edges"),
    (Some(Knob::Invasion), "Invasion"),
    (Some(Knob::Share), "One species' shares"),
    (Some(Knob::Rule), "One species' rules"),
    (Some(Knob::Bite), "One species' bites"),
];

#[derive(Resource)]
pub struct TrialForm {
    seeds: u32,
    first_seed: u32,
    generations: u64,
    /// In place of the Seed tab's, as is the density.
    layout: Option<Layout>,
    density: Option<f64>,
    sweep: Option<Sweep>,
}

impl Default for TrialForm {
    fn default() -> Self {
        Self {
            seeds: USUAL_SEEDS,
            first_seed: 1,
            generations: USUAL_ITERATIONS,
            layout: None,
            density: None,
            sweep: None,
        }
    }
}

impl TrialForm {
    /// Forgets what was meant for other species.
    pub fn start_over(&mut self) {
        self.layout = None;
        self.density = None;
        self.sweep = None;
    }

    /// The trial before any sweep.
    pub fn base(&self, world: &World, seeding: &SeedForm) -> Trial {
        let sowing = seeding.sowing(world);
        let mut trial = Trial::sown(world, &sowing.shares, self.layout.unwrap_or(sowing.layout));
        trial.size = seeding.size(world);
        trial.seeds = self.seeds;
        trial.first_seed = self.first_seed;
        trial.iterations = self.generations;
        if let Some(density) = self.density {
            trial.set_density(density);
        }
        trial
    }

    pub fn trials(&self, base: &Trial) -> Result<Vec<Trial>, String> {
        self.sweep.as_ref().map_or_else(|| Ok(vec![base.clone()]), |sweep| sweep.trials(base))
    }

    pub fn show(&mut self, ui: &mut Ui, base: &Trial) {
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(20.0);
        number(ui, "Seeds", DragValue::new(&mut self.seeds).range(1..=MOST_SEEDS));
        number(ui, "From", DragValue::new(&mut self.first_seed).prefix("seed "));
        let generations = DragValue::new(&mut self.generations).range(1..=MOST_GENERATIONS).speed(10);
        number(ui, "Each for", generations.suffix(" generations"));
        self.layout = choice(ui, "Layout", base.layout, &LAYOUTS).or(self.layout);
        self.density = percentage(ui, "Density", base.density()).or(self.density);
        ui.separator();
        self.show_sweep(ui, &base.parent);
    }

    fn show_sweep(&mut self, ui: &mut Ui, world: &World) {
        let palette = Palette::of(world.species());
        let label_of = |id| &world.species()[usize::from(id)].label;
        let species: Vec<_> = world.living_species().into_iter().map(|id| (label_of(id), palette.name(id))).collect();
        if let Some(knob) = choice(ui, "Compare", self.sweep.as_ref().map(|sweep| sweep.knob), &KNOBS) {
            self.sweep = knob.map(|knob| {
                let eater = species.iter().find(|(label, _)| knob == Knob::Bite && is_eater(world, label));
                let owner = eater.or(species.first()).filter(|_| knob.is_of_a_species());
                Sweep { knob, species: owner.map(|&(label, _)| label.clone()), values: knob.usual_values().into() }
            });
        }
        let Some(sweep) = &mut self.sweep else { return };
        if let Some(other) = sweep.species.as_ref().and_then(|label| choice(ui, "Of", label, &species)).cloned() {
            sweep.species = Some(other);
        }
        let values = TextEdit::multiline(&mut sweep.values).desired_rows(2).char_limit(400).return_key(None);
        let values = ui.add(values.desired_width(f32::INFINITY)).on_hover_text("The values, with commas between them");
        values.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Values"));
    }
}

fn is_eater(world: &World, label: &Label) -> bool {
    world.find_species(label).is_some_and(|id| world.prey_of(id).next().is_some())
}

fn number(ui: &mut Ui, label: &str, value: DragValue) {
    widgets::field(ui, label, |ui| ui.add_sized([ui.available_width(), 26.0], value));
}
