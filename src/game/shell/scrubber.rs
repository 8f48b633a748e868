//! A bar to look through the future with, before committing to it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::{
    game::{
        grid::Glimpse,
        tempo::Tempo,
        ui::{
            icons::{self, Icon},
            theme::{ACCENT, CARD, CHOSEN, RAISED, STAGE, TEXT, WEAK},
            widgets,
        },
    },
    play::{field::Field, job::Latest},
};

/// More generations than this would take too much memory, and be finer than the pointer can pick.
const MAX_LENGTH: u64 = 600;

/// The generations on the bar.
pub struct Span {
    pub first: u64,
    pub length: u64,
    /// How many of them the next move commits to, and what those and the rest are called.
    pub committed: u64,
    pub names: [&'static str; 2],
    /// Things that happen, by generation.
    pub marks: Vec<(u64, Icon, Color32)>,
}

#[derive(SystemParam)]
pub struct Scrubber<'w, 's> {
    glimpse: ResMut<'w, Glimpse>,
    tempo: ResMut<'w, Tempo>,
    was_scrubbing: Local<'s, bool>,
    future: Local<'s, Latest<(Field, u64), Vec<Field>>>,
}

impl Scrubber<'_, '_> {
    /// While the pointer is on the bar, the board shows what `frame` gives for so many generations ahead, which is
    /// returned.
    pub fn show(&mut self, ui: &mut Ui, span: &Span, frame: impl FnOnce(usize) -> Option<Field>) -> Option<usize> {
        let response = ui.allocate_response(vec2(ui.available_width().max(1.0), 26.0), Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, 0.0, "Look ahead"));
        let rect = response.rect;
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let ahead =
            pointer.map(|at| (egui::remap_clamp(at.x, rect.x_range(), 0.0..=span.length as f32)).round() as usize);
        paint(ui, rect, span, ahead.map(|ahead| span.first + ahead as u64));
        self.glimpse.0 = ahead.and_then(frame);
        // The board follows a frame later.
        let was_scrubbing = std::mem::replace(&mut *self.was_scrubbing, ahead.is_some());
        self.tempo.ask_for(Tempo::Moving, was_scrubbing || ahead.is_some());
        ahead
    }

    /// [`Self::show`] for a field that only its own rules change, and one move that commits to all its `generations`.
    pub fn show_field(&mut self, ui: &mut Ui, field: Field, generations: u64, name: &'static str) {
        let length = generations.min(MAX_LENGTH);
        let first = field.world.generation;
        let span = Span { first, length, committed: length, names: [name, ""], marks: Vec::new() };
        let mut future = std::mem::take(&mut *self.future);
        self.show(ui, &span, |ahead| {
            let is_ready = future.ask(&(field, length), |(field, length)| field.future(*length));
            future.answer().filter(|_| is_ready)?.get(ahead).cloned()
        });
        *self.future = future;
    }
}

/// The bar, with a needle at the generation on the board unless that is the present.
pub fn paint(ui: &Ui, rect: Rect, span: &Span, needle: Option<u64>) {
    let x = |generation: u64| {
        rect.left() + rect.width() * (generation.saturating_sub(span.first) as f32 / span.length.max(1) as f32).min(1.0)
    };
    let parts = <[Rect; 2]>::from(rect.split_left_right_at_x(x(span.first + span.committed)));
    for ((part, name), fill) in
        parts.into_iter().zip(span.names).zip([RAISED, CARD]).filter(|((_, name), _)| !name.is_empty())
    {
        ui.painter().rect_filled(part.shrink2(vec2(1.0, 0.0)), 6, fill);
        let is_clear = span
            .marks
            .iter()
            .all(|&(generation, ..)| !(10.0..6.5 * name.len() as f32 + 24.0).contains(&(x(generation) - part.left())));
        if needle.is_none() && is_clear {
            widgets::text(
                ui,
                part.left_center() + vec2(9.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                (12.0, WEAK),
                part.width(),
            );
        }
    }
    if let Some(generation) = needle {
        ui.painter().rect_filled(rect.with_max_x(x(generation)), 6, CHOSEN);
        ui.painter().vline(x(generation), rect.y_range(), (2.0, ACCENT));
        let words = format!("Generation {generation}");
        widgets::text(ui, rect.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, &words, (12.0, TEXT), 200.0);
    }
    let mut last_x = f32::MIN;
    for &(generation, icon, color) in &span.marks {
        last_x = (x(generation) - 10.0).max(last_x + 19.0);
        let centre = pos2(last_x.min(rect.right() - 10.0), rect.center().y);
        ui.painter().circle_filled(centre, 11.0, STAGE);
        icons::paint(ui.painter(), icon, Rect::from_center_size(centre, vec2(15.0, 15.0)), color);
    }
}
