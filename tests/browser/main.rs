//! The web page in headless Chromium: `cargo test --release --test browser`. Needs chromium and chromedriver.

#![allow(dead_code, reason = "the helpers are shared with other tests")]

#[path = "../suite/folder.rs"]
mod folder;
#[path = "../suite/server.rs"]
mod server;

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use folder::{Folder, Owned, wait_for};
use kindred::world::{Edges, Layout, Seeding, World};
use serde_json::{Value, json};
use server::{Server, receive, send};

/// A WebDriver session on the page.
struct Browser {
    address: String,
    session: String,
    _driver: Owned,
}

impl Browser {
    fn open(server: &Server, folder: &Folder) -> Self {
        let mut driver = Owned(
            Command::new("chromedriver")
                .arg("--port=0")
                .stdout(Stdio::piped())
                .spawn()
                .expect("chromedriver is not installed"),
        );
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines();
        let port = lines
            .find_map(|line| Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
        let mut arguments =
            vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1280,800"];
        arguments.extend(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let options = json!({"args": arguments, "prefs": {"download.default_directory": folder.path("")}});
        let mut browser = Self { address: format!("127.0.0.1:{port}"), session: "/session".into(), _driver: driver };
        let session = browser.post("", &json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}}));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser.post("/url", &json!({"url": format!("http://{}/", server.address)}));
        browser
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        let (status, answer) =
            receive(send(&self.address, &format!("POST {}{path}", self.session), &[], &body.to_string()));
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    fn on(&self, selector: &str, command: &str, body: &Value) {
        let element = self.post("/element", &json!({"using": "css selector", "value": selector}));
        self.post(
            &format!("/element/{}/{command}", element.as_object().unwrap().values().next().unwrap().as_str().unwrap()),
            body,
        );
    }

    fn click(&self, selector: &str) {
        self.on(selector, "click", &json!({}));
    }

    fn script(&self, script: &str) -> Value {
        self.post("/execute/sync", &json!({"script": script, "args": []}))
    }

    #[track_caller]
    fn wait_to_see(&self, text: &str) {
        wait_for(text, || self.script("return document.body.innerText").as_str().unwrap().contains(text));
    }

    /// The cells that are lit on the canvas of a world 96 cells wide.
    fn lit(&self) -> Value {
        self.script(
            "const canvas = document.querySelector('canvas'), side = canvas.width / 96, lit = [];
             const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
             for (let y = 0; y * side < canvas.height; y++) for (let x = 0; x < 96; x++)
                 if (pixels[4 * side * (y * canvas.width + x) + 2] > 100) lit.push([x, y]);
             return lit;",
        )
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        receive(send(&self.address, &format!("DELETE {}", self.session), &[], ""));
    }
}

#[test]
fn a_blinker_turns_and_a_world_goes_up_and_down() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let browser = Browser::open(&server, &folder);
    browser.wait_to_see("Ember");
    browser.click("#clear");
    let to = |x: u32| {
        let place = format!(
            "const box = document.querySelector('canvas').getBoundingClientRect(); return [box.x + \
             {x}.5 * box.width / 96, box.y + 20.5 * box.width / 96].map(Math.round)"
        );
        let place = browser.script(&place);
        json!({"type": "pointerMove", "x": place[0], "y": place[1]})
    };
    let stroke =
        [to(10), json!({"type": "pointerDown", "button": 0}), to(12), json!({"type": "pointerUp", "button": 0})];
    browser.post("/actions", &json!({"actions": [{"type": "pointer", "id": "mouse", "actions": stroke}]}));
    assert_eq!(browser.lit(), json!([[10, 20], [11, 20], [12, 20]]));
    browser.click("#step");
    browser.wait_to_see("Generation 1");
    assert_eq!(browser.lit(), json!([[11, 19], [11, 20], [11, 21]]));

    let soup = Seeding { width: 60, height: 40, species: 2, density: 0.4, layout: Layout::Mixed, seed: 3 }.world();
    let mut world = World { edges: Edges::Wall, invasion: true, generation: 41, ..soup };
    world.species[0].name = Some("<img src=x>".into());
    world.species[1].rule = "B36/S23".parse().unwrap();
    folder.save("mine.rle", &world);
    browser.on("#file", "value", &json!({"text": folder.path("mine.rle")}));
    browser.wait_to_see("<img src=x>");
    assert_eq!(browser.script("return document.images.length"), 0);
    browser.click("#step");
    browser.click("#download");
    wait_for("the download", || folder.path("world.xml").metadata().is_ok_and(|file| file.len() > 0));
    folder.expect(0, "run mine.rle -n 1");
    assert_eq!(folder.open("world.xml"), folder.open("out.xml"));
}
