//! No input makes a reader panic, and whatever one accepts survives a round trip. `FORMAT=rle` picks the extension.

#![no_main]

use std::{path::Path, sync::LazyLock};

use kindred::{
    formats::{self, Format, Output, ReadOptions, Size},
    world::Progress,
};

static FORMAT: LazyLock<Option<Format>> =
    LazyLock::new(|| Format::of_path(&Path::new("input").with_extension(std::env::var("FORMAT").ok()?)).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let size = [None, None, Some(Size::Fit), Some(Size::Exact(50, 7))][bytes.len() % 4];
    let options = ReadOptions { size, max_bytes: 1 << 20, ..ReadOptions::default() };
    let Ok(loaded) = formats::read(bytes, *FORMAT, &options, &Progress::new()) else { return };
    let format = match bytes.len() / 4 % 3 {
        0 if loaded.world.grid().population() < 200 => Format::Xml,
        1 => Format::Macrocell,
        _ => Format::Rle,
    };
    let saved = Output::from(format).to_bytes(&loaded.world);
    let again = formats::read(&saved[..], None, &ReadOptions::default(), &Progress::new());
    assert_eq!(again.unwrap().world, loaded.world);
});
