//! How cards, enemies and traits look, wherever they are shown.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::films::Films;
use crate::{
    game::ui::{
        icons::{self, Icon},
        theme::{self, ACCENT, CARD, ERROR, GOOD, STAGE, TEXT, WARNING, WEAK},
        widgets,
    },
    play::expedition::{
        board::Facing,
        catalog::{Card, CardKind, Enemy, Kind, Known, Listed, Perks, Trait},
        specimen::{Appetite, appetite},
        wording,
    },
};

pub fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Plant => icons::PLANT,
        Kind::Crystal => icons::CRYSTAL,
        Kind::Swarm => icons::SWARM,
    }
}

/// Light enough for text.
pub fn enemy_color(enemy: Known<Enemy>) -> Color32 {
    theme::color(enemy.color).lerp_to_gamma(Color32::WHITE, 0.35)
}

pub fn card_icon(card: Card) -> (Icon, Color32) {
    let design = card.design;
    match design.kind {
        _ if design.light.is_some() => (icons::LANTERN, WARNING),
        _ if design.is_trap => (icons::TRAP, WARNING),
        _ if design.delay > 0 || design.breach.is_some() => (icons::BOMB, WARNING),
        CardKind::Creature => (icons::CREATURE, Color32::from_rgb(0xff, 0xa8, 0x70)),
        CardKind::Structure => (icons::STRUCTURE, WARNING),
        CardKind::Ship => (icons::SHIP, ACCENT),
        CardKind::Gene => (icons::GENE, Color32::from_rgb(0xcf, 0xa8, 0xff)),
    }
}

/// What a card's face is drawn for.
#[derive(Clone, Copy)]
pub struct CardFace<'a> {
    pub card: Card,
    pub perks: Perks,
    /// Those of the fight. With none, the face names the kinds that the card eats.
    pub enemies: &'a [Known<Enemy>],
    /// Which way it points, while it is held.
    pub held: Option<Facing>,
    /// Why it is dimmed.
    pub veil: Option<&'a str>,
}

impl CardFace<'_> {
    pub fn of(card: Card, perks: Perks) -> Self {
        Self { card, perks, enemies: &[], held: None, veil: None }
    }

    pub fn show(self, ui: &mut Ui, films: &mut Films, size: Vec2) -> Response {
        let card = self.card;
        let name = card.to_string();
        let response = widgets::tile(ui, &name, size, self.held.is_some(), CARD);
        let rect = response.rect.shrink(7.0);
        let (icon, color) = card_icon(card);
        let cost = card.cost(self.perks).to_string();
        let title = rect.left_top() + vec2(0.0, 8.0);
        widgets::badge(ui, title, icon, "", (15.0, color), 20.0);
        let name_color = if card.is_upgraded { GOOD } else { TEXT };
        widgets::text(ui, title + vec2(20.0, 0.0), Align2::LEFT_CENTER, &name, (15.0, name_color), rect.width() - 50.0);
        widgets::badge(ui, pos2(rect.right() - 28.0, title.y), icons::BOLT, &cost, (15.0, WARNING), 40.0);

        let film = Rect::from_min_size(rect.min + vec2(0.0, 21.0), vec2(rect.width(), size.y * 0.34));
        self.specimen(ui, films, film);
        let has_diet = card.design.releases.is_some();
        let words = rect.with_min_y(film.bottom() + 4.0).with_max_y(rect.bottom() - if has_diet { 15.0 } else { 0.0 });
        widgets::paragraph(ui, words, &card.design.text, (if size.x > 190.0 { 13.5 } else { 11.5 }, WEAK));
        self.diet(ui, rect.with_min_y(rect.bottom() - 13.0));

        if self.held.is_some() {
            ui.painter().rect_stroke(response.rect, 7, (2.0, ACCENT), StrokeKind::Inside);
        }
        if let Some(veil) = self.veil {
            ui.painter().rect_filled(response.rect, 7, STAGE.gamma_multiply(0.6));
            ui.painter().rect_filled(film, 0, STAGE.gamma_multiply(0.8));
            widgets::text(ui, film.center(), Align2::CENTER_CENTER, veil, (12.5, TEXT), film.width());
        }
        response.on_hover_ui(|ui| self.details(ui))
    }

    fn specimen(self, ui: &Ui, films: &mut Films, rect: Rect) {
        let design = self.card.design;
        let (icon, color) = card_icon(self.card);
        if design.releases.is_some() || design.wall.is_some() || design.gene.is_some_and(|gene| gene.is_for_enemies()) {
            let eats =
                |enemy: &Known<Enemy>| design.releases.is_none_or(|creature| creature.eats.contains(&enemy.kind));
            // Outside a fight, cards are shown on different enemies.
            let others = Enemy::all().skip(design.index() % Enemy::list().len()).chain(Enemy::all());
            let food = self.enemies.iter().copied().chain(others).find(eats);
            films.card(ui, rect, self.card, food.unwrap_or(Known::first()));
        } else {
            ui.painter().rect_filled(rect, 0, STAGE);
            let swell = 1.0 + 0.08 * (ui.input(|input| input.time) * 2.0).sin() as f32;
            ui.painter().circle_filled(rect.center(), 0.44 * rect.height() * swell, color.gamma_multiply(0.15));
            icons::paint(ui.painter(), icon, Rect::from_center_size(rect.center(), Vec2::splat(28.0)), color);
        }
        if design.has_direction() {
            let (x, y) = self.held.unwrap_or_default().offset((0, 0), 1, 0);
            let direction = vec2(x as f32, y as f32);
            let middle = rect.left_bottom() + vec2(12.0, -12.0);
            ui.painter().arrow(middle - direction * 8.0, direction * 16.0, (2.0, Color32::WHITE));
        }
        let kind = ui.painter().layout_no_wrap(format!("{:?}", design.kind), FontId::proportional(10.5), color);
        ui.painter().rect_filled(
            Rect::from_min_size(rect.min, kind.size() + vec2(6.0, 2.0)),
            0,
            STAGE.gamma_multiply(0.9),
        );
        ui.painter().galley(rect.min + vec2(3.0, 1.0), kind, color);
        let sting = self.card.sting(self.perks);
        if sting > 0 {
            let plate = Rect::from_min_size(rect.right_bottom() - vec2(38.0, 19.0), vec2(38.0, 19.0));
            ui.painter().rect_filled(plate, 0, STAGE.gamma_multiply(0.9));
            widgets::badge(
                ui,
                plate.left_center() + vec2(3.0, 0.0),
                icons::NEST,
                &format!("−{sting}"),
                (12.5, GOOD),
                40.0,
            );
        }
    }

    fn diet(self, ui: &Ui, rect: Rect) {
        let Some(creature) = self.card.design.releases else { return };
        let mut left = rect.left_center();
        let mut say = |icon, words: &str, color| {
            left = widgets::badge(ui, left, icon, words, (11.5, color), rect.right() - left.x) + vec2(7.0, 0.0);
        };
        match &creature.eats[..] {
            _ if !self.enemies.is_empty() => {
                for &enemy in self.enemies {
                    let (icon, color, _) = verdict(appetite(self.card.design, enemy));
                    say(icon, &enemy.name, color);
                }
            }
            [_, _, _] => say(icons::CHECK, "eats anything", GOOD),
            kinds => kinds.iter().for_each(|&kind| say(kind_icon(kind), kind.plural(), GOOD)),
        }
    }

    fn details(self, ui: &mut Ui) {
        ui.set_max_width(280.0);
        ui.label(RichText::new(format!("{}: {:?}", self.card, self.card.design.kind)).size(15.0));
        ui.label(&self.card.design.text);
        widgets::hint(ui, &wording::facts(self.card, self.perks).join("\n"));
        if !self.card.is_upgraded {
            widgets::hint(ui, &format!("Upgraded, it {}.", wording::upgrade(self.card)));
        }
        for &enemy in self.enemies.iter().filter(|_| self.card.design.releases.is_some()) {
            let (_, color, words) = verdict(appetite(self.card.design, enemy));
            ui.colored_label(color, format!("{words} {enemy}"));
        }
    }
}

fn verdict(appetite: Option<Appetite>) -> (Icon, Color32, &'static str) {
    match appetite {
        Some(Appetite::Feasts) | None => (icons::CHECK, GOOD, "Eats"),
        Some(Appetite::Nibbles) => (icons::ROUGHLY, WARNING, "Only nibbles at"),
        Some(Appetite::Starves) => (icons::CLOSE, ERROR, "Cannot eat"),
    }
}

/// A portrait, with the name, kind and rule beside it and the description below.
pub fn enemy(ui: &mut Ui, films: &mut Films, enemy: Known<Enemy>) {
    let rect = ui.allocate_response(vec2(ui.available_width(), 40.0), Sense::hover()).rect;
    films.enemy(ui, rect.with_max_x(rect.left() + 62.0), enemy, true);
    let left = rect.left_top() + vec2(72.0, 10.0);
    widgets::text(ui, left, Align2::LEFT_CENTER, &enemy.name, (16.0, enemy_color(enemy)), 200.0);
    let about = format!("{:?} · rule {}", enemy.kind, enemy.rule);
    widgets::badge(ui, left + vec2(0.0, 20.0), kind_icon(enemy.kind), &about, (12.0, WEAK), rect.width() - 72.0);
    widgets::hint(ui, &enemy.text);
}

pub fn trait_tile(ui: &mut Ui, shown: Known<Trait>, size: Vec2) -> Response {
    let response = widgets::tile(ui, &shown.name, size, false, CARD);
    let rect = response.rect.shrink(16.0);
    widgets::badge(ui, rect.left_top() + vec2(0.0, 10.0), icons::TRAIT, &shown.name, (19.0, WARNING), rect.width());
    widgets::paragraph(ui, rect.with_min_y(rect.top() + 36.0), &shown.text, (14.5, TEXT));
    response
}
