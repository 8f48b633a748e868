//! What is coming, drawn on the board: the cells that change, warnings where things happen, and the card in hand.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, TextFormat, text::LayoutJob, vec2};

use super::{
    super::{faces, state::ExpeditionState},
    foresight::Foresight,
    pieces::{dashed_circle, tag, token},
};
use crate::{
    game::{
        board::{Overlay, overlay::cell},
        input::Pointer,
        ui::theme::{self, ACCENT, ERROR, GOOD, HEALTH, STAGE, TEXT, WARNING, WEAK},
    },
    play::{
        edit::Point,
        expedition::{
            board::{Board, Event, News, Play, TURN, WALL},
            outlook::Change,
            wording,
        },
    },
};

/// The same for every creature, and unlike any enemy.
const SWEPT: Color32 = Color32::from_rgb(0xff, 0xc9, 0x7a);

pub fn draw_changes(overlay: Overlay, foresight: Res<Foresight>) {
    let Some(prospect) = foresight.prospect().filter(|_| foresight.scrubbed.is_none()) else { return };
    let mut wash = overlay.wash();
    for &(at, change) in &prospect.changes {
        match change {
            Change::Swept => wash.add(cell(at), SWEPT.gamma_multiply(0.55)),
            Change::Taken(color) => wash.add_inset(cell(at), 0.34, theme::color(color).lerp_to_gamma(TEXT, 0.2)),
            Change::Freed => wash.add(cell(at), STAGE.gamma_multiply(0.65)),
        }
    }
    wash.paint();
}

/// A note beside each place where something will happen.
pub fn draw_warnings(overlay: Overlay, foresight: Res<Foresight>, pointer: Res<Pointer>) {
    let Some(outlook) = foresight.prospect().map(|prospect| &prospect.outlook) else { return };
    let seen_until = foresight.glimpsed().map_or(u64::MAX, Board::generation);
    let mut events: Vec<&Event> = outlook.events.iter().filter(|event| event.generation <= seen_until).collect();
    events.sort_by_key(|event| event.at);
    for same_place in events.chunk_by(|a, b| a.at == b.at) {
        // What happens in this turn hides what may follow in the next.
        let mut told: Vec<_> =
            same_place.iter().filter_map(|&event| Some((event, wording::forecast(outlook.start(), event)?))).collect();
        let is_soon = told.first().is_some_and(|(event, _)| outlook.is_this_turn(event));
        told.retain(|(event, _)| outlook.is_this_turn(event) == is_soon);
        note(&overlay, &told, is_soon, pointer.hovered);
    }
    for event in events {
        match event.news {
            News::HeartHit { .. } if outlook.is_this_turn(event) => dashed_circle(&overlay, event.at, 4.0, HEALTH),
            News::HeartHit { .. } => dashed_circle(&overlay, event.at, 4.0, WARNING),
            News::Released(_) => dashed_circle(&overlay, event.at, 2.5, ACCENT),
            _ => {}
        }
    }
}

fn note(overlay: &Overlay, told: &[(&Event, String)], is_soon: bool, pointer: Option<Point>) {
    let Some(&(first, _)) = told.first() else { return };
    let mut job = LayoutJob::default();
    let mut say =
        |words: &str, size, color| job.append(words, 0.0, TextFormat::simple(FontId::proportional(size), color));
    for (event, words) in told {
        let color = match event.news {
            News::Cracked { .. } | News::NestFell { .. } => GOOD,
            news if is_soon && news.cost() > Some(0) => ERROR,
            _ => WARNING,
        };
        say(&format!("{words}\n"), 12.5, color);
    }
    say(
        &if is_soon {
            format!("{}generation {}", if told.len() > 1 { "from " } else { "" }, (first.generation - 1) % TURN + 1)
        } else {
            "next turn".into()
        },
        11.0,
        WEAK,
    );
    if let Some(cost) = told.iter().filter_map(|(event, _)| event.news.cost()).reduce(|a, b| a + b).filter(|_| is_soon)
    {
        say(&format!("\n{}", wording::price(cost)), 12.5, ERROR);
    }
    let text = overlay.painter().layout_job(job);
    let piece = overlay
        .view
        .screen_rect(cell(first.at).grown(if matches!(first.news, News::Snuffed | News::Grounded) { 2 } else { 4 }));
    let room = overlay.view.screen.shrink2(vec2(10.0, 6.0));
    // The fighting is between the hearts and the nests, so notes keep to the outside where there is room.
    let places = [
        match first.news {
            News::HeartHit { .. } => {
                Align2::RIGHT_CENTER.anchor_size(piece.left_center() - vec2(10.0, 0.0), text.size())
            }
            News::Snuffed | News::Grounded | News::MeadowLost { .. } => {
                Align2::CENTER_BOTTOM.anchor_size(piece.center_top(), text.size())
            }
            _ => Align2::LEFT_CENTER.anchor_size(piece.right_center() + vec2(14.0, 0.0), text.size()),
        },
        Align2::RIGHT_BOTTOM.anchor_size(piece.center_top() + vec2(10.0, 0.0), text.size()),
    ];
    let rect = places.into_iter().find(|rect| room.expand(14.0).contains_rect(*rect)).unwrap_or(places[1]);
    if pointer.is_none_or(|at| !rect.expand(8.0).contains(overlay.centre(at))) {
        overlay.label(rect.min.min(room.max - rect.size()).max(room.min), text);
    }
}

/// The cards of the plan by name, and the one in hand.
pub fn draw_held(overlay: Overlay, state: Res<ExpeditionState>, foresight: Res<Foresight>, pointer: Res<Pointer>) {
    let Some(fight) = state.planning().filter(|_| foresight.scrubbed.is_none()) else { return };
    let under = |at: Point| overlay.view.screen_rect(cell(at).grown(3)).center_bottom() + vec2(0.0, 8.0);
    // Lanterns and charges have tokens of their own.
    let has_token =
        |play: &Play| play.card.design.light.is_some() || (play.card.design.is_charge() && play.target() == play.at);
    for (_, play) in fight.plan.iter().filter(|(_, play)| !has_token(play)) {
        tag(&overlay, under(play.at), &play.card.to_string(), faces::card_icon(play.card).1);
    }
    for play in fight.plan.iter().map(|&(_, play)| play).chain(foresight.tried.map(|(play, _)| play)) {
        if let Some(width) = play.card.design.breach {
            dashed_circle(&overlay, play.at, play.card.widened(width, fight.board.perks) as f32 / 2.0, TEXT);
        }
    }
    let Some((play, verdict)) = foresight.tried.filter(|_| pointer.hovered.is_some()) else { return };
    let is_allowed = verdict.is_ok();
    let (icon, color) = faces::card_icon(play.card);
    if let Some(length) = play.card.design.wall {
        let mut wash = overlay.wash();
        wash.add(
            play.facing.wall(play.at, play.card.widened(length, fight.board.perks)),
            if is_allowed { overlay.looks.ui_color(WALL) } else { WEAK },
        );
        wash.paint();
    } else {
        token(&overlay, play.at, icon, 1.6, if is_allowed { color } else { WEAK });
    }
    if let Err(misplay) = verdict {
        tag(&overlay, under(play.at), &misplay.to_string(), TEXT);
    }
}
