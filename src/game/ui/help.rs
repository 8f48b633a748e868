//! The help: the rules, the mode in play, and the keys.

use bevy_egui::egui::{Align2, FontId, ScrollArea, Ui, vec2};

use super::{
    actions::{BINDINGS, Binding, spell},
    theme::{ACCENT, RAISED, TEXT},
    widgets,
};
use crate::{
    game::grid::Mode,
    play::duel::{INCOME, MAX_SAVINGS},
};

const RULES: &str = "Each organism counts only its own kin among its eight neighbours. Under the classic rules it \
                     survives with two or three, and three give birth in an empty cell. When two species both claim \
                     a cell, a toss decides.";
const PUZZLES: &str = "In a puzzle, place pieces in the marked area and press Play. A gold frame is a target and a red \
                       one must stay clear. Solve it at par for three stars.";

fn about(mode: Mode) -> String {
    match mode {
        Mode::Sandbox => "The left button paints and the right erases. 1 to 9 pick a species.".into(),
        Mode::Duel => format!(
            "In a duel you get {INCOME} energy and five cards each round; up to {MAX_SAVINGS} unspent energy carries \
             over. Spread cards erupt, Strike cards fly, and Hold cards keep their patch. After 40 generations, each \
             cell that you lived on last scores, and late rounds count for more. 1 to 5 pick a card, and Space means \
             Ready."
        ),
        Mode::Puzzles => PUZZLES.into(),
    }
}

/// Returns whether it was closed.
pub fn help_ui(ui: &mut Ui, mode: Mode) -> bool {
    ui.set_width(790.0);
    ui.heading("How to play");
    let height = (ui.ctx().content_rect().height() - 130.0).max(60.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.label(RULES);
        ui.label(about(mode));
        widgets::hint(ui, "The middle button drags, the wheel zooms and the arrows pan.");
        ui.columns(BINDINGS.len(), |columns| {
            for (ui, (title, bindings)) in columns.iter_mut().zip(BINDINGS) {
                widgets::section(ui, title);
                bindings.iter().for_each(|binding| key_ui(ui, binding));
            }
        });
    });
    ui.add_space(6.0);
    ui.add(widgets::primary("Close")).clicked()
}

fn key_ui(ui: &mut Ui, (_, name, shortcuts): &Binding) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), 21.0));
    let key = ui.painter().layout_no_wrap(spell(ui.ctx(), &shortcuts[..1]), FontId::proportional(13.0), ACCENT);
    let cap = row.with_max_x(row.left() + (key.size().x + 12.0).max(24.0));
    ui.painter().rect_filled(cap, 5, RAISED);
    ui.painter().galley(cap.center() - key.size() / 2.0, key, ACCENT);
    widgets::text(
        ui,
        cap.right_center() + vec2(7.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        (13.0, TEXT),
        row.right() - cap.right(),
    );
}
