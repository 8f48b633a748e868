//! The bottom bar: playback, speed, the share of each species, and the timeline.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Key, Layout, PopupCloseBehavior, ProgressBar, RichText, Slider, TextEdit, Ui, vec2,
};

use super::{
    Interface,
    actions::Action,
    graph::timeline_ui,
    icons,
    theme::{self, ACCENT, CHOSEN, STAGE, WEAK},
    widgets,
};
use crate::{
    formats::grouped,
    game::grid::Grid,
    play::{
        pace::{Pace, SPEEDS},
        sandbox::Sandbox,
    },
    world::SpeciesId,
};

impl Interface {
    pub(super) fn transport_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), Layout::left_to_right(Align::Center), |ui| {
            self.action_icon(ui, icons::RESET, Action::Reset, ": back to the last edit, then to the start", grid);
            self.action_icon(ui, icons::STEP_BACK, Action::StepBack, "", grid);
            self.play_button_ui(ui, grid.sandbox.is_playing(), grid);
            self.action_icon(ui, icons::STEP, Action::Step, "", grid);
            ui.add_space(8.0);
            speed_ui(ui, &mut grid.sandbox.pace);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match grid.sandbox.busy_with() {
                Some((name, fraction)) if self.notices.has_been_busy() => {
                    if ui.button("Cancel").on_hover_text("Esc").clicked() {
                        grid.sandbox.cancel();
                    }
                    let text =
                        if fraction > 0.0 { format!("{name}: {:.0}%", 100.0 * fraction) } else { format!("{name}…") };
                    ui.add(
                        ProgressBar::new(fraction)
                            .text(text)
                            .fill(CHOSEN)
                            .desired_width(ui.available_width().clamp(40.0, 220.0)),
                    );
                }
                _ => generation_ui(ui, &mut grid.sandbox),
            });
        });
        let populations = grid.world().populations();
        let shares: Vec<_> = (0..=SpeciesId::MAX)
            .zip(populations)
            .map(|(id, count)| (theme::color(self.palette.color(id)), count))
            .collect();
        widgets::share_bar(ui, 6.0, &shares).on_hover_text("Each species' share of the living");
        timeline_ui(ui, &mut grid.sandbox, &self.palette);
    }

    pub(super) fn play_button_ui(&mut self, ui: &mut Ui, is_playing: bool, grid: &mut Grid) {
        let (icon, name) = if is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        let button = widgets::tile(ui, name, vec2(52.0, 34.0), false, STAGE)
            .on_hover_text(Action::PlayPause.tooltip(ui.ctx(), ""));
        ui.painter().rect_filled(
            button.rect,
            7,
            if button.hovered() { ACCENT.lerp_to_gamma(Color32::WHITE, 0.3) } else { ACCENT },
        );
        icons::paint(ui.painter(), icon, egui::Rect::from_center_size(button.rect.center(), vec2(22.0, 22.0)), STAGE);
        if button.clicked() {
            self.act(Action::PlayPause, grid);
        }
    }
}

pub fn speed_ui(ui: &mut Ui, pace: &mut Pace) {
    let mut notch = pace.notch();
    ui.spacing_mut().slider_width = (ui.available_width() - 320.0).clamp(70.0, 150.0);
    let slider =
        ui.add(Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false)).on_hover_text("Speed   ( +  and  - )");
    slider.widget_info(|| egui::WidgetInfo::slider(true, notch as f64, "Speed"));
    if slider.changed() {
        pace.speed = SPEEDS[notch];
    }
    let (_, label) = ui.allocate_space(vec2(84.0, 20.0));
    widgets::text(ui, label.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, &pace.to_string(), (13.0, WEAK), 84.0);
}

/// Laid out from the right.
fn generation_ui(ui: &mut Ui, sandbox: &mut Sandbox) {
    let (generation, iterations) = (sandbox.world().generation, sandbox.world().iterations);
    let is_roomy = ui.available_width() > if iterations > 0 { 330.0 } else { 170.0 };
    let text = format!("{} {}", if is_roomy { "Generation" } else { "Gen" }, grouped(generation));
    let button = ui
        .add(egui::Button::new(RichText::new(text).size(15.0)).frame_when_inactive(false).truncate())
        .on_hover_text("Go to a generation");
    egui::Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| go_to_ui(ui, sandbox, button.clicked()));
    if iterations > 0 {
        let run =
            egui::Button::new(if is_roomy { format!("Run {} more", grouped(iterations)) } else { "Run file".into() })
                .truncate();
        if ui
            .add(run)
            .on_hover_text(format!(
                "Run the {} iterations that the file asks for, as fast as possible",
                grouped(iterations)
            ))
            .clicked()
        {
            sandbox.run_iterations();
        }
    }
}

fn go_to_ui(ui: &mut Ui, sandbox: &mut Sandbox, has_just_opened: bool) {
    let id = ui.id().with("generation");
    let mut text: String = ui.data(|data| data.get_temp(id)).filter(|_| !has_just_opened).unwrap_or_default();
    ui.horizontal(|ui| {
        let field = ui.add(TextEdit::singleline(&mut text).hint_text("Go to generation").desired_width(140.0));
        let generation = text.replace([',', ' ', '_'], "").parse::<u64>().ok();
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let (true, Some(generation)) =
            (ui.add_enabled(generation.is_some(), widgets::primary("Go")).clicked() || is_entered, generation)
        {
            sandbox.go_to(generation);
            ui.close();
        } else if !field.has_focus() {
            field.request_focus();
        }
    });
    ui.data_mut(|data| data.insert_temp(id, text));
}
