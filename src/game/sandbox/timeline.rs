//! The population graph, which is also the timeline.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_plot::{Line, PlotBounds, Points, VLine};

use crate::{
    formats::grouped,
    game::{
        board::Looks,
        ui::{
            theme::{STAGE, TEXT, WEAK},
            widgets,
        },
    },
    play::{sandbox::Sandbox, timeline::Sample},
    world::SpeciesId,
};

/// More lines than this cannot be told apart, so only the largest species get one.
const MAX_LINES: usize = 12;
/// A young world's graph does not stretch its few generations over the whole width.
const LEAST_SPAN: u64 = 120;

/// For the largest species, from the least of them: generations since the start, and populations.
fn curves(sandbox: &Sandbox, most_points: usize) -> Vec<(SpeciesId, Vec<[f64; 2]>)> {
    let timeline = sandbox.timeline();
    let world = sandbox.world();
    let now = Sample::of(world);
    let every = (timeline.samples().len() / most_points.max(1)).max(1);
    let samples = || timeline.samples().iter().step_by(every).chain((now.generation == timeline.end()).then_some(&now));
    let mut species = world.living_species();
    species.sort_by_key(|&id| std::cmp::Reverse(world.grid().population_of(id)));
    // In a food web, plants would flatten every eater.
    let power = if world.has_ecology() { 0.5 } else { 1.0 };
    // By label, since species may have come and gone.
    let point = |sample: &Sample, id: SpeciesId| {
        let id_then = timeline.before(sample.generation).world.find_species(&world.species()[usize::from(id)].label);
        let count = id_then.and_then(|id| sample.populations.get(usize::from(id))).copied().unwrap_or(0);
        [sample.generation.saturating_sub(timeline.start()) as f64, (count as f64).powf(power)]
    };
    species
        .into_iter()
        .take(MAX_LINES)
        .rev()
        .map(|id| (id, samples().map(|sample| point(sample, id)).collect()))
        .collect()
}

/// Returns the generation that the player is pressing on.
pub fn show(ui: &mut Ui, sandbox: &Sandbox, looks: &Looks) -> Option<u64> {
    let timeline = sandbox.timeline();
    let start = timeline.start();
    let length = timeline.end() - start;
    let span = length.max(LEAST_SPAN) as f64;
    let now = sandbox.world().generation.saturating_sub(start);
    let size = ui.available_size().max(vec2(16.0, 16.0));
    let curves = curves(sandbox, size.x as usize / 3);
    // The crash of a fresh soup runs off the top, or it would flatten all that follows.
    let after_crash = curves.iter().flat_map(|(_, points)| &points[points.len() / 20..]);
    let highest = after_crash.fold(1.0_f64, |highest, point| highest.max(point[1]));

    let plot =
        widgets::plot(ui, "timeline", size).show_axes(false).sense(Sense::CLICK | Sense::DRAG).show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [-0.006 * span, -0.08 * highest],
                [1.006 * span, 1.08 * highest],
            ));
            for (id, points) in curves {
                plot.line(Line::new("", points).color(looks.line_color(id)).width(1.3).allow_hover(false));
            }
            let edits: Vec<_> = timeline.edits().skip(1).map(|edit| [(edit - start) as f64, 0.0]).collect();
            plot.points(Points::new("", edits).color(WEAK).radius(2.0).allow_hover(false));
            plot.vline(VLine::new("", now as f64).color(Color32::WHITE).width(1.5).allow_hover(false));
        });
    let response = plot.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline"));
    let rect = response.rect;
    let x_of = |generation: u64| plot.transform.position_from_point_x(generation as f64);
    if now < length {
        ui.painter().rect_filled(rect.with_min_x(x_of(now) + 1.0), 6, STAGE.gamma_multiply(0.6));
    }
    if length < LEAST_SPAN / 2 {
        let hint = "Drag here to go back in time";
        widgets::text(
            ui,
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            hint,
            (12.5, WEAK),
            rect.width() / 2.0,
        );
    }
    let at = response.hover_pos().or(response.interact_pointer_pos())?;
    let pointed = (plot.transform.value_from_position(at).x.round() as u64).min(length);
    let (anchor, offset) = if at.x < rect.center().x { (Align2::LEFT_TOP, 6.0) } else { (Align2::RIGHT_TOP, -6.0) };
    ui.painter().vline(x_of(pointed), rect.y_range(), (1.0, WEAK));
    widgets::text(
        ui,
        pos2(x_of(pointed) + offset, rect.top() + 4.0),
        anchor,
        &grouped(start + pointed),
        (12.5, TEXT),
        rect.width(),
    );
    (response.is_pointer_button_down_on() || response.clicked()).then_some(start + pointed)
}
