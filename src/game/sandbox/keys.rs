//! The keys that only the sandbox has.

use bevy::prelude::Message;
use bevy_egui::egui::Key;

use super::tools::Tool;
use crate::{
    game::input::keys::{Binding, Enter, Keyed, Press, command, command_shift, plain},
    play::selection::SelectionEdit,
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SandboxAction {
    Tool(Tool),
    /// Takes stone into the brush.
    Stone,
    /// By this many notches.
    BrushSize(isize),
    SelectAll,
    Selection(SelectionEdit),
    /// The stamp or the selection alone, by a generation.
    Advance,
    /// Lays the stamp down where it is shown.
    Place,
    KeepStamp,
    KeepInView,
    Comments,
    Copy,
    Cut,
    Paste,
    Reseed,
    Save,
    SaveAs,
}

impl Keyed for SandboxAction {
    const BINDINGS: &[(&str, &[Binding<Self>])] = &[
        (
            "Sandbox tools",
            &[
                (Self::Tool(Tool::Brush), "Brush", &[plain(Key::B)]),
                (Self::Tool(Tool::Spray), "Spray", &[plain(Key::A)]),
                (Self::Tool(Tool::Line), "Line", &[plain(Key::L)]),
                (Self::Tool(Tool::Rectangle), "Rectangle", &[plain(Key::Q)]),
                (Self::Stone, "Stone wall", &[plain(Key::W)]),
                (Self::Tool(Tool::Eraser), "Eraser", &[plain(Key::E)]),
                (Self::Tool(Tool::Pick), "Pick a species", &[plain(Key::I)]),
                (Self::Tool(Tool::Select), "Select", &[plain(Key::S)]),
                (Self::Tool(Tool::Pan), "Pan", &[plain(Key::H)]),
                (Self::BrushSize(1), "Larger brush", &[plain(Key::CloseBracket)]),
                (Self::BrushSize(-1), "Smaller brush", &[plain(Key::OpenBracket)]),
            ],
        ),
        (
            "Building",
            &[
                (Self::Advance, "Advance it alone", &[plain(Key::G)]),
                (Self::Place, "Place", &[plain(Key::D), plain(Key::Enter)]),
                (Self::KeepStamp, "Keep as a stamp", &[command(Key::D)]),
                (Self::Tool(Tool::Follow), "Follow an object", &[plain(Key::O)]),
                (Self::KeepInView, "Keep all in view", &[plain(Key::K)]),
                (Self::Comments, "Comments", &[plain(Key::C)]),
            ],
        ),
        (
            "Sandbox world",
            &[
                (Self::SelectAll, "Select all", &[command(Key::A)]),
                (Self::Copy, "Copy", &[command(Key::C)]),
                (Self::Cut, "Cut", &[command(Key::X)]),
                (Self::Paste, "Paste", &[command(Key::V)]),
                (Self::Reseed, "Reseed", &[plain(Key::N)]),
                (Self::Save, "Save", &[command(Key::S)]),
                (Self::SaveAs, "Save as", &[command_shift(Key::S)]),
            ],
        ),
    ];

    fn is_taken(self, press: Press) -> bool {
        match self {
            Self::Save | Self::SaveAs => true,
            Self::Place if let Some(enter) = press.enter => {
                enter == Enter::Places && !press.has_focus && !press.is_repeat
            }
            Self::Place | Self::KeepInView => !press.is_typing && !press.is_repeat,
            _ => !press.is_typing,
        }
    }
}
