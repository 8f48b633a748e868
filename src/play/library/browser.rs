//! Looking through a folder of patterns. Listing, searching and previews are all made on other threads.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Catalogue, Entry, Preview};
use crate::play::job::Job;

const PREVIEWS_AT_ONCE: usize = 8;
const PREVIEWS_KEPT: usize = 1000;

pub struct Browser {
    pub folder: PathBuf,
    /// Why the folder could not be read.
    pub failure: Option<String>,
    catalogue: Arc<Catalogue>,
    listing: Option<Job<io::Result<Catalogue>>>,
    reading: Option<Job<Catalogue>>,
    /// The words last searched for in this catalogue.
    asked: Option<String>,
    searching: Option<Job<Vec<usize>>>,
    found: Vec<usize>,
    previews: HashMap<usize, Result<Preview, String>>,
    previewing: HashMap<usize, Job<Result<Preview, String>>>,
}

impl Browser {
    pub fn open(folder: &Path) -> Self {
        let root = folder.to_owned();
        Self {
            folder: folder.into(),
            failure: None,
            catalogue: Arc::default(),
            listing: Some(Job::spawn(move |progress| Catalogue::list(&root, progress))),
            reading: None,
            asked: None,
            searching: None,
            found: Vec::new(),
            previews: HashMap::new(),
            previewing: HashMap::new(),
        }
    }

    pub fn files(&self) -> usize {
        self.catalogue.0.len()
    }

    /// Whether more may yet be found.
    pub fn is_looking(&self) -> bool {
        self.listing.is_some() || self.reading.is_some() || self.searching.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_looking() || !self.previewing.is_empty()
    }

    pub fn found(&self) -> usize {
        self.found.len()
    }

    /// One of those found, with its preview once that is made.
    pub fn get(&self, place: usize) -> Option<(&Entry, Option<&Result<Preview, String>>)> {
        let index = self.found.get(place)?;
        Some((self.catalogue.0.get(*index)?, self.previews.get(index)))
    }

    /// To be called in every frame, to take in what has been finished.
    pub fn search(&mut self, words: &str) {
        match Job::collect(&mut self.listing).map(|outcome| outcome.map_err(io::Error::other).flatten()) {
            Some(Ok(catalogue)) => {
                self.take(catalogue);
                let listed = Arc::clone(&self.catalogue);
                self.reading = Some(Job::spawn(move |progress| Catalogue::clone(&listed).with_comments(progress)));
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        if let Some(Ok(catalogue)) = Job::collect(&mut self.reading) {
            self.take(catalogue);
        }
        if let Some(Ok(found)) = Job::collect(&mut self.searching) {
            self.found = found;
        }
        if self.asked.as_deref() != Some(words) {
            let catalogue = Arc::clone(&self.catalogue);
            let words = self.asked.insert(words.into()).clone();
            self.searching = Some(Job::spawn(move |_| catalogue.search(&words)));
        }
    }

    fn take(&mut self, catalogue: Catalogue) {
        self.catalogue = Arc::new(catalogue);
        self.asked = None;
    }

    /// Works on the previews of these places among those found, and gives up on any others.
    pub fn look_at(&mut self, places: std::ops::Range<usize>) {
        let seen: Vec<usize> = places.filter_map(|place| self.found.get(place).copied()).collect();
        for (index, job) in self.previewing.extract_if(|_, job| job.is_finished()) {
            self.previews.insert(index, job.wait().unwrap_or_else(|crash| Err(crash.to_string())));
        }
        self.previewing.retain(|index, _| seen.contains(index));
        if self.previews.len() > PREVIEWS_KEPT {
            self.previews.retain(|index, _| seen.contains(index));
        }
        for index in seen.into_iter().filter(|index| !self.previews.contains_key(index)) {
            if self.previewing.len() < PREVIEWS_AT_ONCE {
                let path = self.catalogue.0[index].path.clone();
                let start = || Job::spawn(move |progress| Preview::of_file(&path, progress));
                self.previewing.entry(index).or_insert_with(start);
            }
        }
    }
}
