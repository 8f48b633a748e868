//! The map of the region: where the run has been, and the places that it may go.

use bevy_egui::egui::{
    self, Align2, Color32, Rect, RichText, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    epaint::CubicBezierShape, pos2, vec2,
};

use super::super::{faces, films::Films};
use crate::{
    game::ui::{
        icons::{self, Icon},
        theme::{ACCENT, CARD, GOOD, HEALTH, LINE, RAISED, STAGE, TEXT, WARNING, WEAK},
        widgets,
    },
    play::expedition::{
        Choice, Encounter, Place, Rank, Rest, Run, SPRING_HEALING, Site, Stage,
        board::Aim,
        catalog::{Listed, Region},
        specimen::{Appetite, appetite},
        wording,
    },
};

const ROWS: usize = Place::ROWS_PER_REGION;

pub fn show(ui: &mut Ui, run: &Run, films: &mut Films) -> Option<Choice> {
    let next = run.path.len();
    let region = (next - usize::from(run.stage == Stage::Arriving)) / ROWS;
    heading(ui, run, region);
    let area = ui.available_rect_before_wrap();
    let rows = run.route.iter().enumerate().skip(region * ROWS).take(ROWS);
    let rect_of = |row: usize, lane: usize| {
        let places = &run.route[row];
        let cell = area.size() / vec2(ROWS as f32, 3.0);
        let share = if places[lane].encounter().is_some() { vec2(0.86, 0.84) } else { vec2(0.6, 0.5) };
        let centre = vec2((row % ROWS) as f32 + 0.5, lane as f32 + 0.5 + (3.0 - places.len() as f32) / 2.0);
        Rect::from_center_size(area.min + centre * cell, (cell * share).min(vec2(250.0, 160.0)))
    };
    // The lanes of each row that have been taken, or can still be reached.
    let mut open: Vec<Vec<usize>> = run.path.iter().map(|&lane| vec![lane]).collect();
    open.push(run.exits().into());
    for places in &run.route[next..] {
        let lanes = open.last().into_iter().flatten().filter_map(|&lane| places.get(lane));
        open.push(lanes.flat_map(|place| place.exits.clone()).collect());
    }
    for (row, places) in rows.clone().take(ROWS - 1) {
        for (lane, exit) in
            (0..).zip(places).flat_map(|(lane, place)| place.exits.iter().map(move |&exit| (lane, exit)))
        {
            let color = match () {
                () if !open[row].contains(&lane) || !open[row + 1].contains(&exit) => LINE,
                () if row < next => ACCENT,
                () => WEAK,
            };
            path(ui, rect_of(row, lane), rect_of(row + 1, exit), color);
        }
    }
    let mut choice = None;
    for (row, lane, place) in
        rows.flat_map(|(row, places)| (0..).zip(places).map(move |(lane, place)| (row, lane, place)))
    {
        let is_open = open[row].contains(&lane);
        let is_next = is_open && row == next && run.stage == Stage::Map;
        let rect = rect_of(row, lane);
        let response = ui.allocate_rect(rect, if is_next { Sense::click() } else { Sense::hover() });
        let verb = if is_next { "Go to" } else { "See" };
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_next, format!("{verb} {}", name(place))));
        ui.painter().rect_filled(rect, 9, if is_next && response.hovered() { RAISED } else { CARD });
        match &place.site {
            Site::Fight(encounter) => fight_face(ui, rect.shrink(9.0), encounter, films, is_next),
            Site::Rest(rest) => rest_face(ui, rect.shrink(9.0), *rest),
        }
        if is_next {
            ui.painter().rect_stroke(rect, 9, (2.0, ACCENT), StrokeKind::Outside);
        } else if row < next || !is_open {
            ui.painter().rect_filled(rect, 9, STAGE.gamma_multiply(0.72));
        }
        if is_open && row < next && (row + 1 < next || run.stage == Stage::Map) {
            icons::paint(ui.painter(), icons::CHECK, Rect::from_center_size(rect.center(), Vec2::splat(36.0)), ACCENT);
        }
        choice = choice.or(response.clicked().then_some(Choice::Take(lane)));
        if let Some(encounter) = place.encounter() {
            response.on_hover_ui(|ui| details(ui, run, encounter, films));
        }
    }
    choice
}

fn heading(ui: &mut Ui, run: &Run, region: usize) {
    let regions = Region::list();
    ui.label(RichText::new(regions.get(region).map_or("", |region| &region.name)).size(28.0));
    let later = regions.iter().skip(region + 1).map(|region| format!("  Then {}.", region.name));
    let task = if run.stage == Stage::Map { "Choose where to go." } else { "The enemy is growing…" };
    widgets::hint(ui, &format!("{task}  Region {} of {}.{}", region + 1, regions.len(), later.collect::<String>()));
}

fn path(ui: &Ui, from: Rect, to: Rect, color: Color32) {
    let start = from.right_center();
    let end = to.left_center();
    let middle = start.x.midpoint(end.x);
    let points = [start, pos2(middle, start.y), pos2(middle, end.y), end];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        egui::Stroke::new(2.0, color),
    ));
}

fn name(place: &Place) -> String {
    match &place.site {
        Site::Fight(encounter) => wording::foes(encounter),
        Site::Rest(rest) => format!("{rest:?}"),
    }
}

fn emblem(encounter: &Encounter) -> (Icon, &str, Color32) {
    match (encounter.rank, encounter.aim) {
        (Rank::Boss, _) => (icons::BOSS, &encounter.region.get().boss.name, WARNING),
        (Rank::Elite, _) => (icons::ELITE, "Rivals: win a trait", HEALTH),
        (_, Aim::Overrun) => (icons::FIGHT, "Fight", TEXT),
        (_, aim @ Aim::HoldOut) => (icons::HOURGLASS, aim.title(), TEXT),
        (_, aim @ Aim::SaveMeadow) => (icons::MEADOW, aim.title(), TEXT),
    }
}

fn fight_face(ui: &Ui, rect: Rect, encounter: &Encounter, films: &mut Films, is_playing: bool) {
    let (icon, title, color) = emblem(encounter);
    widgets::badge(ui, rect.left_top() + vec2(0.0, 7.0), icon, title, (14.5, color), rect.width());
    let height = ((rect.height() - 22.0) / encounter.enemies.len() as f32).min(56.0);
    for (place, &enemy) in encounter.enemies.iter().enumerate() {
        let portrait = Rect::from_min_size(
            rect.min + vec2(0.0, 24.0 + height * place as f32),
            vec2(0.4 * rect.width(), height - 4.0),
        );
        films.enemy(ui, portrait, enemy, is_playing);
        let left = portrait.right_center() + vec2(8.0, 0.0);
        let look = (14.0, faces::enemy_color(enemy));
        widgets::badge(ui, left, faces::kind_icon(enemy.kind), &enemy.name, look, rect.right() - left.x);
    }
}

fn rest_face(ui: &Ui, rect: Rect, rest: Rest) {
    let (icon, color, words) = match rest {
        Rest::Spring => (icons::SPRING, ACCENT, format!("Heal {SPRING_HEALING}")),
        Rest::Nursery => (icons::NURSERY, GOOD, "Upgrade a card".into()),
        Rest::Compost => (icons::COMPOST, WEAK, "Drop a card, heal 1".into()),
        Rest::Cairn => (icons::TRAIT, WARNING, "Gain a trait".into()),
    };
    widgets::badge(ui, rect.left_center() - vec2(0.0, 11.0), icon, &format!("{rest:?}"), (17.0, color), rect.width());
    widgets::text(
        ui,
        rect.left_center() + vec2(0.0, 12.0),
        Align2::LEFT_CENTER,
        &words,
        (12.0, WEAK),
        rect.width() + 8.0,
    );
}

fn details(ui: &mut Ui, run: &Run, encounter: &Encounter, films: &mut Films) {
    ui.set_width(280.0);
    ui.label(wording::briefing(encounter));
    for &enemy in &encounter.enemies {
        faces::enemy(ui, films, enemy);
        let eaters = run.deck.iter().filter(|card| appetite(card.design, enemy) > Some(Appetite::Starves)).count();
        ui.colored_label(GOOD, format!("{eaters} of your {} cards can eat it.", run.deck.len()));
    }
}
