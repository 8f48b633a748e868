//! The HTTP API, over real sockets on the loopback address.

use std::{
    fs,
    io::{Read, Write},
    net::{Shutdown, TcpStream},
};

use serde_json::{Value, json};

use crate::{
    folder::{Folder, wait_for},
    server::{Answer, Server, receive, send},
    support::{STANDOFF, soup},
};

const EVERYTHING: &str = include_str!("../fixtures/v1/everything.xml");
/// A run that would go on for ever.
const ENDLESS: &str = "POST /api/run?iterations=9000000000000000000";

/// A small file that takes much memory, with one organism in each of many tiles.
fn sparse_rle() -> String {
    format!("{}!", format!("{}48$", "o47b".repeat(1300)).repeat(200))
}

impl Server {
    fn post(&self, path: &str, body: &str) -> (u16, String) {
        receive(send(&self.address, &format!("POST {path}"), &[], body))
    }

    fn step(&self, body: &Value) -> Value {
        let (status, answer) = self.post("/api/step", &body.to_string());
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }
}

#[track_caller]
fn assert_refused((status, body): (u16, String), expected: u16, words: &str) {
    let body: Value = serde_json::from_str(&body).unwrap();
    assert!(status == expected && body["error"].as_str().unwrap().contains(words), "{status}: {body}");
}

#[test]
fn the_server_listens_on_the_loopback_address() {
    let server = Server::start(&Folder::new(), "");
    assert!(server.address.starts_with("127.0.0.1:"));
}

#[test]
fn step_answers_in_the_same_shape() {
    let server = Server::start(&Folder::new(), "");
    let answer =
        server.step(&json!({"grid": [[0, 0, 0], [2, 2, 2], [0, 0, 0]], "edges": "wall", "seed": 5, "generation": 7}));
    assert_eq!(
        answer,
        json!({"grid": [[0, 2, 0], [0, 2, 0], [0, 2, 0]], "iterations": 1, "edges": "wall", "seed": 5, "generation": 8})
    );
}

#[test]
fn step_takes_booleans_and_wraps_by_default() {
    let server = Server::start(&Folder::new(), "");
    let wrapped = server.step(&json!({"grid": [[false, false, false], [true, true, true], [false, false, false]]}));
    assert_eq!(wrapped["grid"], json!([[1, 1, 1], [1, 1, 1], [1, 1, 1]]));
}

#[test]
fn step_takes_millions_of_iterations() {
    let server = Server::start(&Folder::new(), "");
    let blinker = json!([[0, 2, 0], [0, 2, 0], [0, 2, 0]]);
    assert_eq!(server.step(&json!({"grid": blinker, "edges": "wall", "iterations": 4_000_000}))["grid"], blinker);
}

#[test]
fn step_runs_a_food_web_and_hands_it_back() {
    let server = Server::start(&Folder::new(), "");
    let species = json!([
        {"rule": "B/S", "eats": [3], "bite": 12, "leaves": "2"},
        {"rule": "B/S", "leaves": 3},
        {"rule": "B/S012345678", "terrain": true},
    ]);
    let answer = server.step(&json!({"grid": [[2, 1, 3, 3]], "edges": "wall", "species": species}));
    assert_eq!(answer["grid"], json!([[3, 2, 1, 3]]));
    assert_eq!(answer["species"][0]["eats"], json!(["3"]));
    assert_eq!(answer["species"][2]["terrain"], true);
    assert_eq!(server.step(&answer)["grid"], json!([[3, 3, 2, 1]]));
}

#[test]
fn run_answers_with_what_the_command_writes() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    folder.save("in.xml", &kindred::world::World { iterations: 500, ..soup(90, 70, 3, 1) });
    folder.expect(0, "run in.xml");
    let [input, output] = ["in.xml", "out.xml"].map(|name| fs::read_to_string(folder.path(name)).unwrap());
    assert_eq!(server.post("/api/run", &input), (200, output));
}

#[test]
fn a_world_passes_through_json_whole() {
    let server = Server::start(&Folder::new(), "");
    let board = server.post("/api/run?format=json&iterations=0", EVERYTHING).1;
    for format in ["xml", "rle"] {
        let file = server.post(&format!("/api/step?format={format}"), &board).1;
        assert_eq!(kindred::formats::parse(&file).unwrap(), kindred::formats::parse(EVERYTHING).unwrap());
    }
}

#[test]
fn json_counts_down_the_iterations_of_a_file() {
    let server = Server::start(&Folder::new(), "");
    let mut board: Value =
        serde_json::from_str(&server.post("/api/run?format=json&iterations=2", EVERYTHING).1).unwrap();
    assert_eq!(board["remaining"], 10);
    board["iterations"] = 7.into();
    board = server.step(&board);
    assert_eq!(board["remaining"], 3);
    assert_eq!(server.step(&board).get("remaining"), None);
    assert!(server.post("/api/run?iterations=2", EVERYTHING).1.contains("<iterations>0<"));
}

#[test]
fn no_file_is_written_that_would_not_open() {
    let server = Server::start(&Folder::new(), "");
    let odd_name = json!({"grid": [[1]], "species": [{"name": "bell\u{7}"}]}).to_string();
    let long_comment = json!({"grid": [[1]], "about": {"comments": ["x".repeat(70_000)]}}).to_string();
    for path in ["/api/step?format=xml", "/api/step?format=rle"] {
        assert_eq!(server.post("/api/run", &server.post(path, &odd_name).1).0, 200);
        assert_refused(server.post(path, &long_comment), 400, "64 KiB");
    }
}

#[test]
fn warnings_come_in_a_header_and_leave_the_xml_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let xml = "<life><world seed='1'><cells>3</cells><species>1</species><žába/></world></life>";
    fs::write(folder.path("in.xml"), xml).unwrap();
    folder.expect(0, "run in.xml");
    let answer = Answer::read(send(&server.address, "POST /api/run", &[], xml));
    assert_eq!(answer.body, fs::read_to_string(folder.path("out.xml")).unwrap());
    let header = answer.header("Kindred-Warnings").unwrap();
    let warnings: Value = serde_json::from_str(header).unwrap();
    assert!(header.is_ascii() && warnings[0]["message"].as_str().unwrap().contains("žába"), "{header}");
    assert_eq!(Answer::read(send(&server.address, "POST /api/run", &[], "3o!")).header("Kindred-Warnings"), None);
}

#[test]
fn warnings_come_in_json_that_can_be_sent_back() {
    let server = Server::start(&Folder::new(), "");
    let board: Value = serde_json::from_str(&server.post("/api/run?format=json", "x = 3, y = 3\nbo$2b").1).unwrap();
    assert_eq!(board["warnings"][0]["code"], "cut-short");
    assert_eq!(server.step(&board).get("warnings"), None);
}

#[test]
fn remedies_are_worded_for_the_api_and_named_for_programs() {
    let server = Server::start(&Folder::new(), "--max-seconds 600");
    let from_one = "<life><world><cells>2</cells></world>\
                    <organisms><organism><x_pos>2</x_pos><y_pos>1</y_pos></organism></organisms></life>";
    let sparse = sparse_rle();
    for (file, remedy, advice) in [
        (from_one, "count-from-one", "?origin=1"),
        ("x = 5, y = 1, rule = B3/S23:P3,3\n5o!", "give-size", "?size="),
        ("x = 1, y = 1, rule = B3/S23:P2000,2000\no!", "give-size", "?size="),
        (&sparse, "allow-more-memory", "kindred run"),
    ] {
        let answer: Value = serde_json::from_str(&server.post("/api/run?format=json", file).1).unwrap();
        let says = |field: &str, words: &str| answer[field].as_str().unwrap().contains(words);
        assert_eq!(answer["remedy"], remedy, "{answer}");
        assert!(says("error", advice) && !says("reason", advice) && !says("error", "--"), "{answer}");
    }
}

#[test]
fn a_value_in_an_error_is_quoted_as_it_was() {
    let server = Server::start(&Folder::new(), "");
    assert_refused(server.post("/api/run", "<life><world><cells>--size 3</cells></world></life>"), 400, "--size 3");
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    let server = Server::start(&Folder::new(), "");
    assert_refused(server.post("/api/run?origin=7", "3o!"), 400, "0 or 1");
    assert_refused(server.post("/api/step", r#"{"grid": [[1]], "origin": 7}"#), 400, "0 or 1");
    for path in ["/api/step?origin=1", "/api/step?size=9"] {
        assert_refused(server.post(path, r#"{"grid": [[1]]}"#), 400, "/api/run");
    }
}

#[test]
fn only_a_large_body_is_called_too_large() {
    let server = Server::start(&Folder::new(), "--max-seconds 600");
    let chunked = |chunks: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "POST /api/step HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n{chunks}")
            .unwrap();
        receive(stream)
    };
    assert_refused(chunked("oops\r\n"), 400, "malformed");
    assert_refused(chunked(&format!("800001\r\n{}", " ".repeat(0x80_0001))), 413, "8 MiB");
    let stream = send(&server.address, "POST /api/run", &[("Content-Length", "100")], "3o");
    stream.shutdown(Shutdown::Write).unwrap();
    assert_refused(receive(stream), 400, "cut short");
}

#[test]
fn unfinished_headers_time_out() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(b"POST /api/run HTTP/1.1\r\nHost: loc").unwrap();
    assert_refused(receive(stream), 408, "headers");
}

#[test]
fn a_silent_connection_is_closed_without_an_answer() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_nonblocking(true).unwrap();
    wait_for("the server to hang up", || matches!(stream.read(&mut [0]), Ok(0)));
}

#[test]
fn an_answer_that_is_never_taken_is_dropped() {
    let server = Server::start(&Folder::new(), "--max-seconds 2");
    // Its XML is far more than the sockets' buffers hold.
    let mut stream = send(&server.address, "POST /api/run", &[], &format!("{}!", "1000o$".repeat(400)));
    wait_for("the server to hang up", || stream.write_all(b"\r\n").is_err());
}

#[test]
fn a_bad_step_says_what_is_wrong() {
    let server = Server::start(&Folder::new(), "");
    for (body, words) in [
        (r#"{"grid": [[0, 1], [0]]}"#, "row 1 has 1 cells"),
        (r#"{"grid": []}"#, "at least one cell"),
        (r#"{"grid": [["1"]]}"#, "0 to 255"),
        (r#"{"grid": [[256]]}"#, "0 to 255"),
        (r#"{"grid": [[-1]]}"#, "0 to 255"),
        (r#"{"grid": [[0.5]]}"#, "0 to 255"),
        (r#"{"grid": [[1]], "edges": "round"}"#, "round"),
        (r#"{"grid": [[1]], "seed": 4294967296}"#, "u32"),
        (r#"{"grid": [[1]], "iterations": 9223372036854775808}"#, "2^63"),
        (r#"{"grid": [[1]], "iteration": 3}"#, "iteration"),
        (r#"{"grid": [[1]], "species": [{"rule": "B0/S"}]}"#, "B0"),
        (r#"{"grid": [[1]], "species": [{"eats": ["1"]}]}"#, "itself"),
        (r#"{"grid": [[1]], "species": [{"leaves": "ash"}]}"#, "ash"),
        (r#"{"grid": [[1]], "species": [{"bite": "0"}]}"#, "1 to 8"),
        (r#"{"grid": [[2]], "species": [{"label": "2"}]}"#, "labels must differ"),
        ("{}", "grid"),
        ("{", "EOF"),
    ] {
        assert_refused(server.post("/api/step", body), 400, words);
    }
}

#[test]
fn a_bad_run_says_what_is_wrong() {
    let server = Server::start(&Folder::new(), "");
    assert_refused(server.post("/api/run", "<life>\n<world>"), 400, "line 2");
    assert_refused(server.post("/api/run?format=pdf", "3o!"), 400, "pdf");
}

#[test]
fn a_wrong_path_or_method_names_the_right_one() {
    let server = Server::start(&Folder::new(), "");
    assert_refused(server.post("/elsewhere", ""), 404, "/api/step");
    assert_refused(receive(send(&server.address, "GET /api/step", &[], "")), 405, "POST");
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(&Folder::new(), "");
    let get = |name, value: &str| receive(send(&server.address, "GET /", &[(name, value)], ""));
    for (name, value) in [
        ("Host", "kindred.invalid"),
        ("Host", "localhost.invalid"),
        ("Origin", "http://kindred.invalid"),
        ("Origin", "http://localhost:1"),
        ("Origin", "null"),
    ] {
        assert_refused(get(name, value), 403, name);
    }
    assert_eq!(
        [get("Host", "localhost:9").0, get("Host", "[::1]").0, get("Origin", &format!("http://{}", server.address)).0],
        [200; 3]
    );
}

#[test]
fn too_large_a_body_is_refused_by_its_header() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    let promise = |request, length| receive(send(&server.address, request, &[("Content-Length", length)], ""));
    assert_refused(promise("POST /api/step", "8388609"), 413, "8 MiB");
    assert_refused(promise("POST /api/run", "33554433"), 413, "32 MiB");
}

#[test]
fn a_body_that_never_comes_times_out() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    assert_refused(receive(send(&server.address, "POST /api/run", &[("Content-Length", "100")], "")), 408, "1s");
}

#[test]
fn an_endless_run_times_out() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    assert_refused(receive(send(&server.address, ENDLESS, &[], STANDOFF)), 422, "1s");
}

#[test]
fn grids_answers_and_memory_are_limited() {
    let server = Server::start(&Folder::new(), "--max-seconds 600");
    assert_refused(server.post("/api/step", &json!({"grid": vec![vec![0; 1025]; 1024]}).to_string()), 413, "1,048,576");
    assert_refused(server.post("/api/run", &format!("{}!", "2000o$".repeat(1000))), 413, "128 MiB");
    assert_refused(server.post("/api/run", &sparse_rle()), 400, "64 MiB");
}

#[test]
fn long_jobs_are_counted_block_nothing_and_stop_when_the_client_leaves() {
    let server = Server::start(&Folder::new(), "--max-jobs 1 --max-seconds 600");
    let client = send(&server.address, ENDLESS, &[], STANDOFF);
    wait_for("the job to start", || server.post("/api/run", "3o!").0 == 429);
    assert_eq!(server.step(&json!({"grid": [[1]]}))["generation"], 1);
    drop(client);
    wait_for("the job to stop", || server.post("/api/run", "3o!").0 == 200);
}
