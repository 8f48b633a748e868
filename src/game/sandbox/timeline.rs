//! The small population graph, which is also the timeline.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Color32, CursorIcon, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::{
    curves,
    state::{MODE, SandboxState},
};
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        schedule::Step,
        tempo::Tempo,
        ui::{
            icons,
            theme::{STAGE, TEXT, WEAK},
            widgets,
        },
    },
    play::{chronicle::Chronicler, sandbox::Sandbox},
    world::SpeciesId,
};

/// A young world's graph does not stretch its few generations over the whole width.
const LEAST_SPAN: u64 = 120;
/// The tiles that are stepped, unasked, to fill in what a jump has skipped: a second or two of one core.
const IDLE_WORK: u64 = 500_000;
const HEAVIEST_REPLAYED_UNASKED: u64 = 2000;

/// The past in full, as far as it has been worked out.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Past(Chronicler);

/// Whether the large graph is open.
#[derive(Resource, Default, PartialEq)]
pub struct ShowsGraph(pub bool);

/// A run condition, for whatever edits the board or lies on it.
pub fn board_is_seen(graph: Res<ShowsGraph>) -> bool {
    !graph.0
}

#[derive(SystemParam)]
pub struct Strip<'w> {
    past: Res<'w, Past>,
    shows_graph: ResMut<'w, ShowsGraph>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Past>().init_resource::<ShowsGraph>();
    app.add_systems(Update, replay.in_set(Step::React).run_if(in_state(MODE)));
}

/// For the large graph, or while there is nothing else to do. Playing never pays for it otherwise.
fn replay(sandbox: Res<SandboxState>, shows_graph: Res<ShowsGraph>, mut past: ResMut<Past>, mut tempo: ResMut<Tempo>) {
    let is_idle = !sandbox.is_playing() && !sandbox.is_held && sandbox.busy_with().is_none();
    let is_light = sandbox.world().grid().weight() <= HEAVIEST_REPLAYED_UNASKED;
    let most_work = match () {
        () if shows_graph.0 => u64::MAX,
        () if is_idle && is_light && sandbox.timeline().samples().has_gaps() => IDLE_WORK,
        () => 0,
    };
    tempo.ask_for(Tempo::Ticking, past.follow(sandbox.timeline(), most_work));
}

impl Strip<'_> {
    /// Returns the generation that the player is pressing on.
    pub fn show(&mut self, ui: &mut Ui, sandbox: &Sandbox, looks: &Looks) -> Option<u64> {
        let size = (ui.available_size() - vec2(35.0, 0.0)).max(vec2(16.0, 16.0));
        let row = |ui: &mut Ui| {
            let wanted = show(ui, size, sandbox, &self.past, looks);
            let button = widgets::icon_button(ui, icons::GRAPH, "Graph", self.shows_graph.0);
            self.shows_graph.0 ^= button.on_hover_text("The graph, large").clicked();
            wanted
        };
        ui.allocate_ui_with_layout(ui.available_size().max(size), egui::Layout::left_to_right(egui::Align::Center), row)
            .inner
    }
}

fn draw_curves(
    ui: &Ui,
    rect: egui::Rect,
    x_of: impl Fn(u64) -> f32,
    sandbox: &Sandbox,
    past: &Chronicler,
    looks: &Looks,
) {
    let world = sandbox.world();
    let timeline = sandbox.timeline();
    let curve = |id: SpeciesId| {
        (id, past.populations(timeline, &world.species()[usize::from(id)].label, rect.width() as usize / 2))
    };
    let curves: Vec<_> = curves::largest_species(world).into_iter().map(curve).collect();
    // The crash of a fresh soup runs off the top, or it would flatten all that follows.
    let after_crash = curves.iter().flat_map(|(_, marks)| &marks[marks.len() / 20..]);
    let highest = after_crash.fold(1, |highest, mark| mark.spread.high.max(highest));
    // In a food web, plants would flatten every eater.
    let power = if world.has_ecology() { 0.5 } else { 1.0 };
    let y_of = |count: u64| rect.bottom() - rect.height() * (0.07 + 0.86 * (count as f32 / highest as f32).powf(power));
    for (id, marks) in curves {
        ui.painter_at(rect).extend(curves::shapes(&marks, &x_of, y_of, Stroke::new(1.3, looks.line_color(id))));
    }
    timeline.edits().skip(1).for_each(|edit| _ = ui.painter().circle_filled(pos2(x_of(edit), y_of(0)), 2.0, WEAK));
}

fn show(ui: &mut Ui, size: egui::Vec2, sandbox: &Sandbox, past: &Chronicler, looks: &Looks) -> Option<u64> {
    let start = sandbox.timeline().start();
    let length = sandbox.timeline().end() - start;
    let span = length.max(LEAST_SPAN) as f64;
    let now = sandbox.world().generation;
    let response = ui.allocate_response(size, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline"));
    let rect = response.rect;
    let inner = rect.shrink2(vec2(5.0, 0.0));
    let x_of = |generation: u64| inner.left() + inner.width() * (generation.saturating_sub(start) as f64 / span) as f32;
    ui.painter().rect_filled(rect, 6, STAGE);
    draw_curves(ui, rect, x_of, sandbox, past, looks);
    ui.painter().vline(x_of(now), rect.y_range(), (1.5, Color32::WHITE));
    if now < start + length {
        ui.painter().rect_filled(rect.with_min_x(x_of(now) + 1.0), 6, STAGE.gamma_multiply(0.6));
    }
    if length < LEAST_SPAN / 2 {
        let at = rect.right_center() - vec2(8.0, 0.0);
        widgets::text(ui, at, Align2::RIGHT_CENTER, "Drag here to go back in time", (12.5, WEAK), rect.width() / 2.0);
    }
    let at = response.hover_pos().or(response.interact_pointer_pos())?;
    let pointed = start + ((f64::from((at.x - inner.left()) / inner.width()) * span).round() as u64).min(length);
    let (anchor, offset) = if at.x < rect.center().x { (Align2::LEFT_TOP, 6.0) } else { (Align2::RIGHT_TOP, -6.0) };
    ui.painter().vline(x_of(pointed), rect.y_range(), (1.0, WEAK));
    let corner = pos2(x_of(pointed) + offset, rect.top() + 4.0);
    widgets::text(ui, corner, anchor, &grouped(pointed), (12.5, TEXT), rect.width());
    (response.is_pointer_button_down_on() || response.clicked()).then_some(pointed)
}
