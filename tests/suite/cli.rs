//! The commands, as a user runs them.

use std::{fs, process::Stdio};

use kindred::{
    formats::{Format, Output, parse},
    world::{Edges, World},
};

use crate::{
    folder::Folder,
    support::{GLIDER, advanced, soup},
};

#[test]
fn run_writes_out_xml_and_reports() {
    let (folder, world) = (Folder::new(), World { iterations: 100_001, ..soup(40, 30, 3, 5) });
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
    assert_eq!(folder.expect(0, "run in.xml --quiet --threads 3").err, "");
}

#[test]
fn options_replace_what_the_file_says() {
    let (folder, mut world) = (Folder::new(), soup(40, 30, 2, 5));
    folder.save("in.xml", &world);
    folder.expect(0, "run in.xml -o out.rle.gz --iterations 9 --seed 8 --edges wrap --invasion --rule 2=B36/S23");
    world.species[1].rule = "B36/S23".parse().unwrap();
    assert_eq!(folder.open("out.rle.gz"), advanced(&World { seed: 8, edges: Edges::Wrap, invasion: true, ..world }, 9));
}

#[test]
fn new_is_repeatable_and_reports_a_fresh_seed() {
    let folder = Folder::new();
    let said = folder.expect(0, "new -o a.xml --size 60x40 --species 5 --layout mixed --density 0.25").err;
    let world = folder.open("a.xml");
    assert!(said.contains(&format!("seed {}", world.seed)) && (450..750).contains(&world.grid.population()));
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
    assert!(folder.expect(1, "run in.rle -o out.rle -n 1000000").err.contains("limit"));
    let world = folder.open("out.rle");
    assert_eq!((world.grid.population(), world.generation + world.iterations), (5, 1_000_000));
}

#[test]
fn a_closed_pipe_is_a_failed_write_and_no_panic() {
    let folder = Folder::new();
    let mut child =
        folder.command("new -o - --size 1000").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8(done.stderr).unwrap().starts_with("error: cannot write stdout"));
}

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::fs::{PermissionsExt, symlink},
        process::Command,
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::folder::{Owned, wait_for};

    fn in_shell(folder: &Folder, script: &str) -> (Option<i32>, String) {
        let done = Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_kindred")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        (done.status.code(), String::from_utf8(done.stderr).unwrap())
    }

    fn bytes_being_written(folder: &Folder) -> u64 {
        let temporary = folder.names().into_iter().filter(|name| name.starts_with(".kindred-"));
        temporary.filter_map(|name| fs::metadata(folder.path(&name)).ok()).map(|file| file.len()).sum()
    }

    #[test]
    fn ctrl_c_saves_a_world_that_finishes_the_job() {
        let folder = Folder::new();
        let world = World { iterations: 1 << 40, ..parse(crate::support::STANDOFF).unwrap() };
        folder.save("in.xml", &world);
        // The statistics show from outside that the run is under way.
        let mut child = Owned(folder.command("run in.xml --stats counts.csv").stderr(Stdio::null()).spawn().unwrap());
        wait_for("the run to start", || bytes_being_written(&folder) > 0);
        kill_process(Pid::from_child(&child.0), Signal::INT).unwrap();
        assert_eq!(child.0.wait().unwrap().code(), Some(130));
        let reached = folder.open("out.xml");
        assert_eq!(reached, advanced(&world, reached.generation));
        assert_eq!(reached.generation + reached.iterations, 1 << 40);
        assert_eq!(
            fs::read_to_string(folder.path("counts.csv")).unwrap().lines().count() as u64,
            reached.generation + 2
        );
    }

    #[test]
    fn a_kill_or_a_full_disk_leaves_the_old_file() {
        let folder = Folder::new();
        fs::write(folder.path("out.xml"), "old").unwrap();
        let (status, said) = in_shell(&folder, "trap '' XFSZ; ulimit -f 64; exec \"$0\" new -o out.xml --size 500");
        assert_eq!((status, folder.names()), (Some(1), vec!["out.xml".into()]), "{said}");
        let mut child = folder.command("new -o out.xml --size 6000").spawn().unwrap();
        wait_for("the write to start", || bytes_being_written(&folder) > 0);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(fs::read_to_string(folder.path("out.xml")).unwrap(), "old");
    }

    #[test]
    fn ctrl_c_during_a_write_leaves_nothing_behind() {
        let folder = Folder::new();
        let mut child = Owned(folder.command("new -o out.xml --size 6000").stderr(Stdio::null()).spawn().unwrap());
        wait_for("the write to start", || bytes_being_written(&folder) > 0);
        kill_process(Pid::from_child(&child.0), Signal::INT).unwrap();
        assert_eq!((child.0.wait().unwrap().code(), folder.names()), (Some(130), Vec::new()));
    }

    #[test]
    fn dev_stdout_is_a_stream_even_into_a_file() {
        let folder = Folder::new();
        in_shell(
            &folder,
            "echo before > log; \"$0\" new -o /dev/stdout --format txt --size 2x1 --species 1 --density 1 >> log",
        );
        assert_eq!(fs::read_to_string(folder.path("log")).unwrap(), "before\nOO\n");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_small_file_of_huge_cells_is_refused_under_a_memory_limit() {
        let folder = Folder::new();
        let sparse_rows = format!("x = 65536, y = 65536\n{}!", format!("{}48$", "o47b".repeat(1365)).repeat(1365));
        fs::write(folder.path("huge.rle"), sparse_rows).unwrap();
        let (status, said) = in_shell(&folder, "ulimit -v 600000; exec timeout 60 \"$0\" run huge.rle");
        assert!(status == Some(1) && said.contains("memory limit"), "{status:?}: {said}");
    }

    #[test]
    fn saving_follows_links_and_keeps_permissions() {
        let folder = Folder::new();
        fs::write(folder.path("real.xml"), Output::from(Format::Xml).to_bytes(&soup(9, 9, 1, 1))).unwrap();
        fs::set_permissions(folder.path("real.xml"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.xml", folder.path("link.xml")).unwrap();
        folder.expect(0, "run link.xml -o link.xml -n 3");
        assert!(folder.path("link.xml").is_symlink());
        assert_eq!(folder.open("real.xml").generation, 3);
        assert_eq!(fs::metadata(folder.path("real.xml")).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
