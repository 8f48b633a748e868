//! Agreement with Golly. Needs `bgolly` and its patterns (Debian's `golly`): `cargo test --release --test golly`.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use kindred::{
    engine::Engine,
    formats::{self, Format, Output, ReadError, ReadOptions},
    world::{CellGrid, Edges, Layout, Progress, Seeding, World},
};

fn open(path: &Path) -> Result<World, ReadError> {
    formats::open(path, &ReadOptions::default(), &Progress::new()).map(|loaded| loaded.world)
}

fn patterns() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

fn by_golly(path: &Path, generations: u64) -> World {
    // Only its rule tables have the states that mark cells.
    let is_marked = std::fs::read_to_string(path).is_ok_and(|text| text.contains("rule = LifeHistory"));
    by_algorithm(if is_marked { "RuleLoader" } else { "QuickLife" }, path, generations)
}

fn by_algorithm(algorithm: &str, path: &Path, generations: u64) -> World {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.rle");
    let done = Command::new("bgolly")
        .args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-s"])
        .arg(patterns().join("../Rules/"))
        .arg("-o")
        .args([&out, path])
        .output();
    assert!(done.expect("bgolly is not installed").status.success(), "bgolly failed on {}", path.display());
    open(&out).unwrap()
}

/// The living part of a world; `bgolly` does not write where that is.
fn shape(world: &World) -> Option<CellGrid> {
    world.grid().bounds().map(|bounds| world.grid().crop(bounds))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().expect("Golly's patterns are not installed").map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn its_patterns_run_the_same_or_are_refused_by_name() {
    let mut agreed = 0;
    for path in ["Life", "Life-Like"].iter().flat_map(|name| files_under(&patterns().join(name))) {
        match open(&path) {
            _ if path.extension().is_some_and(|extension| extension == "lua") => {}
            Ok(mut world) => {
                Engine::new().advance(&mut world, 100).unwrap();
                assert_eq!(shape(&world), shape(&by_golly(&path, 100)), "{}", path.display());
                agreed += 1;
            }
            Err(error) => {
                let reasons = ["boundary", "B0", "only a plane", "zip archive"];
                assert!(reasons.iter().any(|reason| error.message.contains(reason)), "{}: {error}", path.display());
                println!("refused {}: {error}", path.display());
            }
        }
    }
    println!("{agreed} patterns agree");
    assert!(agreed > 100);
}

#[test]
fn it_reads_our_rle_to_the_same_place_on_its_grid() {
    let folder = tempfile::tempdir().unwrap();
    for (width, height) in [(40, 31), (33, 60)] {
        // A soup against two walls burns differently if it is one cell off.
        let soup =
            Seeding { width: 20, height: 20, species: 1, density: 0.4, layout: Layout::Mixed, seed: width }.world();
        for (left, top, edges) in [(0, 0, Edges::Wall), (width - 20, height - 20, Edges::Wall), (1, 2, Edges::Wrap)] {
            let mut world = World { edges, ..World::new(CellGrid::new(width, height), 1) };
            let path = folder.path().join("ours.rle");
            world.grid_mut().paste(soup.grid(), left as i32, top as i32);
            Output::from(Format::Rle).save(&path, &world, &Progress::new()).unwrap();
            Engine::new().advance(&mut world, 60).unwrap();
            assert_eq!(shape(&world), shape(&by_golly(&path, 60)), "{width}x{height} at {left},{top}");
        }
    }
}

#[test]
fn it_runs_our_generations_and_wireworld_files_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.rle");
    for rule in ["345/2/4", "/2/3", "3458/37/4", "012345678/1/25", "345/26/60", "WireWorld"] {
        let species = formats::parse(&format!("x = 0, y = 0, rule = {rule}\n!")).unwrap().species().to_vec();
        let mut soup = Seeding { width: 70, height: 53, species: 3, density: 0.6, layout: Layout::Mixed, seed: 1 }
            .world()
            .with_species(species);
        soup.species_mut()[0].name = Some("Spark".into());
        for edges in [Edges::Wall, Edges::Wrap, Edges::Open] {
            let mut world = soup.clone();
            world.set_edges(edges);
            Output::from(Format::Rle).save(&path, &world, &Progress::new()).unwrap();
            Engine::new().advance(&mut world, 45).unwrap();
            let theirs = by_algorithm(if rule == "WireWorld" { "RuleLoader" } else { "Generations" }, &path, 45);
            assert!(world.grid().population() > 0, "{rule} died out");
            assert_eq!(shape(&world), shape(&theirs), "{rule}, {edges}");
            assert!(world.species().iter().zip(theirs.species()).all(|(ours, theirs)| ours.behaves_like(theirs)));
        }
    }
}

#[test]
fn its_generations_patterns_run_the_same() {
    for name in ["Delta.rle", "Sawfish.rle"] {
        let path = patterns().join("Generations").join(name);
        let mut world = open(&path).unwrap();
        Engine::new().advance(&mut world, 100).unwrap();
        assert_eq!(shape(&world), shape(&by_algorithm("Generations", &path, 100)), "{name}");
    }
}

/// Each pattern goes to 2¹⁴. Macrocell keeps the cells' places.
#[test]
fn its_hashlife_patterns_run_the_same_and_it_opens_our_macrocell() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.mc", "theirs.mc"].map(|name| folder.path().join(name));
    let mut agreed = 0;
    for path in files_under(&patterns().join("HashLife")) {
        let options = ReadOptions { max_bytes: 512 << 20, ..ReadOptions::default() };
        let mut world = match formats::open(&path, &options, &Progress::new()) {
            Ok(loaded) => loaded.world,
            Err(error) => {
                let reasons = ["memory limit", "1,073,741,824", "only birth and survival"];
                assert!(reasons.iter().any(|reason| error.message.contains(reason)), "{}: {error}", path.display());
                println!("refused {}: {error}", path.display());
                continue;
            }
        };
        let generations = 1 << 14;
        Output::from(Format::Macrocell).save(&ours, &world, &Progress::new()).unwrap();
        Engine::new().advance(&mut world, generations).unwrap();
        for source in [&path, &ours] {
            let mut bgolly = Command::new("bgolly");
            bgolly.args([
                "-q",
                "-q",
                "-a",
                "HashLife",
                "-m",
                &world.generation.to_string(),
                "-i",
                &generations.to_string(),
            ]);
            assert!(bgolly.arg("-o").args([&theirs, source]).output().unwrap().status.success());
            let theirs = open(&theirs).unwrap();
            assert_eq!(theirs.generation, world.generation, "{}", path.display());
            assert_eq!(shape(&theirs), shape(&world), "{}", path.display());
            // `bgolly` does not centre RLE.
            assert!(theirs.frame() == world.frame() || source.to_string_lossy().contains(".rle"), "{}", path.display());
        }
        agreed += 1;
    }
    assert!(agreed >= 20);
}

#[test]
fn it_runs_our_macrocell_of_several_species_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.mc");
    let mut world = formats::parse("x = 5, y = 3, rule = 345/2/4\nAABCA$A.AAB$CAA.A!").unwrap();
    Output::from(Format::Macrocell).save(&path, &world, &Progress::new()).unwrap();
    Engine::new().advance(&mut world, 45).unwrap();
    assert!(world.grid().population() > 0);
    assert_eq!(shape(&world), shape(&by_algorithm("Generations", &path, 45)));
}
