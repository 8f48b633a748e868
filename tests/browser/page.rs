//! The page as a player sees and works it, with a server and a browser of its own.

use std::{fs, ops::Deref};

use kindred::world::World;
use serde_json::{Value, json};

use crate::{
    driver::{Browser, Device},
    folder::{Folder, wait_for},
    server::Server,
};

pub type Cell = [u32; 2];

/// What [`Page::with_blinker`] draws.
pub const BLINKER: [Cell; 3] = [[10, 20], [11, 20], [12, 20]];
pub const TURNED_BLINKER: [Cell; 3] = [[11, 19], [11, 20], [11, 21]];

pub struct Page {
    browser: Browser,
    device: Device,
    pub server: Server,
    pub folder: Folder,
}

impl Deref for Page {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl Page {
    /// As on a first visit: a random world, playing.
    pub fn open(device: Device) -> Self {
        let folder = Folder::new();
        let server = Server::start(&folder, "--max-seconds 600");
        let page = Self { browser: Browser::start(device, &folder), device, server, folder };
        page.go(&format!("http://{}/", page.server.address));
        page.wait_to_see("Ember");
        page
    }

    pub fn empty(device: Device) -> Self {
        let page = Self::open(device);
        page.click("#clear");
        page
    }

    pub fn with_blinker(device: Device) -> Self {
        let page = Self::empty(device);
        page.drag(BLINKER[0], BLINKER[2]);
        page
    }

    pub fn text(&self, selector: &str) -> String {
        let text = self.script(&format!("return document.querySelector('{selector}').innerText"));
        text.as_str().unwrap().into()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text("body").contains(text)
    }

    #[track_caller]
    pub fn wait_to_see(&self, text: &str) {
        wait_for(text, || self.shows(text));
    }

    /// The middle of a cell in the window.
    pub fn place(&self, [x, y]: Cell) -> [i64; 2] {
        let place = self.script(&format!(
            "const place = (await import('./camera.js')).placeOf({{x: {x}, y: {y}}});
             return [place.x, place.y].map(Math.round)"
        ));
        serde_json::from_value(place).unwrap()
    }

    /// The width of ten cells on the screen.
    pub fn scale(&self) -> i64 {
        self.place([10, 0])[0] - self.place([0, 0])[0]
    }

    /// The cells whose pixels on the canvas are bright, in row order.
    pub fn lit(&self) -> Vec<Cell> {
        let lit = self.script(
            "const {placeOf} = await import('./camera.js');
             const {state} = await import('./state.js');
             const canvas = document.querySelector('canvas');
             const box = canvas.getBoundingClientRect();
             const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
             const isLit = ([x, y]) => {
                 const place = placeOf({x, y});
                 if (place.x < box.left || place.x >= box.right) return false;
                 const column = Math.floor((place.x - box.x) * devicePixelRatio);
                 const at = 4 * (Math.floor((place.y - box.y) * devicePixelRatio) * canvas.width + column);
                 return Math.max(pixels[at], pixels[at + 1], pixels[at + 2]) > 150;
             };
             return state.board.grid.flatMap((row, y) => row.map((_, x) => [x, y])).filter(isLit);",
        );
        serde_json::from_value(lit).unwrap()
    }

    /// With the mouse's left button on a desktop, and a finger on a phone.
    pub fn drag(&self, from: Cell, to: Cell) {
        let kind = match self.device {
            Device::Desktop => "mouse",
            Device::Phone => "touch",
        };
        self.act(&[stroke(kind, kind, 0, self.place(from), self.place(to))]);
    }

    pub fn upload(&self, name: &str) {
        self.type_into("#file", self.folder.path(name).to_str().unwrap());
    }

    pub fn upload_text(&self, name: &str, text: &str) {
        fs::write(self.folder.path(name), text).unwrap();
        self.upload(name);
    }

    /// Presses Download, and opens the file that should come of it.
    #[track_caller]
    pub fn download(&self, name: &str) -> World {
        self.click("#download");
        wait_for(name, || self.folder.path(name).metadata().is_ok_and(|file| file.len() > 0));
        self.folder.open(name)
    }
}

/// One pointer going down, moving and lifting.
pub fn stroke(id: &str, kind: &str, button: u8, from: [i64; 2], to: [i64; 2]) -> Value {
    let actions = json!([
        {"type": "pointerMove", "x": from[0], "y": from[1]},
        {"type": "pointerDown", "button": button},
        {"type": "pointerMove", "x": to[0], "y": to[1]},
        {"type": "pointerUp", "button": button},
    ]);
    json!({"type": "pointer", "id": id, "parameters": {"pointerType": kind}, "actions": actions})
}
