//! The system's fonts, for names in scripts that egui's own lack.

use bevy::prelude::*;
use bevy_egui::egui::{
    FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontique::{Collection, CollectionOptions, FallbackKey, FontInfo, Script};

use crate::game::ui::Screen;

/// By their ISO 15924 codes. Where fonts differ on a Han character, the earlier one draws it.
const SCRIPTS: [&[u8; 4]; 8] = [b"Hira", b"Hani", b"Hang", b"Thai", b"Deva", b"Geor", b"Hebr", b"Arab"];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, look_for_fonts.run_if(run_once));
}

/// On a thread, as the system may first have to list its fonts.
fn look_for_fonts(screen: Res<Screen>) {
    let context = screen.context.clone();
    std::thread::spawn(move || {
        let mut fonts = Collection::new(CollectionOptions::default());
        let mut found = Vec::new();
        for script in SCRIPTS {
            let id = fonts.fallback_families(FallbackKey::new(Script::from_bytes(*script), None)).next();
            let Some(family) = id.filter(|id| !found.contains(id)).and_then(|id| fonts.family(id)) else { continue };
            found.push(family.id());
            let last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = [FontFamily::Proportional, FontFamily::Monospace].map(last_resort).into();
            if let Some(data) = family.default_font().and_then(load) {
                context.add_font(FontInsert::new(family.name(), data, families));
            }
        }
    });
}

/// The file stays mapped for good, and takes memory only for the glyphs that are used.
fn load(font: &FontInfo) -> Option<FontData> {
    let file = Box::leak(Box::new(font.load(None)?));
    Some(FontData { index: font.index(), ..FontData::from_static(file.data()) })
}
