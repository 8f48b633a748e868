//! What keys and buttons ask for in every mode. Each mode gives them the meaning that suits it.

use bevy::prelude::{Message, Resource};
use bevy_egui::egui::Key;

use super::keys::{Binding, Enter, Keyed, Press, command, command_shift, plain};
use crate::play::edit::Turn;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PlayPause,
    Step,
    StepBack,
    Reset,
    /// By this many notches.
    Speed(isize),
    Fit,
    Zoom(i8),
    Pan(i8, i8),
    FullScreen,
    HidePanels,
    Mute,
    /// The species or card of this number, from 0.
    Choose(u8),
    Turn(Turn),
    Cancel,
    Clear,
    Undo,
    Redo,
    Open,
    Help,
}

/// What [`Action::Pan`] does. A mode that takes the arrows for itself gives them back as it leaves.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Arrows {
    #[default]
    Pan,
    Nudge,
}

impl Keyed for Action {
    const BINDINGS: &[(&str, &[Binding<Self>])] = &[
        (
            "Time",
            &[
                (Self::PlayPause, "Play or pause", &[plain(Key::Space), plain(Key::Enter)]),
                (Self::Step, "Step", &[plain(Key::Period)]),
                (Self::StepBack, "Step back", &[plain(Key::Comma)]),
                (Self::Reset, "Reset", &[plain(Key::Home)]),
                (Self::Speed(1), "Faster", &[plain(Key::Plus), plain(Key::Equals)]),
                (Self::Speed(-1), "Slower", &[plain(Key::Minus)]),
                (Self::Undo, "Undo", &[command(Key::Z)]),
                (Self::Redo, "Redo", &[command_shift(Key::Z), command(Key::Y)]),
            ],
        ),
        (
            "Window",
            &[
                (Self::Fit, "Fit the view", &[plain(Key::F)]),
                (Self::Zoom(1), "Zoom in", &[plain(Key::PageUp), command(Key::Plus), command(Key::Equals)]),
                (Self::Zoom(-1), "Zoom out", &[plain(Key::PageDown), command(Key::Minus)]),
                (Self::FullScreen, "Full screen", &[plain(Key::F11), command_shift(Key::F)]),
                (Self::HidePanels, "Hide the panels", &[plain(Key::P)]),
                (Self::Mute, "Mute", &[plain(Key::M)]),
                (Self::Open, "Open", &[command(Key::O)]),
                (Self::Help, "Help", &[plain(Key::F1)]),
            ],
        ),
        (
            "In hand",
            &[
                (Self::Turn(Turn::CLOCKWISE), "Rotate", &[plain(Key::R)]),
                (Self::Turn(Turn::LEFT_RIGHT), "Flip left and right", &[plain(Key::X)]),
                (Self::Turn(Turn::UP_DOWN), "Flip up and down", &[plain(Key::Y)]),
                (Self::Cancel, "Put down", &[plain(Key::Escape)]),
                (Self::Clear, "Clear", &[plain(Key::Delete), plain(Key::Backspace)]),
            ],
        ),
    ];

    fn of_other_key(key: Key) -> Option<Self> {
        match (key, key.name().as_bytes()) {
            (_, &[digit @ b'1'..=b'9']) => Some(Self::Choose(digit - b'1')),
            (Key::ArrowLeft, _) => Some(Self::Pan(1, 0)),
            (Key::ArrowRight, _) => Some(Self::Pan(-1, 0)),
            (Key::ArrowUp, _) => Some(Self::Pan(0, 1)),
            (Key::ArrowDown, _) => Some(Self::Pan(0, -1)),
            _ => None,
        }
    }

    fn is_taken(self, press: Press) -> bool {
        match self {
            Self::Open | Self::Help | Self::FullScreen => !press.is_repeat,
            Self::PlayPause => !press.has_focus && !press.is_repeat && press.enter != Some(Enter::Places),
            Self::HidePanels | Self::Mute => !press.is_typing && !press.is_repeat,
            Self::Pan(..) => !press.has_focus,
            _ => !press.is_typing,
        }
    }
}
