//! The large graph. It lies over the board only, so that the world can be played and changed while it is read.

mod axis;
mod chart;
mod choices;
mod readout;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Button, CursorIcon, Layout, Order, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2},
};

use self::{
    chart::{Plot, SLIDE},
    choices::{Choices, Source},
};
use super::Part;
use crate::{
    game::{
        board::Looks,
        input::Action,
        sandbox::{
            curves::largest_species,
            exports::Export,
            state::{Apply, MODE, SandboxState, Show},
            timeline::{Past, ShowsGraph, board_is_seen},
        },
        schedule::Layer,
        shell::Purpose,
        ui::{Screen, icons, offscreen::Sketch, theme, widgets},
    },
    picture::BOARD,
    play::chronicle::Measure,
};

const SPANS: [(Option<usize>, &str); 4] =
    [(None, "All"), (Some(2000), "2,000"), (Some(500), "500"), (Some(100), "100")];

pub fn plugin(app: &mut App) {
    // Last, so that the Esc which closes it means nothing else.
    app.init_resource::<Choices>().add_systems(PreUpdate, close.in_set(Apply::Afterwards));
    app.add_systems(EguiPrimaryContextPass, show_button.in_set(Part::Graph));
    let is_open = in_state(MODE).and_then(resource_equals(ShowsGraph(true)));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Cards).run_if(is_open));
    // Cards are about the board, and would lie on the graph.
    app.configure_sets(EguiPrimaryContextPass, (Show::InHand, Show::Offers).run_if(board_is_seen));
}

fn close(mut actions: MessageReader<Action>, mut shows: ResMut<ShowsGraph>) {
    shows.0 &= actions.read().filter(|&&action| action == Action::Cancel).count() == 0;
}

fn show_button(mut screen: ResMut<Screen>, mut shows: ResMut<ShowsGraph>) {
    screen.side_panel("graph", |ui| {
        let button = widgets::wide(ui, Button::new(if shows.0 { "Close the graph" } else { "Open the graph" }));
        shows.0 ^= button.on_hover_text("Populations over time, and why they change").clicked();
    });
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    past: Res<Past>,
    looks: Res<Looks>,
    mut choices: ResMut<Choices>,
    mut shows: ResMut<ShowsGraph>,
    mut exports: MessageWriter<Export>,
) {
    let board = screen.board;
    let source = past.of(sandbox.timeline()).map(|chronicle| Source { sandbox: &sandbox, chronicle, looks: &looks });
    let area = egui::Area::new("graph".into()).order(Order::Background).fixed_pos(board.min).constrain(false);
    let shown = area.fade_in(false).default_size(board.size()).show(&screen.context, |ui| {
        ui.set_clip_rect(board);
        ui.painter().rect_filled(board, 0, theme::color(BOARD));
        ui.allocate_rect(board, Sense::hover());
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(board.shrink2(vec2(14.0, 10.0))));
        ui.horizontal(|ui| {
            let measures = Measure::ALL.map(|measure| (measure, measure.name()));
            widgets::segments(ui, &mut choices.measure, &measures, (ui.available_width() - 40.0).clamp(60.0, 660.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                shows.0 &= !widgets::icon_button(ui, icons::CLOSE, "Close", false).on_hover_text("Esc").clicked();
            });
        });
        ui.horizontal_wrapped(|ui| {
            options(ui, &mut choices, source);
            exports.write_batch(export_buttons(ui, &choices, source));
            let timeline = sandbox.timeline();
            let done = source.map_or(0, |source| source.chronicle.end - timeline.start());
            let percent = 100.0 * done as f64 / (timeline.end() - timeline.start()) as f64;
            if timeline.end() - timeline.start() - done > 100 && percent < 99.0 {
                widgets::hint(ui, &format!("Replaying the past: {percent:.0}%"));
            }
        });
        ui.add_space(2.0);
        let below_controls = ui.cursor().top();
        if let Some(source) = source {
            show_chart(ui, &mut choices, source);
        }
        below_controls
    });
    screen.keep_cards_below(shown.inner);
}

fn options(ui: &mut Ui, choices: &mut Choices, source: Option<Source>) {
    let spans = ui.scope(|ui| widgets::segments(ui, &mut choices.last, &SPANS, 200.0));
    spans.response.on_hover_text("All generations, or only the last");
    ui.checkbox(&mut choices.is_log, "Log scale");
    let has_two = source.is_none_or(|source| source.sandbox.world().living_species().len() > 1);
    let against = ui.add_enabled(has_two, egui::Checkbox::new(&mut choices.is_against, "One against another"));
    against.on_disabled_hover_text("It takes two species");
    let Some((source, pair)) = source.and_then(|source| Some((source, choices.pair(source)?))) else { return };
    for (axis, direction) in [(1, "Up"), (0, "Across")] {
        let button = ui.button(format!("{direction}: {}", source.name(pair[axis])));
        egui::Popup::menu(&button).show(|ui| {
            for id in largest_species(source.sandbox.world()) {
                if ui.selectable_label(id == pair[axis], source.name(id)).clicked() {
                    choices.pair[axis] = Some(source.label(id).clone());
                }
            }
        });
    }
}

/// An export holds the graph as it was at the click, however long its naming takes.
fn export_buttons(ui: &mut Ui, choices: &Choices, source: Option<Source>) -> Option<Export> {
    let wants_picture = ui.button("PNG…").on_hover_text("Export this graph for a slide").clicked();
    let wants_table = ui.button("CSV…").on_hover_text("Export every measure of these generations").clicked();
    let source = source?;
    if wants_picture {
        let chart = choices.chart(source, SLIDE.x);
        return Some(Export::new(Purpose::Picture, "-graph", move |out, _| chart.picture().write_png(out)));
    }
    let table = wants_table.then(|| choices.table(source))?;
    Some(Export::new(Purpose::Table, "", move |out, progress| table.write(progress.watch(out))))
}

fn show_chart(ui: &mut Ui, choices: &mut Choices, source: Source) {
    let room = ui.available_rect_before_wrap();
    let chart = choices.chart(source, room.width());
    let (drawn, shapes) = ui.painter().fonts_mut(|fonts| {
        let mut sketch = Sketch::new(fonts);
        (chart.draw(&mut sketch, room), sketch.shapes)
    });
    ui.painter().extend(shapes);
    if matches!(chart.plot, Plot::OverTime(..)) {
        for (id, key) in largest_species(source.sandbox.world()).into_iter().zip(drawn.keys) {
            let label = source.label(id);
            let key = ui.interact(key, ui.id().with(label), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
            key.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Curve of {}", source.name(id))));
            if key.on_hover_text("Hide or show").clicked() && !choices.hidden.remove(label) {
                choices.hidden.insert(label.clone());
            }
        }
    }
    let plot = ui.interact(drawn.plot.expand(6.0), ui.id().with("plot"), Sense::hover());
    plot.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("Graph: {}", chart.title)));
    if let Some(span) = plot.hover_pos().and_then(|pointer| readout::point_at(ui, &chart, drawn.plot, pointer)) {
        let tooltip = egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), plot.id, egui::PopupAnchor::Pointer);
        tooltip.gap(16.0).show(|ui| readout::show(ui, span, choices, source));
    }
}
