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
    play::{edit::Point, sandbox::Sandbox, selection::SelectionEdit},
    world::{Rect, World},
};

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
            Some(offset) => self.change_selection(SelectionEdit::Move(offset), sandbox),
            None => self.tools.selection = Rect::between(drag.from, drag.to).overlap(sandbox.world().grid().area()),
        }
    }

    pub(super) fn change_selection(&mut self, change: SelectionEdit, sandbox: &mut Sandbox) {
        let (bounds, species) = (sandbox.world().grid().area(), self.tools.species);
        let Some(area) = self.tools.selection.and_then(|area| area.overlap(bounds)) else { return };
        self.tools.selection = change.destination(area, bounds).overlap(bounds);
        sandbox.edit_selection(change, area, species);
    }

    pub(super) fn draw_selection(&self, board: &Board, world: &World) {
        let mut cells = Cells::new(&self.view);
        let shown = match self.tools.drag.filter(|drag| drag.tool == Tool::Select) {
            Some(drag) => match self.move_by(drag).zip(self.tools.selection) {
                Some((offset, area)) => {
                    cells.add_pattern(world.grid(), area, offset, |species| {
                        theme::color(self.palette.color(species)).gamma_multiply(0.7)
                    });
                    Some(area.moved(offset.0, offset.1))
                }
                None => Rect::between(drag.from, drag.to).overlap(world.grid().area()),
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
        for action in [Action::Copy, Action::Cut, Action::Selection(SelectionEdit::Clear)] {
            self.action_button(ui, action, grid);
        }
        for (change, name, tip) in [
            (SelectionEdit::Fill, "Fill", "Fill it with the species you paint with"),
            (SelectionEdit::Soup, "Soup", "Fill it at random"),
            (SelectionEdit::Recolour, "Recolour", "Give its organisms the species you paint with"),
        ] {
            if ui.button(name).on_hover_text(tip).clicked() {
                self.change_selection(change, &mut grid.sandbox);
            }
        }
        self.turn_buttons_ui(ui, grid);
        self.action_icon(ui, icons::CLOSE, Action::Cancel, "", grid);
    }
}
