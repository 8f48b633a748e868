//! The duel and the puzzles through the real panels, and thousands of random actions through the whole app.

use bevy_egui::egui::{self, Key, Modifiers, PointerButton};
use kindred::{
    formats::{Format, parse},
    game::{
        duel::{self, DuelState},
        expedition::{self, ExpeditionState},
        grid::Grid,
        messages::{OpenFile, Pasted},
        mode::{Mode, Modes},
        persistence::Preferences,
        puzzles::{self, PuzzleState},
        sandbox,
        ui::Screen,
        view::View,
    },
    play::{
        duel::{Phase, ROUNDS, Table},
        edit::Turn,
        expedition::Stage,
        puzzle::levels,
    },
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    app::{Game, empty},
    folder::wait_for,
    support::{soup, written},
};

impl Game {
    pub fn table(&self) -> &Table {
        self.get::<DuelState>().table().unwrap()
    }

    pub fn play_cheapest_card(&mut self) {
        self.click(self.table().seat_view().unwrap().hand[0].name());
        self.drag_cells((15, 15), (15, 15));
        assert_eq!(self.table().plan().len(), 1);
    }

    pub fn finish_round(&mut self) {
        let ends_turn = |label: &String| label.starts_with("Ready") || label.starts_with("Pass");
        let button = self.widgets().into_iter().find(|widget| widget.is_button && ends_turn(&widget.label));
        self.click(&button.unwrap().label);
        self.wait_for_the_round();
        self.click("Skip");
    }

    pub fn wait_for_the_round(&mut self) {
        wait_for("the round", || {
            self.frames(1);
            matches!(self.table().phase(), Phase::Playing(_))
        });
        self.settle();
    }
}

#[test]
fn a_whole_match_survives_a_restart_and_ends_in_the_sandbox() {
    let start = soup(40, 40, 3, 1);
    let mut game = Game::new(start.clone());
    game.click("Duel");
    game.click("Start the match");
    assert!(game.shows("Start by picking a card"));
    game.play_cheapest_card();
    game.finish_round();
    game.play_cheapest_card();
    let in_play = game.table().game().clone();
    game.click("Sandbox");
    assert_eq!(game.world(), &start);

    let mut game = game.restart(start);
    game.click("Duel");
    assert_eq!(game.table().game(), &in_play);
    (1..ROUNDS).for_each(|_| game.finish_round());
    assert!(game.shows("Rematch") && game.shows("Watch the replay") && game.get::<Preferences>().has_learned_duel);
    let last = game.world().clone();
    game.click("Open in the sandbox");
    assert_eq!((game.get::<Grid>().scene.mode, game.world()), (sandbox::MODE, &last));
}

#[test]
fn every_puzzle_can_be_solved_with_the_mouse_and_progress_is_kept() {
    let mut game = Game::new(empty(9, 9, 1));
    game.click("Puzzles");
    game.key(Key::Space);
    game.settle();
    assert!(game.shows("Not this time"));
    game.click("Retry");
    for (index, level) in levels().iter().enumerate() {
        let mut held = Turn::default();
        for &(at, turn) in &level.solution {
            while held != turn {
                let (key, change) =
                    if held.mirrored == turn.mirrored { (Key::R, Turn::CLOCKWISE) } else { (Key::X, Turn::LEFT_RIGHT) };
                game.key(key);
                held = held.then(change);
            }
            game.drag_cells(at, at);
        }
        game.click("Play");
        game.get_mut::<PuzzleState>().attempt.judge();
        game.settle();
        assert!(game.shows("Solved!"), "{}", level.name);
        if index == 2 {
            game = game.restart(empty(9, 9, 1));
            game.click("Puzzles");
        } else {
            game.key(Key::Space);
        }
    }
}

#[test]
fn pieces_wait_on_a_level_while_another_is_played() {
    let mut game = Game::new(empty(9, 9, 1));
    let pieces = |game: &Game| game.get::<PuzzleState>().attempt.pieces().to_vec();
    game.click("Puzzles");
    let piece = levels()[0].solution[0];
    game.drag_cells(piece.0, piece.0);
    game.click("Level 2");
    assert_eq!(pieces(&game), []);
    game.click("Level 1");
    assert_eq!(pieces(&game), [piece]);
}

#[test]
fn stars_are_kept_when_space_comes_in_the_frame_that_solves_a_puzzle() {
    let mut game = Game::new(empty(9, 9, 1));
    game.click("Puzzles");
    levels()[0].solution.iter().for_each(|&(at, _)| game.drag_cells(at, at));
    game.get_mut::<PuzzleState>().attempt.judge();
    game.key(Key::Space);
    let mut game = game.restart(empty(9, 9, 1));
    game.click("Puzzles");
    assert!(game.shows(&levels()[1].name));
}

fn press_any_key(game: &mut Game, rng: &mut Xoshiro256PlusPlus) {
    use Key::{A, C, Comma, Delete, Escape, F, L, Minus, Num1, Num2, Period, Plus, R, S, Space, X, Y, Z};
    let (modifiers, keys) = match rng.random_range(0..5) {
        0 => (Modifiers::COMMAND, &[Z, Z, Y, A, X, C][..]),
        1 | 2 => (Modifiers::NONE, &[Space, Period, Comma, R, Escape, Num1, Num2, Plus, Minus, S, L, Delete, F][..]),
        _ => (Modifiers::NONE, Key::ALL),
    };
    game.send_key(modifiers, *keys.choose(rng).unwrap());
}

fn press_any_button(game: &mut Game, rng: &mut Xoshiro256PlusPlus) {
    // Left out: whatever opens the file dialog, which would wander the real disk, and sizes that only take long.
    let avoided = ["Open", "Save", "…", "Vast", "Count from 1"];
    let mut buttons = game.widgets();
    buttons.retain(|widget| widget.is_button && avoided.iter().all(|word| !widget.label.contains(word)));
    if let Some(button) = buttons.choose(rng) {
        game.button(PointerButton::Primary, button.rect.center(), true);
        game.button(PointerButton::Primary, button.rect.center(), false);
    }
}

/// One random action, which may name one of `files` or change the window's `size`.
fn act_at_random(game: &mut Game, rng: &mut Xoshiro256PlusPlus, files: &[&str], size: &mut egui::Vec2) {
    use PointerButton::{Middle, Primary, Secondary};
    let mut anywhere = || egui::pos2(rng.random_range(0.0..size.x), rng.random_range(0.0..size.y));
    let from = anywhere();
    let to = anywhere();
    match rng.random_range(0..100) {
        0..38 => press_any_key(game, rng),
        38..62 => press_any_button(game, rng),
        62..88 => {
            let board = game.get::<View>().screen;
            let button = *[Primary, Primary, Secondary, Middle].choose(rng).unwrap();
            let from = board.lerp_inside(from.to_vec2() / *size);
            if board.min.y > 40.0 && board.size().min_elem() > 8.0 {
                game.button(button, from, true);
                for _ in 0..rng.random_range(0..3) {
                    press_any_key(game, rng);
                }
                game.button(button, if rng.random() { to } else { from }, false);
                game.settle();
            }
        }
        88..93 => {
            game.hover(from);
            game.send(egui::Event::Zoom(rng.random_range(0.2..5.0)));
        }
        93..95 => {
            let names = if rng.random() { files } else { &["missing.xml", "missing.toml"] };
            let path = game.folder.path(names.choose(rng).unwrap());
            game.app.world_mut().write_message(OpenFile(path));
        }
        95..97 => {
            let text = *["3o!", "A2B$C!", "not a pattern"].choose(rng).unwrap();
            game.app.world_mut().write_message(Pasted(text.into()));
        }
        _ => {
            let sizes = [WINDOW, WINDOW, egui::vec2(900.0, 600.0), egui::vec2(200.0, 120.0), egui::vec2(3.0, 3.0)];
            *size = *sizes.choose(rng).unwrap();
            game.resize(size.x as u32, size.y as u32);
        }
    }
    game.frames(1);
    // A click can land on a button that lies over the one it was meant for.
    if game.shows("📥  Save") || game.shows("🗀  Open") {
        game.key(Key::Escape);
    }
}

const WINDOW: egui::Vec2 = egui::vec2(1280.0, 720.0);

/// A part of the game that random actions must reach.
struct Place {
    name: &'static str,
    mode: Mode,
    /// What to click after the mode's tab, as far as it is on offer.
    way: &'static [&'static str],
    is_open: fn(&Game) -> bool,
}

const PLACES: [Place; 8] = [
    Place { name: "sandbox", mode: sandbox::MODE, way: &["Species"], is_open: |game| !game.shows("Collection") },
    Place {
        name: "census",
        mode: sandbox::MODE,
        way: &["Lab", "Census"],
        is_open: |game| game.shows("Collection") && (game.shows("at generation") || game.shows("Counting…")),
    },
    Place {
        name: "collection",
        mode: sandbox::MODE,
        way: &["Lab", "Collection"],
        is_open: |game| game.shows("Nothing yet. Run a world") || game.shows("Your worlds have produced"),
    },
    Place {
        name: "graph",
        mode: sandbox::MODE,
        way: &["Lab", "Open the graph"],
        is_open: |game| game.shows("Log scale"),
    },
    Place {
        name: "trial",
        mode: sandbox::MODE,
        way: &["Lab", "Which of these wins?"],
        is_open: |game| game.shows("Run the trial"),
    },
    Place {
        name: "fight",
        mode: expedition::MODE,
        way: &["Go on with your run", "Set out"],
        is_open: |game| game.get::<ExpeditionState>().fight().is_some(),
    },
    Place {
        name: "match",
        mode: duel::MODE,
        way: &["Start the match"],
        is_open: |game| game.get::<DuelState>().table().is_some(),
    },
    Place { name: "puzzle", mode: puzzles::MODE, way: &[], is_open: |_| true },
];

impl Place {
    fn is_up(&self, game: &Game) -> bool {
        game.get::<Grid>().scene.mode == self.mode && (self.is_open)(game)
    }

    /// Heads there from wherever random actions have left the game, and may fall short.
    fn approach(&self, game: &mut Game) {
        game.resize(WINDOW.x as u32, WINDOW.y as u32);
        game.get_mut::<Preferences>().ui_scale = 1.0;
        game.get_mut::<Screen>().hides_panels = false;
        // A field, a menu and a dialog may each be in the way.
        (0..3).for_each(|_| game.key(Key::Escape));
        for &label in [self.mode.0].iter().chain(self.way) {
            if game.widgets().iter().any(|widget| widget.label == label) {
                let place = game.place_of(label);
                game.drag(PointerButton::Primary, place, place);
            }
        }
        wait_for("the fight to be made", || {
            game.frames(1);
            let state = game.get::<ExpeditionState>();
            state.is_in_camp || state.run().is_none_or(|run| run.stage != Stage::Arriving)
        });
    }
}

/// `SHAKES=20000` makes it a long one.
#[test]
fn random_actions_never_break_any_mode() {
    let shakes = std::env::var("SHAKES").map_or(2000, |count| count.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(shakes);
    let mut game = Game::new(soup(70, 50, 4, 1));
    for (mode, _) in &game.get::<Modes>().0 {
        assert!(PLACES.iter().any(|place| place.mode == *mode), "{mode:?} has no place");
    }
    let files = [
        ("one.xml", soup(1, 1, 1, 1)),
        ("many.rle", soup(90, 90, 255, 1)),
        ("large.rle", soup(700, 300, 3, 1)),
        ("open.rle", parse("b2o$2o$bo!").unwrap()),
    ];
    files.iter().for_each(|(name, world)| game.folder.save(name, world));
    let names = files.map(|(name, _)| name);
    let mut size = WINDOW;
    let mut visits = PLACES.map(|place| (place, 0));
    for shake in 0..shakes {
        // Chance alone seldom finds the deeper views, and soon leaves them.
        if shake % 25 == 0 {
            let (least_visited, _) = visits.iter().min_by_key(|(_, count)| *count).unwrap();
            least_visited.approach(&mut game);
            size = WINDOW;
        }
        for (place, count) in &mut visits {
            *count += u64::from(place.is_up(&game));
        }
        act_at_random(&mut game, &mut rng, &names, &mut size);
        game.assert_entities_equal_grid();
        if shake % 20 == 0 && game.world().grid().population() < 100_000 {
            let saved = written(game.world(), if shake % 40 == 0 { Format::Xml } else { Format::Rle });
            assert_eq!(&parse(&saved).unwrap(), game.world());
        }
    }
    let visits = visits.map(|(place, count)| (place.name, count));
    assert!(visits.iter().all(|&(_, count)| count > shakes / 50), "too few actions in some place: {visits:?}");
}
