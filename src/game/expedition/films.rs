//! The live specimens on cards and enemies, which are filmed in the background when first shown.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Ui};

use super::state::MODE;
use crate::{
    game::{
        schedule::Step,
        tempo::Tempo,
        ui::{theme::STAGE, thumbnails},
    },
    play::{
        expedition::{
            catalog::{Card, Enemy, Known},
            specimen,
        },
        job::Job,
    },
    world::World,
};

const GENERATIONS_PER_SECOND: f64 = 12.0;
/// The frame that stands for a film which is not playing.
const STILL: usize = 7;

#[derive(Default)]
struct Reel {
    frames: Vec<World>,
    job: Option<Job<Vec<World>>>,
}

#[derive(Resource, Default)]
pub struct Films {
    reels: HashMap<String, Reel>,
    /// Whether any has moved, or been waited for, since the last frame.
    is_busy: bool,
}

impl Films {
    pub fn card(&mut self, ui: &Ui, rect: Rect, card: Card, enemy: Known<Enemy>) {
        self.show(ui, rect, format!("{card} on {enemy}"), true, move || specimen::film(card, enemy));
    }

    pub fn enemy(&mut self, ui: &Ui, rect: Rect, enemy: Known<Enemy>, is_playing: bool) {
        self.show(ui, rect, enemy.to_string(), is_playing, move || specimen::portrait(enemy));
    }

    fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        name: String,
        is_playing: bool,
        shoot: impl FnOnce() -> Vec<World> + Send + 'static,
    ) {
        if !ui.is_rect_visible(rect) || !rect.is_positive() {
            return;
        }
        let reel = self.reels.entry(name).or_insert_with(|| Reel { job: Some(Job::spawn(|_| shoot())), ..default() });
        if let Some(frames) = Job::collect(&mut reel.job) {
            reel.frames = frames.unwrap_or_default();
        }
        self.is_busy |= is_playing || reel.job.is_some();
        let place = if is_playing { (ui.input(|input| input.time) * GENERATIONS_PER_SECOND) as usize } else { STILL };
        match reel.frames.get(place % reel.frames.len().max(1)) {
            Some(frame) => thumbnails::live(ui, rect, &cropped_to_fill(frame, rect)),
            None => _ = ui.painter().rect_filled(rect, 0, STAGE),
        }
    }
}

/// The left part, or the middle rows, that have the shape of `rect`, so that cells stay square.
fn cropped_to_fill(world: &World, rect: Rect) -> World {
    let area = world.grid().area();
    let width = ((area.height() as f32 * rect.aspect_ratio()) as u32).clamp(1, area.width());
    let height = ((area.width() as f32 / rect.aspect_ratio()) as u32).clamp(1, area.height());
    let part = area.resized(width, height);
    world.clone().with_grid(world.grid().crop(part.moved(-part.left, 0)))
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Films>();
    app.add_systems(OnEnter(MODE), |mut job: Local<Option<Job<()>>>| {
        job.get_or_insert_with(|| Job::spawn(|_| specimen::measure_appetites()));
    });
    app.add_systems(PostUpdate, keep_moving.in_set(Step::Draw));
}

fn keep_moving(mut films: ResMut<Films>, mut tempo: ResMut<Tempo>) {
    tempo.ask_for(Tempo::Ticking, std::mem::take(&mut films.is_busy));
}
