//! The graph's drawing, which is the same in the window and in an exported picture.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::axis::Axis;
use crate::{
    formats::grouped,
    game::{
        sandbox::curves,
        ui::{
            offscreen::{Offscreen, Sketch},
            theme::{self, LINE, RAISED, TEXT, WEAK},
        },
    },
    picture::{BOARD, Canvas},
    play::series::Mark,
};

const SMALL: f32 = 13.5;
const KEY: f32 = 15.0;
/// An exported picture's size in points, of two pixels each.
pub const SLIDE: Vec2 = vec2(960.0, 540.0);

#[derive(Clone)]
pub struct Curve {
    pub name: String,
    pub color: Color32,
    /// Empty while it is hidden.
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub enum Plot {
    /// With the generations that were edited.
    OverTime(Vec<Curve>, Vec<u64>),
    /// Across and up, with a mark for each generation.
    Against(Curve, Curve),
}

#[derive(Clone)]
pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub plot: Plot,
    pub x: Axis,
    pub y: Axis,
}

/// Where a chart's parts went.
pub struct Drawn {
    pub plot: Rect,
    /// For each curve over time, as far as there was room.
    pub keys: Vec<Rect>,
}

impl Chart {
    pub fn x_in(&self, plot: Rect, value: u64) -> f32 {
        plot.left() + plot.width() * self.x.share(value)
    }

    pub fn y_in(&self, plot: Rect, value: u64) -> f32 {
        plot.bottom() - plot.height() * self.y.share(value)
    }

    /// The path of one species against another.
    pub fn path(&self, plot: Rect, across: &Curve, up: &Curve) -> Vec<Pos2> {
        let point = |(x, y): (&Mark, &Mark)| pos2(self.x_in(plot, x.spread.high), self.y_in(plot, y.spread.high));
        across.marks.iter().zip(&up.marks).map(point).collect()
    }

    pub fn picture(&self) -> Canvas {
        let mut canvas = Canvas::new(2 * SLIDE.x as usize, 2 * SLIDE.y as usize, BOARD);
        Offscreen::default().draw(&mut canvas, 2.0, |sketch| {
            self.draw(sketch, Rect::from_min_size(Pos2::ZERO, SLIDE).shrink2(vec2(28.0, 22.0)));
        });
        canvas
    }

    pub fn draw(&self, sketch: &mut Sketch, room: Rect) -> Drawn {
        let title = sketch.text(room.min, Align2::LEFT_TOP, &self.title, (21.0, TEXT), 0.6 * room.width());
        let beside = title.right_bottom() + vec2(12.0, -2.0);
        sketch.text(beside, Align2::LEFT_BOTTOM, &self.subtitle, (SMALL, WEAK), room.right() - beside.x);
        let below = room.with_min_y(title.bottom() + 7.0);
        let (keys, top, x_title) = match &self.plot {
            Plot::OverTime(curves, _) => {
                let keys = draw_keys(sketch, below, curves);
                let top = keys.last().map_or(below.top(), Rect::bottom);
                (keys, top, ("Generation", WEAK))
            }
            Plot::Against(across, up) => {
                let name = sketch.text(below.min, Align2::LEFT_TOP, &up.name, (KEY, up.color), room.width());
                (Vec::new(), name.bottom(), (across.name.as_str(), across.color))
            }
        };
        let left = room.left() + sketch.width_of(&self.y.widest_label(), SMALL) + 10.0;
        let label_width = sketch.width_of(&self.x.widest_label(), SMALL);
        let size = vec2(room.right() - label_width / 2.0 - left, room.bottom() - top - 58.0);
        let plot = Rect::from_min_size(pos2(left, top + 14.0), size.max(Vec2::splat(8.0)));
        self.draw_axes(sketch, plot, label_width);
        sketch.text(
            pos2(plot.center().x, room.bottom()),
            Align2::CENTER_BOTTOM,
            x_title.0,
            (KEY, x_title.1),
            plot.width(),
        );
        match &self.plot {
            Plot::OverTime(curves, edits) => self.draw_curves(sketch, plot, curves, edits),
            Plot::Against(across, up) => draw_path(sketch, &self.path(plot, across, up), up.color),
        }
        Drawn { plot, keys }
    }

    fn draw_axes(&self, sketch: &mut Sketch, plot: Rect, label_width: f32) {
        for tick in self.y.ticks((plot.height() / 50.0) as usize) {
            let y = self.y_in(plot, tick);
            sketch.shapes.push(Shape::hline(plot.x_range(), y, (1.0, LINE)));
            sketch.text(pos2(plot.left() - 8.0, y), Align2::RIGHT_CENTER, &grouped(tick), (SMALL, WEAK), 200.0);
        }
        for tick in self.x.ticks((plot.width() / (label_width + 45.0)) as usize) {
            let x = self.x_in(plot, tick);
            sketch.shapes.push(Shape::vline(x, plot.top()..=plot.bottom() + 4.0, (1.0, LINE)));
            sketch.text(pos2(x, plot.bottom() + 6.0), Align2::CENTER_TOP, &grouped(tick), (SMALL, WEAK), 200.0);
        }
        let corner = vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()];
        sketch.shapes.push(Shape::line(corner, Stroke::new(1.0, RAISED.lerp_to_gamma(WEAK, 0.4))));
    }

    fn draw_curves(&self, sketch: &mut Sketch, plot: Rect, curves: &[Curve], edits: &[u64]) {
        for Curve { marks, color, .. } in curves {
            let stroke = Stroke::new(1.8, *color);
            sketch.shapes.extend(curves::shapes(marks, |x| self.x_in(plot, x), |y| self.y_in(plot, y), stroke));
        }
        let dot = |&edit: &u64| Shape::circle_filled(pos2(self.x_in(plot, edit), plot.bottom()), 3.0, TEXT);
        sketch.shapes.extend(edits.iter().map(dot));
    }
}

/// The legend, on up to two rows.
fn draw_keys(sketch: &mut Sketch, room: Rect, curves: &[Curve]) -> Vec<Rect> {
    let most = (2.0 * room.width() / (curves.len() + 1) as f32 - 36.0).max(24.0);
    let mut at = room.min;
    let mut key = |curve: &Curve| {
        if at.x + 18.0 + sketch.width_of(&curve.name, KEY).min(most) > room.right() {
            at = pos2(room.left(), at.y + 22.0);
        }
        let strength = if curve.marks.is_empty() { 0.3 } else { 1.0 };
        let swatch = Rect::from_min_size(at + vec2(0.0, 3.0), Vec2::splat(12.0));
        sketch.shapes.push(Shape::rect_filled(swatch, 3, curve.color.gamma_multiply(strength)));
        let look = (KEY, TEXT.gamma_multiply(strength));
        let key = sketch.text(at + vec2(18.0, 0.0), Align2::LEFT_TOP, &curve.name, look, most).union(swatch);
        at.x = key.right() + 18.0;
        key
    };
    curves.iter().map(&mut key).collect()
}

/// It brightens with time, and ends in a dot.
fn draw_path(sketch: &mut Sketch, path: &[Pos2], color: Color32) {
    for (step, pair) in path.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
        let shade = theme::color(BOARD).lerp_to_gamma(color, 0.25 + 0.75 * step as f32 / path.len() as f32);
        sketch.shapes.push(Shape::line_segment([pair[0], pair[1]], (1.6, shade)));
    }
    sketch.shapes.extend(path.last().map(|&last| Shape::circle_filled(last, 4.0, Color32::WHITE)));
}
