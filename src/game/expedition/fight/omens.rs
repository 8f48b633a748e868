//! What is coming, drawn on the board: the cells that change, warnings where things happen, and the card in hand.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, TextFormat, text::LayoutJob, vec2};

use super::{
    super::{faces, state::ExpeditionState},
    foresight::Foresight,
    pieces::{dashed_circle, tag, token},
};
use crate::{
    game::{
        board::{Overlay, overlay::cell},
        input::Pointer,
        ui::theme::{self, ERROR, GOOD, HEALTH, STAGE, TEXT, WARNING, WEAK},
    },
    play::{
        edit::Point,
        expedition::{
            Misplay,
            board::{Event, News, WALL, WIDTH},
            outlook::{Change, Outlook},
            wording,
        },
    },
};

pub fn draw_changes(overlay: Overlay, foresight: Res<Foresight>) {
    let Some(prospect) = foresight.prospect().filter(|_| foresight.scrubbed.is_none()) else { return };
    let mut wash = overlay.wash();
    for &(at, change) in &prospect.changes {
        match change {
            Change::Swept(color) => wash.add(cell(at), theme::color(color).gamma_multiply(0.5)),
            Change::Taken(color) => wash.add_inset(cell(at), 0.34, theme::color(color).lerp_to_gamma(TEXT, 0.2)),
            Change::Freed => wash.add(cell(at), STAGE.gamma_multiply(0.65)),
        }
    }
    wash.paint();
}

/// A note beside each place where something will happen.
pub fn draw_warnings(overlay: Overlay, foresight: Res<Foresight>, pointer: Res<Pointer>) {
    let Some(outlook) = foresight.prospect().map(|prospect| &prospect.outlook) else { return };
    let seen_until = foresight.glimpsed().map_or(u64::MAX, |board| board.generation());
    let mut events: Vec<&Event> = outlook.events.iter().filter(|event| event.generation <= seen_until).collect();
    events.sort_by_key(|event| event.at);
    for same_place in events.chunk_by(|a, b| a.at == b.at) {
        // What is certain hides what may yet be changed.
        let has_sooner_blow = same_place.iter().any(|event| outlook.is_this_turn(event) && event.news.cost().is_some());
        let told = same_place.iter().filter(|event| outlook.is_this_turn(event) || !has_sooner_blow);
        note(&overlay, outlook, &told.copied().collect::<Vec<_>>(), pointer.hovered);
    }
}

fn note(overlay: &Overlay, outlook: &Outlook, events: &[&Event], pointer: Option<Point>) {
    let mut job = LayoutJob::default();
    for event in events {
        let Some(words) = wording::forecast(outlook.start(), event) else { continue };
        let is_soon = outlook.is_this_turn(event);
        let color = match event.news {
            News::Cracked { .. } | News::NestFell { .. } => GOOD,
            news if is_soon && news.cost() > Some(0) => ERROR,
            _ => WARNING,
        };
        if matches!(event.news, News::HeartHit { .. }) {
            dashed_circle(overlay, event.at, 4.0, if is_soon { HEALTH } else { WARNING });
        }
        let when = if is_soon { format!("generation {}", event.generation) } else { "next turn".into() };
        let start = if job.is_empty() { "" } else { "\n" };
        job.append(&format!("{start}{words}"), 0.0, TextFormat::simple(FontId::proportional(13.0), color));
        job.append(&when, 7.0, TextFormat::simple(FontId::proportional(12.0), WEAK));
    }
    let Some(at) = events.first().map(|event| event.at).filter(|_| !job.is_empty()) else { return };
    let text = overlay.painter().layout_job(job);
    let piece = overlay.view.screen_rect(cell(at).grown(4));
    let is_nest = at.0 > WIDTH / 2;
    let above = Align2::LEFT_BOTTOM.anchor_size(piece.left_top() - vec2(0.0, 4.0), text.size());
    let below =
        Align2::LEFT_TOP.anchor_size(piece.left_bottom() + vec2(0.0, if is_nest { 30.0 } else { 4.0 }), text.size());
    let room = overlay.view.screen.shrink(10.0);
    // On the side where it is out of the pointer's way.
    let is_in_the_way = |rect: egui::Rect| pointer.is_some_and(|at| rect.expand(14.0).contains(overlay.centre(at)));
    let rect = if is_in_the_way(above) || above.top() < room.top() - 4.0 { below } else { above };
    overlay.label(rect.min.min(room.max - rect.size()).max(room.min - vec2(0.0, 4.0)), text);
}

/// The cards of the plan by name, and the one in hand.
pub fn draw_held(overlay: Overlay, state: Res<ExpeditionState>, foresight: Res<Foresight>, pointer: Res<Pointer>) {
    let Some(fight) = state.planning().filter(|_| foresight.scrubbed.is_none()) else { return };
    let under = |at: Point| overlay.view.screen_rect(cell(at).grown(3)).center_bottom() + vec2(0.0, 8.0);
    for (_, play) in fight.plan.iter().filter(|(_, play)| play.card.design.delay == 0 || play.target() != play.at) {
        tag(&overlay, under(play.at), &play.card.to_string(), faces::card_icon(play.card).1);
    }
    let Some((play, is_allowed)) = foresight.trial.filter(|_| pointer.hovered.is_some()) else { return };
    let (icon, color) = faces::card_icon(play.card);
    let size = i32::from(play.card.perks(fight.board.perks).size);
    if let Some(length) = play.card.design.wall {
        let mut wash = overlay.wash();
        wash.add(
            play.facing.wall(play.at, length + size),
            if is_allowed { overlay.looks.ui_color(WALL) } else { WEAK },
        );
        wash.paint();
    } else {
        token(&overlay, play.at, icon, 1.6, if is_allowed { color } else { WEAK });
    }
    if let Some(width) = play.card.design.breach {
        dashed_circle(&overlay, play.at, (width + size) as f32 / 2.0, Color32::WHITE);
    }
    if !is_allowed {
        tag(&overlay, under(play.at), &Misplay::Unlit.to_string(), TEXT);
    }
}
