//! The population graph, which is also the timeline.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Pos2, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{
    theme::{self, STAGE, TEXT, WEAK},
    widgets,
};
use crate::{
    formats::grouped,
    picture::Palette,
    play::{sandbox::Sandbox, timeline::Sample},
    world::SpeciesId,
};

/// More lines than this cannot be told apart, so only the largest species get one.
const MAX_LINES: usize = 12;
/// A young world's graph does not stretch its few generations over the whole width.
const LEAST_SPAN: u64 = 120;

pub fn timeline_ui(ui: &mut Ui, sandbox: &mut Sandbox, palette: &Palette) {
    let response = ui
        .allocate_response(ui.available_size().max(vec2(16.0, 16.0)), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline"));
    let (painter, plot) = (ui.painter_at(response.rect), response.rect.shrink2(vec2(6.0, 4.0)));
    let (timeline, now) = (sandbox.timeline(), Sample::of(sandbox.world()));
    let (start, end) = (timeline.start(), timeline.end());
    let span = (end - start).max(LEAST_SPAN) as f64;
    let x_of = |generation: u64| plot.left() + plot.width() * (generation.saturating_sub(start) as f64 / span) as f32;
    let generation_at = |at: Pos2| {
        start.saturating_add((f64::from((at.x - plot.left()) / plot.width()) * span).round() as u64).min(end)
    };
    painter.rect_filled(response.rect, 6, STAGE);

    let every = (timeline.samples().len() / (plot.width() as usize / 3).max(1)).max(1);
    let samples: Vec<&Sample> =
        timeline.samples().iter().step_by(every).chain((now.generation == end).then_some(&now)).collect();
    let mut species: Vec<usize> = (0..now.populations.len()).collect();
    species.sort_by_key(|&id| std::cmp::Reverse(now.populations[id]));
    species.truncate(MAX_LINES);
    // By label, since species may have come and gone.
    let count = |sample: &Sample, id: usize| {
        let id_then = timeline.before(sample.generation).find_species(&sandbox.world().species()[id].label);
        id_then.and_then(|id| sample.populations.get(usize::from(id))).copied().unwrap_or(0)
    };
    // The crash of a fresh soup runs off the top, or it would flatten all that follows.
    let after_crash = samples.iter().skip(samples.len() / 20);
    let highest = after_crash.flat_map(|sample| species.iter().map(|&id| count(sample, id))).max().unwrap_or(0).max(1);
    for &id in species.iter().rev() {
        let point = |sample: &&Sample| {
            pos2(
                x_of(sample.generation),
                plot.bottom() - plot.height() * (count(sample, id) as f32 / highest as f32).min(1.2),
            )
        };
        painter.add(Shape::line(
            samples.iter().map(point).collect(),
            Stroke::new(1.3, theme::color(palette.color(id as SpeciesId))),
        ));
    }
    for edit in timeline.edits().skip(1) {
        painter.circle_filled(pos2(x_of(edit), plot.bottom()), 2.0, WEAK);
    }
    let playhead = x_of(now.generation);
    if now.generation < end {
        painter.rect_filled(response.rect.with_min_x(playhead), 0, STAGE.gamma_multiply(0.6));
    }
    painter.vline(playhead, response.rect.y_range(), Stroke::new(1.5, Color32::WHITE));
    if end - start < LEAST_SPAN / 2 {
        widgets::text(
            ui,
            plot.right_center(),
            Align2::RIGHT_CENTER,
            "Drag here to go back in time",
            (12.5, WEAK),
            plot.width() / 2.0,
        );
    }
    if let Some(at) = response.hover_pos().or(response.interact_pointer_pos()) {
        let (generation, is_left) = (generation_at(at), at.x < plot.center().x);
        let (anchor, offset) = if is_left { (Align2::LEFT_TOP, 6.0) } else { (Align2::RIGHT_TOP, -6.0) };
        painter.vline(x_of(generation), response.rect.y_range(), Stroke::new(1.0, WEAK));
        widgets::text(
            ui,
            pos2(x_of(generation) + offset, plot.top()),
            anchor,
            &grouped(generation),
            (12.5, TEXT),
            plot.width(),
        );
        if (response.is_pointer_button_down_on() || response.clicked())
            && (generation != sandbox.heading_for() || sandbox.is_playing())
        {
            sandbox.go_to(generation);
        }
    }
}
