//! What the tool, the stamp or the selection would do, drawn over the board.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Color32, text::LayoutJob},
};

use super::{
    state::Show,
    tools::{Tool, Tools},
};
use crate::{
    game::{
        board::{Forecaster, Overlay},
        grid::Grid,
        input::Pointer,
        ui::theme::{self, ACCENT, ERROR, TEXT, WEAK},
    },
    picture::Palette,
    play::{edit, forecast::Question},
    world::{Edges, Rect},
};

/// What the stamp would change. Its card says so, since a label near it would hide what it is aimed at.
#[derive(Resource, Default)]
pub struct ForecastLine(pub Option<LayoutJob>);

pub fn plugin(app: &mut App) {
    app.init_resource::<ForecastLine>();
    app.add_systems(EguiPrimaryContextPass, (draw_stamp, draw_tool, draw_selection).chain().in_set(Show::Previews));
}

fn draw_stamp(
    overlay: Overlay,
    mut forecaster: Forecaster,
    mut line: ResMut<ForecastLine>,
    tools: Res<Tools>,
    pointer: Res<Pointer>,
    grid: Res<Grid>,
) {
    line.0 = None;
    let Some(stamp) = &tools.stamp else { return };
    let Some(at) = stamp.centre(pointer.hovered) else { return };
    let world = grid.world();
    let cells = stamp.pattern.grid();
    let species = tools.species(world);
    let own_looks = stamp.keeps_its_species().then(|| Palette::of(stamp.pattern.species()));
    if own_looks.is_none() && Question::can_answer_for(cells) {
        line.0 = forecaster.show_unlabelled(&overlay, Question::about(world, edit::recoloured(cells, species), at));
    }
    let color = |id| {
        let color = own_looks.as_ref().map_or(overlay.looks.color(species), |looks| looks.color(id));
        theme::color(color).lerp_to_gamma(Color32::WHITE, 0.35).gamma_multiply(0.85)
    };
    let bounds = world.grid().area();
    let mut wash = overlay.wash();
    for place in edit::with_wrapped_copies(world, edit::footprint(cells, at)) {
        let inside =
            bounds.moved_far(-i64::from(place.left), -i64::from(place.top)).overlap(cells.area()).unwrap_or_default();
        wash.add_pattern(cells, inside, (place.left, place.top), color);
        let is_cut = world.edges != Edges::Wrap && !bounds.encloses(place);
        let usual = if stamp.nudged_by().is_some() { ACCENT } else { TEXT.gamma_multiply(0.3) };
        overlay.dashed(place, if is_cut { ERROR } else { usual });
    }
    wash.paint();
}

fn draw_tool(overlay: Overlay, tools: Res<Tools>, pointer: Res<Pointer>, grid: Res<Grid>) {
    let (parts, paints, opacity) = match (tools.drag, pointer.hovered) {
        _ if tools.stamp.is_some() => return,
        (Some(drag), _) if matches!(drag.tool, Tool::Line | Tool::Rectangle) => (tools.shape(drag), drag.paints, 0.6),
        (_, Some(at)) if tools.tool.paints() || tools.tool == Tool::Eraser => {
            (edit::disc(at, tools.size(tools.tool)).collect(), tools.tool.paints(), 0.3)
        }
        _ => return,
    };
    let color = if paints { overlay.looks.ui_color(tools.species(grid.world())) } else { WEAK };
    let mut wash = overlay.wash();
    for part in parts.into_iter().filter_map(|part| part.overlap(grid.world().grid().area())) {
        wash.add(part, color.gamma_multiply(opacity));
    }
    wash.paint();
}

fn draw_selection(overlay: Overlay, tools: Res<Tools>, grid: Res<Grid>) {
    let cells = grid.world().grid();
    let drag = tools.drag.filter(|drag| drag.tool == Tool::Select);
    let mut wash = overlay.wash();
    let shown = match (drag, drag.and_then(|drag| tools.move_by(drag)), tools.selection) {
        (_, Some(offset), Some(area)) => {
            wash.add_pattern(cells, area, offset, |species| overlay.looks.ui_color(species).gamma_multiply(0.7));
            Some(area.moved(offset.0, offset.1))
        }
        (Some(drag), ..) => Rect::between(drag.from, drag.to).overlap(cells.area()),
        (None, _, selection) => selection,
    };
    if let Some(area) = shown {
        wash.add(area, ACCENT.gamma_multiply(0.07));
        wash.paint();
        overlay.dashed(area, ACCENT);
    }
}
