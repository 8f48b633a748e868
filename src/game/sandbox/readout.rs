//! The numbers in the bottom bar: where the pointer is, and the place, size and offset of what is in hand.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Label, RichText, Ui};

use super::tools::{Tool, Tools};
use crate::{
    formats::grouped,
    game::{input::Pointer, tempo::Tempo, ui::theme::WEAK, view::View},
    play::{
        edit::{self, Point},
        job::Latest,
        sandbox::{MANY_CELLS, Sandbox},
    },
    world::{CellGrid, Rect, World},
};

const EXPLANATION: &str = "The cell under the pointer, or else in the middle of the view, as the world's file counts \
                           it. A stamp or a selection is at its top left cell.";

#[derive(SystemParam)]
pub struct Readout<'w, 's> {
    tools: Res<'w, Tools>,
    pointer: Res<'w, Pointer>,
    view: Res<'w, View>,
    tempo: ResMut<'w, Tempo>,
    large_count: Local<'s, Latest<(CellGrid, Rect), u64>>,
}

impl Readout<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, sandbox: &Sandbox) {
        let world = sandbox.world();
        let cell = self.pointer.hovered.unwrap_or(self.view.cell_at(self.view.screen.center()));
        let mut pointer = vec![coordinates(world, cell)];
        let mut held = Vec::new();
        if let Some((place, population, offset)) = self.in_hand(sandbox) {
            let corner = coordinates(world, (place.left, place.top));
            let phase = self.tools.lifted_in(world).map_or(0, |lifted| lifted.generations);
            pointer.extend(offset.filter(|&offset| offset != (0, 0)).map(|(x, y)| format!("moved {x:+}, {y:+}")));
            pointer.extend((phase > 0 && self.tools.stamp.is_none()).then(|| format!("phase +{phase}")));
            held.push(format!("{} × {} at {corner}", place.width(), place.height()));
            held.extend(population.map(|population| format!("{} alive", grouped(population))));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(if held.is_empty() { 9.0 } else { 1.0 });
            for parts in [pointer, held].into_iter().filter(|parts| !parts.is_empty()) {
                let line = RichText::new(parts.join("  ·  ").replace('-', "−")).size(13.0).color(WEAK);
                ui.add(Label::new(line).truncate()).on_hover_text(EXPLANATION);
            }
        });
    }

    /// The place of the stamp or the selection, its population, and how far it has been moved.
    fn in_hand(&mut self, sandbox: &Sandbox) -> Option<(Rect, Option<u64>, Option<Point>)> {
        let tools = &self.tools;
        if let Some(stamp) = &tools.stamp {
            let cells = stamp.pattern.grid();
            let place = edit::footprint(cells, stamp.centre(self.pointer.hovered)?);
            return Some((place, Some(cells.population()), stamp.nudged_by()));
        }
        let so_far = tools.lifted_in(sandbox.world()).map(|lifted| lifted.offset);
        let drag = tools.drag.filter(|drag| drag.tool == Tool::Select);
        let (area, step, offset) = match (drag, drag.and_then(|drag| tools.move_by(drag))) {
            (_, Some(step)) => (tools.selection?, step, Some(edit::sum(so_far.unwrap_or_default(), step))),
            (Some(drag), None) => (Rect::between(drag.from, drag.to), (0, 0), None),
            (None, None) => (tools.selection?, (0, 0), so_far),
        };
        let area = area.overlap(sandbox.world().grid().area())?;
        Some((area.moved(step.0, step.1), self.population(sandbox, area), offset))
    }

    fn population(&mut self, sandbox: &Sandbox, area: Rect) -> Option<u64> {
        let count = |(grid, area): &(CellGrid, Rect)| grid.crop(*area).population();
        let question = (sandbox.world().grid().clone(), area);
        if sandbox.load_in(area) <= MANY_CELLS {
            *self.large_count = Latest::default();
            return Some(count(&question));
        }
        let is_current = self.large_count.ask(&question, count);
        self.tempo.ask_for(Tempo::Ticking, !is_current);
        self.large_count.answer().copied()
    }
}

fn coordinates(world: &World, cell: Point) -> String {
    let (x, y) = world.shown_coordinates(cell);
    format!("({x}, {y})")
}
