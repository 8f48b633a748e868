//! The HTTP API, over real sockets on the loopback address.

use std::fs;

use serde_json::{Value, json};

use crate::{
    folder::{Folder, wait_for},
    server::{Server, receive, send},
    support::{STANDOFF, soup},
};

/// A run that would go on for ever.
const ENDLESS: &str = "POST /api/run?iterations=9000000000000000000";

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
fn step_answers_in_the_same_shape() {
    let server = Server::start(&Folder::new(), "");
    assert!(server.address.starts_with("127.0.0.1:"));
    let answer =
        server.step(&json!({"grid": [[0, 0, 0], [2, 2, 2], [0, 0, 0]], "edges": "wall", "seed": 5, "generation": 7}));
    assert_eq!(
        answer,
        json!({"grid": [[0, 2, 0], [0, 2, 0], [0, 2, 0]], "iterations": 1, "edges": "wall", "seed": 5, "generation": 8})
    );
    let wrapped = server.step(&json!({"grid": [[false, false, false], [true, true, true], [false, false, false]]}));
    assert_eq!(wrapped["grid"], json!([[1, 1, 1], [1, 1, 1], [1, 1, 1]]));
    assert_eq!(
        server.step(&json!({"grid": answer["grid"], "edges": "wall", "iterations": 4_000_000}))["grid"],
        answer["grid"]
    );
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
    let (server, xml) = (Server::start(&Folder::new(), ""), include_str!("../fixtures/v1/everything.xml"));
    let board = server.post("/api/run?format=json&iterations=0", xml).1;
    let again = kindred::formats::parse(&server.post("/api/step?format=xml", &board).1).unwrap();
    assert_eq!(
        again,
        kindred::world::World { iterations: 0, counts_from_one: false, ..kindred::formats::parse(xml).unwrap() }
    );
}

#[test]
fn bad_requests_say_what_is_wrong() {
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
        (r#"{"grid": [[2]], "species": [{"label": "2"}]}"#, "labels must differ"),
        ("{}", "grid"),
        ("{", "EOF"),
    ] {
        assert_refused(server.post("/api/step", body), 400, words);
    }
    assert_refused(server.post("/api/run", "<life>\n<world>"), 400, "line 2");
    assert_refused(server.post("/api/run?format=pdf", "3o!"), 400, "pdf");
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
fn size_and_time_are_limited() {
    let server = Server::start(&Folder::new(), "--max-seconds 1");
    let promise = |request, length| receive(send(&server.address, request, &[("Content-Length", length)], ""));
    assert_refused(promise("POST /api/step", "8388609"), 413, "8 MiB");
    assert_refused(promise("POST /api/run", "33554433"), 413, "32 MiB");
    assert_refused(promise("POST /api/run", "100"), 408, "1s");
    assert_refused(receive(send(&server.address, ENDLESS, &[], STANDOFF)), 422, "1s");

    let server = Server::start(&Folder::new(), "--max-seconds 600");
    assert_refused(server.post("/api/step", &json!({"grid": vec![vec![0; 1025]; 1024]}).to_string()), 413, "1,048,576");
    assert_refused(server.post("/api/run", &format!("{}!", "2000o$".repeat(1000))), 413, "128 MiB");
    assert_refused(
        server.post("/api/run", &format!("{}!", format!("{}48$", "o47b".repeat(1300)).repeat(200))),
        400,
        "64 MiB",
    );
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
