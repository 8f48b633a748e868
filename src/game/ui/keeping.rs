//! Never losing work: autosave and recovery, saving the settings, and closing.

use bevy_egui::egui::{self, Modal};

use super::{
    Interface,
    actions::Action,
    notices::{Stack, dismissed, wrapped},
    theme::TEXT,
    widgets,
};
use crate::{
    game::grid::{Grid, Mode},
    play::{
        sandbox::{Event, Sandbox},
        store::{Autosave, Orphan, Settings, SettingsFile, Slot, Store},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Closing {
    #[default]
    No,
    Asking,
    /// Closes as soon as nothing is unsaved.
    Saving,
    Discarding,
}

pub struct Keeping {
    pub store: Store,
    autosave: Autosave,
    /// Work from an earlier run that is on offer, or being read.
    orphan: Option<Orphan>,
    is_recovering: bool,
    settings: SettingsFile,
    pub duel_slot: Option<Slot>,
    pub closing: Closing,
}

impl Keeping {
    pub fn new(store: Store, settings: &Settings) -> Self {
        let autosave = store.autosave();
        Self {
            orphan: autosave.find_orphan(),
            autosave,
            settings: SettingsFile::new(&store, settings),
            store,
            is_recovering: false,
            duel_slot: None,
            closing: Closing::No,
        }
    }
}

impl Interface {
    pub(super) fn keep(&mut self, grid: &mut Grid) {
        let keeping = &mut self.keeping;
        if let (Some(table), Some(slot)) = (&mut grid.table, &keeping.duel_slot) {
            table.save(slot);
        }
        keeping.autosave.keep(&if keeping.closing == Closing::Discarding {
            Vec::new()
        } else {
            grid.sandbox.unsaved()
        });
        if let Err(error) = keeping.autosave.update() {
            self.notices.add(Event::Warning(format!("Autosave failed: {error}")));
        }
        keeping.settings.follow(&self.settings);
        keeping.store.take_problems().into_iter().for_each(|problem| self.notices.add(Event::Error(problem)));
    }

    /// Whether something is waiting for time to pass, so that the window must not go fully to sleep.
    pub fn has_timers(&self) -> bool {
        self.notices.has_timers() || self.keeping.settings.is_behind() || self.keeping.autosave.is_behind()
    }

    pub(super) fn set_orphan_aside(&mut self, why: &str) {
        let keeping = &mut self.keeping;
        if let Some(orphan) = keeping.orphan.take() {
            keeping.store.set_aside(orphan.path(), why);
        }
        keeping.orphan = keeping.autosave.find_orphan();
    }

    /// The recovered world is on the board, so its file becomes this window's autosave.
    pub(super) fn adopt_orphan(&mut self, document: u64) {
        let keeping = &mut self.keeping;
        if let Some(orphan) = keeping.orphan.take() {
            keeping.autosave.adopt(document, orphan);
        }
        keeping.orphan = keeping.autosave.find_orphan();
    }

    pub(super) fn recovery_ui(&mut self, stack: &mut Stack, sandbox: &mut Sandbox) {
        let keeping = &mut self.keeping;
        keeping.is_recovering &= sandbox.busy_with().is_some();
        let Some(orphan) = keeping.orphan.as_ref().filter(|_| !keeping.is_recovering) else { return };
        let (path, age) =
            (orphan.path().to_owned(), indicatif::HumanDuration(orphan.saved_at.elapsed().unwrap_or_default()));
        stack.row("recovery", |ui| {
            wrapped(ui, &format!("Unsaved work from {age} ago was kept."), TEXT, 200.0);
            if ui.add(widgets::primary("Recover")).clicked() {
                sandbox.recover(path);
                keeping.is_recovering = true;
            }
            if ui.button("Discard").clicked() {
                keeping.orphan.take().into_iter().for_each(Orphan::discard);
                keeping.orphan = keeping.autosave.find_orphan();
            }
            // It stays on disk, and is offered again at the next start.
            if dismissed(ui) {
                keeping.orphan = None;
            }
        });
    }

    pub fn ask_to_close(&mut self, grid: &mut Grid) {
        let is_saving = grid.sandbox.is_writing();
        self.keeping.closing =
            if !grid.sandbox.unsaved().is_empty() && !is_saving { Closing::Asking } else { Closing::Saving };
        if self.keeping.closing == Closing::Asking {
            self.switch_to(Mode::Sandbox, grid);
        }
        grid.sandbox.pause();
    }

    pub fn may_close(&self, grid: &Grid) -> bool {
        let is_saving = grid.sandbox.is_writing();
        match self.keeping.closing {
            Closing::Saving => grid.sandbox.unsaved().is_empty() && !is_saving,
            closing => closing == Closing::Discarding,
        }
    }

    pub(super) fn closing_ui(&mut self, context: &egui::Context, grid: &mut Grid) {
        // A save that was cancelled or failed, or left other work unsaved, keeps the game open.
        if self.keeping.closing == Closing::Saving
            && !self.dialogs.is_open()
            && grid.sandbox.busy_with().is_none()
            && !self.may_close(grid)
        {
            self.keeping.closing = Closing::Asking;
        }
        if self.keeping.closing != Closing::Asking {
            return;
        }
        let is_on_board = grid.sandbox.has_unsaved_edits();
        let modal =
            Modal::new("closing".into()).frame(egui::Frame::window(&context.global_style())).show(context, |ui| {
                ui.set_width(360.0);
                ui.heading("Save before closing?");
                ui.label(if is_on_board {
                    "This world has changes that are not saved."
                } else {
                    "An earlier world has changes that were never saved."
                });
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    if is_on_board && ui.add(widgets::primary("Save and close")).clicked() {
                        self.keeping.closing = Closing::Saving;
                        self.act(Action::Save, grid);
                    }
                    if !is_on_board && ui.add(widgets::primary("Show it")).clicked() {
                        self.keeping.closing = Closing::No;
                        grid.sandbox.show_unsaved();
                    }
                    for (name, closing) in [("Don't save", Closing::Discarding), ("Cancel", Closing::No)] {
                        if ui.button(name).clicked() {
                            self.keeping.closing = closing;
                        }
                    }
                });
            });
        if modal.should_close() {
            self.keeping.closing = Closing::No;
        }
    }
}
