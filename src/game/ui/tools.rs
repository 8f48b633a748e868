//! The drawing tools and the stamp: their strip of buttons, and what they do on the board.

use bevy_egui::egui::{self, Align2, Color32, ScrollArea, Ui, Vec2};

use super::{
    Interface,
    actions::Action,
    board::{Board, Gesture},
    icons,
    overlays::{Cells, dashed},
    theme::{self, ERROR, TEXT, WEAK},
    widgets,
};
use crate::{
    formats::excerpt,
    game::grid::Grid,
    picture::Palette,
    play::{
        edit::{self, Point, Turn},
        forecast::Question,
        sandbox::{Event, MANY_CELLS, Sandbox, report},
    },
    world::{Edges, Rect, SpeciesId, World},
};

const BRUSH_SIZES: [u32; 9] = [1, 2, 3, 5, 8, 13, 21, 34, 55];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Brush,
    Spray,
    Line,
    Rectangle,
    Eraser,
    Pick,
    Select,
    Pan,
}

/// A pattern in hand. With one living species it takes the brush's; with several it keeps its own.
pub struct Stamp {
    pub name: String,
    pub pattern: World,
}

impl Stamp {
    fn keeps_its_species(&self) -> bool {
        self.pattern.populations().iter().filter(|&&count| count > 0).count() > 1
    }
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub tool: Tool,
    pub from: Point,
    pub to: Point,
    /// Whether it paints, as against erasing. With what is looked up each time, as species can go in mid-drag.
    paints: bool,
}

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    /// A place in [`BRUSH_SIZES`].
    notch: usize,
    pub species: SpeciesId,
    pub stamp: Option<Stamp>,
    pub selection: Option<Rect>,
    pub drag: Option<Drag>,
}

impl Tools {
    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.stamp, self.drag) = (tool, None, None);
    }

    pub fn resize_brush(&mut self, notches: isize) {
        self.notch = self.notch.saturating_add_signed(notches).min(BRUSH_SIZES.len() - 1);
    }

    /// Drops one thing: the shape being dragged, else the stamp, else the selection.
    pub fn put_down(&mut self) {
        if self.drag.take().is_none() && self.stamp.take().is_none() {
            self.selection = None;
        }
    }

    fn size(&self, tool: Tool) -> u32 {
        BRUSH_SIZES[self.notch] + if tool == Tool::Spray { 8 } else { 0 }
    }

    /// The cells that a drag covers.
    fn shape(&self, Drag { tool, from, to, .. }: Drag) -> Vec<Rect> {
        match tool {
            Tool::Rectangle => edit::outline(Rect::between(from, to), self.size(tool)),
            _ => edit::stroke(from, to, self.size(tool)),
        }
    }
}

impl Interface {
    pub(super) fn tools_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ScrollArea::vertical().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                for (icon, tool, detail) in [
                    (icons::BRUSH, Tool::Brush, ": the left button paints, the right erases"),
                    (icons::SPRAY, Tool::Spray, ": random soup, which comes alive at once"),
                    (icons::LINE, Tool::Line, ""),
                    (icons::RECTANGLE, Tool::Rectangle, ""),
                    (icons::ERASER, Tool::Eraser, ""),
                    (icons::PICK, Tool::Pick, " from the board"),
                    (icons::SELECT, Tool::Select, ": drag a box, then drag inside it to move"),
                    (icons::PAN, Tool::Pan, ": the middle button does too"),
                ] {
                    self.action_icon(ui, icon, Action::Tool(tool), detail, grid);
                }
                ui.separator();
                let button = widgets::tile(ui, "Brush size", Vec2::splat(32.0), false, Color32::TRANSPARENT)
                    .on_hover_text("Brush size   ( [  and  ] )");
                ui.painter().circle_filled(
                    button.rect.center(),
                    3.5 + self.tools.notch as f32 * 1.2,
                    theme::color(self.palette.color(self.tools.species)),
                );
                egui::Popup::menu(&button).align(egui::RectAlign::RIGHT).show(|ui| {
                    let names = BRUSH_SIZES.map(|size| size.to_string());
                    widgets::segments(
                        ui,
                        &mut self.tools.notch,
                        &names.iter().map(String::as_str).enumerate().collect::<Vec<_>>(),
                        290.0,
                    );
                });
                self.action_icon(ui, icons::FIT, Action::Fit, "", grid);
            },
        );
    }

    pub(super) fn use_tools(&mut self, board: &Board, grid: &mut Grid) {
        let sandbox = &mut grid.sandbox;
        self.tools.species = self.tools.species.min((sandbox.world().species().len() - 1) as SpeciesId);
        for &gesture in &board.gestures {
            match (gesture, self.tools.drag) {
                (Gesture::Press { is_secondary: true, .. }, _) if self.tools.stamp.is_some() => self.tools.stamp = None,
                (Gesture::Press { at, .. }, _) if self.tools.stamp.is_some() => self.stamp(at, sandbox),
                (Gesture::Press { at, is_secondary }, _) => {
                    let paints = matches!(self.tools.tool, Tool::Brush | Tool::Spray | Tool::Line | Tool::Rectangle);
                    let tool = if is_secondary && !paints { Tool::Eraser } else { self.tools.tool };
                    sandbox.end_action();
                    self.drag(Drag { tool, from: at, to: at, paints: paints && !is_secondary }, sandbox);
                }
                (Gesture::Drag(to), Some(drag)) if to != drag.to => self.drag(Drag { to, ..drag }, sandbox),
                (Gesture::Release(to), Some(drag)) => self.release(Drag { to, ..drag }, sandbox),
                _ => {}
            }
        }
        if let (Some(stamp), Some(at)) = (&self.tools.stamp, self.hovered)
            && !stamp.keeps_its_species()
            && Question::can_answer_for(stamp.pattern.grid())
        {
            let question =
                Question::about(sandbox.world(), edit::recoloured(stamp.pattern.grid(), self.tools.species), at);
            self.show_forecast(board, question, None);
        }
        self.draw_tool(board, sandbox.world());
    }

    fn drag(&mut self, mut drag: Drag, sandbox: &mut Sandbox) {
        match drag.tool {
            Tool::Brush | Tool::Eraser | Tool::Spray => {
                let parts = self.tools.shape(drag);
                let cell = drag.paints.then_some(self.tools.species);
                sandbox.is_held = drag.tool != Tool::Spray;
                sandbox.edit(if drag.paints { "Paint" } else { "Erase" }, |world| match drag.tool {
                    // Thinner while moving, where each cell is passed over many times.
                    Tool::Spray => {
                        let share = if drag.from == drag.to {
                            0.36
                        } else {
                            0.4 * f64::from(drag.from.0.abs_diff(drag.to.0).max(drag.from.1.abs_diff(drag.to.1)))
                                / f64::from(self.tools.size(drag.tool))
                        };
                        edit::spray(&mut world.grid_mut(), parts, cell, share.min(0.36), &mut rand::rng());
                    }
                    _ => parts.into_iter().for_each(|part| world.grid_mut().fill(part, cell)),
                });
                drag.from = drag.to;
            }
            Tool::Pick => {
                self.tools.species = sandbox.world().grid().get(drag.to.0, drag.to.1).unwrap_or(self.tools.species)
            }
            _ => {}
        }
        self.tools.drag = Some(drag);
    }

    fn release(&mut self, drag: Drag, sandbox: &mut Sandbox) {
        self.tools.drag = None;
        match drag.tool {
            Tool::Line | Tool::Rectangle => {
                let parts = self.tools.shape(drag);
                let cell = drag.paints.then_some(self.tools.species);
                let cells = parts.iter().map(|part| part.cells()).sum();
                sandbox.edit_cells("Draw", cells, move |world| {
                    parts.into_iter().for_each(|part| world.grid_mut().fill(part, cell))
                });
            }
            Tool::Select => self.finish_selecting(drag, sandbox),
            Tool::Pick => self.tools.tool = Tool::Brush,
            _ => {}
        }
        sandbox.end_action();
    }

    fn stamp(&mut self, at: Point, sandbox: &mut Sandbox) {
        let Some(stamp) = &self.tools.stamp else { return };
        let (pattern, is_foreign, species) = (stamp.pattern.clone(), stamp.keeps_its_species(), self.tools.species);
        sandbox.edit_cells("Stamp", 50 * pattern.grid().weight(), move |world| {
            if is_foreign {
                edit::stamp_foreign(world, pattern.grid(), pattern.species(), at, species);
            } else {
                edit::stamp(world, &edit::recoloured(pattern.grid(), species), at);
            }
        });
    }

    pub(super) fn hold_pasted(&mut self, pattern: World, world: &World) {
        if let [only] = pattern.species()
            && only.name.is_some()
        {
            self.tools.species = world.find_species(&only.label).unwrap_or(self.tools.species);
        }
        let name = Some(excerpt(&pattern.about.name, 40)).filter(|name| !name.is_empty());
        let stamp = Stamp { name: name.unwrap_or("Pasted pattern".into()), pattern };
        let (theirs, ours) = (
            stamp.pattern.species()[0].rule,
            world.species().get(usize::from(self.tools.species)).map(|species| species.rule),
        );
        if stamp.pattern.species().len() == 1 && Some(theirs) != ours {
            self.notices.add(Event::Warning(format!(
                "This pattern was made for {theirs}, which is not the rule of the species you paint with."
            )));
        }
        self.tools.stamp = Some(stamp);
    }

    pub(super) fn turn_stamp(&mut self, turn: Turn, sandbox: &mut Sandbox) {
        let Some(Stamp { pattern, .. }) = &mut self.tools.stamp else { return };
        if pattern.grid().population() <= MANY_CELLS {
            *pattern.grid_mut() = turn.apply(pattern.grid());
        } else {
            let pattern = pattern.clone();
            sandbox.work("Turn the stamp", true, move |progress| {
                let cells = turn.apply_until(pattern.grid(), progress);
                report(Event::Picked(Box::new(pattern.with_grid(cells))))
            });
        }
    }

    fn draw_tool(&self, board: &Board, world: &World) {
        let (mut cells, brush) = (Cells::new(&self.view), theme::color(self.palette.color(self.tools.species)));
        let tint = |cell: Option<SpeciesId>, opacity: f32| cell.map_or(WEAK, |_| brush).gamma_multiply(opacity);
        match (&self.tools.stamp, self.tools.drag, self.hovered) {
            (Some(stamp), _, Some(at)) => {
                let pattern = &stamp.pattern;
                let own = stamp.keeps_its_species().then(|| Palette::of(pattern.species()));
                for place in edit::with_wrapped_copies(world, edit::footprint(pattern.grid(), at))
                    .filter(|place| place.overlap(world.grid().area()).is_some())
                {
                    let inside = world.grid().area().moved(-place.left, -place.top);
                    let color = |id| {
                        own.as_ref()
                            .map_or(brush, |own| theme::color(own.color(id)))
                            .lerp_to_gamma(Color32::WHITE, 0.35)
                            .gamma_multiply(0.85)
                    };
                    cells.add_pattern(
                        pattern.grid(),
                        inside.overlap(pattern.grid().area()).unwrap_or_default(),
                        (place.left, place.top),
                        color,
                    );
                    let is_cut = world.edges != Edges::Wrap && !world.grid().area().encloses(place);
                    dashed(&board.painter, &self.view, place, if is_cut { ERROR } else { TEXT.gamma_multiply(0.3) });
                }
            }
            (None, Some(drag), _) if matches!(drag.tool, Tool::Line | Tool::Rectangle) => {
                self.tools
                    .shape(drag)
                    .into_iter()
                    .for_each(|part| cells.add(part, tint(drag.paints.then_some(0), 0.6)));
            }
            (None, _, Some(at)) if !matches!(self.tools.tool, Tool::Pick | Tool::Select | Tool::Pan) => {
                let cell = (self.tools.tool != Tool::Eraser).then_some(0);
                edit::disc(at, self.tools.size(self.tools.tool))
                    .filter_map(|part| part.overlap(world.grid().area()))
                    .for_each(|part| cells.add(part, tint(cell, 0.3)));
            }
            _ => {}
        }
        cells.paint(&board.painter);
        self.draw_selection(board, world);
    }

    /// What is in hand, and how to turn it or put it down.
    pub(super) fn stamp_bar_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let name = self.tools.stamp.as_ref().map_or("", |stamp| &stamp.name);
        let (_, rect) = ui.allocate_space(egui::vec2(150.0, 32.0));
        widgets::text(ui, rect.left_center(), Align2::LEFT_CENTER, name, (14.0, TEXT), rect.width());
        self.turn_buttons_ui(ui, grid);
        self.action_icon(ui, icons::CLOSE, Action::Cancel, "", grid);
    }

    pub(super) fn turn_buttons_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        for (icon, turn) in
            [(icons::ROTATE, Turn::CLOCKWISE), (icons::FLIP_X, Turn::LEFT_RIGHT), (icons::FLIP_Y, Turn::UP_DOWN)]
        {
            self.action_icon(ui, icon, Action::Turn(turn), "", grid);
        }
    }
}
