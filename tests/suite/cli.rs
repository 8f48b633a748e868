//! The commands, as a user runs them.

use std::fs;

use kindred::world::{Edges, World};

use crate::{
    folder::Folder,
    support::{GLIDER, advanced, soup},
};

#[test]
fn run_writes_out_xml_and_reports() {
    let folder = Folder::new();
    let world = World { iterations: 100_001, ..soup(40, 30, 3, 5) };
    folder.save("in.xml", &world);
    let done = folder.expect(0, "run in.xml --json");
    let expected = advanced(&world, 100_001);
    assert_eq!(folder.open("out.xml"), expected);
    let report: serde_json::Value = serde_json::from_str(&done.out).unwrap();
    assert_eq!((&report["generation"], &report["seed"], &report["period"]), (&100_001.into(), &5.into(), &2.into()));
    assert_eq!(report["population"]["2"], expected.populations()[1]);
    assert!(report["seconds"]["step"].is_f64());
    assert!(
        done.err.contains("generation 100,001") && done.err.contains("period 2") && done.err.contains("seed 5"),
        "{}",
        done.err
    );
}

#[test]
fn a_quiet_run_says_nothing() {
    let folder = Folder::new();
    folder.save("in.xml", &World { iterations: 100_001, ..soup(40, 30, 3, 5) });
    assert_eq!(folder.expect(0, "run in.xml --quiet --threads 3").err, "");
}

#[test]
fn options_replace_what_the_file_says() {
    let folder = Folder::new();
    let mut world = soup(40, 30, 2, 5);
    folder.save("in.xml", &world);
    folder.expect(0, "run in.xml -o out.rle.gz --iterations 9 --seed 8 --edges wrap --invasion --rule 2=B36/S23");
    world.species_mut()[1].rule = "B36/S23".parse().unwrap();
    assert_eq!(folder.open("out.rle.gz"), advanced(&World { seed: 8, edges: Edges::Wrap, invasion: true, ..world }, 9));
}

#[test]
fn new_is_repeatable_and_reports_a_fresh_seed() {
    let folder = Folder::new();
    let said = folder.expect(0, "new -o a.xml --size 60x40 --species 5 --layout mixed --density 0.25").err;
    let world = folder.open("a.xml");
    assert!(said.contains(&format!("seed {}", world.seed)) && (450..750).contains(&world.grid().population()));
    folder.expect(
        0,
        &format!("new -o b.rle --size 60x40 --species 5 --layout mixed --density 0.25 --seed {}", world.seed),
    );
    assert_eq!(folder.open("b.rle"), world);
}

#[test]
fn a_dash_is_stdin_and_stdout() {
    let folder = Folder::new();
    fs::write(folder.path("glider"), GLIDER).unwrap();
    let done = folder
        .command("convert - - --size 5x3 --format txt")
        .stdin(fs::File::open(folder.path("glider")).unwrap())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(done.stdout).unwrap(), "--O--\n---O-\n-OOO-\n");
    assert!(String::from_utf8(done.stderr).unwrap().contains("does not keep: edges"));
}

#[test]
fn stats_hold_every_generation_and_no_formula() {
    let folder = Folder::new();
    fs::write(
        folder.path("in.rle"),
        "#C kindred <kind id=\"=1+1\"/>\n#C kindred <kind id=\"a,b\"/>\nx = 9, y = 1, rule = Kindred2\n3A4.2B!",
    )
    .unwrap();
    folder.expect(0, "run in.rle -n 2 --stats counts.csv");
    assert_eq!(
        fs::read_to_string(folder.path("counts.csv")).unwrap(),
        "generation,'=1+1,\"a,b\"\n0,3,2\n1,3,0\n2,3,0\n"
    );
}

#[test]
fn stats_never_replace_the_input() {
    let folder = Folder::new();
    folder.save("in.rle", &soup(9, 9, 2, 1));
    folder.expect(2, "run in.rle --stats in.rle");
}

#[test]
fn failures_have_their_exit_status_and_touch_nothing() {
    let folder = Folder::new();
    // It would run for ever, so each refusal must come first.
    fs::write(
        folder.path("endless.rle"),
        crate::support::STANDOFF.replace("seed=", "iterations=\"9000000000000000000\" seed="),
    )
    .unwrap();
    fs::write(folder.path("bad.xml"), "<life><world><cells>x</cells></world></life>").unwrap();
    fs::write(folder.path("out.xml"), "old").unwrap();
    for (status, arguments, word) in [
        (1, "run bad.xml", "bad.xml: line 1: <cells> is \"x\""),
        (1, "run missing.xml", "missing.xml"),
        (1, "run endless.rle -o nowhere/out.xml", "nowhere/out.xml"),
        (1, "run endless.rle -o out.cells", "one species"),
        (1, "run endless.rle --stats nowhere/counts.csv", "counts.csv"),
        (1, "run endless.rle --rule 7=B3/S23", "\"7\""),
        (2, "run endless.rle -o out.doc", "\"doc\""),
        (2, "run endless.rle --rule 1=B0/S", "B0"),
        (2, "run endless.rle -o - --json", "stdout"),
        (2, "new -o out.xml --density 37", "0 to 1"),
    ] {
        let said = folder.expect(status, arguments).err;
        assert!(said.contains(word), "{arguments}: {said}");
    }
    assert_eq!(
        (folder.names(), fs::read_to_string(folder.path("out.xml")).unwrap()),
        (vec!["bad.xml".into(), "endless.rle".into(), "out.xml".into()], "old".into())
    );
}

#[test]
fn an_open_world_at_its_limit_is_saved_and_says_so() {
    let folder = Folder::new();
    fs::write(folder.path("in.rle"), GLIDER).unwrap();
    assert!(folder.expect(1, "run in.rle -o out.rle -n 5000000000").err.contains("limit"));
    let world = folder.open("out.rle");
    assert_eq!((world.grid().population(), world.generation + world.iterations), (5, 5_000_000_000));
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let folder = Folder::new();
    folder.save("in.rle", &soup(300, 300, 2, 1));
    for arguments in [
        "new -o - --size 1000 -q",
        "convert in.rle -",
        "run in.rle -o - -q",
        "run in.rle --json -q",
        "duel --games 1",
        "expedition --player idle --runs 1",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn a_resumed_run_continues_its_statistics_and_another_replaces_them() {
    let folder = Folder::new();
    folder.save("in.xml", &soup(30, 30, 2, 1));
    folder.expect(0, "run in.xml -n 9 -o whole.xml --stats whole.csv");
    let counts = |name| fs::read_to_string(folder.path(name)).unwrap();
    folder.expect(0, "run in.xml -n 4 --stats counts.csv");
    for _ in 0..2 {
        folder.expect(0, "run out.xml -o rest.xml -n 5 --stats counts.csv");
        assert_eq!(counts("counts.csv"), counts("whole.csv"));
    }
    folder.save("other.xml", &World { generation: 4, ..soup(30, 30, 2, 2) });
    assert!(folder.expect(0, "run other.xml -n 1 --stats counts.csv").err.contains("counts.csv.bak keeps"));
    assert_eq!((counts("counts.csv").lines().count(), counts("counts.csv.bak")), (3, counts("whole.csv")));
}

#[test]
fn statistics_are_continued_however_they_were_saved_or_else_backed_up() {
    let header = "generation,ant,fox\n";
    let continued = "generation,ant,fox\n0,4,1\n1,4,0\n2,4,0\n";
    let afresh = "generation,1,ant\n1,0,4\n2,0,4\n";
    for (old, new, is_backed_up) in [
        (format!("{header}0,4,1\n1,4,0\n"), continued, false),
        ("generation,ant,fox\r\n0,4,1\r\n\r\n1,4,0".into(), continued, false),
        (format!("{header}0,4,1\n1,4,0\n2,5,0\n"), continued, true),
        (format!("{continued}3,4,0\n"), continued, true),
        (format!("{header}0,4,1\n"), afresh, true),
        ("generation,bee,fox\n1,4,0\n".into(), afresh, true),
        ("my notes".into(), afresh, true),
        (String::new(), afresh, false),
    ] {
        let folder = Folder::new();
        // The foxes have died out, and their label is forgotten.
        let ants = [(1, 1), (1, 2), (2, 1), (2, 2)]
            .map(|(x, y)| format!("<organism><x_pos>{x}</x_pos><y_pos>{y}</y_pos><species>ant</species></organism>"));
        let world = "<world generation='1'><cells>5</cells><species>2</species></world>";
        fs::write(folder.path("in.xml"), format!("<life>{world}<organisms>{}</organisms></life>", ants.concat()))
            .unwrap();
        fs::write(folder.path("counts.csv"), &old).unwrap();
        let said = folder.expect(0, "run in.xml -n 1 --stats counts.csv").err;
        let counts = |name| fs::read_to_string(folder.path(name)).ok();
        assert_eq!(counts("counts.csv").as_deref(), Some(new), "{old:?}");
        assert_eq!((said.contains(".bak"), counts("counts.csv.bak")), (is_backed_up, is_backed_up.then_some(old)));
    }
}

#[test]
fn xml_comments_are_never_dropped_unannounced_or_for_good() {
    let folder = Folder::new();
    let original = "<life><!-- mine --><world><cells>9</cells><species>1</species></world></life>";
    for (arguments, backup) in [("convert c.xml c.xml", "c.xml.bak"), ("run c.xml -o ./c.xml", "c.xml.2.bak")] {
        fs::write(folder.path("c.xml"), original).unwrap();
        assert!(folder.expect(0, "convert c.xml d.xml").err.contains("XML comments"));
        assert!(folder.expect(0, arguments).err.contains(&format!("{backup} keeps the original")));
        assert_eq!(fs::read_to_string(folder.path(backup)).unwrap(), original);
    }
}

#[test]
fn a_seed_that_was_drawn_is_reported_and_gives_the_same_again() {
    let folder = Folder::new();
    fs::write(folder.path("in.txt"), "1-1-2\n-1-2-\n--2--\n").unwrap();
    for arguments in ["watch in.txt -n 9", "render in.txt -n 9 -o out.png"] {
        let first = folder.expect(0, arguments);
        let seed: u32 = first.err.trim().strip_prefix("seed ").unwrap().parse().unwrap();
        let again = folder.expect(0, &format!("{arguments} --seed {seed}"));
        assert_eq!((again.out, again.err), (first.out, String::new()));
    }
}

#[test]
fn territories_are_the_same_on_every_system() {
    let said = Folder::new().expect(0, "new -o - --format txt --size 24x8 --species 3 --density 1 --seed 7").out;
    assert_eq!(said, include_str!("../fixtures/territories.txt"));
}

#[test]
fn a_remedy_is_worded_as_an_option() {
    let folder = Folder::new();
    let one = "<life><world><cells>3</cells></world><organism><x_pos>3</x_pos><y_pos>1</y_pos></organism></life>";
    fs::write(folder.path("one.xml"), one).unwrap();
    folder.save("dense.rle", &soup(900, 900, 1, 1));
    for (arguments, option) in [
        ("run one.xml", "--origin 1"),
        ("run dense.rle --size 9", "--size WxH"),
        ("run dense.rle --max-memory 9K", "--max-memory"),
    ] {
        assert!(folder.expect(1, arguments).err.contains(option), "{arguments}");
    }
}

#[test]
fn an_expedition_is_reported_as_json() {
    let folder = Folder::new();
    let out = folder.expect(0, "expedition --player idle --runs 3 --seed 1 --card fire+ --trait bark --json").out;
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&report["runs"], &report["wins"], &report["holdings"]["Bark"]["runs"]], [3, 0, 3]);
}

#[test]
fn an_unknown_deck_or_tier_is_refused_with_the_choices() {
    let folder = Folder::new();
    assert!(folder.expect(2, "expedition --deck nothing").err.contains("Wildfire"));
    assert!(folder.expect(2, "expedition --tier 0").err.contains("1 to 4"));
}
