//! `kindred trial` from start to exit.

use kindred::world::{Edges, Layout};

use crate::measure::{Bench, soup, time_process, with_rules};

pub fn measure(bench: &Bench) {
    let contests: [(&str, &[&str]); 3] = [
        ("2 species", &["Life"; 2]),
        ("4 species", &["Life"; 4]),
        ("Life, HighLife and Morley", &["Life", "HighLife", "Morley"]),
    ];
    for (name, rules) in contests {
        bench.row(&format!("trial: {name}, 1,000 seeds of 144 × 90, 1,000 generations"), || {
            bench.save("in.rle", &with_rules(soup((144, 90), rules.len(), Layout::Territories, Edges::Wall), rules));
            format!("{:>9.1?}", time_process(&mut bench.kindred("trial in.rle --seeds 1000 -n 1000")))
        });
    }
}
