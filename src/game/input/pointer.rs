//! The pointer over the board: gestures on cells, panning and zooming.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput,
    egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Vec2},
};

use crate::{
    game::{messages::add_input, persistence::Preferences, schedule::Step, ui::Screen, view::View},
    play::edit::Point,
};

/// What one notch of a wheel is worth: as a factor of zoom, and in points of scrolling.
const ZOOM_PER_NOTCH: f64 = 1.2;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Press { at: Point, is_secondary: bool },
    Drag(Point),
    Release(Point),
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ViewMove {
    Pan(Vec2),
    Zoom { anchor: Pos2, factor: f64 },
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// The cell under it.
    pub hovered: Option<Point>,
    /// Set by a mode whose tool gives the left button to panning.
    pub left_pans: bool,
    position: Option<Pos2>,
    /// A button that went down on the board.
    held: Option<PointerButton>,
    is_panning: bool,
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_panning(&self) -> bool {
        self.is_held() && self.is_panning
    }
}

pub fn plugin(app: &mut App) {
    add_input::<Gesture>(app);
    app.add_message::<ViewMove>().init_resource::<Pointer>();
    app.add_systems(PreUpdate, (read_buttons, read_scrolling).chain().in_set(Step::Input));
    app.add_systems(Update, find_hovered.in_set(Step::Sync));
}

/// Every event counts, not only where the pointer ended up, or a quick stroke in a slow frame would cut corners.
fn read_buttons(
    input: Single<&EguiInput>,
    screen: Res<Screen>,
    view: Res<View>,
    mut pointer: ResMut<Pointer>,
    mut gestures: MessageWriter<Gesture>,
    mut moves: MessageWriter<ViewMove>,
) {
    use PointerButton::{Middle, Primary, Secondary};
    let release = |pointer: &mut Pointer, gestures: &mut MessageWriter<Gesture>| {
        let at = pointer.held.take().and(pointer.position).filter(|_| !pointer.is_panning);
        gestures.write_batch(at.map(|at| Gesture::Release(view.cell_at(at))));
    };
    // A release can be lost, as when another window takes the pointer.
    if pointer.held.is_some_and(|button| !screen.context.input(|input| input.pointer.button_down(button))) {
        release(&mut pointer, &mut gestures);
    }
    for event in &input.events {
        match *event {
            Event::PointerButton { pos, button: button @ (Primary | Secondary | Middle), pressed: true, .. }
                if !pointer.is_held() && screen.is_on_board(pos) =>
            {
                pointer.held = Some(button);
                pointer.position = Some(pos);
                pointer.is_panning = button == Middle || (button == Primary && pointer.left_pans);
                if !pointer.is_panning {
                    gestures.write(Gesture::Press { at: view.cell_at(pos), is_secondary: button == Secondary });
                }
            }
            Event::PointerButton { button, pressed: false, .. } if pointer.held == Some(button) => {
                release(&mut pointer, &mut gestures);
            }
            Event::PointerMoved(position) => match pointer.position.replace(position) {
                Some(last) if pointer.is_panning() => _ = moves.write(ViewMove::Pan(position - last)),
                _ if pointer.is_held() => _ = gestures.write(Gesture::Drag(view.cell_at(position))),
                _ => {}
            },
            Event::PointerGone if !pointer.is_held() => pointer.position = None,
            _ => {}
        }
    }
}

fn read_scrolling(
    input: Single<&EguiInput>,
    screen: Res<Screen>,
    preferences: Res<Preferences>,
    pointer: Res<Pointer>,
    mut moves: MessageWriter<ViewMove>,
) {
    let Some(anchor) = pointer.position.filter(|&position| screen.is_on_board(position)) else { return };
    let scroll = |unit, delta: Vec2, modifiers: Modifiers| {
        // A trackpad reports the screen's own pixels, which egui's unit takes for points.
        let is_trackpad = unit == MouseWheelUnit::Point;
        let points = if is_trackpad { delta / screen.pixels_per_point } else { delta * POINTS_PER_NOTCH };
        // Some systems report a pinch as scrolling with Ctrl.
        if (is_trackpad || preferences.scroll_pans || delta.y == 0.0) && !modifiers.command && !modifiers.ctrl {
            return ViewMove::Pan(points);
        }
        ViewMove::Zoom { anchor, factor: ZOOM_PER_NOTCH.powf((points.y / POINTS_PER_NOTCH).clamp(-8.0, 8.0).into()) }
    };
    moves.write_batch(input.events.iter().filter_map(|event| match *event {
        Event::MouseWheel { unit, delta, modifiers, .. } => Some(scroll(unit, delta, modifiers)),
        Event::Zoom(factor) => Some(ViewMove::Zoom { anchor, factor: factor.into() }),
        _ => None,
    }));
}

fn find_hovered(mut pointer: ResMut<Pointer>, screen: Res<Screen>, view: Res<View>) {
    let position = pointer.position.filter(|&position| pointer.is_held() || screen.is_on_board(position));
    pointer.hovered = position.map(|position| view.cell_at(position));
}
