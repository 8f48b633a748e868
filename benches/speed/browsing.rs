//! Browsing a folder of 10,000 patterns.

use std::{cell::LazyCell, fs};

use kindred::{
    formats::{Format, Output},
    play::library::{Catalogue, Preview},
    world::{Edges::Wall, Layout::Mixed, Progress},
};

use crate::measure::{Bench, median, soup, time};

pub fn measure(bench: &Bench) {
    let progress = Progress::new();
    let folder = LazyCell::new(|| {
        let mut world = soup((64, 64), 1, Mixed, Wall);
        for number in 0..10_000 {
            let folder = bench.path(&format!("patterns/{}", number % 20));
            world.about.comments = vec![format!("A pattern of period {number}, with a line of the usual length."); 8];
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(format!("{number}.rle")), Output::from(Format::Rle).to_bytes(&world)).unwrap();
        }
        bench.path("patterns")
    });
    let list = || Catalogue::list(&folder, &progress).unwrap();
    let catalogue = LazyCell::new(|| list().with_comments(&progress));
    let row = |name: &str, work: &dyn Fn(&Catalogue) -> usize| {
        bench.row(&format!("browsing: 10,000 files, {name}"), || {
            let catalogue = &*catalogue;
            format!("{:>9.1?}", median(|| time(|| work(catalogue))))
        });
    };
    row("list them", &|_| list().0.len());
    row("read their comments", &|catalogue| catalogue.clone().with_comments(&progress).0.len());
    row("search", &|catalogue| catalogue.search("usual 77").len());
    row("a screen of 21 thumbnails", &|catalogue| {
        catalogue.0[..21].iter().filter(|entry| Preview::of_file(&entry.path, &progress).is_ok()).count()
    });
}
