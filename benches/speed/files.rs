//! Reading and writing each format.

use std::process::Command;

use kindred::{
    formats::{self, Format, Output, ReadOptions},
    world::{
        Edges::Wrap,
        Layout::{Mixed, Territories},
        Progress,
    },
};

use crate::measure::{Bench, median, soup, time, time_process};

pub fn measure(bench: &Bench) {
    bench.row("files: convert XML of a million organisms to XML", || {
        let file = bench.save("million.xml", &soup((1415, 1415), 4, Mixed, Wrap));
        let mut expat = Command::new("python3");
        expat.args(["-c", "import sys, pyexpat; pyexpat.ParserCreate().ParseFile(open(sys.argv[1], 'rb'))"]).arg(&file);
        let peer =
            if expat.output().is_ok() { format!("{:.0?}", time_process(&mut expat)) } else { "not installed".into() };
        let convert = "convert million.xml out.xml";
        let megabytes = file.metadata().unwrap().len() / 1_000_000;
        format!(
            "{:>9.1?}  {} for a file of {megabytes} MB; Python's expat, parsing only: {peer}",
            time_process(&mut bench.kindred(convert)),
            bench.peak_memory(convert)
        )
    });
    for (name, format, side, species, layout) in [
        ("RLE, 1 species", Format::Rle, 4096, 1, Mixed),
        ("RLE, 4 species mixed", Format::Rle, 4096, 4, Mixed),
        ("RLE, 255 species in territories", Format::Rle, 4096, 255, Territories),
        ("XML", Format::Xml, 1024, 4, Mixed),
        ("text grid", Format::Text, 4096, 1, Mixed),
        ("plaintext", Format::Plaintext, 4096, 1, Mixed),
        ("Life 1.06", Format::Life, 2048, 1, Mixed),
    ] {
        bench.row(&format!("files: {name}, {side}² soup"), || {
            let world = soup((side, side), species, layout, Wrap);
            let bytes = Output::from(format).to_bytes(&world);
            let write = median(|| time(|| Output::from(format).write(&mut std::io::sink(), &world)));
            let read = median(|| {
                time(|| formats::read(&bytes[..], Some(format), &ReadOptions::default(), &Progress::new()).unwrap())
            });
            let [read, write] = [read, write].map(|taken| bytes.len() as f64 / 1e6 / taken.as_secs_f64());
            format!("reads {read:.0} MB/s, writes {write:.0} MB/s")
        });
    }
}
