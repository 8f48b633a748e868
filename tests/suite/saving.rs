//! Commands never lose work: signals, full disks, and files that are not simply the user's own.

use std::{
    fs::{self, Permissions},
    io::Read,
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown, symlink},
        process::CommandExt,
    },
    process::{Command, Stdio},
};

use kindred::{formats::parse, world::World};
use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::{
    folder::{Folder, Owned, wait_for},
    support::{STANDOFF, advanced, soup},
};

const FOR_EVER: u64 = 1 << 40;
const NOBODY: u32 = 65_534;

/// Runs a script in which `$0` is the program.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_kindred")]).current_dir(folder.path(""));
    shell.env("HOME", folder.path("")).env("TMPDIR", folder.path(""));
    shell
}

fn outcome(command: &mut Command) -> (Option<i32>, String) {
    let done = command.output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

impl Owned {
    /// A number from one of the process's files in `/proc`.
    fn figure(&self, file: &str, key: &str, radix: u32) -> u64 {
        let lines = fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).unwrap();
        u64::from_str_radix(lines.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim(), radix).unwrap()
    }

    fn wait_until_writing(&self) {
        wait_for("the write to start", || self.figure("io", "wchar:", 10) > 100_000);
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

fn endless_world() -> World {
    World { iterations: FOR_EVER, ..parse(STANDOFF).unwrap() }
}

/// An endless run that is under way, which its statistics show from outside.
fn endless_run(folder: &Folder, before: &str, options: &str) -> (World, Owned) {
    let world = endless_world();
    folder.save("in.xml", &world);
    let script = format!("{before} exec \"$0\" run in.xml --stats counts.csv {options} 2> said");
    let run = Owned(shell(folder, &script).spawn().unwrap());
    run.wait_until_writing();
    (world, run)
}

#[test]
fn any_signal_to_stop_saves_a_world_that_finishes_the_job() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = Folder::new();
        let (world, mut run) = endless_run(&folder, "", "");
        run.signal(signal);
        assert_eq!(run.0.wait().unwrap().code(), Some(130));
        let reached = folder.open("out.xml");
        assert_eq!(reached, advanced(&world, reached.generation));
        assert_eq!(text(&folder, "counts.csv").lines().count() as u64, reached.generation + 2);
    }
}

#[test]
fn a_signal_that_comes_twice_still_saves() {
    let folder = Folder::new();
    // The save waits for a reader, so the second signal is sure to arrive during it.
    let (_, mut run) = endless_run(&folder, "mkfifo out.xml;", "");
    for _ in 0..2 {
        run.signal(Signal::INT);
        wait_for("the signal to be taken", || run.figure("status", "ShdPnd:", 16) == 0);
    }
    let reader = shell(&folder, "timeout 20 cat out.xml").output().unwrap();
    assert!(parse(&String::from_utf8(reader.stdout).unwrap()).unwrap().generation > 0);
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
}

#[test]
fn a_hang_up_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let (_, run) = endless_run(&folder, "trap '' HUP;", "");
    assert_eq!(run.figure("status", "SigIgn:", 16) & 1, 1);
}

#[test]
fn an_interrupted_run_saved_as_text_leaves_a_file_that_can_finish_it() {
    let folder = Folder::new();
    let (world, mut run) = endless_run(&folder, "", "-o out.txt");
    run.signal(Signal::INT);
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
    assert!(text(&folder, "said").contains("as cells only; out.rescued.rle.gz holds the whole world"));
    let reached = folder.open("out.rescued.rle.gz");
    assert_eq!(reached, advanced(&world, reached.generation));
    assert_eq!(folder.open("out.txt").grid(), reached.grid());
}

#[test]
fn a_result_that_does_not_fit_on_the_disk_is_saved_elsewhere() {
    let folder = Folder::new();
    let world = World { iterations: 9, ..soup(200, 200, 2, 1) };
    folder.save("in.rle", &world);
    fs::write(folder.path("out.xml"), "old").unwrap();
    let (status, said) = outcome(&mut shell(&folder, "trap '' XFSZ; ulimit -f 64; exec \"$0\" run in.rle"));
    assert!(status == Some(1) && said.contains("saved to out.rescued.rle.gz instead"), "{said}");
    assert_eq!(folder.open("out.rescued.rle.gz"), advanced(&world, 9));
    assert_eq!(text(&folder, "out.xml"), "old");
}

#[test]
fn a_disk_with_no_room_is_found_before_the_run() {
    let folder = Folder::new();
    folder.save("in.xml", &endless_world());
    let (status, said) = outcome(&mut shell(&folder, "trap '' XFSZ; ulimit -f 0; exec timeout 60 \"$0\" run in.xml"));
    assert!(status == Some(1) && said.contains("cannot write out.xml"), "{said}");
}

#[test]
fn a_write_that_is_killed_or_interrupted_leaves_only_the_old_file() {
    for signal in [Signal::KILL, Signal::INT] {
        let folder = Folder::new();
        fs::write(folder.path("out.xml"), "old").unwrap();
        let mut new = Owned(folder.command("new -o out.xml --size 6000").stderr(Stdio::null()).spawn().unwrap());
        new.wait_until_writing();
        new.signal(signal);
        assert!(!new.0.wait().unwrap().success());
        assert_eq!((folder.names(), text(&folder, "out.xml")), (vec!["out.xml".into()], "old".into()));
    }
}

/// The program as a user with no special rights, in a folder that anyone may write to.
fn as_plain_user(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o1777)).unwrap();
    // Another user may have no way into the folder that it was built in.
    assert!(shell(folder, "cp \"$0\" kindred && chmod 755 kindred").status().unwrap().success());
    let mut program = shell(folder, &format!("exec timeout 60 ./kindred {arguments}"));
    if geteuid().is_root() {
        program.uid(NOBODY).gid(NOBODY);
    }
    outcome(&mut program)
}

#[test]
fn a_file_that_the_user_may_not_write_is_refused_before_the_run() {
    let folder = Folder::new();
    folder.save("in.xml", &endless_world());
    fs::write(folder.path("out.xml"), "old").unwrap();
    // Only its group may write it, and that counts for neither its owner nor a stranger.
    fs::set_permissions(folder.path("out.xml"), Permissions::from_mode(0o464)).unwrap();
    let (status, said) = as_plain_user(&folder, "run in.xml");
    assert!(status == Some(1) && said.contains("cannot write out.xml: Permission denied"), "{said}");
    assert_eq!(text(&folder, "out.xml"), "old");
}

#[test]
fn a_shared_file_keeps_its_owner_whoever_saves_it() {
    let folder = Folder::new();
    folder.save("shared.xml", &soup(9, 9, 1, 1));
    fs::set_permissions(folder.path("shared.xml"), Permissions::from_mode(0o666)).unwrap();
    // Only root can make a file another user's; anyone else tests with their own.
    let owner = if geteuid().is_root() { 1234 } else { geteuid().as_raw() };
    chown(folder.path("shared.xml"), Some(owner), None).unwrap();
    assert_eq!(as_plain_user(&folder, "run shared.xml -o shared.xml -n 1").0, Some(0));
    folder.expect(0, "run shared.xml -o shared.xml -n 1");
    assert_eq!((folder.open("shared.xml").generation, folder.path("shared.xml").metadata().unwrap().uid()), (2, owner));
}

#[test]
fn hard_links_stay_one_file_as_it_grows_and_shrinks() {
    let folder = Folder::new();
    folder.save("a.xml", &soup(20, 20, 1, 1));
    fs::hard_link(folder.path("a.xml"), folder.path("b.xml")).unwrap();
    for side in [90, 5] {
        folder.expect(0, &format!("new -o a.xml --size {side}"));
        assert_eq!(folder.open("b.xml").grid().width(), side);
    }
    assert_eq!(folder.names(), ["a.xml", "b.xml"]);
}

#[test]
fn saving_follows_links_and_keeps_permissions() {
    let folder = Folder::new();
    folder.save("real.xml", &soup(9, 9, 1, 1));
    fs::set_permissions(folder.path("real.xml"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.xml", folder.path("link.xml")).unwrap();
    folder.expect(0, "run link.xml -o link.xml -n 3");
    assert!(folder.path("link.xml").is_symlink());
    assert_eq!(folder.open("real.xml").generation, 3);
    assert_eq!(fs::metadata(folder.path("real.xml")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn dev_stdout_is_a_stream_even_into_a_file() {
    let folder = Folder::new();
    let script = "echo before > log; \"$0\" new -o /dev/stdout --format txt --size 2x1 --species 1 --density 1 >> log";
    outcome(&mut shell(&folder, script));
    assert_eq!(text(&folder, "log"), "before\nOO\n");
}

#[test]
fn a_small_file_of_huge_cells_is_refused_under_a_memory_limit() {
    let folder = Folder::new();
    let sparse_rows = format!("x = 65536, y = 65536\n{}!", format!("{}48$", "o47b".repeat(1365)).repeat(1365));
    fs::write(folder.path("huge.rle"), sparse_rows).unwrap();
    let (status, said) = outcome(&mut shell(&folder, "ulimit -v 600000; exec timeout 60 \"$0\" run huge.rle"));
    assert!(status == Some(1) && said.contains("memory limit"), "{status:?}: {said}");
}

#[test]
fn a_chain_of_links_to_nothing_leads_to_an_ordinary_new_file() {
    let folder = Folder::new();
    symlink("second.xml", folder.path("first.xml")).unwrap();
    symlink("real.xml", folder.path("second.xml")).unwrap();
    assert_eq!(outcome(&mut shell(&folder, "umask 022; exec \"$0\" new -o first.xml --size 9")).0, Some(0));
    assert!(folder.path("first.xml").is_symlink() && folder.path("second.xml").is_symlink());
    assert_eq!(folder.path("real.xml").metadata().unwrap().mode() & 0o777, 0o644);
}

#[test]
fn the_longest_name_can_be_saved_replaced_and_backed_up() {
    let folder = Folder::new();
    let name = format!("a{}.xml", "é".repeat(125));
    folder.expect(0, &format!("new -o {name} --size 9"));
    assert_eq!(folder.names(), [name.as_str()]);
    fs::write(folder.path(&name), text(&folder, &name) + "<!-- mine -->").unwrap();
    fs::set_permissions(folder.path(&name), Permissions::from_mode(0o640)).unwrap();
    folder.expect(0, &format!("run {name} -o {name} -n 3"));
    assert_eq!((folder.open(&name).generation, folder.path(&name).metadata().unwrap().mode() & 0o777), (3, 0o640));
    assert_eq!(folder.names(), [format!("a{}.bak", "é".repeat(99)), name]);
}

#[test]
fn an_interrupted_run_into_a_pipe_is_rescued_whether_or_not_the_write_fails() {
    for (output, is_closed) in [("-", true), ("-", false), ("/dev/stdout", true)] {
        let folder = Folder::new();
        let world = endless_world();
        folder.save("in.xml", &world);
        let script = format!("exec \"$0\" run in.xml --stats counts.csv -o {output} 2> said");
        let mut run = Owned(shell(&folder, &script).stdout(Stdio::piped()).spawn().unwrap());
        run.wait_until_writing();
        drop(run.0.stdout.take_if(|_| is_closed));
        run.signal(Signal::INT);
        assert_eq!(run.0.wait().unwrap().code(), Some(130));
        let name = if output == "-" { "out.rescued.rle.gz" } else { "stdout.rescued.rle.gz" };
        assert!(text(&folder, "said").contains(&format!("; {name} holds the whole world")));
        let reached = folder.open(name);
        assert_eq!(reached, advanced(&world, reached.generation));
    }
}

#[test]
fn an_interrupted_run_redirected_to_a_file_needs_no_rescue() {
    let folder = Folder::new();
    let (_, mut run) = endless_run(&folder, "", "-o - > out.xml");
    run.signal(Signal::INT);
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
    assert_eq!(folder.names(), ["counts.csv", "in.xml", "out.xml", "said"]);
}

#[test]
fn a_watch_that_nobody_reads_stops_at_a_signal_and_leaves_a_file_that_can_finish_it() {
    let folder = Folder::new();
    // One frame is more than a pipe holds.
    let world = World { iterations: FOR_EVER, ..soup(1500, 1500, 1, 1) };
    folder.save("in.rle", &world);
    let mut command = shell(&folder, "exec \"$0\" watch in.rle -o x.txt 2> said");
    let mut watch = Owned(command.stdout(Stdio::piped()).spawn().unwrap());
    watch.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    watch.signal(Signal::TERM);
    wait_for("watch to end", || watch.0.try_wait().unwrap().is_some());
    assert_eq!(watch.0.wait().unwrap().code(), Some(130));
    assert!(text(&folder, "said").contains("x.rescued.rle.gz holds the whole world"));
    assert_eq!(folder.open("x.rescued.rle.gz"), world);
}

#[test]
fn a_run_goes_on_when_the_reader_of_its_statistics_leaves() {
    let folder = Folder::new();
    let world = World { iterations: 100_000, ..soup(9, 9, 1, 1) };
    folder.save("in.xml", &world);
    let mut run = Owned(folder.command("run in.xml -q --stats /dev/stdout").stdout(Stdio::piped()).spawn().unwrap());
    run.0.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert!(run.0.wait().unwrap().success());
    assert_eq!(folder.open("out.xml"), advanced(&world, 100_000));
}
