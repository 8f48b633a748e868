//! A world's name, author and comments, as text to read and edit.

use crate::{
    formats::{self, Format, Output, ReadError, storable},
    world::{About, CellGrid, World},
};

/// A text field lays out all that it holds, so more bytes than this go on another page.
const PAGE: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Comments {
    pub name: String,
    pub author: String,
    /// At least one.
    pub pages: Vec<String>,
}

impl Comments {
    pub fn of(about: &About) -> Self {
        let mut pages: Vec<String> = Vec::new();
        for line in &about.comments {
            match pages.last_mut().filter(|page| page.len() < PAGE) {
                Some(page) => page.extend(["\n", line]),
                None => pages.push(line.clone()),
            }
        }
        pages.resize(pages.len().max(1), String::new());
        Self { name: about.name.clone(), author: about.author.clone(), pages }
    }

    /// Refuses what a saved file could not be opened with.
    pub fn to_about(&self) -> Result<About, ReadError> {
        let comments = self.pages.join("\n").trim_end().lines().map(storable).collect();
        let about = About { name: storable(self.name.trim()), author: storable(self.author.trim()), comments };
        let world = World { about, ..World::new(CellGrid::new(1, 1), 1) };
        formats::parse(&Output::from(Format::Rle).to_text(&world))?;
        Ok(world.about)
    }
}
