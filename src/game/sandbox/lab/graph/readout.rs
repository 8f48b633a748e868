//! The numbers under the pointer.

use bevy_egui::egui::{self, Color32, Pos2, Rect, RichText, Ui, pos2};

use super::{
    chart::{Chart, Plot},
    choices::{Choices, Source},
};
use crate::{
    formats::grouped,
    game::ui::theme::{TEXT, WEAK},
    play::{
        chronicle::Measure,
        series::{Span, Stretch},
    },
};

/// Marks the generations nearest to the pointer, and returns them.
pub fn point_at(ui: &Ui, chart: &Chart, plot: Rect, pointer: Pos2) -> Option<Span> {
    match &chart.plot {
        Plot::OverTime(curves, _) => {
            let middle = |span: Span| f32::midpoint(chart.x_in(plot, span.first), chart.x_in(plot, span.last));
            let spans = curves.iter().flat_map(|curve| &curve.marks).map(|mark| mark.span);
            let span = spans.min_by_key(|&span| (middle(span) - pointer.x).abs().to_bits())?;
            ui.painter().vline(middle(span), plot.y_range(), (1.0, WEAK));
            for curve in curves {
                for mark in curve.marks.iter().filter(|mark| mark.span == span) {
                    ui.painter().circle_filled(
                        pos2(middle(span), chart.y_in(plot, mark.spread.high)),
                        3.5,
                        curve.color,
                    );
                }
            }
            Some(span)
        }
        Plot::Against(across, up) => {
            let points = chart.path(plot, across, up).into_iter().zip(&across.marks).rev();
            let (point, mark) = points.min_by_key(|(point, _)| point.distance_sq(pointer).to_bits())?;
            ui.painter().circle_stroke(point, 5.0, (1.5, Color32::WHITE));
            Some(mark.span)
        }
    }
}

fn range(low: u64, high: u64) -> String {
    if low == high { grouped(low) } else { format!("{} to {}", grouped(low), grouped(high)) }
}

/// Every measure of each species in `span`, so that a change is seen beside its causes.
pub fn show(ui: &mut Ui, span: Span, choices: &Choices, source: Source) {
    let (stretches, _) = choices.stretches(source);
    let before = |generation: u64| stretches.partition_point(|stretch| stretch.span.first < generation);
    let within = before(span.first)..stretches.partition_point(|stretch| stretch.span.first <= span.last);
    let Some(stretch) = Stretch::joined(&stretches[within]) else { return };
    let species = choices.species(source);
    let spread = |id, measure| stretch.spread(source.chronicle.column(source.label(id), measure));
    let is_told =
        |&measure: &Measure| measure == choices.measure || species.iter().any(|&id| spread(id, measure).high > 0);
    let measures: Vec<_> = Measure::ALL.into_iter().filter(is_told).collect();
    let text = |text: &str, measure| {
        RichText::new(text).size(13.0).color(if measure == choices.measure { TEXT } else { WEAK })
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(format!("Generation{} {}", if span.seen > 1 { "s" } else { "" }, range(span.first, span.last)));
    egui::Grid::new("readout").spacing([14.0, 2.0]).min_row_height(16.0).show(ui, |ui| {
        ui.label("");
        measures.iter().for_each(|&measure| _ = ui.label(text(measure.name(), measure)));
        ui.end_row();
        for &id in &species {
            ui.label(RichText::new(source.name(id)).color(source.looks.line_color(id)));
            for &measure in &measures {
                let spread = spread(id, measure);
                ui.label(text(&range(spread.low, spread.high), measure));
            }
            ui.end_row();
        }
    });
}
