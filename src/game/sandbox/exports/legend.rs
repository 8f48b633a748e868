//! The line under an exported picture: each species with its number, and the generation.

use bevy_egui::egui::{Align2, Rect, Shape, Vec2, pos2, vec2};

use crate::{
    formats::{excerpt, grouped},
    game::{
        sandbox::curves::largest_species,
        ui::{
            offscreen::{Offscreen, Sketch},
            theme::{self, TEXT, WEAK},
        },
    },
    picture::{BOARD, Canvas, Palette},
    world::{SpeciesId, World},
};

/// In points, which grow with the picture.
const HEIGHT: f32 = 36.0;
const LEAST_WIDTH: usize = 560;
const SIZE: f32 = 15.0;

pub struct Legend {
    offscreen: Offscreen,
    /// Chosen once, so that none comes or goes during an animation.
    species: Vec<SpeciesId>,
    palette: Palette,
}

impl Legend {
    pub fn of(world: &World) -> Self {
        Self { offscreen: Offscreen::default(), species: largest_species(world), palette: Palette::of(world.species()) }
    }

    /// `picture` with the legend below it, and widened if it is too narrow for that.
    pub fn under(&mut self, picture: &Canvas, world: &World) -> Canvas {
        let width = picture.width.max(LEAST_WIDTH);
        let zoom = (width as f32 / 800.0).max(1.0);
        let mut canvas = Canvas::new(width, picture.height + (HEIGHT * zoom) as usize, BOARD);
        for (row, cells) in canvas.pixels.chunks_mut(width).zip(picture.pixels.chunks(picture.width)) {
            row[(width - picture.width) / 2..][..picture.width].copy_from_slice(cells);
        }
        let line = Rect::from_min_size(pos2(0.0, picture.height as f32 / zoom), vec2(width as f32 / zoom, HEIGHT));
        self.offscreen.draw(&mut canvas, zoom, |sketch| draw(sketch, line, &self.species, &self.palette, world));
        canvas
    }
}

fn draw(sketch: &mut Sketch, line: Rect, species: &[SpeciesId], palette: &Palette, world: &World) {
    sketch.shapes.push(Shape::hline(line.x_range(), line.top() + 0.5, (1.0, theme::LINE)));
    let generation = format!("Generation {}", grouped(world.generation));
    let right = line.right_center() - vec2(14.0, 0.0);
    let end =
        sketch.text(right, Align2::RIGHT_CENTER, &generation, (SIZE, WEAK), line.width()).left().min(right.x - 130.0);
    let mut at = line.left_center() + vec2(14.0, 0.0);
    // Room that does not follow the numbers, so that names stand still in an animation.
    let number_width = if world.grid().area().cells() < 100_000 { 48.0 } else { 70.0 };
    let name = |id: SpeciesId| excerpt(palette.name(id), 20);
    let names_width: f32 = species.iter().map(|&id| sketch.width_of(&name(id), SIZE) + 32.0).sum();
    let has_numbers = at.x + names_width + number_width * species.len() as f32 <= end;
    for (shown, &id) in species.iter().enumerate() {
        let is_last = shown + 1 == species.len();
        if at.x + 18.0 + sketch.width_of(&name(id), SIZE) > end - if is_last { 0.0 } else { 40.0 } {
            sketch.text(at, Align2::LEFT_CENTER, &format!("+{}", species.len() - shown), (SIZE, WEAK), 40.0);
            break;
        }
        let swatch = Rect::from_center_size(at + vec2(6.0, 0.0), Vec2::splat(12.0));
        sketch.shapes.push(Shape::rect_filled(swatch, 3, theme::color(palette.color(id))));
        at = sketch
            .text(at + vec2(18.0, 0.0), Align2::LEFT_CENTER, &name(id), (SIZE, TEXT), line.width())
            .right_center();
        if has_numbers {
            let population = grouped(world.grid().population_of(id));
            let number = sketch.text(at + vec2(6.0, 0.0), Align2::LEFT_CENTER, &population, (SIZE, WEAK), line.width());
            at.x = number.right().max(at.x + number_width);
        }
        at.x += 14.0;
    }
}
