//! The selection: making it, moving it, and changing what is in it.

use bevy_egui::egui::Ui;

use super::{
    Interface,
    actions::Action,
    board::Board,
    icons,
    overlays::{Cells, dashed},
    theme::{self, ACCENT},
    tools::{Drag, Tool},
};
use crate::{
    game::grid::Grid,
    play::{
        edit::{self, Point, Turn},
        sandbox::Sandbox,
    },
    world::{Layout, Rect, Seeding, World},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Clear,
    Fill,
    Soup,
    Recolour,
    Turn(Turn),
    Move(Point),
}

impl Interface {
    /// How far a drag moves the selection, if it began inside it.
    fn move_by(&self, drag: Drag) -> Option<Point> {
        self.tools
            .selection
            .filter(|area| area.contains(drag.from.0, drag.from.1))
            .map(|_| (drag.to.0 - drag.from.0, drag.to.1 - drag.from.1))
    }

    pub(super) fn finish_selecting(&mut self, drag: Drag, sandbox: &mut Sandbox) {
        match self.move_by(drag) {
            _ if drag.from == drag.to => self.tools.selection = None,
            Some(offset) => self.change_selection(Change::Move(offset), sandbox),
            None => self.tools.selection = Rect::between(drag.from, drag.to).overlap(sandbox.world().grid.area()),
        }
    }

    pub(super) fn change_selection(&mut self, change: Change, sandbox: &mut Sandbox) {
        let (bounds, species) = (sandbox.world().grid.area(), self.tools.species);
        let Some(area) = self.tools.selection.and_then(|area| area.overlap(bounds)) else { return };
        let after = match change {
            Change::Move((x, y)) => area.moved(x, y),
            Change::Turn(turn) if turn.quarters % 2 == 1 => {
                // Turned about its middle, the same way there and back, then nudged inside the world where it fits.
                let slide = (area.width() as i32 - area.height() as i32) / 2;
                let inside = |start: i32, len: u32, end: i32| start.min(end - len as i32).max(0);
                let (left, top) = (
                    inside(area.left + slide, area.height(), bounds.right),
                    inside(area.top - slide, area.width(), bounds.bottom),
                );
                Rect::new(left, top, area.height(), area.width())
            }
            _ => area,
        };
        let (name, cells) = match change {
            Change::Clear => ("Clear", sandbox.load_in(area) / 8),
            Change::Fill => ("Fill", area.cells() / 8),
            Change::Soup => ("Fill with soup", area.cells()),
            Change::Recolour => ("Recolour", sandbox.load_in(area)),
            Change::Turn(_) => ("Turn", sandbox.load_in(area)),
            Change::Move(_) => ("Move", sandbox.load_in(area)),
        };
        self.tools.selection = after.overlap(bounds);
        sandbox.edit_cells(name, cells, move |world| {
            let soup = Seeding {
                width: area.width(),
                height: area.height(),
                species: 1,
                density: 0.37,
                layout: Layout::Stripes,
                seed: rand::random(),
            };
            let content = match change {
                Change::Clear | Change::Fill => {
                    return world.grid.fill(area, (change == Change::Fill).then_some(species));
                }
                Change::Soup => edit::recoloured(&soup.world().grid, species),
                Change::Recolour => edit::recoloured(&world.grid.crop(area), species),
                Change::Turn(turn) => turn.apply(&world.grid.crop(area)),
                Change::Move(_) => world.grid.crop(area),
            };
            world.grid.fill(area, None);
            edit::stamp(
                world,
                &content,
                (after.left + after.width() as i32 / 2, after.top + after.height() as i32 / 2),
            );
        });
    }

    pub(super) fn draw_selection(&self, board: &Board, world: &World) {
        let mut cells = Cells::new(&self.view);
        let shown = match self.tools.drag.filter(|drag| drag.tool == Tool::Select) {
            Some(drag) => match self.move_by(drag).zip(self.tools.selection) {
                Some((offset, area)) => {
                    cells.add_pattern(&world.grid, area, offset, |species| {
                        theme::color(self.palette.color(species)).gamma_multiply(0.7)
                    });
                    Some(area.moved(offset.0, offset.1))
                }
                None => Rect::between(drag.from, drag.to).overlap(world.grid.area()),
            },
            None => self.tools.selection,
        };
        if let Some(area) = shown {
            cells.add(area, ACCENT.gamma_multiply(0.07));
            cells.paint(&board.painter);
            dashed(&board.painter, &self.view, area, ACCENT);
        }
    }

    pub(super) fn selection_bar_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.spacing_mut().button_padding.x = 7.0;
        for action in [Action::Copy, Action::Cut, Action::Selection(Change::Clear)] {
            self.action_button(ui, action, grid);
        }
        for (change, name, tip) in [
            (Change::Fill, "Fill", "Fill it with the species you paint with"),
            (Change::Soup, "Soup", "Fill it at random"),
            (Change::Recolour, "Recolour", "Give its organisms the species you paint with"),
        ] {
            if ui.button(name).on_hover_text(tip).clicked() {
                self.change_selection(change, &mut grid.sandbox);
            }
        }
        self.turn_buttons_ui(ui, grid);
        self.action_icon(ui, icons::CLOSE, Action::Cancel, "", grid);
    }
}
