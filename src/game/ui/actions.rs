//! Everything that has a key, in one table that drives the keyboard, the tooltips and the help.

use bevy_egui::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Response, Ui, vec2};

use super::{Interface, dialogs::Purpose, icons::Icon, tools::Tool, widgets};
use crate::{
    game::grid::{Grid, Mode},
    play::{edit::Turn, selection::SelectionEdit},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PlayPause,
    Step,
    StepBack,
    Reset,
    Speed(isize),
    Fit,
    Pan(i8, i8),
    Tool(Tool),
    BrushSize(isize),
    Species(u8),
    Turn(Turn),
    Cancel,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Selection(SelectionEdit),
    Undo,
    Redo,
    Reseed,
    Open,
    Save,
    SaveAs,
    Help,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or Cmd on macOS.
const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub type Binding = (Action, &'static str, &'static [KeyboardShortcut]);

pub const BINDINGS: [(&str, &[Binding]); 4] = [
    (
        "Time and view",
        &[
            (Action::PlayPause, "Play or pause", &[plain(Key::Space), plain(Key::Enter)]),
            (Action::Step, "Step", &[plain(Key::Period)]),
            (Action::StepBack, "Step back", &[plain(Key::Comma)]),
            (Action::Reset, "Reset", &[plain(Key::Home)]),
            (Action::Speed(1), "Faster", &[plain(Key::Plus), plain(Key::Equals)]),
            (Action::Speed(-1), "Slower", &[plain(Key::Minus)]),
            (Action::Fit, "Fit the view", &[plain(Key::F)]),
        ],
    ),
    (
        "Tools",
        &[
            (Action::Tool(Tool::Brush), "Brush", &[plain(Key::B)]),
            (Action::Tool(Tool::Spray), "Spray", &[plain(Key::A)]),
            (Action::Tool(Tool::Line), "Line", &[plain(Key::L)]),
            (Action::Tool(Tool::Rectangle), "Rectangle", &[plain(Key::Q)]),
            (Action::Tool(Tool::Eraser), "Eraser", &[plain(Key::E)]),
            (Action::Tool(Tool::Pick), "Pick a species", &[plain(Key::I)]),
            (Action::Tool(Tool::Select), "Select", &[plain(Key::S)]),
            (Action::Tool(Tool::Pan), "Pan", &[plain(Key::H)]),
            (Action::BrushSize(1), "Larger brush", &[plain(Key::CloseBracket)]),
            (Action::BrushSize(-1), "Smaller brush", &[plain(Key::OpenBracket)]),
        ],
    ),
    (
        "Stamp or selection",
        &[
            (Action::Turn(Turn::CLOCKWISE), "Rotate", &[plain(Key::R)]),
            (Action::Turn(Turn::LEFT_RIGHT), "Flip left and right", &[plain(Key::X)]),
            (Action::Turn(Turn::UP_DOWN), "Flip up and down", &[plain(Key::Y)]),
            (Action::Cancel, "Put down", &[plain(Key::Escape)]),
            (Action::SelectAll, "Select all", &[command(Key::A)]),
            (Action::Copy, "Copy", &[command(Key::C)]),
            (Action::Cut, "Cut", &[command(Key::X)]),
            (Action::Paste, "Paste", &[command(Key::V)]),
            (Action::Selection(SelectionEdit::Clear), "Clear", &[plain(Key::Delete), plain(Key::Backspace)]),
        ],
    ),
    (
        "World",
        &[
            (Action::Undo, "Undo", &[command(Key::Z)]),
            (Action::Redo, "Redo", &[command_shift(Key::Z), command(Key::Y)]),
            (Action::Reseed, "Reseed", &[plain(Key::N)]),
            (Action::Open, "Open", &[command(Key::O)]),
            (Action::Save, "Save", &[command(Key::S)]),
            (Action::SaveAs, "Save as", &[command_shift(Key::S)]),
            (Action::Help, "Help", &[plain(Key::F1)]),
        ],
    ),
];

pub fn spell(context: &egui::Context, shortcuts: &[KeyboardShortcut]) -> String {
    let spell = |shortcut: &KeyboardShortcut| match shortcut.logical_key {
        Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket => {
            shortcut.logical_key.symbol_or_name().into()
        }
        _ => context.format_shortcut(shortcut),
    };
    shortcuts.iter().map(spell).collect::<Vec<_>>().join("  or  ")
}

impl Action {
    fn bindings() -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().flat_map(|(_, bindings)| *bindings)
    }

    fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        // Shift counts only with the command key; alone, some layouts need it to type a digit or a sign.
        let is_match = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key
                && shortcut.modifiers.command == modifiers.command
                && (!modifiers.command || shortcut.modifiers.shift == modifiers.shift)
        };
        let bound = Self::bindings().find(|binding| binding.2.iter().any(is_match)).map(|binding| binding.0);
        bound.or(match (key, key.name().as_bytes()) {
            _ if modifiers.command => None,
            (_, &[digit @ b'1'..=b'9']) => Some(Self::Species(digit - b'1')),
            (Key::ArrowLeft, _) => Some(Self::Pan(1, 0)),
            (Key::ArrowRight, _) => Some(Self::Pan(-1, 0)),
            (Key::ArrowUp, _) => Some(Self::Pan(0, 1)),
            (Key::ArrowDown, _) => Some(Self::Pan(0, -1)),
            _ => None,
        })
    }

    fn binding(self) -> Binding {
        Self::bindings().find(|binding| binding.0 == self).copied().unwrap_or((self, "", &[]))
    }

    /// What it does, and its keys.
    pub fn tooltip(self, context: &egui::Context, detail: &str) -> String {
        let (_, name, shortcuts) = self.binding();
        format!("{name}{detail}   ( {} )", spell(context, shortcuts))
    }

    /// Whether a focused widget has its own use for the key.
    fn yields_to_focus(self) -> bool {
        matches!(self, Self::PlayPause | Self::Pan(..))
    }
}

impl Interface {
    pub(super) fn take_keys(&mut self, context: &egui::Context, grid: &mut Grid) {
        let (is_typing, has_focus) = (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
        let pressed = |event: &egui::Event| match *event {
            egui::Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                Action::of_key(key, modifiers).filter(|action| !(repeat && *action == Action::PlayPause))
            }
            _ => None,
        };
        for action in context.input(|input| input.events.iter().filter_map(pressed).collect::<Vec<_>>()) {
            let is_global = matches!(action, Action::Open | Action::Save | Action::SaveAs | Action::Help);
            if is_global || !(is_typing || has_focus && action.yields_to_focus()) {
                self.act(action, grid);
            }
        }
    }

    pub(super) fn act(&mut self, action: Action, grid: &mut Grid) {
        match action {
            Action::Fit => self.view.fit(grid.world()),
            Action::Pan(x, y) => self.view.pan(vec2(x.into(), y.into()) * 60.0, grid.world().grid().area()),
            Action::Help => self.dialogs.shows_help = true,
            Action::Open if grid.mode() != Mode::Sandbox => self.dialogs.browse(Purpose::Open, &mut grid.sandbox),
            _ => match grid.mode() {
                Mode::Sandbox => self.act_in_sandbox(action, grid),
                Mode::Duel => self.act_in_duel(action, grid),
                Mode::Puzzles => self.act_in_puzzle(action, grid),
            },
        }
    }

    fn act_in_sandbox(&mut self, action: Action, grid: &mut Grid) {
        let sandbox = &mut grid.sandbox;
        match action {
            Action::PlayPause if sandbox.is_playing() => sandbox.pause(),
            Action::PlayPause => sandbox.play(),
            Action::Step => sandbox.step(),
            Action::StepBack => sandbox.step_back(),
            Action::Reset => sandbox.reset(),
            Action::Speed(notches) => sandbox.pace.shift(notches),
            Action::Tool(tool) => self.tools.choose(tool),
            Action::BrushSize(notches) => self.tools.resize_brush(notches),
            Action::Species(id) if usize::from(id) < sandbox.world().species().len() => self.tools.species = id,
            Action::Turn(turn) if self.tools.stamp.is_some() => self.turn_stamp(turn, sandbox),
            Action::Turn(turn) => self.change_selection(SelectionEdit::Turn(turn), sandbox),
            Action::Cancel if sandbox.busy_with().is_some() && self.tools.stamp.is_none() => sandbox.cancel(),
            Action::Cancel => self.tools.put_down(),
            Action::SelectAll => {
                self.tools.choose(Tool::Select);
                self.tools.selection = Some(sandbox.world().frame());
            }
            Action::Copy | Action::Cut => {
                self.tools.selection.into_iter().for_each(|area| sandbox.copy(area, action == Action::Cut))
            }
            Action::Paste => self.wants_paste = true,
            Action::Selection(change) => self.change_selection(change, sandbox),
            Action::Undo => sandbox.undo(),
            Action::Redo => sandbox.redo(),
            Action::Reseed => self.form.reseed(sandbox),
            Action::Open => self.dialogs.browse(Purpose::Open, sandbox),
            Action::Save if let Some(path) = sandbox.path_to_save_over() => sandbox.save(path),
            Action::Save | Action::SaveAs => self.dialogs.browse(Purpose::Save, sandbox),
            Action::Species(_) | Action::Fit | Action::Pan(..) | Action::Help => {}
        }
    }

    fn offer(&mut self, response: Response, action: Action, detail: &str, grid: &mut Grid) {
        let response = response.on_hover_ui(|ui| _ = ui.label(action.tooltip(ui.ctx(), detail)));
        if response.clicked() {
            self.act(action, grid);
        }
    }

    /// An icon that does an action. `detail` follows its name in the tooltip.
    pub(super) fn action_icon(&mut self, ui: &mut Ui, icon: Icon, action: Action, detail: &str, grid: &mut Grid) {
        let is_chosen = action == Action::Tool(self.tools.tool) && self.tools.stamp.is_none();
        self.offer(widgets::icon_button(ui, icon, action.binding().1, is_chosen), action, detail, grid);
    }

    pub(super) fn action_button(&mut self, ui: &mut Ui, action: Action, grid: &mut Grid) {
        self.offer(ui.add(Button::new(action.binding().1)), action, "", grid);
    }
}
