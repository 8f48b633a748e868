//! The real window's frame times: `cargo bench --bench frames [-- WORD]`. Needs what the window tests need.
//! The ten-minute row runs only when named: `-- ten`.

#![allow(dead_code, reason = "the helpers are shared with the tests")]

#[path = "../tests/window/desktop.rs"]
mod desktop;
#[path = "../tests/suite/folder.rs"]
mod folder;

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use desktop::Desktop;
use kindred::{
    formats::parse,
    play::sandbox::Sandbox,
    world::{Layout, Seeding},
};

const TOP_SPEED: &str = "key --repeat 13 plus key space";
const WAR: &str = "--species 3 --rule 1=B378/S23568 --rule 2=B346/S0145 --rule 3=B3468/S01458 --density 0.45";

type Measure = fn(&mut Desktop) -> String;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let rows: [(&str, Measure); 11] = [
        ("opening world", opening),
        ("the classic four species", classic),
        ("512×320, half covered, 30 generations a second", half_covered),
        ("4096², 8 species, top speed", |desktop| top_speed(desktop, "--species 8")),
        ("4096², a war that never settles, top speed", |desktop| top_speed(desktop, WAR)),
        ("16,384²: pan, zoom and paint", vast),
        ("jump within 10,000 generations of 512²", |_| jumps()),
        ("go to generation 1,000,000 of an acorn", |_| acorn()),
        ("metapixel galaxy: top speed, zooming in", galaxy),
        ("paused and untouched", paused),
        ("ten minutes at top speed", endurance),
    ];
    for (name, measure) in rows {
        if words.iter().any(|word| name.starts_with(word)) || (words.is_empty() && !name.starts_with("ten")) {
            let mut desktop = Desktop::new();
            desktop.logs_layout = false;
            println!("{name:<48} {}", measure(&mut desktop));
        }
    }
}

fn describe(frames: &[(Duration, u64)]) -> String {
    let mut times: Vec<Duration> = frames.windows(2).map(|pair| pair[1].0.saturating_sub(pair[0].0)).collect();
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    format!("{} frames: median {:.0?}, 99% within {:.0?}, worst {:.0?}", times.len(), at(0.5), at(0.99), at(1.0))
}

fn with_new_world(desktop: &mut Desktop, options: &str) {
    desktop.folder.expect(0, &format!("new -o world.rle --seed 1 --edges wrap {options}"));
    desktop.start("world.rle");
}

fn opening(desktop: &mut Desktop) -> String {
    let started = Instant::now();
    desktop.launch("");
    let first = started.elapsed();
    sleep(Duration::from_secs(10));
    format!("first frame after {first:.2?}; {}", describe(&desktop.frames()[4..]))
}

fn classic(desktop: &mut Desktop) -> String {
    desktop.folder.expect(0, "new -o world.rle --gallery four-kingdoms");
    desktop.start("world.rle");
    playing(desktop, "key space")
}

fn half_covered(desktop: &mut Desktop) -> String {
    with_new_world(desktop, &format!("--size 512x320 {WAR}").replace("0.45", "0.5"));
    playing(desktop, "key plus plus space")
}

fn playing(desktop: &Desktop, keys: &str) -> String {
    desktop.xdotool(keys);
    sleep(Duration::from_secs(10));
    let frames = desktop.frames();
    describe(&frames[frames.iter().position(|frame| frame.1 > 0).unwrap()..])
}

fn top_speed(desktop: &mut Desktop, species: &str) -> String {
    with_new_world(desktop, &format!("--size 4096 {species}"));
    desktop.xdotool(TOP_SPEED);
    sleep(Duration::from_secs(10));
    let mut frames = desktop.frames();
    desktop.xdotool("key space");
    let last = frames[frames.len() - 1].1;
    frames.drain(..frames.iter().position(|frame| frame.1 > 0).unwrap() - 1);
    frames.truncate(frames.iter().position(|frame| frame.1 == last).unwrap() + 1);
    sleep(Duration::from_secs(1));
    let report = desktop.folder.expect(0, &format!("run world.rle -o out.rle --threads 1 --json -n {last}")).out;
    let alone = serde_json::from_str::<serde_json::Value>(&report).unwrap()["seconds"]["step"].as_f64().unwrap();
    let share = alone / frames[frames.len() - 1].0.saturating_sub(frames[0].0).as_secs_f64();
    format!("{}; {last} generations at {:.0}% of the command line's one-thread rate", describe(&frames), 100.0 * share)
}

fn vast(desktop: &mut Desktop) -> String {
    with_new_world(desktop, "--size 16384 --species 8");
    // One unbroken stream of input, so that the game never rests between frames.
    let wiggle = "mousemove_relative 23 9 sleep 0.02 mousemove_relative -- -21 -8 sleep 0.02 ".repeat(5);
    let at_one_zoom =
        |wheel| format!("mousedown 2 {wiggle}mouseup 2 mousedown 1 {wiggle}mouseup 1 click {wheel} click {wheel} ");
    desktop.xdotool("mousemove 300 250");
    let first = desktop.frames().len() + 1;
    desktop.xdotool((at_one_zoom(4).repeat(10) + &at_one_zoom(5).repeat(10)).trim_end());
    describe(&desktop.frames()[first..])
}

/// The sandbox as the window drives it, a tick every 60th of a second.
fn time_journey(sandbox: &mut Sandbox, generation: u64) -> Duration {
    let started = Instant::now();
    sandbox.go_to(generation);
    while sandbox.busy_with().is_some() {
        sleep(Duration::from_secs(1) / 60);
        sandbox.collect_work();
    }
    started.elapsed()
}

fn acorn() -> String {
    let mut sandbox = Sandbox::new(parse("bo$3bo$2o2b3o!").unwrap());
    let time = time_journey(&mut sandbox, 1_000_000);
    assert_eq!((sandbox.world().generation, sandbox.world().grid().population()), (1_000_000, 633));
    format!("{time:.0?}")
}

fn galaxy(desktop: &mut Desktop) -> String {
    let patterns = std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    std::fs::copy(format!("{patterns}/HashLife/metapixel-galaxy.mc.gz"), desktop.folder.path("galaxy.mc.gz")).unwrap();
    desktop.start("galaxy.mc.gz");
    desktop.xdotool("mousemove 440 260");
    desktop.xdotool(TOP_SPEED);
    let first = desktop.frames().len() + 1;
    desktop.xdotool(&format!("sleep 3{}", " click 4 sleep 0.25".repeat(40)));
    let frames = desktop.frames();
    format!("{}; generation {}", describe(&frames[first..]), frames[frames.len() - 1].1)
}

fn jumps() -> String {
    let mut world =
        Seeding { width: 512, height: 512, species: 3, density: 0.45, layout: Layout::Territories, seed: 1 }.world();
    for (species, rule) in world.species_mut().iter_mut().zip(["B378/S23568", "B346/S0145", "B3468/S01458"]) {
        species.rule = rule.parse().unwrap();
    }
    let mut sandbox = Sandbox::new(world);
    let mut go_to = |generation| time_journey(&mut sandbox, generation);
    go_to(10_000);
    format!(
        "worst of 100 jumps in a war of three species: {:.0?}",
        (1..=100).map(|jump| go_to(jump * 6151 % 10_000)).max().unwrap()
    )
}

fn paused(desktop: &mut Desktop) -> String {
    desktop.start("");
    desktop.input("key space");
    sleep(Duration::from_secs(3));
    // User and system time, in hundredths of a second.
    let ticks = || {
        desktop.process_file("stat").split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = ticks();
    sleep(Duration::from_secs(10));
    format!("{:.1}% of a core", (ticks() - before) / 10.0)
}

fn endurance(desktop: &mut Desktop) -> String {
    with_new_world(desktop, &format!("--size 4096 {WAR}"));
    let memory = |key: &str| {
        desktop
            .process_file("status")
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<u64>().ok())
            .unwrap()
            / 1024
    };
    let before = memory("VmRSS:");
    desktop.xdotool(TOP_SPEED);
    sleep(Duration::from_mins(10));
    format!(
        "a 4096² war to generation {}: {before} MiB before, at most {} MiB during",
        desktop.frames().last().unwrap().1,
        memory("VmHWM:")
    )
}
