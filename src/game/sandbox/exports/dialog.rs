//! Choosing what a picture or an animation shows, with a preview.

use std::io;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, ColorImage, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2},
};

use super::{Export, order::Order};
use crate::{
    formats::grouped,
    game::{
        board::{Looks, shown_ground},
        grid::Grid,
        persistence::Preferences,
        sandbox::{
            state::{Apply, MODE, SandboxState},
            tools::Tools,
        },
        schedule::Layer,
        shell::Purpose,
        tempo::Tempo,
        ui::{
            Screen,
            theme::{STAGE, WEAK},
            widgets::{self, Typed},
        },
        view::View,
    },
    picture::{Animation, Crop, Material, Shot, Size},
    play::{job::Job, materials, sandbox::Sandbox},
    world::{Rect, World},
};

const SIZES: [(Size, &str); 4] = [
    (Size::About(640), "Small"),
    (Size::About(1280), "Medium"),
    (Size::About(1920), "Large"),
    (Size::About(3840), "Huge"),
];
const SECONDS: [(u64, &str); 4] = [(3, "3 s"), (5, "5 s"), (10, "10 s"), (20, "20 s")];
const MOST_FRAMES_A_SECOND: u64 = 25;
const PREVIEW_PIXELS: usize = 1000;
const CHOICES_WIDTH: f32 = 300.0;
/// Ages are left out of a heavy world's picture where it would take stepping more tiles than this to learn them.
const MOST_WORK_FOR_AGES: u64 = 20_000_000;

#[derive(Message)]
pub struct AskToExport {
    pub is_animated: bool,
}

/// Exists while the dialog is open.
#[derive(Resource)]
struct Dialog {
    shot: Shot,
    crops: Vec<(Crop, &'static str)>,
    /// A place in `crops`, of which two may be the same cells.
    chosen: usize,
    is_animated: bool,
    generations: u64,
    seconds: u64,
    has_legend: bool,
    previews_last: bool,
    preview: Preview,
}

/// A reduced picture, with the size of the real thing.
type Reduced<T> = (T, [usize; 2]);

#[derive(Default)]
struct Preview {
    asked: Option<(Order, bool)>,
    job: Option<Job<io::Result<Reduced<ColorImage>>>>,
    shown: Option<Reduced<TextureHandle>>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<AskToExport>().add_systems(PreUpdate, open.in_set(Apply::Afterwards));
    let is_open = resource_exists::<Dialog>.and_then(in_state(MODE));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs).run_if(is_open));
}

/// A checkpoint from which the last generations can be played again.
fn earlier(sandbox: &Sandbox) -> Option<World> {
    let now = sandbox.world().generation;
    let past = sandbox.timeline().unbroken_past(now);
    let far_enough = past.iter().rfind(|field| now - field.world.generation >= Shot::MEMORY);
    let world = &far_enough.or(past.first())?.world;
    let weight = world.grid().weight();
    (weight < 500 || weight.saturating_mul(now - world.generation) <= MOST_WORK_FOR_AGES).then(|| world.clone())
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<AskToExport>,
    mut sandbox: ResMut<SandboxState>,
    grid: Res<Grid>,
    tools: Res<Tools>,
    view: Res<View>,
    looks: Res<Looks>,
    preferences: Res<Preferences>,
) {
    let Some(&AskToExport { is_animated }) = requests.read().last() else { return };
    sandbox.pause();
    let world = sandbox.world().clone();
    let area = |area: Option<Rect>, name| Some((Crop::Area(area?.overlap(world.grid().area())?), name));
    let mut crops: Vec<_> =
        [area(tools.selection, "Selection"), area(Some(view.visible()), "View")].into_iter().flatten().collect();
    crops.extend([(Crop::World, "World"), (Crop::Core, "Core")]);
    let shot = Shot {
        earlier: earlier(&sandbox),
        ground: shown_ground(&grid, &preferences).cloned(),
        materials: if looks.is_flat { vec![Material::Trail; world.species().len()] } else { materials::of(&world) },
        crop: Crop::World,
        size: Size::About(if is_animated { 1280 } else { 1920 }),
        world,
    };
    commands.insert_resource(Dialog {
        shot,
        crops,
        chosen: 0,
        is_animated,
        // The next ten seconds of play.
        generations: (10.0 * sandbox.pace.speed.min(1000.0)).ceil() as u64,
        seconds: 10,
        has_legend: true,
        previews_last: false,
        preview: Preview::default(),
    });
}

impl Dialog {
    fn animation(&self) -> Animation {
        let every = self.generations.div_ceil(self.seconds * MOST_FRAMES_A_SECOND).max(1);
        let frames = self.generations.div_ceil(every) + 1;
        Animation { generations: self.generations, every, frames_per_second: frames as f64 / self.seconds as f64 }
    }

    fn order(&self) -> Order {
        let shot = Shot { crop: self.crops[self.chosen].0, ..self.shot.clone() };
        Order { shot, animation: self.is_animated.then(|| self.animation()), has_legend: self.has_legend }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Shows");
        let crops: Vec<_> = self.crops.iter().map(|crop| crop.1).enumerate().collect();
        widgets::segments(ui, &mut self.chosen, &crops, CHOICES_WIDTH);
        if self.crops[self.chosen].0 == Crop::Core {
            widgets::hint(ui, "Most of the life, without what has flown far.");
        }
        widgets::section(ui, "Size");
        widgets::segments(ui, &mut self.shot.size, &SIZES, CHOICES_WIDTH);
        if self.is_animated {
            widgets::section(ui, "Length");
            ui.horizontal(|ui| {
                let typed = widgets::parsed_field(ui, "Generations", &self.generations, 90.0);
                if let Some(Typed::SoFar(generations) | Typed::Entered(generations)) = typed {
                    self.generations = generations;
                }
                ui.label("generations, in");
            });
            widgets::segments(ui, &mut self.seconds, &SECONDS, CHOICES_WIDTH);
            widgets::section(ui, "Preview");
            widgets::segments(
                ui,
                &mut self.previews_last,
                &[(false, "First frame"), (true, "Last frame")],
                CHOICES_WIDTH,
            );
        }
        ui.add_space(4.0);
        ui.checkbox(&mut self.has_legend, "Legend");
    }

    fn summary(&self) -> String {
        let Some((_, [width, height])) = self.preview.shown.as_ref().filter(|_| self.preview.job.is_none()) else {
            return "Drawing…".into();
        };
        let pace = match self.animation().every {
            _ if !self.is_animated => String::new(),
            1 => ", every generation".into(),
            every => format!(", {} generations a frame", grouped(every)),
        };
        format!("{} × {} pixels{pace}", grouped(*width as u64), grouped(*height as u64))
    }
}

impl Preview {
    /// A new order cancels the work on the last.
    fn ask(&mut self, context: &egui::Context, wanted: (Order, bool)) {
        if self.asked.as_ref() != Some(&wanted) {
            self.asked = Some(wanted.clone());
            self.job = Some(Job::spawn(move |progress| {
                let full = wanted.0.still(wanted.1, progress)?;
                let small = full.reduced_to(PREVIEW_PIXELS);
                Ok((
                    ColorImage::from_rgb([small.width, small.height], small.pixels.as_flattened()),
                    [full.width, full.height],
                ))
            }));
        }
        if let Some(Ok(Ok((image, size)))) = Job::collect(&mut self.job) {
            self.shown = Some((context.load_texture("export", image, TextureOptions::LINEAR), size));
        }
    }

    fn show(&self, ui: &mut Ui, size: egui::Vec2) {
        let room = ui.allocate_response(size, Sense::hover()).rect;
        ui.painter().rect_filled(room, 6, STAGE);
        let Some((texture, _)) = &self.shown else {
            widgets::text(ui, room.center(), Align2::CENTER_CENTER, "Drawing…", (14.0, WEAK), room.width());
            return;
        };
        let fitted = texture.size_vec2() * (room.shrink(6.0).size() / texture.size_vec2()).min_elem();
        let tint = if self.job.is_some() { egui::Color32::GRAY } else { egui::Color32::WHITE };
        let all = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), egui::Rect::from_center_size(room.center(), fitted), all, tint);
    }
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut dialog: ResMut<Dialog>,
    mut exports: MessageWriter<Export>,
    mut tempo: ResMut<Tempo>,
) {
    let size = (screen.window.size() - vec2(CHOICES_WIDTH + 90.0, 110.0)).clamp(vec2(80.0, 80.0), vec2(640.0, 440.0));
    let mut is_answered = false;
    let is_dismissed = screen.modal("export", |ui| {
        ui.set_width(size.x + CHOICES_WIDTH + 18.0);
        ui.heading(if dialog.is_animated { "Record a GIF" } else { "Export a PNG" });
        ui.horizontal_top(|ui| {
            dialog.preview.show(ui, size);
            ui.add_space(4.0);
            ui.vertical(|ui| {
                dialog.show_choices(ui);
                widgets::hint(ui, &dialog.summary());
                ui.horizontal(|ui| {
                    let is_confirmed = ui.add(widgets::primary("Export…")).clicked();
                    is_answered = is_confirmed | ui.button("Cancel").clicked();
                    let purpose = if dialog.is_animated { Purpose::Animation } else { Purpose::Picture };
                    let export =
                        |order: Order| Export::new(purpose, "", move |out, progress| order.write(out, progress));
                    exports.write_batch(is_confirmed.then(|| export(dialog.order())));
                });
            });
        });
    });
    let wanted = (dialog.order(), dialog.previews_last);
    dialog.preview.ask(&screen.context, wanted);
    tempo.ask_for(Tempo::Ticking, dialog.preview.job.is_some());
    if is_answered || is_dismissed {
        commands.remove_resource::<Dialog>();
    }
}
