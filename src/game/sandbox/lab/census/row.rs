//! One line of the census or the collection.

use bevy_egui::egui::{Align2, Color32, Rect, Response, Ui, UiBuilder, Vec2, vec2};

use crate::{
    formats::excerpt,
    game::ui::{
        icons,
        theme::{CARD, GOOD, STAGE, TEXT, WARNING, WEAK},
        thumbnails, widgets,
    },
    play::census::Specimen,
};

pub const HEIGHT: f32 = 42.0;

pub struct Row<'a> {
    pub specimen: &'a Specimen,
    pub color: Color32,
    /// Below the name.
    pub detail: String,
    /// On the right.
    pub amount: String,
    pub is_first: bool,
    pub is_chosen: bool,
    /// What a click does.
    pub tip: &'static str,
}

impl Row<'_> {
    pub fn show(&self, ui: &mut Ui) -> Response {
        let code = &self.specimen.code;
        let name = code.name().map_or_else(|| excerpt(&code.0, 40), String::from);
        let is_rare = self.specimen.is_rare();
        let marks = [(is_rare, ", rare"), (self.is_first, ", a first")].map(|(has, mark)| if has { mark } else { "" });
        let label = format!("{name}{}", marks.concat());
        let tile = widgets::tile(ui, &label, vec2(ui.available_width(), HEIGHT), self.is_chosen, CARD);
        let rect = tile.rect;

        let plate = Rect::from_min_size(rect.min, Vec2::splat(HEIGHT)).shrink(3.0);
        ui.painter().rect_filled(plate, 5, STAGE);
        if let Some(cells) = code.cells() {
            let mut inside = ui.new_child(UiBuilder::new().max_rect(plate));
            inside.shrink_clip_rect(plate);
            thumbnails::pattern(&inside, plate.shrink(4.0), &cells, self.color);
        }

        let right = rect.right_center() - vec2(9.0, 0.0);
        let amount = widgets::text(ui, right, Align2::RIGHT_CENTER, &self.amount, (13.5, TEXT), 110.0);
        let left = plate.right_center() + vec2(8.0, 0.0);
        let width = amount.left() - left.x - 6.0;
        widgets::text(ui, left + vec2(0.0, 9.0), Align2::LEFT_CENTER, &self.detail, (11.5, WEAK), width);
        let room = width - if is_rare { 17.0 } else { 0.0 } - if self.is_first { 30.0 } else { 0.0 };
        let mut end = widgets::text(ui, left - vec2(0.0, 8.0), Align2::LEFT_CENTER, &name, (13.5, TEXT), room);
        if is_rare {
            end = Rect::from_center_size(end.right_center() + vec2(11.0, 0.0), Vec2::splat(11.0));
            icons::paint(ui.painter(), icons::STAR, end, WARNING);
        }
        if self.is_first {
            widgets::text(ui, end.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, "first", (11.5, GOOD), 30.0);
        }

        tile.on_hover_ui(|ui| {
            ui.label(&label);
            widgets::hint(ui, &format!("{}\n{}", excerpt(&self.specimen.to_text(), 80), self.detail));
            widgets::hint(ui, &format!("{} A right click copies its code.", self.tip));
        })
    }
}
