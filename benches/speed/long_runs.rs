//! Golly's own patterns, far into the future, beside its `HashLife`. Both read the pattern and write a macrocell.

use std::{path::Path, process::Command};

use kindred::{
    formats::{ReadOptions, open},
    world::Progress,
};

use crate::measure::{Bench, time_process};

/// Each with the power of two that it runs to.
const TUNED_ON: [(&str, u32); 8] = [
    ("Life/Methuselahs/lidka-predecessor.rle", 24),
    ("Life/Guns/golly-ticker.rle", 24),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 22),
    ("Life/Miscellaneous/fermat-primes.rle", 18),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/hexadecimal.mc.gz", 20),
    ("HashLife/linear-propagator-p237228340.mc.gz", 24),
    ("HashLife/unlimited-novelty.mc", 18),
];
const OTHERS: [(&str, u32); 8] = [
    ("Life/Methuselahs/rabbits-relation-17423.rle", 30),
    ("Life/Miscellaneous/twinprimes.rle", 18),
    ("Life/Signal-Circuitry/Unit-Life-Deep-Cell.rle", 24),
    ("HashLife/metapixel-parity64.mc.gz", 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("HashLife/loafer-gun-p8388608-linear.mc.gz", 22),
    ("HashLife/catacryst.mc", 18),
    ("HashLife/broken-lines.mc", 20),
];

pub fn measure(bench: &Bench) {
    for (group, patterns) in [("tuned on", &TUNED_ON[..]), ("others", &OTHERS)] {
        let ratios: Vec<f64> = patterns.iter().filter_map(|&(name, power)| compare(bench, name, power)).collect();
        if ratios.len() == patterns.len() {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            bench.row(&format!("long: {group}"), || format!("bgolly takes {mean:.1} times as long, in geometric mean"));
        }
    }
    compare(bench, "Life/Breeders/breeder.lif", 16);
}

/// How many times as long Golly takes, if the row is wanted and Golly is installed.
fn compare(bench: &Bench, name: &str, power: u32) -> Option<f64> {
    let patterns = std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let path = Path::new(&patterns).join(name);
    let generations = (1_u64 << power).to_string();
    let mut ratio = None;
    bench.row(&format!("long: {name} to 2^{power}"), || {
        if !path.exists() {
            return "Golly is not installed".into();
        }
        let ours = time_process(bench.kindred(&format!("run -o ours.mc -n {generations}")).arg(&path));
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-q", "-q", "-a", "HashLife", "-M", "4000", "-m", &generations, "-i", &generations, "-o"]);
        let theirs = time_process(bgolly.arg(bench.path("theirs.mc")).arg(&path));
        let [our_world, their_world] = ["ours.mc", "theirs.mc"]
            .map(|name| open(&bench.path(name), &ReadOptions::default(), &Progress::new()).unwrap().world);
        // Unlike Golly's window, `bgolly` does not centre a pattern that has no place.
        let [our_life, their_life] = [our_world, their_world].map(|world| world.grid().crop(world.frame()));
        assert!(our_life == their_life, "{name} comes out differently");
        format!("{ours:>9.1?}  bgolly {theirs:.2?}: {:.1} times as long", ratio.insert(theirs.div_duration_f64(ours)))
    });
    ratio
}
