//! Tables of keys. One table drives the keyboard, the buttons' tooltips and the help, and a mode may bring its own.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput,
    egui::{self, Button, Key, KeyboardShortcut, Modifiers, Response, Ui},
};

use crate::game::{
    messages::add_input,
    schedule::Step,
    ui::{Screen, icons::Icon, widgets},
};

/// A message, its name, and its keys.
pub type Binding<M> = (M, &'static str, &'static [KeyboardShortcut]);

pub const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or Cmd on macOS.
pub const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub const fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A message that keys send.
pub trait Keyed: Message + Copy + PartialEq {
    /// Under the headings that the help gives them.
    const BINDINGS: &[(&str, &[Binding<Self>])];

    /// For keys that the table does not list one by one.
    fn of_other_key(_: Key) -> Option<Self> {
        None
    }

    /// Whether a press counts, while a text field or another widget has the keyboard, or while the key is held.
    fn is_taken(self, press: Press) -> bool {
        !press.is_typing
    }

    fn binding(self) -> Binding<Self> {
        bindings().find(|binding| binding.0 == self).unwrap_or((self, "", &[]))
    }

    /// What it does, and its keys.
    fn tooltip(self, context: &egui::Context, detail: &str) -> String {
        let (_, name, shortcuts) = self.binding();
        let keys: Vec<String> = shortcuts.iter().map(|shortcut| spell(context, shortcut)).collect();
        format!("{name}{detail}   ( {} )", keys.join("  or  "))
    }
}

/// What the Enter key does. A mode that takes it for itself gives it back as it leaves.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Enter {
    #[default]
    Plays,
    Places,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub is_typing: bool,
    pub has_focus: bool,
    pub is_repeat: bool,
    /// What the key does now, if it is Enter.
    pub enter: Option<Enter>,
}

/// The names and first keys of every table, by heading.
#[derive(Resource, Default)]
pub struct KeyHelp(pub Vec<(&'static str, Vec<(&'static str, KeyboardShortcut)>)>);

pub fn add<M: Keyed>(app: &mut App) {
    add_input::<M>(app);
    app.add_systems(PreUpdate, read::<M>.in_set(Step::Input).run_if(|screen: Res<Screen>| !screen.is_covered));
    let rows = |bindings: &[Binding<M>]| bindings.iter().map(|(_, name, keys)| (*name, keys[0])).collect();
    let groups = M::BINDINGS.iter().map(|(heading, bindings)| (*heading, rows(bindings)));
    app.world_mut().get_resource_or_init::<KeyHelp>().0.extend(groups);
}

fn bindings<M: Keyed>() -> impl Iterator<Item = Binding<M>> {
    M::BINDINGS.iter().flat_map(|(_, bindings)| bindings.iter().copied())
}

pub fn spell(context: &egui::Context, shortcut: &KeyboardShortcut) -> String {
    let key = shortcut.logical_key;
    let spelled = context.format_shortcut(shortcut);
    let is_sign = matches!(key, Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket);
    if is_sign { spelled.replace(key.name(), key.symbol_or_name()) } else { spelled }
}

fn read<M: Keyed>(input: Single<&EguiInput>, screen: Res<Screen>, enter: Res<Enter>, mut messages: MessageWriter<M>) {
    let is_typing = screen.context.text_edit_focused();
    let has_focus = screen.context.memory(|memory| memory.focused().is_some());
    for event in &input.events {
        if let egui::Event::Key { key, physical_key, modifiers, pressed: true, repeat } = *event {
            let press = Press { is_typing, has_focus, is_repeat: repeat, enter: (key == Key::Enter).then_some(*enter) };
            messages.write_batch(
                of_key::<M>(meant_key(key, physical_key, modifiers), modifiers)
                    .filter(|message| message.is_taken(press)),
            );
        }
    }
}

/// Digits go by their place on the keyboard, since some layouts have signs there. The number pad's arrows stay arrows.
fn meant_key(typed: Key, physical: Option<Key>, modifiers: Modifiers) -> Key {
    // Other layouts type these signs with a digit's key and a modifier.
    if modifiers.command
        || matches!(typed, Key::OpenBracket | Key::CloseBracket)
        || (typed == Key::Plus && modifiers.shift)
    {
        return typed;
    }
    let is_sign = typed.symbol_or_name().len() == 1 || matches!(typed, Key::Minus | Key::Quote);
    physical.filter(|key| is_sign && matches!(key.name().as_bytes(), [b'1'..=b'9'])).unwrap_or(typed)
}

fn of_key<M: Keyed>(key: Key, modifiers: Modifiers) -> Option<M> {
    // Shift counts only with the command key and a letter; some layouts need it to type a digit or a sign.
    let minds_shift = modifiers.command && key.name().len() == 1;
    let is_match = |shortcut: &KeyboardShortcut| {
        shortcut.logical_key == key
            && shortcut.modifiers.command == modifiers.command
            && (!minds_shift || shortcut.modifiers.shift == modifiers.shift)
    };
    let bound = bindings::<M>().find(|binding| binding.2.iter().any(is_match)).map(|binding| binding.0);
    bound.or_else(|| M::of_other_key(key).filter(|_| !modifiers.command))
}

/// Widgets that send what a key would.
pub trait KeyButtons<M: Keyed> {
    /// Sends `message` if `response` was a click. `detail` follows its name in the tooltip.
    fn offer(&mut self, response: Response, message: M, detail: &str);

    fn icon(&mut self, ui: &mut Ui, icon: Icon, message: M, detail: &str) {
        self.offer(widgets::icon_button(ui, icon, message.binding().1, false), message, detail);
    }

    fn button(&mut self, ui: &mut Ui, message: M) {
        self.offer(ui.add(Button::new(message.binding().1)), message, "");
    }
}

impl<M: Keyed> KeyButtons<M> for MessageWriter<'_, M> {
    fn offer(&mut self, response: Response, message: M, detail: &str) {
        if response.on_hover_ui(|ui| _ = ui.label(message.tooltip(ui.ctx(), detail))).clicked() {
            self.write(message);
        }
    }
}
