//! Moving through time, and the bottom bar: playback, speed, the share of each species, and the timeline.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Button, Layout, PopupCloseBehavior, ProgressBar, RichText, TextEdit, Ui, vec2},
};

use super::{
    readout::Readout,
    state::{Apply, SandboxState, Show},
    timeline,
};
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        input::Action,
        shell::controls,
        ui::{Screen, theme::CHOSEN, widgets},
    },
    world::World,
};

/// Quicker work than this shows no progress bar, which would only flicker.
const BUSY_AFTER: Duration = Duration::from_millis(150);

#[derive(Message)]
enum TimeRequest {
    GoTo(u64),
    RunIterations,
    CancelWork,
}

pub fn plugin(app: &mut App) {
    app.add_message::<TimeRequest>().add_systems(PreUpdate, apply.in_set(Apply::Requests));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Show::BottomBar));
}

fn apply(
    mut actions: MessageReader<Action>,
    mut requests: MessageReader<TimeRequest>,
    mut sandbox: ResMut<SandboxState>,
) {
    for action in actions.read() {
        match *action {
            Action::PlayPause if sandbox.is_playing() => sandbox.pause(),
            Action::PlayPause => sandbox.play(),
            Action::Step => sandbox.step(),
            Action::StepBack => sandbox.step_back(),
            Action::Reset => sandbox.reset(),
            Action::Speed(notches) => sandbox.pace.shift(notches),
            Action::Undo => sandbox.undo(),
            Action::Redo => sandbox.redo(),
            _ => {}
        }
    }
    for request in requests.read() {
        match *request {
            TimeRequest::GoTo(generation) => sandbox.go_to(generation),
            TimeRequest::RunIterations => sandbox.run_iterations(),
            TimeRequest::CancelWork => sandbox.cancel(),
        }
    }
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    looks: Res<Looks>,
    mut actions: MessageWriter<Action>,
    mut requests: MessageWriter<TimeRequest>,
    mut readout: Readout,
    mut timeline: timeline::Strip,
    mut busy_since: Local<Option<Instant>>,
) {
    let world = sandbox.world();
    *busy_since = sandbox.busy_with().map(|_| busy_since.unwrap_or_else(Instant::now));
    let long_work = sandbox.busy_with().filter(|_| busy_since.is_some_and(|since| since.elapsed() > BUSY_AFTER));
    screen.bottom_bar(116.0, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), Layout::left_to_right(Align::Center), |ui| {
            controls::transport(ui, sandbox.is_playing(), ": back to the last edit, then to the start", &mut actions);
            controls::speed(ui, sandbox.pace, &mut actions);
            let right_end = |ui: &mut Ui| {
                let request = match long_work {
                    Some((name, fraction)) => progress(ui, name, fraction),
                    None => generation(ui, world),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(10.0);
                    readout.show(ui, &sandbox);
                });
                request
            };
            requests.write_batch(ui.with_layout(Layout::right_to_left(Align::Center), right_end).inner);
        });
        let shares: Vec<_> =
            world.living_species().into_iter().map(|id| (looks.ui_color(id), world.grid().population_of(id))).collect();
        widgets::share_bar(ui, 6.0, &shares).on_hover_text("Each species' share of the living");
        let wanted = timeline.show(ui, &sandbox, &looks);
        requests.write_batch(
            wanted
                .filter(|&generation| generation != sandbox.heading_for() || sandbox.is_playing())
                .map(TimeRequest::GoTo),
        );
    });
}

fn progress(ui: &mut Ui, name: &str, fraction: f32) -> Option<TimeRequest> {
    let cancels = ui.button("Cancel").on_hover_text("Esc").clicked();
    let text = if fraction > 0.0 { format!("{name}: {:.0}%", 100.0 * fraction) } else { format!("{name}…") };
    ui.add(ProgressBar::new(fraction).text(text).fill(CHOSEN).desired_width(ui.available_width().clamp(40.0, 220.0)));
    cancels.then_some(TimeRequest::CancelWork)
}

fn generation(ui: &mut Ui, world: &World) -> Option<TimeRequest> {
    let is_roomy = ui.available_width() > if world.iterations > 0 { 330.0 } else { 170.0 };
    let text = format!("{} {}", if is_roomy { "Generation" } else { "Gen" }, grouped(world.generation));
    let button = Button::new(RichText::new(text).size(15.0)).frame_when_inactive(false).truncate();
    let button = ui.add(button).on_hover_text("Go to a generation");
    let menu = egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let typed = menu.show(|ui| ask_for_generation(ui, button.clicked())).and_then(|menu| menu.inner);
    let runs = world.iterations > 0 && {
        let left = grouped(world.iterations);
        let run = Button::new(if is_roomy { format!("Run {left} more") } else { "Run file".into() }).truncate();
        ui.add(run)
            .on_hover_text(format!("Run the {left} generations that the file asks for, as fast as possible"))
            .clicked()
    };
    typed.map(TimeRequest::GoTo).or(runs.then_some(TimeRequest::RunIterations))
}

fn ask_for_generation(ui: &mut Ui, has_just_opened: bool) -> Option<u64> {
    let id = ui.id().with("generation");
    let mut text: String = ui.data(|data| data.get_temp(id)).filter(|_| !has_just_opened).unwrap_or_default();
    let row = |ui: &mut Ui| {
        let field = ui.add(TextEdit::singleline(&mut text).hint_text("Go to generation").desired_width(140.0));
        let generation = text.replace([',', ' ', '_'], "").parse::<u64>().ok();
        let is_entered = widgets::is_entered(ui, &field);
        let is_confirmed = ui.add_enabled(generation.is_some(), widgets::primary("Go")).clicked() || is_entered;
        let chosen = generation.filter(|_| is_confirmed);
        if chosen.is_some() {
            ui.close();
        } else if !field.has_focus() {
            field.request_focus();
        }
        chosen
    };
    let chosen = ui.horizontal(row).inner;
    ui.data_mut(|data| data.insert_temp(id, text));
    chosen
}
