//! A level's demands in words.

use crate::{
    picture::Palette,
    play::puzzle::{Condition, Level, When},
};

pub fn is_forbidden(condition: &Condition) -> bool {
    *condition.count.end() == 0
}

/// A condition in a few words.
pub fn describe(condition: &Condition, level: &Level, palette: &Palette) -> String {
    let name = palette.name(condition.species);
    let count = match (*condition.count.start(), *condition.count.end()) {
        (_, 0) => format!("No {name}"),
        (1, u64::MAX) => name.into(),
        (least, u64::MAX) => format!("At least {least} {name}"),
        (least, most) if least == most => format!("Exactly {most} {name}"),
        (0, most) => format!("At most {most} {name}"),
        (least, most) => format!("{least} to {most} {name}"),
    };
    let place = match condition.area {
        None if is_forbidden(condition) => "left",
        None => "alive",
        Some(area) if area == level.area => "in the marked area",
        Some(_) if is_forbidden(condition) => "in the red zone",
        Some(_) => "on the target",
    };
    let time = match condition.when {
        When::End => "at",
        When::Once => "by",
        When::Always => "through",
    };
    format!("{count} {place} {time} generation {}", level.generations)
}

/// What the forecast says of a move that wins.
pub fn promise(stars: u8) -> &'static str {
    match stars {
        1 => "This wins one star",
        2 => "This wins two stars",
        _ => "This wins!",
    }
}

pub fn how_to_play(level: &Level, palette: &Palette) -> String {
    let piece = if level.notes.is_empty() { "an organism" } else { palette.name(level.plays) };
    let how = match level.piece_name.as_str() {
        "Cell" => format!("Click in the marked area to place {piece}, and again to remove it."),
        name => format!("{name}: click in the marked area to place it. R rotates it, X and Y flip it."),
    };
    let invasion = if level.world.invasion && !level.goal.contains("nvasion") { " Invasion is on." } else { "" };
    format!("{how} Then press Play.{invasion}")
}
