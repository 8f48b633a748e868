//! Which worlds have work in them that no file holds.

use std::collections::{HashMap, VecDeque};

use super::SourceFile;
use crate::{play::history::Moment, world::World};

/// The most unsaved worlds that are kept after others have taken their place.
const MAX_SHELVED: usize = 8;

#[derive(Default)]
pub struct Documents {
    /// For each document, the one version that can be had again: as seeded, opened or last saved.
    safe: HashMap<u64, u64>,
    files: HashMap<u64, SourceFile>,
    /// Unsaved worlds that have left the board, oldest first. Unlike undo steps, no budget drops them.
    shelved: VecDeque<(u64, World)>,
}

impl Documents {
    pub fn is_safe(&self, moment: &Moment) -> bool {
        self.safe.get(&moment.document) == Some(&moment.version)
    }

    pub fn mark_safe(&mut self, document: u64, version: u64) {
        self.safe.insert(document, version);
    }

    pub fn file(&self, document: u64) -> Option<&SourceFile> {
        self.files.get(&document)
    }

    pub fn set_file(&mut self, document: u64, file: SourceFile) {
        self.files.insert(document, file);
    }

    /// Notes that a document's iterations were run, which makes its file an input to keep.
    pub fn note_run(&mut self, document: u64) {
        self.files.entry(document).and_modify(|file| file.is_input_of_a_run = true);
    }

    /// Notes a save that holds all the work of a version.
    pub fn note_saved(&mut self, document: u64, version: u64, world: &World) {
        self.mark_safe(document, version);
        self.shelved.retain(|shelved| (shelved.0, &shelved.1) != (document, world));
    }

    /// Notes that a file holds something else now than any document that was in it.
    pub fn note_overwritten(&mut self, path: &std::path::Path) {
        for (document, _) in self.files.extract_if(|_, file| file.path == path) {
            self.safe.remove(&document);
        }
    }

    /// Notes that the board goes from one document to another. Returns whether an old unsaved world had to go.
    pub fn switch(&mut self, from: &Moment, to: u64) -> bool {
        self.shelved.retain(|(document, _)| *document != to);
        if !self.is_safe(from) {
            self.shelved.push_back((from.document, from.latest_work().clone()));
        }
        self.shelved.len() > MAX_SHELVED && self.shelved.pop_front().is_some()
    }

    pub fn shelved(&self) -> impl Iterator<Item = (u64, &World)> {
        self.shelved.iter().map(|(document, world)| (*document, world))
    }

    pub fn take_newest(&mut self) -> Option<World> {
        self.shelved.pop_back().map(|(_, world)| world)
    }
}
