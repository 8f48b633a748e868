//! The pattern files in a folder and those below it, and searching them.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;

use crate::{
    formats::{Format, is_gzip},
    world::Progress,
};

pub const MAX_FILES: usize = 100_000;
/// A search sees the comments in this many bytes at the start of a file.
const HEAD: u64 = 2048;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// In lower case: its path within the folder, and its first comments.
    place: String,
    comments: String,
}

/// Without its extensions.
pub fn name_of_file(path: &Path) -> String {
    let unzipped = if is_gzip(path) { path.with_extension("") } else { path.into() };
    unzipped.file_stem().unwrap_or_default().display().to_string()
}

/// In the order of their paths.
#[derive(Clone, Debug, Default)]
pub struct Catalogue(pub Vec<Entry>);

impl Catalogue {
    /// Opens no file. Hidden folders, links to folders and those that cannot be read are passed over.
    pub fn list(root: &Path, progress: &Progress) -> io::Result<Self> {
        fs::read_dir(root)?;
        let mut entries = Vec::new();
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop().filter(|_| entries.len() < MAX_FILES && !progress.is_cancelled()) {
            for item in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = item.path();
                match item.file_type() {
                    _ if item.file_name().as_encoded_bytes().starts_with(b".") => {}
                    Ok(kind) if kind.is_dir() => folders.push(path),
                    Ok(kind) if matches!(Format::of_path(&path), Ok(Some(_))) && (kind.is_file() || path.is_file()) => {
                        let place = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().to_lowercase();
                        entries.push(Entry { path, place, comments: String::new() });
                    }
                    _ => {}
                }
            }
        }
        entries.sort_by(|a, b| a.place.cmp(&b.place));
        entries.truncate(MAX_FILES);
        Ok(Self(entries))
    }

    /// Reads the start of each file, which on a cold disk takes far longer than listing them.
    pub fn with_comments(mut self, progress: &Progress) -> Self {
        for entry in self.0.iter_mut().take_while(|_| !progress.is_cancelled()) {
            entry.comments = first_comments(&entry.path).unwrap_or_default();
        }
        self
    }

    /// The places of the entries that have every word, first those that have them in their path.
    pub fn search(&self, words: &str) -> Vec<usize> {
        let words = words.to_lowercase();
        let words: Vec<_> = words.split_whitespace().collect();
        let has_all =
            |entry: &Entry| words.iter().all(|word| entry.place.contains(word) || entry.comments.contains(word));
        let mut found: Vec<_> = (0..self.0.len()).filter(|&index| has_all(&self.0[index])).collect();
        found.sort_by_cached_key(|&index| !words.iter().all(|word| self.0[index].place.contains(word)));
        found
    }
}

/// With an RLE's header, so that a rule can be searched for.
fn first_comments(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let source: Box<dyn Read> = if is_gzip(path) { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
    let mut head = Vec::with_capacity(HEAD as usize);
    source.take(HEAD).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let is_comment = |line: &&str| ["#", "!", "x", "<about", "<comment"].iter().any(|mark| line.starts_with(mark));
    Ok(head.lines().map(str::trim).filter(is_comment).collect::<Vec<_>>().join("\n").to_lowercase())
}
