//! Shapes and text drawn into a picture, on any thread, with no window.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontDefinitions, FontId, Mesh, Pos2, Rect, Shape,
    epaint::{
        TessellationOptions, Tessellator, Vertex,
        text::{Fonts, FontsView, TextOptions},
    },
    text::{LayoutJob, TextWrapping},
};

use crate::picture::Canvas;

/// Shapes that are on their way to the window or to a picture.
pub struct Sketch<'a, 'f> {
    fonts: &'a mut FontsView<'f>,
    pub shapes: Vec<Shape>,
}

impl<'a, 'f> Sketch<'a, 'f> {
    pub fn new(fonts: &'a mut FontsView<'f>) -> Self {
        Self { fonts, shapes: Vec::new() }
    }

    /// Text on one line, cut short at `width`. Returns where it went.
    pub fn text(&mut self, at: Pos2, anchor: Align2, text: &str, (size, color): (f32, Color32), width: f32) -> Rect {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
        let galley = self.fonts.layout_job(job);
        let rect = anchor.anchor_size(at, galley.size());
        self.shapes.push(Shape::galley(rect.min, galley, color));
        rect
    }

    pub fn width_of(&mut self, text: &str, size: f32) -> f32 {
        self.fonts.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE).size().x
    }
}

pub struct Offscreen(Fonts);

impl Default for Offscreen {
    fn default() -> Self {
        Self(Fonts::new(TextOptions::default(), FontDefinitions::default()))
    }
}

impl Offscreen {
    /// Draws what `add` sketches over `canvas`.
    pub fn draw(&mut self, canvas: &mut Canvas, pixels_per_point: f32, add: impl FnOnce(&mut Sketch)) {
        let mut fonts = self.0.with_pixels_per_point(pixels_per_point);
        let mut sketch = Sketch::new(&mut fonts);
        add(&mut sketch);
        let shapes = sketch.shapes;
        let glyphs = self.0.texture_atlas().image();
        let mut tessellator =
            Tessellator::new(pixels_per_point, TessellationOptions::default(), glyphs.size, Vec::new());
        let mut mesh = Mesh::default();
        shapes.into_iter().for_each(|shape| tessellator.tessellate_shape(shape, &mut mesh));
        for corners in mesh.indices.as_chunks::<3>().0 {
            let corners = corners.map(|index| mesh.vertices[index as usize]);
            fill(canvas, corners.map(|corner| Vertex { pos: corner.pos * pixels_per_point, ..corner }), glyphs);
        }
    }
}

/// Blends one triangle in, as egui's shader would.
fn fill(canvas: &mut Canvas, corners: [Vertex; 3], glyphs: &ColorImage) {
    let [a, b, c] = corners.map(|corner| (f64::from(corner.pos.x), f64::from(corner.pos.y)));
    let area = |p: (f64, f64), q: (f64, f64), r: (f64, f64)| (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0);
    let whole = area(a, b, c);
    if !whole.is_normal() {
        return;
    }
    let bounds = Rect::from_points(&corners.map(|corner| corner.pos));
    for y in bounds.top() as usize..(bounds.bottom().ceil() as usize).min(canvas.height) {
        for x in bounds.left() as usize..(bounds.right().ceil() as usize).min(canvas.width) {
            // A little off the middle, so that no pixel lies on an edge and is blended by both its triangles.
            let at = (x as f64 + 0.500_137, y as f64 + 0.500_071);
            let weights = [area(at, b, c), area(a, at, c), area(a, b, at)].map(|part| (part / whole) as f32);
            if weights.iter().any(|&weight| weight < 0.0) {
                continue;
            }
            let mixed = |value: &dyn Fn(&Vertex) -> f32| {
                corners.iter().zip(weights).map(|(corner, weight)| value(corner) * weight).sum::<f32>()
            };
            let texel = |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
            let u = texel(mixed(&|corner| corner.uv.x), glyphs.width());
            let v = texel(mixed(&|corner| corner.uv.y), glyphs.height());
            let coverage = f32::from(glyphs[(u, v)].a()) / 255.0;
            let color = [0, 1, 2, 3].map(|channel| coverage * mixed(&|corner| f32::from(corner.color[channel])));
            for (under, over) in canvas.pixels[y * canvas.width + x].iter_mut().zip(color) {
                *under = (over + f32::from(*under) * (1.0 - color[3] / 255.0) + 0.5) as u8;
            }
        }
    }
}
