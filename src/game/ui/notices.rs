//! Messages for the player, as cards at the top of the board.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    screen::Screen,
    theme::{ERROR, TEXT, WARNING},
    widgets,
};
use crate::game::{schedule::Layer, tempo::Tempo};

const MAX_SHOWN: usize = 3;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Notice {
    Note(String),
    Warning(String),
    /// Stays until it is dismissed, or something goes right.
    Error(String),
    /// An error that nothing the player does next can put right, so it stays until it is dismissed.
    Lasting(String),
    /// Something went right, and earlier complaints are out of date.
    Success,
}

impl Notice {
    fn lifetime(&self) -> Option<Duration> {
        match self {
            Self::Note(_) => Some(Duration::from_secs(3)),
            Self::Warning(_) => Some(Duration::from_secs(12)),
            _ => None,
        }
    }
}

#[derive(Resource, Default)]
struct ShownNotices(Vec<(Notice, Instant)>);

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>().init_resource::<ShownNotices>();
    app.add_systems(EguiPrimaryContextPass, (collect, show).chain().in_set(Layer::Notices));
}

fn collect(mut notices: MessageReader<Notice>, mut shown: ResMut<ShownNotices>, mut tempo: ResMut<Tempo>) {
    let shown = &mut shown.0;
    for notice in notices.read() {
        if *notice == Notice::Success {
            shown.retain(|(other, _)| matches!(other, Notice::Note(_) | Notice::Lasting(_)));
        } else {
            info!("{notice:?}");
            shown.retain(|(other, _)| other != notice);
            shown.push((notice.clone(), Instant::now()));
        }
    }
    shown.retain(|(notice, since)| notice.lifetime().is_none_or(|lifetime| since.elapsed() < lifetime));
    shown.drain(..shown.len().saturating_sub(MAX_SHOWN));
    tempo.ask_for(Tempo::Waiting, shown.iter().any(|(notice, _)| notice.lifetime().is_some()));
}

fn show(mut screen: ResMut<Screen>, mut shown: ResMut<ShownNotices>) {
    for index in (0..shown.0.len()).rev() {
        screen.card(&format!("notice {index}"), |ui| {
            match &shown.0[index].0 {
                Notice::Note(text) => return widgets::wrapped(ui, text, TEXT, 0.0),
                Notice::Warning(text) => widgets::wrapped(ui, text, WARNING, 44.0),
                Notice::Error(text) | Notice::Lasting(text) => widgets::wrapped(ui, text, ERROR, 44.0),
                Notice::Success => {}
            }
            if widgets::dismiss(ui) {
                shown.0.remove(index);
            }
        });
    }
}
