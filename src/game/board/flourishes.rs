//! Short animations over the board, for moments that matter.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, FontId, Stroke, StrokeKind, emath::easing, vec2},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    art::emblem,
    overlay::{Overlay, cell},
};
use crate::{
    game::{
        messages::Cue,
        mode::Mode,
        schedule::Layer,
        tempo::Tempo,
        ui::theme::{self, HEALTH, STAGE},
    },
    play::edit::Point,
};

/// How fast a collapse spreads, in cells a second, and how long each cell takes to go.
const COLLAPSE_SPEED: f32 = 70.0;
const CRUMBLING_SECONDS: f32 = 0.45;

#[derive(Message, Clone, Debug)]
pub enum Flourish {
    /// A ring that grows to a radius in cells.
    Ring {
        at: Point,
        radius: f32,
        color: Color32,
    },
    /// Words that rise and fade.
    Words {
        at: Point,
        text: String,
        color: Color32,
    },
    /// Something thrown from one cell to another.
    Throw {
        from: Point,
        to: Point,
        color: Color32,
    },
    /// Cells that flash and crumble, in a wave from one of them.
    Collapse {
        from: Point,
        cells: Vec<Point>,
        color: Color32,
    },
    /// These two follow the cues for winning and for harm by themselves.
    Confetti,
    Wince,
}

impl Flourish {
    fn seconds(&self) -> f32 {
        match self {
            Self::Throw { .. } => 0.35,
            Self::Ring { .. } | Self::Wince => 0.6,
            Self::Words { .. } => 1.5,
            Self::Collapse { .. } => 1.8,
            Self::Confetti => 3.0,
        }
    }
}

#[derive(Component)]
struct Playing {
    flourish: Flourish,
    seconds: f32,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Flourish>();
    app.add_systems(EguiPrimaryContextPass, (start, draw).chain().in_set(Layer::Cards));
}

fn start(
    mut commands: Commands,
    mut flourishes: MessageReader<Flourish>,
    mut cues: MessageReader<Cue>,
    mode: Res<State<Mode>>,
) {
    let cued = cues.read().filter_map(|cue| match cue {
        Cue::Win => Some(Flourish::Confetti),
        Cue::Damage | Cue::Lose => Some(Flourish::Wince),
        _ => None,
    });
    for flourish in flourishes.read().cloned().chain(cued) {
        commands.spawn((Playing { flourish, seconds: 0.0 }, DespawnOnExit(**mode)));
    }
}

fn draw(
    mut commands: Commands,
    mut playing: Query<(Entity, &mut Playing)>,
    overlay: Overlay,
    time: Res<Time>,
    mut tempo: ResMut<Tempo>,
) {
    tempo.ask_for(Tempo::Moving, !playing.is_empty());
    for (entity, mut playing) in &mut playing {
        if playing.seconds < playing.flourish.seconds() {
            paint(&overlay, &playing.flourish, playing.seconds);
            playing.seconds += time.delta_secs();
        } else {
            commands.entity(entity).despawn();
        }
    }
}

fn paint(overlay: &Overlay, flourish: &Flourish, seconds: f32) {
    let done = seconds / flourish.seconds();
    let painter = overlay.painter();
    let zoom = overlay.view.zoom as f32;
    match flourish {
        &Flourish::Ring { at, radius, color } => {
            let radius = radius * zoom * easing::cubic_out(done);
            let stroke = Stroke::new(4.0 - 3.0 * done, color.gamma_multiply(1.0 - done));
            painter.circle(overlay.centre(at), radius, color.gamma_multiply(0.25 * (1.0 - done)), stroke);
        }
        Flourish::Words { at, text, color } => {
            let at = overlay.centre(*at) - vec2(0.0, 20.0 + 36.0 * easing::cubic_out(done));
            let opacity = 1.0 - easing::cubic_in(done);
            for (offset, color) in [(2.0, STAGE), (0.0, *color)] {
                let font = FontId::proportional(30.0);
                painter.text(
                    at + vec2(offset, offset),
                    Align2::CENTER_CENTER,
                    text,
                    font,
                    color.gamma_multiply(opacity),
                );
            }
        }
        &Flourish::Throw { from, to, color } => {
            let at = overlay.centre(from).lerp(overlay.centre(to), done);
            painter.circle(at - vec2(0.0, 40.0 * zoom * done * (1.0 - done)), 1.3 * zoom, color, (2.0, Color32::WHITE));
        }
        Flourish::Collapse { from, cells, color } => {
            let mut wash = overlay.wash();
            for &at in cells {
                let delay = ((at.0 - from.0) as f32).hypot((at.1 - from.1) as f32) / COLLAPSE_SPEED;
                match (seconds - delay) / CRUMBLING_SECONDS {
                    ..0.0 => wash.add(cell(at), color.gamma_multiply(0.8)),
                    gone @ ..1.0 => wash.add_inset(cell(at), gone / 2.0, Color32::WHITE.lerp_to_gamma(*color, gone)),
                    _ => {}
                }
            }
            wash.paint();
        }
        Flourish::Confetti if !overlay.looks.is_flat => confetti(overlay, done),
        Flourish::Wince if !overlay.looks.is_flat => {
            for width in [4.0, 10.0, 18.0, 28.0] {
                let stroke = Stroke::new(width, HEALTH.gamma_multiply(0.16 * (1.0 - done)));
                painter.rect_stroke(overlay.view.screen, 0, stroke, StrokeKind::Inside);
            }
        }
        Flourish::Confetti | Flourish::Wince => {}
    }
}

/// Cells in the emblem's colours, thrown up from the bottom of the board.
fn confetti(overlay: &Overlay, done: f32) {
    let board = overlay.view.screen;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let colors: Vec<Color32> = emblem().into_iter().map(|(_, color)| theme::color(color)).collect();
    for color in colors.iter().cycle().take(140) {
        let flown = done * rng.random_range(1.0..1.8);
        let height = rng.random_range(0.4..1.0) * 4.0 * flown * (1.0 - flown);
        let at = board.lerp_inside(vec2(0.5 + rng.random_range(-0.7..0.7) * flown.sqrt(), 1.0 - height));
        overlay.painter().rect_filled(egui::Rect::from_center_size(at, vec2(8.0, 8.0)), 2, *color);
    }
}
