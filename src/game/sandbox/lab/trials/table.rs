//! The table of wins, and the rows that compare a sweep's values.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, UiBuilder, pos2, vec2};

use super::view::Row;
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        ui::{
            theme::{CARD, STAGE, TEXT, WEAK},
            widgets,
        },
    },
    play::trial::{Chance, Outcome, percent},
};

const ROW_HEIGHT: f32 = 28.0;
/// The headings of the columns of figures, and how far each ends from the right.
const FIGURES: [(&str, f32); 5] =
    [("Wins", 280.0), ("Won", 226.0), ("95% range", 152.0), ("Survived", 88.0), ("Mean at end", 8.0)];
const FIGURES_WIDTH: f32 = 336.0;

pub fn wins(ui: &mut Ui, outcome: &Outcome, looks: &Looks, chosen: &mut Option<Row>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), 20.0));
        figures(ui, heading, &FIGURES.map(|(name, _)| name.into()), (12.0, WEAK));
        for standing in &outcome.standings {
            let id = standing.species;
            let rule = outcome.trial.parent.species()[usize::from(id)].rule;
            let rule = rule.name().filter(|&name| name != looks.name(id)).map_or_else(|| rule.to_string(), Into::into);
            let end = [percent(outcome.chance(standing.survived).share), mean(standing.mean_population)];
            let entry = Entry { name: looks.name(id), rule: &rule, color: looks.line_color(id), wins: standing.wins };
            entry.show(ui, outcome, end, Row(Some(id)), chosen);
        }
        if outcome.draws > 0 {
            let entry = Entry { name: "Draws", rule: "", color: WEAK, wins: outcome.draws };
            entry.show(ui, outcome, Default::default(), Row(None), chosen);
        }
    });
}

/// A mean population, as exactly as is worth reading.
pub fn mean(population: f64) -> String {
    if population < 10.0 { format!("{population:.1}") } else { grouped(population.round() as u64) }
}

/// A line of a tooltip.
pub fn reading(ui: &mut Ui, color: Color32, name: &str, value: &str) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        widgets::dot(ui, color);
        ui.label(format!("{name}: {value}"));
    });
}

struct Entry<'a> {
    name: &'a str,
    rule: &'a str,
    color: Color32,
    wins: usize,
}

impl Entry<'_> {
    fn show(&self, ui: &mut Ui, outcome: &Outcome, [survived, mean]: [String; 2], row: Row, chosen: &mut Option<Row>) {
        let label = format!("{}: {} of {}", self.name, self.wins, outcome.runs.len());
        let tile = widgets::tile(ui, &label, vec2(ui.available_width(), ROW_HEIGHT), *chosen == Some(row), CARD);
        let rect = tile.rect;
        if tile.on_hover_text("List only these seeds").clicked() {
            *chosen = Some(row).filter(|&row| *chosen != Some(row));
        }
        let names_end = rect.left() + ((rect.width() - FIGURES_WIDTH) * 0.55).min(220.0);
        ui.painter().circle_filled(rect.left_center() + vec2(14.0, 0.0), 5.0, self.color);
        let write = |left: f32, words, style| {
            widgets::text(ui, pos2(left, rect.center().y), Align2::LEFT_CENTER, words, style, names_end - left).right()
        };
        let name_end = write(rect.left() + 27.0, self.name, (14.0, TEXT));
        write(name_end + 8.0, self.rule, (12.0, WEAK));
        let chance = outcome.chance(self.wins);
        let track = rect.with_min_x(names_end + 8.0).with_max_x(rect.right() - FIGURES_WIDTH).shrink2(vec2(0.0, 7.0));
        bar(ui, track, chance, self.color);
        let cells = [grouped(self.wins as u64), percent(chance.share), chance.to_string(), survived, mean];
        figures(ui, rect, &cells, (13.5, TEXT));
    }
}

fn figures(ui: &Ui, row: Rect, cells: &[String; 5], style: (f32, Color32)) {
    for (cell, (_, inset)) in cells.iter().zip(FIGURES) {
        widgets::text(ui, row.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER, cell, style, 80.0);
    }
}

/// The share, with whiskers over its range.
fn bar(ui: &Ui, track: Rect, chance: Chance, color: Color32) {
    let x_of = |share: f64| track.left() + track.width() * share as f32;
    let painter = ui.painter();
    painter.rect_filled(track, 3, STAGE);
    painter.rect_filled(track.with_max_x(x_of(chance.share)), 3, color.gamma_multiply(0.8));
    painter.hline(x_of(chance.low)..=x_of(chance.high), track.center().y, (1.5, Color32::WHITE));
    for end in [chance.low, chance.high] {
        painter.vline(x_of(end), track.y_range().shrink(3.0), (1.5, Color32::WHITE));
    }
}

/// A row for each value: how its wins divide, and the verdict.
pub fn sweep(ui: &mut Ui, outcomes: &[Outcome], looks: &Looks, chosen: &mut usize) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (at, outcome) in outcomes.iter().enumerate() {
            let value = &outcome.trial.value;
            let size = vec2(ui.available_width(), ROW_HEIGHT - 3.0);
            let tile = widgets::tile(ui, &format!("With {value}"), size, at == *chosen, Color32::TRANSPARENT);
            let rect = tile.rect;
            if tile.clicked() {
                *chosen = at;
            }
            let middle = rect.right() - FIGURES_WIDTH;
            widgets::text(ui, rect.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, value, (14.0, TEXT), 100.0);
            let verdict = outcome.verdict(looks);
            let at_right = pos2(middle + 16.0, rect.center().y);
            widgets::text(ui, at_right, Align2::LEFT_CENTER, &verdict, (13.5, TEXT), FIGURES_WIDTH - 20.0);
            // In label order, so that a species keeps its side from row to row.
            let mut standings: Vec<_> = outcome.standings.iter().collect();
            standings.sort_by_key(|standing| standing.species);
            let wins = standings.iter().map(|standing| (looks.line_color(standing.species), standing.wins as u64));
            let shares: Vec<_> = wins.chain([(WEAK, outcome.draws as u64)]).collect();
            let track = rect.with_min_x(rect.left() + 116.0).with_max_x(middle).shrink2(vec2(0.0, 7.0));
            let mut part = ui.new_child(UiBuilder::new().max_rect(track));
            widgets::share_bar(&mut part, track.height(), &shares);
        }
    });
}
