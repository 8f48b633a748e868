//! The game in a real window, on a virtual screen of its own.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use crate::folder::{Folder, Owned, wait_for};

#[derive(serde::Deserialize)]
struct Layout {
    widgets: Vec<(String, (f32, f32))>,
    origin: (f32, f32),
    pixels_per_cell: f32,
}

pub struct Desktop {
    game: Option<Owned>,
    _screen: Owned,
    display: String,
    pub folder: Folder,
    /// Whether the game reports where its widgets are, which costs it time.
    pub logs_layout: bool,
}

impl Desktop {
    pub fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut screen = Owned(xvfb.spawn().expect("Xvfb is not installed"));
        let mut number = String::new();
        BufReader::new(screen.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            game: None,
            _screen: screen,
            display: format!(":{}", number.trim()),
            folder: Folder::new(),
            logs_layout: true,
        }
    }

    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn game(&self, file: &str) -> Command {
        let mut game = self.folder.command(file);
        game.env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.folder.path(""))
            .env("PULSE_COOKIE", self.folder.path(".config/pulse/cookie"))
            .env_remove("PULSE_SERVER")
            .env_remove("PULSE_RUNTIME_PATH")
            .env("KINDRED_FRAME_LOG", self.folder.path("frames"))
            .envs(self.logs_layout.then(|| ("KINDRED_LAYOUT_LOG", self.folder.path("layout"))));
        game
    }

    /// Starts the game, after a `kill -9` of any that is running, and returns as its first frame is done.
    pub fn launch(&mut self, file: &str) {
        self.game = None;
        fs::write(self.folder.path("frames"), "").unwrap();
        self.game =
            Some(Owned(self.game(file).stderr(fs::File::create(self.folder.path("stderr")).unwrap()).spawn().unwrap()));
        // A frame is logged before it is drawn.
        wait_for("the first frame", || self.frames().len() > 1);
    }

    /// [`Self::launch`], until the file is open and the window has the keyboard.
    pub fn start(&mut self, file: &str) {
        self.launch(file);
        self.xdotool(&format!("search --sync --name {file}.*Kindred windowmove 0 0 windowfocus --sync"));
        self.input("mousemove 640 10");
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(
            self.program("xdotool")
                .args(arguments.split(' '))
                .stdout(Stdio::null())
                .status()
                .expect("xdotool is not installed")
                .success()
        );
    }

    /// Sends input, and waits until the game has drawn the frames that follow it.
    pub fn input(&self, arguments: &str) {
        self.xdotool(arguments);
        let before = self.frames().len();
        let mut nudges = (0..).map(|count| if count % 2 == 0 { "keydown F12" } else { "keyup F12" });
        wait_for("the game to take its input", || {
            // A key that does nothing keeps a resting game drawing.
            self.xdotool(nudges.next().unwrap());
            self.frames().len() > before + 5
        });
        self.xdotool("keyup F12");
    }

    /// Waits until the last frame's layout has what `find` looks for.
    fn in_layout<T>(&self, what: &str, find: impl Fn(Layout) -> Option<T>) -> T {
        let mut found = None;
        wait_for(what, || {
            let text = fs::read_to_string(self.folder.path("layout")).unwrap_or_default();
            found = serde_json::from_str(&text).ok().and_then(&find);
            found.is_some()
        });
        found.unwrap()
    }

    /// The middle of the lowest widget whose label is `label`, or else starts with it.
    pub fn place_of(&self, label: &str) -> (i32, i32) {
        self.in_layout(label, |layout| {
            let alike = layout.widgets.into_iter().filter(|(other, _)| other.starts_with(label));
            alike.max_by_key(|(other, _)| other == label).map(|(_, (x, y))| (x as i32, y as i32))
        })
    }

    pub fn cell(&self, x: i32, y: i32) -> (i32, i32) {
        self.in_layout("the board", |Layout { origin, pixels_per_cell, .. }| {
            let pixel = |origin: f32, cell: i32| (origin + (cell as f32 + 0.5) * pixels_per_cell) as i32;
            Some((pixel(origin.0, x), pixel(origin.1, y)))
        })
    }

    /// The time and the generation of each frame so far.
    pub fn frames(&self) -> Vec<(Duration, u64)> {
        let log = fs::read_to_string(self.folder.path("frames")).unwrap();
        let lines =
            log.rsplit_once('\n').map_or("", |(whole, _)| whole).lines().filter_map(|line| line.split_once(' '));
        lines
            .map(|(time, generation)| (Duration::from_micros(time.parse().unwrap()), generation.parse().unwrap()))
            .collect()
    }

    /// Sends the game a Ctrl-C, and returns its exit status.
    pub fn interrupt(&mut self) -> Option<i32> {
        let game = &mut self.game.as_mut().unwrap().0;
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap().success());
        game.wait().unwrap().code()
    }

    /// A file about the running game, from `/proc`.
    pub fn process_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.game.as_ref().unwrap().0.id())).unwrap()
    }
}
