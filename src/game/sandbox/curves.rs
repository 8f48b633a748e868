//! What the timeline and the graph share: which species get a curve, and how one is drawn without making anything up.

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, pos2, vec2};

use crate::{
    play::series::Mark,
    world::{SpeciesId, World},
};

/// More lines than this cannot be told apart.
pub const MAX_LINES: usize = 12;

/// Those that get a line, in label order.
pub fn largest_species(world: &World) -> Vec<SpeciesId> {
    let mut species = world.living_species();
    species.sort_by_key(|&id| std::cmp::Reverse(world.grid().population_of(id)));
    species.truncate(MAX_LINES);
    species.sort_unstable();
    species
}

/// A line where every generation is known, which opens into a band where several share a place. Generations that
/// were only glimpsed are dots, and nothing crosses those that were not seen.
pub fn shapes(marks: &[Mark], x_of: impl Fn(u64) -> f32, y_of: impl Fn(u64) -> f32, stroke: Stroke) -> Vec<Shape> {
    let middle = |mark: &Mark| f32::midpoint(x_of(mark.span.first), x_of(mark.span.last));
    let mut shapes = Vec::new();
    for run in marks.chunk_by(|one, next| one.span.leads_to(next.span)) {
        let edge = |value: fn(&Mark) -> u64| -> Vec<Pos2> {
            run.iter().map(|mark| pos2(middle(mark), y_of(value(mark)))).collect()
        };
        let highs = edge(|mark| mark.spread.high);
        let lows = edge(|mark| mark.spread.low);
        if run.len() == 1 {
            let dot = Rect::from_two_pos(highs[0], lows[0]).expand2(vec2(0.8, 0.8) * stroke.width);
            shapes.push(Shape::rect_filled(dot, 0, stroke.color));
        } else if highs == lows {
            shapes.push(Shape::line(highs, stroke));
        } else {
            shapes.push(band(&highs, &lows, stroke.color.gamma_multiply(0.4)));
            shapes.extend([highs, lows].map(|edge| Shape::line(edge, Stroke::new(0.75 * stroke.width, stroke.color))));
        }
    }
    shapes
}

fn band(highs: &[Pos2], lows: &[Pos2], color: Color32) -> Shape {
    let mut mesh = Mesh::default();
    highs.iter().zip(lows).flat_map(|(high, low)| [high, low]).for_each(|&at| mesh.colored_vertex(at, color));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    mesh.into()
}
