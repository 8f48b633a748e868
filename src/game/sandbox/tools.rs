//! What is in the player's hand: a tool, a species, a stamp or a selection.

use bevy::prelude::Resource;

use crate::{
    play::{
        bestiary::Brush,
        edit::{self, Point},
        lifted::Lifted,
        stamp::Stamp,
    },
    world::{Label, MAX_SIDE, Rect, SpeciesId, World},
};

pub const BRUSH_SIZES: [u32; 9] = [1, 2, 3, 5, 8, 13, 21, 34, 55];
/// A spray is this much wider than a brush.
const SPRAY_MARGIN: u32 = 8;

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
    Follow,
}

impl Tool {
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Spray | Self::Line | Self::Rectangle)
    }
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub tool: Tool,
    pub from: Point,
    pub to: Point,
    /// Whether it paints, as against erasing. With what is looked up each time, as species can go in mid-drag.
    pub paints: bool,
    /// Whether it is so far only a click on a cell that it would paint the same, which clears the cell.
    pub toggles: bool,
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    /// A place in [`BRUSH_SIZES`].
    pub notch: usize,
    /// Not an id, which may come to mean another species.
    species: Option<Label>,
    pub stamp: Option<Stamp>,
    pub selection: Option<Rect>,
    /// See [`Self::lifted_in`].
    pub lifted: Option<Lifted>,
    pub drag: Option<Drag>,
}

impl Tools {
    /// The species to paint with, which is always one of `world`'s.
    pub fn species(&self, world: &World) -> SpeciesId {
        let chosen = self.species.as_ref().and_then(|label| world.find_species(label));
        chosen.or_else(|| world.trails().heads().first().copied()).unwrap_or(0)
    }

    pub fn paint_with(&mut self, world: &World, id: SpeciesId) {
        self.paint_with_label(world.species().get(usize::from(id)).map(|species| species.label.clone()));
    }

    /// For a species that the world may not have yet.
    pub fn paint_with_label(&mut self, label: Option<Label>) {
        self.species = label;
    }

    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.stamp = None;
        self.drag = None;
    }

    pub fn take_brush(&mut self, brush: Brush) {
        self.choose(if brush.is_spray { Tool::Spray } else { Tool::Brush });
        let size = if brush.is_spray { brush.size.saturating_sub(SPRAY_MARGIN) } else { brush.size };
        self.notch = BRUSH_SIZES.iter().rposition(|&notched| notched <= size).unwrap_or(0);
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

    pub fn size(&self, tool: Tool) -> u32 {
        BRUSH_SIZES[self.notch] + if tool == Tool::Spray { SPRAY_MARGIN } else { 0 }
    }

    /// The cells that a drag covers.
    pub fn shape(&self, Drag { tool, from, to, .. }: Drag) -> Vec<Rect> {
        // Seen from far enough away, a twitch of the hand crosses millions of cells.
        let longest = f64::from(MAX_SIDE) / f64::from(Rect::between(from, to).longer_side());
        let cut = |from: i32, to: i32| from + ((f64::from(to) - f64::from(from)) * longest) as i32;
        let to = if longest < 1.0 { (cut(from.0, to.0), cut(from.1, to.1)) } else { to };
        match tool {
            Tool::Rectangle => Rect::between(from, to).outline(self.size(tool)),
            _ => edit::stroke(from, to, self.size(tool)),
        }
    }

    /// The selection as it floats, if nothing else has happened since it was last adjusted.
    pub fn lifted_in(&self, world: &World) -> Option<&Lifted> {
        self.lifted.as_ref().filter(|lifted| lifted.selection() == self.selection && lifted.world == *world)
    }

    /// How far a drag moves the selection, if it began inside it.
    pub fn move_by(&self, Drag { from, to, .. }: Drag) -> Option<Point> {
        // The open plane is wider than an `i32`, and an offset must be fit to negate.
        let between = |from: i32, to: i32| to.saturating_sub(from).max(-i32::MAX);
        let is_inside = self.selection?.contains(from.0, from.1);
        is_inside.then(|| (between(from.0, to.0), between(from.1, to.1)))
    }
}
