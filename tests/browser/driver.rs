//! Just enough `WebDriver` to work Chromium.

use std::{
    io::{self, BufRead, BufReader},
    process::{Command, Stdio},
    thread,
};

use serde_json::{Value, json};

use crate::{
    folder::{Folder, Owned},
    server::{receive, send},
};

#[derive(Clone, Copy)]
pub enum Device {
    Desktop,
    Phone,
}

pub struct Browser {
    address: String,
    session: String,
    _driver: Owned,
}

impl Browser {
    /// Downloads go to `folder`.
    pub fn start(device: Device, folder: &Folder) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Owned(driver.expect("chromedriver is not installed"));
        let mut output = BufReader::new(driver.0.stdout.take().unwrap());
        let port = (&mut output)
            .lines()
            .find_map(|line| Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        let mut arguments =
            vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1280,900"];
        arguments.extend(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        // Back must load the page afresh, as it does whenever a browser has dropped it.
        arguments.push("--disable-features=BackForwardCache");
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut options = json!({"args": arguments, "prefs": {"download.default_directory": folder.path("")}});
        if matches!(device, Device::Phone) {
            options["mobileEmulation"] =
                json!({"deviceMetrics": {"width": 375, "height": 667, "pixelRatio": 2, "touch": true}});
        }
        let mut browser = Self { address: format!("127.0.0.1:{port}"), session: "/session".into(), _driver: driver };
        let session = browser.post("", &json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}}));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Value {
        let (status, answer) =
            receive(send(&self.address, &format!("POST {}{path}", self.session), &[], &body.to_string()));
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    pub fn go(&self, url: &str) {
        self.post("/url", &json!({"url": url}));
    }

    /// Runs the body of an async function, once the page has drawn what came before.
    #[track_caller]
    pub fn script(&self, body: &str) -> Value {
        let script = format!("return new Promise(requestAnimationFrame).then(async () => {{ {body} }})");
        self.post("/execute/sync", &json!({"script": script, "args": []}))
    }

    #[track_caller]
    fn on(&self, selector: &str, command: &str, body: &Value) {
        self.script("");
        let found = self.post("/element", &json!({"using": "css selector", "value": selector}));
        let element = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{element}/{command}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.on(selector, "click", &json!({}));
    }

    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        self.on(selector, "value", &json!({"text": text}));
    }

    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.on(selector, "clear", &json!({}));
        self.type_into(selector, text);
    }

    /// Plays the actions of several input devices side by side.
    #[track_caller]
    pub fn act(&self, sources: &[Value]) {
        self.post("/actions", &json!({"actions": sources}));
    }

    /// Presses each key in turn.
    pub fn press(&self, keys: &[char]) {
        let actions: Value = keys.iter().copied().flat_map(tap).collect();
        self.act(&[json!({"type": "key", "id": "keys", "actions": actions})]);
    }

    pub fn press_with(&self, modifier: char, keys: &[char]) {
        let [down, up] = tap(modifier);
        let actions: Value = [down].into_iter().chain(keys.iter().copied().flat_map(tap)).chain([up]).collect();
        self.act(&[json!({"type": "key", "id": "keys", "actions": actions})]);
    }
}

fn tap(key: char) -> [Value; 2] {
    ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}))
}

impl Drop for Browser {
    fn drop(&mut self) {
        receive(send(&self.address, &format!("DELETE {}", self.session), &[], ""));
    }
}

/// `WebDriver`'s codes for keys that have no character.
pub mod key {
    pub const ENTER: char = '\u{e007}';
    pub const SHIFT: char = '\u{e008}';
    pub const CONTROL: char = '\u{e009}';
    pub const END: char = '\u{e010}';
    pub const LEFT: char = '\u{e012}';
    pub const RIGHT: char = '\u{e014}';
    pub const DOWN: char = '\u{e015}';
    pub const DELETE: char = '\u{e017}';
}
