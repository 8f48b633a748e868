//! The game's icons, from the Phosphor fonts.

use bevy_egui::egui::{Align2, Color32, FontDefinitions, FontFamily, FontId, Painter, Rect};
use egui_phosphor::{Variant, fill, regular};

const OUTLINED: &str = "icons";
const FILLED: &str = "filled icons";

/// A font and a glyph in it.
#[derive(Clone, Copy)]
pub struct Icon(&'static str, &'static str);

pub const PLAY: Icon = Icon(FILLED, fill::PLAY);
pub const PAUSE: Icon = Icon(FILLED, fill::PAUSE);
pub const STEP: Icon = Icon(FILLED, fill::SKIP_FORWARD);
pub const STEP_BACK: Icon = Icon(FILLED, fill::SKIP_BACK);
pub const RESET: Icon = Icon(FILLED, fill::REWIND);
pub const UNDO: Icon = Icon(OUTLINED, regular::ARROW_U_UP_LEFT);
pub const REDO: Icon = Icon(OUTLINED, regular::ARROW_U_UP_RIGHT);
pub const BRUSH: Icon = Icon(OUTLINED, regular::PENCIL_SIMPLE);
pub const SPRAY: Icon = Icon(OUTLINED, regular::SPRAY_BOTTLE);
pub const LINE: Icon = Icon(OUTLINED, regular::LINE_SEGMENT);
pub const RECTANGLE: Icon = Icon(OUTLINED, regular::RECTANGLE);
pub const STONE: Icon = Icon(OUTLINED, regular::WALL);
pub const ERASER: Icon = Icon(OUTLINED, regular::ERASER);
pub const PICK: Icon = Icon(OUTLINED, regular::EYEDROPPER);
pub const SELECT: Icon = Icon(OUTLINED, regular::SELECTION);
pub const PAN: Icon = Icon(OUTLINED, regular::HAND);
pub const FIT: Icon = Icon(OUTLINED, regular::CORNERS_OUT);
pub const FOLLOW: Icon = Icon(OUTLINED, regular::VIDEO_CAMERA);
pub const ADVANCE: Icon = Icon(OUTLINED, regular::CLOCK_CLOCKWISE);
pub const KEEP: Icon = Icon(OUTLINED, regular::BOOKMARK_SIMPLE);
pub const FOLDER: Icon = Icon(OUTLINED, regular::FOLDER_OPEN);
pub const REREAD: Icon = Icon(OUTLINED, regular::ARROWS_CLOCKWISE);
pub const UNREADABLE: Icon = Icon(OUTLINED, regular::FILE_X);
pub const GRAPH: Icon = Icon(OUTLINED, regular::CHART_LINE);
pub const ROTATE: Icon = Icon(OUTLINED, regular::ARROW_CLOCKWISE);
pub const FLIP_X: Icon = Icon(OUTLINED, regular::FLIP_HORIZONTAL);
pub const FLIP_Y: Icon = Icon(OUTLINED, regular::FLIP_VERTICAL);
pub const SETTINGS: Icon = Icon(OUTLINED, regular::SLIDERS_HORIZONTAL);
pub const SOUND: Icon = Icon(OUTLINED, regular::SPEAKER_HIGH);
pub const MUTED: Icon = Icon(OUTLINED, regular::SPEAKER_SLASH);
pub const HELP: Icon = Icon(OUTLINED, regular::QUESTION);
pub const CLOSE: Icon = Icon(OUTLINED, regular::X);
pub const DICE: Icon = Icon(OUTLINED, regular::DICE_FIVE);
pub const MENU: Icon = Icon(OUTLINED, regular::CARET_DOWN);
pub const BULLET: Icon = Icon(FILLED, fill::DOT_OUTLINE);
pub const CHECK: Icon = Icon(OUTLINED, regular::CHECK);
pub const BOLT: Icon = Icon(FILLED, fill::LIGHTNING);
pub const STAR: Icon = Icon(FILLED, fill::STAR);
pub const HEART: Icon = Icon(FILLED, fill::HEART);
pub const SHIELD: Icon = Icon(FILLED, fill::SHIELD);
pub const NEST: Icon = Icon(FILLED, fill::VIRUS);
pub const CREATURE: Icon = Icon(FILLED, fill::PAW_PRINT);
pub const STRUCTURE: Icon = Icon(FILLED, fill::CASTLE_TURRET);
pub const SHIP: Icon = Icon(FILLED, fill::PAPER_PLANE_RIGHT);
pub const GENE: Icon = Icon(FILLED, fill::DNA);
pub const PLANT: Icon = Icon(FILLED, fill::PLANT);
pub const CRYSTAL: Icon = Icon(FILLED, fill::SKETCH_LOGO);
pub const SWARM: Icon = Icon(FILLED, fill::BUG);
pub const LANTERN: Icon = Icon(FILLED, fill::SUN);
pub const BOMB: Icon = Icon(FILLED, fill::BOMB);
pub const TRAP: Icon = Icon(FILLED, fill::CROSSHAIR);
pub const SPRING: Icon = Icon(FILLED, fill::DROP);
pub const NURSERY: Icon = Icon(FILLED, fill::POTTED_PLANT);
pub const COMPOST: Icon = Icon(FILLED, fill::SHOVEL);
pub const TRAIT: Icon = Icon(FILLED, fill::SPARKLE);
pub const BOSS: Icon = Icon(FILLED, fill::CROWN);
pub const ELITE: Icon = Icon(FILLED, fill::SKULL);
pub const FIGHT: Icon = Icon(FILLED, fill::SWORD);
pub const HOURGLASS: Icon = Icon(FILLED, fill::HOURGLASS);
pub const MEADOW: Icon = Icon(FILLED, fill::FLOWER);
pub const SPORE: Icon = Icon(FILLED, fill::PARACHUTE);
pub const ROUGHLY: Icon = Icon(OUTLINED, regular::TILDE);
pub const LOCK: Icon = Icon(FILLED, fill::LOCK);

pub fn add_fonts(fonts: &mut FontDefinitions) {
    egui_phosphor::add_font_bytes_as_family(fonts, OUTLINED, Variant::Regular.font_bytes());
    egui_phosphor::add_font_bytes_as_family(fonts, FILLED, Variant::Fill.font_bytes());
}

pub fn paint(painter: &Painter, Icon(font, glyph): Icon, rect: Rect, color: Color32) {
    let font = FontId::new(rect.width().max(1.0), FontFamily::Name(font.into()));
    painter.text(rect.center(), Align2::CENTER_CENTER, glyph, font, color);
}
