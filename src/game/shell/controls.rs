//! Controls for playback, which every mode has.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Color32, Slider, Ui, vec2};

use crate::{
    game::{
        input::{Action, keys::KeyButtons},
        ui::{
            icons,
            theme::{ACCENT, STAGE, WEAK},
            widgets,
        },
    },
    play::pace::{Pace, SPEEDS},
};

/// Reset, step back, play and step. `resets_to` ends the first one's tooltip.
pub fn transport(ui: &mut Ui, is_playing: bool, resets_to: &str, actions: &mut MessageWriter<Action>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    actions.icon(ui, icons::RESET, Action::Reset, resets_to);
    actions.icon(ui, icons::STEP_BACK, Action::StepBack, "");
    let (icon, name) = if is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
    let button = widgets::tile(ui, name, vec2(52.0, 34.0), false, STAGE);
    let fill = if button.hovered() { ACCENT.lerp_to_gamma(Color32::WHITE, 0.3) } else { ACCENT };
    ui.painter().rect_filled(button.rect, 7, fill);
    icons::paint(ui.painter(), icon, egui::Rect::from_center_size(button.rect.center(), vec2(20.0, 20.0)), STAGE);
    actions.offer(button, Action::PlayPause, "");
    actions.icon(ui, icons::STEP, Action::Step, "");
    ui.add_space(8.0);
}

pub fn speed(ui: &mut Ui, pace: Pace, actions: &mut MessageWriter<Action>) {
    let mut notch = pace.notch();
    ui.spacing_mut().slider_width = (ui.available_width() - 320.0).clamp(70.0, 150.0);
    let slider =
        ui.add(Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false)).on_hover_text("Speed   ( +  and  - )");
    slider.widget_info(|| egui::WidgetInfo::slider(true, notch as f64, "Speed"));
    if slider.changed() {
        actions.write(Action::Speed(notch as isize - pace.notch() as isize));
    }
    let (_, label) = ui.allocate_space(vec2(84.0, 20.0));
    widgets::text(ui, label.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, &pace.to_string(), (13.0, WEAK), 84.0);
}
