//! The controls for one species: its looks, its character in plain words, and what it leaves.

use bevy_egui::egui::{
    self, Align2, Button, Color32, ComboBox, Rect, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{color, requests::SpeciesRequest, rule};
use crate::{
    formats::MAX_NAME,
    game::{
        board::Looks,
        ui::{
            theme::{RAISED, TEXT},
            widgets,
        },
    },
    play::tweaks::Tweak,
    world::{Species, SpeciesId, Trails, World},
};

/// The lengths of trail on offer. A file may have any other.
const TRAIL_LENGTHS: [usize; 9] = [0, 1, 2, 3, 4, 6, 9, 14, 23];

pub fn show(ui: &mut Ui, world: &World, trails: &Trails, id: SpeciesId, looks: &Looks) -> Option<SpeciesRequest> {
    let old = &world.species()[usize::from(id)];
    let mut new = old.clone();
    let tint = looks.line_color(id);
    let old_remains = (trails.behind(id).len(), world.lasting_remains_of(id));
    let (mut length, mut remains) = old_remains;

    color_and_name(ui, &mut new, id, looks);
    tweaks(ui, &mut new, tint);
    trail_length(ui, &mut length, tint);
    let pressed = buttons(ui, id);
    widgets::section(ui, "By the numbers of kin");
    rule::show(ui, &mut new, tint);
    lasting_remains(ui, &mut remains, trails.heads().into_iter().filter(|&other| other != id), looks);
    ui.checkbox(&mut new.terrain, "Terrain").on_hover_text("Scenery: invasion never takes it, and reseeding keeps it");

    if (length, remains) != old_remains {
        let remains = remains.map(|id| world.species()[usize::from(id)].label.clone());
        return Some(SpeciesRequest::Trail { head: new.label, length, remains });
    }
    let action = match () {
        () if new.color != old.color => "Change a colour",
        () if new.name != old.name => "Rename a species",
        () => "Change a rule",
    };
    pressed.or((new != *old).then_some(SpeciesRequest::Change(action, new)))
}

fn color_and_name(ui: &mut Ui, species: &mut Species, id: SpeciesId, looks: &Looks) {
    ui.horizontal(|ui| {
        species.color = color::button(ui, looks.color(id)).or(species.color);
        let mut name = species.name.clone().unwrap_or_default();
        let field = TextEdit::singleline(&mut name).hint_text(looks.name(id)).char_limit(MAX_NAME);
        if widgets::named_text(ui, "Name", field).on_hover_text("Name").changed() {
            name.retain(|character| !character.is_control());
            species.name = Some(name).filter(|name| !name.is_empty());
        }
    });
}

fn tweaks(ui: &mut Ui, species: &mut Species, tint: Color32) {
    for tweak in Tweak::ALL {
        let is_idle = tweak == Tweak::Hungry && species.eats.is_empty();
        let level = tweak.level(species);
        let word = if is_idle { "eats nothing" } else { tweak.words()[level] };
        let meter = Meter { title: tweak.title(), hint: tweak.hint(), levels: tweak.words().len(), level, word };
        if let Some(level) = ui.add_enabled_ui(!is_idle, |ui| meter.show(ui, tint)).inner {
            tweak.set(species, level);
        }
    }
}

fn trail_length(ui: &mut Ui, length: &mut usize, tint: Color32) {
    let word = if *length == 0 { "none".into() } else { format!("{length} long") };
    let level = TRAIL_LENGTHS.iter().rposition(|offered| offered <= length).unwrap_or(0);
    let hint = "Its dead block their cells for this many generations";
    let meter = Meter { title: "Trail", hint, levels: TRAIL_LENGTHS.len(), level, word: &word };
    *length = meter.show(ui, tint).map_or(*length, |level| TRAIL_LENGTHS[level]);
}

fn buttons(ui: &mut Ui, id: SpeciesId) -> Option<SpeciesRequest> {
    let is_clicked = |ui: &mut Ui, name: &str, tip: &str| {
        ui.add_sized([ui.available_width(), 26.0], Button::new(name)).on_hover_text(tip).clicked()
    };
    ui.columns_const(|[left, right]| {
        let mutates = is_clicked(left, "Mutate", "One small change at random. Undo takes it back.");
        let keeps = is_clicked(right, "Keep", "Keep it in the bestiary, for other worlds");
        mutates.then_some(SpeciesRequest::Mutate(id)).or(keeps.then_some(SpeciesRequest::Keep(id)))
    })
}

fn lasting_remains(
    ui: &mut Ui,
    remains: &mut Option<SpeciesId>,
    others: impl Iterator<Item = SpeciesId>,
    looks: &Looks,
) {
    let name = |id: Option<SpeciesId>| id.map_or("nothing", |id| looks.name(id));
    widgets::field(ui, "Leaves", |ui| {
        let menu = ComboBox::from_id_salt("leaves").selected_text(name(*remains)).width(ui.available_width());
        let menu = menu.truncate().show_ui(ui, |ui| {
            for choice in std::iter::once(None).chain(others.map(Some)) {
                ui.selectable_value(remains, choice, name(choice));
            }
        });
        menu.response.on_hover_text("Who has its cell after its death, once its trail has faded");
    });
}

/// A row of steps, lit up to a level, with a word for that level.
struct Meter<'a> {
    title: &'a str,
    hint: &'a str,
    levels: usize,
    level: usize,
    word: &'a str,
}

impl Meter<'_> {
    /// Returns another level, if the player is pressing on one.
    fn show(&self, ui: &mut Ui, tint: Color32) -> Option<usize> {
        widgets::field(ui, self.title, |ui| {
            let bar =
                ui.allocate_response(vec2((ui.available_width() - 92.0).max(20.0), 24.0), Sense::click_and_drag());
            bar.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, ui.is_enabled(), self.title));
            let step = bar.rect.width() / self.levels as f32;
            for level in 0..self.levels {
                let middle = bar.rect.left_center() + vec2((level as f32 + 0.5) * step, 0.0);
                let fill = if level <= self.level && ui.is_enabled() { tint } else { RAISED };
                ui.painter().rect_filled(Rect::from_center_size(middle, vec2(step - 2.0, 12.0)), 3, fill);
            }
            let beside = bar.rect.right_center() + vec2(7.0, 0.0);
            widgets::text(ui, beside, Align2::LEFT_CENTER, self.word, (12.5, TEXT), 85.0);
            let bar = bar.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(self.hint);
            let pressed = bar.interact_pointer_pos().map(|at| ((at.x - bar.rect.left()) / step) as usize);
            pressed.map(|level| level.min(self.levels - 1)).filter(|&level| level != self.level)
        })
    }
}
