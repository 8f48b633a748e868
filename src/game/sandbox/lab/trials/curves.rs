//! The runs over time: mean populations, and in how many each species still lives.

use bevy_egui::egui::{Color32, Ui, vec2};
use egui_plot::{GridMark, Line, LineStyle, PlotBounds};

use super::table::{mean, reading};
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        sandbox::curves::MAX_LINES,
        ui::{
            theme::{RAISED, TEXT, WEAK},
            widgets,
        },
    },
    play::trial::{Outcome, Point, percent},
    world::SpeciesId,
};

struct Curve<'a> {
    name: &'a str,
    color: Color32,
    style: LineStyle,
    /// One for each of the outcome's points.
    values: Vec<f64>,
}

struct Chart<'a> {
    title: &'a str,
    curves: Vec<Curve<'a>>,
    top: f64,
    spell_value: fn(f64) -> String,
    spell_mark: fn(f64) -> String,
}

pub fn show(ui: &mut Ui, outcome: &Outcome, looks: &Looks, height: f32) {
    let curves = |value: &dyn Fn(&Point, SpeciesId) -> f64| -> Vec<Curve> {
        let curve = |id| Curve {
            name: looks.name(id),
            color: looks.line_color(id),
            style: LineStyle::Solid,
            values: outcome.points.iter().map(|point| value(point, id)).collect(),
        };
        outcome.standings.iter().take(MAX_LINES).map(|standing| curve(standing.species)).collect()
    };
    let means = curves(&|point, id| outcome.mean_population(point, id));
    // The crash of a fresh soup runs off the top, or it would flatten all that follows.
    let top = means.iter().flat_map(|curve| &curve.values[curve.values.len() / 20..]).copied().fold(1.0, f64::max);
    let means = Chart { title: "Mean population", curves: means, top, spell_value: mean, spell_mark: whole };

    let mut alive = curves(&|point, id| outcome.chance(point.alive[usize::from(id)]).share);
    let values = outcome.points.iter().map(|point| outcome.chance(point.together).share).collect();
    alive.insert(0, Curve { name: "All together", color: TEXT, style: LineStyle::dashed_dense(), values });
    let title = "Still alive (dashed: all together)";
    let alive = Chart { title, curves: alive, top: 1.0, spell_value: percent, spell_mark: percent };

    ui.columns_const(|[left, right]| {
        means.show(left, &outcome.points, height);
        alive.show(right, &outcome.points, height);
    });
}

/// Nothing for a mark between whole numbers.
fn whole(number: f64) -> String {
    if number.fract() == 0.0 { grouped(number as u64) } else { String::new() }
}

/// A few round numbers from 0 to `top`.
fn marks(top: f64) -> Vec<GridMark> {
    let power = 10_f64.powf((top / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| top / step <= 6.0).unwrap_or(10.0 * power);
    // The plot fades marks by their step, and these are all to show.
    (0..=(top / step + 1e-9) as u32).map(|at| GridMark { value: f64::from(at) * step, step_size: top }).collect()
}

impl Chart<'_> {
    fn show(&self, ui: &mut Ui, points: &[Point], height: f32) {
        widgets::section(ui, self.title);
        let end = points.last().map_or(1, |point| point.generation.max(1)) as f64;
        let plot = widgets::plot(ui, self.title, vec2(ui.available_width(), height))
            .show_grid(true)
            .grid_color(RAISED)
            .x_grid_spacer(|_| marks(end))
            .y_grid_spacer(|_| marks(self.top))
            .y_axis_min_width(44.0)
            .x_axis_formatter(|mark, _| whole(mark.value))
            .y_axis_formatter(|mark, _| (self.spell_mark)(mark.value))
            .show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([0.0, -0.03 * self.top], [1.06 * end, 1.1 * self.top]));
                for curve in self.curves.iter().rev() {
                    let line = points.iter().zip(&curve.values).map(|(point, &value)| [point.generation as f64, value]);
                    let line = Line::new("", line.collect::<Vec<_>>()).color(curve.color).style(curve.style);
                    plot.line(line.width(1.6).allow_hover(false));
                }
            });
        let Some(pointer) = plot.response.hover_pos() else { return };
        let pointed = plot.transform.value_from_position(pointer).x as u64;
        let nearest = points.iter().enumerate().min_by_key(|(_, point)| point.generation.abs_diff(pointed));
        let Some((at, point)) = nearest else { return };
        let frame = plot.transform.frame();
        ui.painter().vline(plot.transform.position_from_point_x(point.generation as f64), frame.y_range(), (1.0, WEAK));
        plot.response.on_hover_ui_at_pointer(|ui| {
            ui.label(format!("Generation {}", grouped(point.generation)));
            for curve in &self.curves {
                reading(ui, curve.color, curve.name, &(self.spell_value)(curve.values[at]));
            }
        });
    }
}
