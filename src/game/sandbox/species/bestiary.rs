//! The bestiary: species to add, each with a small live world of its own.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Align2, FontId, Layout, Rect, Response, ScrollArea, Ui, vec2},
};

use super::requests::SpeciesRequest;
use crate::{
    engine::Engine,
    game::{
        persistence::{DataFolder, Preferences},
        sandbox::state::{Apply, MODE, SandboxState},
        schedule::Layer,
        tempo::Tempo,
        ui::{
            Notice, Screen, icons,
            theme::{CARD, TEXT, WEAK},
            thumbnails, widgets,
        },
    },
    play::bestiary::{Creature, OwnCreatures, creatures},
    world::World,
};

const PREVIEW_SPEED: f64 = 12.0;
const HEAD_START: u64 = 12;
const LEAST_TILE: egui::Vec2 = vec2(270.0, 70.0);
const GAP: f32 = 6.0;

/// Exists while the bestiary is open.
#[derive(Resource, Default)]
pub struct Bestiary {
    /// The part of a generation that the previews are due.
    owed: f64,
    /// By whether the creature is the player's own, and its name.
    previews: HashMap<(bool, String), Preview>,
}

#[derive(Resource)]
struct Kept(OwnCreatures);

#[derive(Message)]
struct Forget(String);

/// Runs a small world over and over.
struct Preview {
    start: World,
    now: World,
}

impl Preview {
    fn new(creature: &Creature, head_start: u64) -> Self {
        let start = World { generation: 0, ..creature.preview() };
        let mut preview = Self { now: start.clone(), start };
        preview.advance(head_start);
        preview
    }

    fn advance(&mut self, generations: u64) {
        if generations == 0 {
            return;
        }
        let before = self.now.clone();
        Engine::single_threaded().advance(&mut self.now, generations).ok();
        if self.now.generation > Creature::PREVIEW_GENERATIONS || self.now.grid() == before.grid() {
            self.now = self.start.clone();
        }
    }
}

pub fn plugin(app: &mut App) {
    let kept = OwnCreatures::load(app.world().resource::<DataFolder>());
    app.insert_resource(Kept(kept)).add_message::<Forget>();
    app.add_systems(PreUpdate, keep_or_forget.in_set(Apply::Requests));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs).run_if(resource_exists::<Bestiary>));
    app.add_systems(OnExit(MODE), |mut commands: Commands| commands.remove_resource::<Bestiary>());
}

fn keep_or_forget(
    mut requests: MessageReader<SpeciesRequest>,
    mut unwanted: MessageReader<Forget>,
    sandbox: Res<SandboxState>,
    mut kept: ResMut<Kept>,
    mut notices: MessageWriter<Notice>,
) {
    for request in requests.read() {
        if let SpeciesRequest::Keep(id) = *request
            && sandbox.world().species_ids().contains(&id)
        {
            let creature = kept.0.with_free_name(Creature::of(sandbox.world(), id));
            notices.write(Notice::Note(format!("{} is in your bestiary, under Add species.", creature.name)));
            kept.0.keep(creature);
        }
    }
    unwanted.read().for_each(|Forget(name)| kept.0.forget(name));
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut bestiary: ResMut<Bestiary>,
    kept: Res<Kept>,
    preferences: Res<Preferences>,
    time: Res<Time>,
    mut tempo: ResMut<Tempo>,
    mut requests: MessageWriter<SpeciesRequest>,
    mut unwanted: MessageWriter<Forget>,
) {
    tempo.ask_for(Tempo::Moving, !preferences.flat);
    // The flash-free look gets still pictures.
    bestiary.owed += if preferences.flat { 0.0 } else { time.delta_secs_f64() * PREVIEW_SPEED };
    let generations = bestiary.owed as u64;
    bestiary.owed = bestiary.owed.fract();
    let room = (screen.window.size() - vec2(90.0, 130.0)).clamp(LEAST_TILE, vec2(1140.0, 900.0));
    let columns = ((room.x + GAP) / (LEAST_TILE.x + GAP)).floor();
    let size = vec2((room.x - 8.0) / columns - GAP, LEAST_TILE.y);
    let mut request = None;
    let mut is_closed = false;
    is_closed |= screen.modal("bestiary", |ui| {
        ui.set_width(room.x);
        ui.horizontal(|ui| {
            ui.heading("Bestiary");
            widgets::hint(ui, "Click one to add it to this world and to your brush.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_closed = widgets::dismiss(ui);
                let plain = ui.button("Design your own").on_hover_text("Starts with the classic rules and no diet");
                request = plain.clicked().then_some(SpeciesRequest::AddPlain);
            });
        });
        let own = kept.0.all().iter().map(|creature| (true, creature));
        let entries = own.chain(creatures().iter().map(|creature| (false, creature)));
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
            ui.horizontal_wrapped(|ui| {
                for (is_own, creature) in entries {
                    let tile = widgets::tile(ui, &creature.name, size, false, CARD);
                    if ui.is_rect_visible(tile.rect) {
                        let preview = bestiary.previews.entry((is_own, creature.name.clone()));
                        let preview = preview.or_insert_with(|| Preview::new(creature, HEAD_START));
                        preview.advance(generations);
                        describe(ui, tile.rect, creature, is_own, &preview.now);
                    }
                    if is_own && forget_button(ui, &tile, &creature.name).clicked() {
                        unwanted.write(Forget(creature.name.clone()));
                    } else if tile.clicked() {
                        request = Some(SpeciesRequest::Add(creature.clone()));
                    }
                }
            });
        });
    });
    if is_closed || request.is_some() {
        commands.remove_resource::<Bestiary>();
    }
    requests.write_batch(request);
}

fn describe(ui: &Ui, tile: Rect, creature: &Creature, is_own: bool, preview: &World) {
    let inside = tile.shrink(4.0);
    let picture = Rect::from_min_size(
        inside.min,
        vec2(inside.height() * preview.grid().width() as f32 / preview.grid().height() as f32, inside.height()),
    );
    thumbnails::live(ui, picture, preview);
    let words = inside.with_min_x(picture.right() + 9.0);
    let name = widgets::text(ui, words.min, Align2::LEFT_TOP, &creature.name, (14.5, TEXT), words.width() - 62.0);
    let kind = if is_own { "Yours" } else { creature.niche.title() };
    widgets::text(
        ui,
        name.right_center() + vec2(7.0, 1.0),
        Align2::LEFT_CENTER,
        &kind.to_uppercase(),
        (9.5, WEAK),
        70.0,
    );
    let sentence = ui.painter().layout(creature.sentence.clone(), FontId::proportional(12.0), WEAK, words.width());
    ui.painter().with_clip_rect(tile).galley(name.left_bottom() + vec2(0.0, 2.0), sentence, WEAK);
}

fn forget_button(ui: &Ui, tile: &Response, name: &str) -> Response {
    let corner = Rect::from_min_size(tile.rect.right_top() + vec2(-24.0, 2.0), vec2(22.0, 22.0));
    let button = ui.interact(corner, tile.id.with("forget"), egui::Sense::click());
    let label = format!("Forget {name}");
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &label));
    icons::paint(ui.painter(), icons::CLOSE, corner.shrink(4.0), if button.hovered() { TEXT } else { WEAK });
    button.on_hover_text(label)
}
