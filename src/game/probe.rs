//! Lets tests and benchmarks see the game from outside: its frames, and where its widgets and cells are.

use std::{fs::File, io::Write, path::PathBuf, time::Instant};

use bevy::prelude::*;
use bevy_egui::{
    EguiOutput,
    egui::{self, accesskit::Role},
};
use serde_json::json;

use super::{grid::Grid, ui::Screen, view::View};

/// A widget or a text, as a screen reader would hear of it.
#[derive(Clone, Debug)]
pub struct Widget {
    pub label: String,
    pub is_button: bool,
    /// In egui's points.
    pub rect: egui::Rect,
}

/// The widgets of the last frame, top to bottom, once egui's `enable_accesskit` has been called.
pub fn widgets(output: &EguiOutput) -> Vec<Widget> {
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
    let widget = |(_, node): &(_, egui::accesskit::Node)| {
        let bounds = node.bounds().filter(|_| node.role() != Role::TextRun)?;
        let corner = |x: f64, y: f64| egui::pos2(x as f32, y as f32);
        let rect = egui::Rect::from_min_max(corner(bounds.x0, bounds.y0), corner(bounds.x1, bounds.y1));
        Some(Widget { label: node.label().or(node.value())?.into(), is_button: node.role() == Role::Button, rect })
    };
    let mut widgets: Vec<Widget> = nodes.filter_map(widget).collect();
    widgets.sort_by_key(|widget| (widget.rect.top() as i32, widget.rect.left() as i32));
    widgets
}

/// Writes each frame's time and generation to the file that `KINDRED_FRAME_LOG` names, and the last frame's layout to
/// that of `KINDRED_LAYOUT_LOG`.
pub fn plugin(app: &mut App) {
    if let Some(log) = std::env::var_os("KINDRED_FRAME_LOG").and_then(|path| File::create(path).ok()) {
        let started = Instant::now();
        app.add_systems(Last, move |grid: Res<Grid>| {
            writeln!(&log, "{} {}", started.elapsed().as_micros(), grid.world().generation).ok();
        });
    }
    if let Some(path) = std::env::var_os("KINDRED_LAYOUT_LOG").map(PathBuf::from) {
        app.add_systems(Last, move |output: Single<&EguiOutput>, screen: Res<Screen>, view: Res<View>| {
            screen.context.enable_accesskit();
            let pixels = |at: egui::Pos2| [at.x, at.y].map(|points| points * screen.pixels_per_point);
            let places: Vec<_> =
                widgets(&output).into_iter().map(|widget| (widget.label, pixels(widget.rect.center()))).collect();
            let origin = pixels(view.screen_from_world((0.0, 0.0)));
            let layout = json!({ "widgets": places, "origin": origin, "pixels_per_cell": view.pixels_per_cell() });
            std::fs::write(&path, layout.to_string()).ok();
        });
    }
}
