//! The board's region of the window: panning, zooming, and the pointer as gestures on cells.

use bevy_egui::egui::{self, CursorIcon, Event, LayerId, MouseWheelUnit, Painter, PointerButton, Pos2, Sense, Ui};

use super::{Interface, tools::Tool};
use crate::{
    game::grid::{Grid, Mode},
    play::edit::Point,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Press { at: Point, is_secondary: bool },
    Drag(Point),
    Release(Point),
}

/// What happened on the board this frame, and where to draw on it.
pub struct Board {
    pub painter: Painter,
    pub gestures: Vec<Gesture>,
}

/// A button that went down on the board and is still held.
#[derive(Default)]
pub struct Pointer {
    held: Option<(PointerButton, bool)>,
    last: Pos2,
}

impl Interface {
    pub(super) fn board_ui(&mut self, ui: &mut Ui, grid: &Grid, is_covered: bool) -> Board {
        let (context, bounds) = (ui.ctx().clone(), grid.world().grid().area());
        let room = ui.available_rect_before_wrap();
        let rect = egui::Rect::from_min_size(room.min, room.size().max(egui::Vec2::splat(1.0)));
        ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        self.view.place_on(rect);
        let is_on_board = |at: Pos2| {
            !is_covered
                && rect.contains(at)
                && context.layer_id_at(at).is_none_or(|layer| layer == LayerId::background())
        };
        let left_pans = grid.mode() == Mode::Sandbox && self.tools.tool == Tool::Pan && self.tools.stamp.is_none();

        // Every event counts, not only where the pointer ended up, or a quick stroke in a slow frame would cut corners.
        let (mut gestures, pointer) = (Vec::new(), &mut self.pointer);
        for event in context.input(|input| input.events.clone()) {
            match (event, pointer.held) {
                (Event::PointerButton { pos, button, pressed: true, .. }, None) if is_on_board(pos) => {
                    let pans = button == PointerButton::Middle || (button == PointerButton::Primary && left_pans);
                    if pans || matches!(button, PointerButton::Primary | PointerButton::Secondary) {
                        (pointer.held, pointer.last) = (Some((button, pans)), pos);
                        gestures.extend((!pans).then(|| Gesture::Press {
                            at: self.view.cell_at(pos),
                            is_secondary: button == PointerButton::Secondary,
                        }));
                    }
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Some((held, pans))) if button == held => {
                    gestures.extend((!pans).then(|| Gesture::Release(self.view.cell_at(pos))));
                    pointer.held = None;
                }
                (Event::PointerMoved(pos), held) => {
                    match held {
                        Some((_, true)) => self.view.pan(pos - pointer.last, bounds),
                        Some((_, false)) => gestures.push(Gesture::Drag(self.view.cell_at(pos))),
                        None => {}
                    }
                    pointer.last = pos;
                }
                (Event::MouseWheel { unit, delta, .. }, _) if is_on_board(pointer.last) => {
                    let notches = if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                    self.view.zoom_at(pointer.last, 1.2_f64.powf(notches.clamp(-8.0, 8.0).into()), bounds);
                }
                (Event::Zoom(factor), _) if is_on_board(pointer.last) => {
                    self.view.zoom_at(pointer.last, factor.into(), bounds)
                }
                _ => {}
            }
        }
        // A release can be lost, as when another window takes the pointer.
        if let Some((_, false)) =
            pointer.held.take_if(|(button, _)| !context.input(|input| input.pointer.button_down(*button)))
        {
            gestures.push(Gesture::Release(self.view.cell_at(pointer.last)));
        }

        let position = context.pointer_hover_pos().filter(|&at| is_on_board(at) || pointer.held.is_some());
        self.hovered = position.map(|at| self.view.cell_at(at));
        match pointer.held {
            Some((_, true)) => context.set_cursor_icon(CursorIcon::Grabbing),
            _ if position.is_some() => {
                context.set_cursor_icon(if left_pans { CursorIcon::Grab } else { CursorIcon::Crosshair })
            }
            _ => {}
        }
        let board = Board { painter: ui.painter_at(rect), gestures };
        self.draw_backdrop(&board.painter, grid.world());
        board
    }
}
