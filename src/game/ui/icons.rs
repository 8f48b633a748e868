//! Icons, as strokes and solids on a 24 × 24 square.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

type Points = &'static [(i8, i8)];

#[derive(Clone, Copy)]
pub enum Part {
    Line(Points),
    Loop(Points),
    /// Convex, and clockwise.
    Solid(Points),
    Dots(Points, f32),
    /// Centre, radius, and the first and last hour of the clock.
    Arc((i8, i8), f32, f32, f32),
}

pub type Icon = &'static [Part];

use Part::{Arc, Dots, Line, Loop, Solid};

pub const PLAY: Icon = &[Solid(&[(8, 5), (20, 12), (8, 19)])];
pub const PAUSE: Icon = &[Solid(&[(6, 5), (10, 5), (10, 19), (6, 19)]), Solid(&[(14, 5), (18, 5), (18, 19), (14, 19)])];
pub const STEP: Icon = &[Solid(&[(6, 6), (15, 12), (6, 18)]), Line(&[(18, 6), (18, 18)])];
pub const STEP_BACK: Icon = &[Solid(&[(18, 6), (18, 18), (9, 12)]), Line(&[(6, 6), (6, 18)])];
pub const RESET: Icon =
    &[Solid(&[(13, 6), (13, 18), (5, 12)]), Solid(&[(21, 6), (21, 18), (13, 12)]), Line(&[(3, 6), (3, 18)])];
pub const UNDO: Icon = &[
    Line(&[(9, 4), (4, 9), (9, 14)]),
    Line(&[(4, 9), (14, 9)]),
    Arc((14, 14), 5.0, 0.0, 6.0),
    Line(&[(14, 19), (10, 19)]),
];
pub const REDO: Icon = &[
    Line(&[(15, 4), (20, 9), (15, 14)]),
    Line(&[(20, 9), (10, 9)]),
    Arc((10, 14), 5.0, 6.0, 12.0),
    Line(&[(10, 19), (14, 19)]),
];
pub const BRUSH: Icon = &[Loop(&[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19)]), Line(&[(14, 6), (18, 10)])];
pub const SPRAY: Icon = &[Dots(&[(12, 12), (6, 9), (11, 5), (17, 7), (19, 13), (15, 18), (8, 17), (4, 14)], 1.5)];
pub const LINE: Icon = &[Line(&[(5, 19), (19, 5)]), Dots(&[(5, 19), (19, 5)], 2.2)];
pub const RECTANGLE: Icon = &[Loop(&[(4, 6), (20, 6), (20, 18), (4, 18)])];
pub const ERASER: Icon =
    &[Loop(&[(3, 14), (13, 4), (21, 12), (13, 20), (9, 20)]), Line(&[(8, 9), (16, 17)]), Line(&[(13, 20), (21, 20)])];
pub const PICK: Icon = &[
    Line(&[(13, 8), (5, 16), (4, 20), (8, 19), (16, 11)]),
    Line(&[(11, 6), (18, 13)]),
    Solid(&[(13, 8), (17, 3), (21, 7), (16, 11)]),
];
pub const SELECT: Icon = &[Dots(
    &[(4, 4), (9, 4), (15, 4), (20, 4), (20, 9), (20, 15), (20, 20), (15, 20), (9, 20), (4, 20), (4, 15), (4, 9)],
    1.3,
)];
pub const PAN: Icon = &[
    Line(&[(12, 3), (12, 21)]),
    Line(&[(3, 12), (21, 12)]),
    Line(&[(9, 6), (12, 3), (15, 6)]),
    Line(&[(9, 18), (12, 21), (15, 18)]),
    Line(&[(6, 9), (3, 12), (6, 15)]),
    Line(&[(18, 9), (21, 12), (18, 15)]),
];
pub const FIT: Icon = &[
    Line(&[(4, 9), (4, 4), (9, 4)]),
    Line(&[(15, 4), (20, 4), (20, 9)]),
    Line(&[(20, 15), (20, 20), (15, 20)]),
    Line(&[(9, 20), (4, 20), (4, 15)]),
];
pub const ROTATE: Icon = &[Arc((12, 12), 7.5, 3.5, 14.0), Line(&[(20, 3), (19, 9), (13, 8)])];
pub const FLIP_X: Icon = &[Solid(&[(10, 5), (10, 19), (3, 19)]), Loop(&[(14, 5), (21, 19), (14, 19)])];
pub const FLIP_Y: Icon = &[Solid(&[(5, 3), (19, 10), (5, 10)]), Loop(&[(5, 14), (19, 14), (5, 21)])];
pub const SETTINGS: Icon = &[
    Line(&[(4, 6), (20, 6)]),
    Line(&[(4, 12), (20, 12)]),
    Line(&[(4, 18), (20, 18)]),
    Dots(&[(9, 6), (16, 12), (11, 18)], 2.6),
];
pub const HELP: Icon = &[Arc((12, 8), 4.2, 9.0, 17.0), Line(&[(14, 12), (12, 13), (12, 16)]), Dots(&[(12, 20)], 1.4)];
pub const CLOSE: Icon = &[Line(&[(7, 7), (17, 17)]), Line(&[(17, 7), (7, 17)])];
pub const DICE: Icon =
    &[Loop(&[(4, 4), (20, 4), (20, 20), (4, 20)]), Dots(&[(8, 8), (16, 8), (12, 12), (8, 16), (16, 16)], 1.5)];

pub const BULLET: Icon = &[Dots(&[(12, 12)], 3.5)];
pub const CHECK: Icon = &[Line(&[(5, 13), (10, 18), (19, 7)])];
pub const BOLT: Icon = &[Solid(&[(14, 2), (13, 14), (5, 14)]), Solid(&[(11, 10), (19, 10), (10, 22)])];
pub const STAR: Icon =
    &[Solid(&[(12, 2), (19, 21), (8, 14)]), Solid(&[(2, 9), (22, 9), (12, 17)]), Solid(&[(12, 2), (16, 14), (5, 21)])];

pub fn paint(painter: &Painter, icon: Icon, rect: Rect, color: Color32) {
    let scale = rect.width() / 24.0;
    let at = |&(x, y): &(i8, i8)| rect.min + vec2(x.into(), y.into()) * scale;
    let (path, stroke) =
        (|points: Points| points.iter().map(at).collect::<Vec<Pos2>>(), Stroke::new(1.8 * scale, color));
    for part in icon {
        match *part {
            Line(points) => _ = painter.add(Shape::line(path(points), stroke)),
            Loop(points) => _ = painter.add(Shape::closed_line(path(points), stroke)),
            Solid(points) => _ = painter.add(Shape::convex_polygon(path(points), color, Stroke::NONE)),
            Dots(points, radius) => {
                painter.extend(points.iter().map(|point| Shape::circle_filled(at(point), radius * scale, color)))
            }
            Arc(centre, radius, from, to) => {
                let angle = |step: u8| (from + (to - from) * f32::from(step) / 16.0) / 12.0 * std::f32::consts::TAU;
                let points =
                    (0..=16).map(|step| at(&centre) + vec2(angle(step).sin(), -angle(step).cos()) * radius * scale);
                painter.add(Shape::line(points.collect(), stroke));
            }
        }
    }
}
