//! The real app and its real panels, with no window.

use std::{fs, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_egui::egui::{self, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};
use kindred::{
    game::{
        self,
        grid::Grid,
        organisms::{Age, MAX_ENTITIES, Position, Shown, Species},
        ui::Interface,
    },
    play::{sandbox::Sandbox, store::Store},
    world::{self, Edges, Rect, World},
};

use crate::{
    folder::{Folder, wait_for},
    support::{advanced, pattern, soup},
};

pub struct Game {
    pub harness: Harness<'static, App>,
    pub folder: Folder,
}

impl Game {
    pub fn new(world: World) -> Self {
        Self::in_folder(Folder::new(), world)
    }

    pub fn in_folder(folder: Folder, world: World) -> Self {
        let (grid, mut app) = (Grid::new(Sandbox::new(world)), App::new());
        let mut interface = Interface::new(Store::at(&folder.path("home")), &grid);
        interface.settings.has_seen_welcome = true;
        app.add_plugins((MinimalPlugins, AssetPlugin::default()))
            .init_asset::<Image>()
            .insert_resource(grid)
            .insert_resource(interface);
        app.add_plugins(game::plugin).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.world_mut().resource_scope(|world, mut interface: Mut<Interface>| {
                interface.show(ui, &mut world.resource_mut::<Grid>())
            });
            app.update();
        };
        let mut game =
            Self { harness: Harness::builder().with_size((1280.0, 720.0)).build_ui_state(frame, app), folder };
        game.settle();
        game
    }

    pub fn grid(&self) -> &Grid {
        self.harness.state().world().resource()
    }

    pub fn interface(&self) -> &Interface {
        self.harness.state().world().resource()
    }

    pub fn world(&self) -> &World {
        self.grid().world()
    }

    pub fn with<T>(&mut self, change: impl FnOnce(&mut Interface, &mut Grid) -> T) -> T {
        self.harness.state_mut().world_mut().resource_scope(|world, mut interface: Mut<Interface>| {
            change(&mut interface, &mut world.resource_mut::<Grid>())
        })
    }

    /// Runs frames until background work is done, then checks the entities.
    pub fn settle(&mut self) {
        self.harness.step();
        wait_for("background work", || {
            self.harness.step();
            self.grid().sandbox.busy_with().is_none()
        });
        self.harness.run_steps(2);
        self.assert_entities_equal_grid();
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn at(&self, (x, y): (i32, i32)) -> Pos2 {
        self.interface().view.screen_from_world((f64::from(x) + 0.5, f64::from(y) + 0.5))
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in
            [egui::Event::PointerMoved(from), event(from, true), egui::Event::PointerMoved(to), event(to, false)]
        {
            self.harness.event(event);
        }
        self.settle();
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(PointerButton::Primary, self.at(from), self.at(to));
    }

    fn open(&mut self, name: &str) {
        let path = self.folder.path(name);
        self.with(|interface, grid| interface.open(grid, path));
        self.settle();
    }

    fn entities(&mut self) -> Vec<(Position, u8, Entity, Age)> {
        let world = self.harness.state_mut().world_mut();
        let mut query = world.query_filtered::<(&Position, &Species, Entity, &Age), With<Sprite>>();
        let mut entities: Vec<_> =
            query.iter(world).map(|(at, species, entity, age)| (*at, species.0, entity, *age)).collect();
        entities.sort_by_key(|entity| entity.0);
        entities
    }

    fn shown_area(&self) -> Option<Rect> {
        self.harness.state().world().resource::<Shown>().area
    }

    pub fn assert_entities_equal_grid(&mut self) {
        let entities: Vec<_> = self.entities().into_iter().map(|(at, species, ..)| (at.x, at.y, species)).collect();
        let grid = &self.world().grid;
        assert_eq!(entities, grid.organisms(self.shown_area().unwrap_or_default()));
        assert!(grid.population() > MAX_ENTITIES / 2 || entities.len() as u64 == grid.population());
    }
}

pub fn empty(width: u32, height: u32, species: usize) -> World {
    World::new(world::Grid::new(width, height), species)
}

#[test]
fn the_fixed_timestep_plays_at_the_chosen_speed() {
    let start = soup(80, 60, 4, 1);
    let mut game = Game::new(start.clone());
    game.click("Play");
    game.key(Key::Plus);
    let before = game.world().generation;
    game.harness.run_steps(40);
    assert!((39..=41).contains(&(game.world().generation - before)), "two seconds at 20 a second");
    game.click("Pause");
    assert_eq!(game.world(), &advanced(&start, game.world().generation));
    game.click("Reset");
    assert_eq!(game.world(), &start);
}

#[test]
fn a_survivor_keeps_its_entity_and_ages() {
    let mut world = empty(9, 9, 1);
    world.grid.paste(&pattern("3o!"), 3, 4);
    let mut game = Game::new(world);
    let before = game.entities();
    game.click("Step");
    let after = game.entities();
    assert_eq!((after[1].2, after[1].3.generations, after[1].3.is_exact), (before[1].2, 1, false));
    assert!(before.iter().all(|old| old.2 != after[0].2) && after[0].3.is_exact);
    game.harness.hover_at(game.at((4, 3)));
    game.settle();
    assert!(game.shows("age 0 · 1 kin") && game.shows("Dies of loneliness"));
}

#[test]
fn large_worlds_fall_back_to_the_view_and_then_to_a_picture() {
    let mut game = Game::new(soup(1500, 1500, 4, 1));
    assert_eq!(game.shown_area(), None);
    let anchor = game.at((700, 700));
    game.harness.hover_at(anchor);
    for _ in 0..4 {
        game.harness.event(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, 6.0),
            phase: egui::TouchPhase::Move,
            modifiers: Modifiers::NONE,
        });
    }
    game.key(Key::Period);
    assert!(game.shown_area().is_some() && !game.entities().is_empty());
    assert_eq!(game.interface().view.cell_at(anchor), (700, 700), "the wheel zooms at the cursor");
    game.drag(PointerButton::Middle, anchor, anchor + egui::vec2(100.0, 0.0));
    assert_eq!(game.interface().view.cell_at(anchor + egui::vec2(100.0, 0.0)), (700, 700));
    game.key(Key::F);
    assert_eq!(game.shown_area(), None);
}

#[test]
fn painting_has_no_gaps_and_panels_never_paint() {
    let mut game = Game::new(empty(40, 40, 2));
    game.key(Key::Num2);
    game.drag_cells((2, 5), (31, 5));
    assert_eq!(game.world().populations(), [0, 30]);
    game.drag(PointerButton::Secondary, game.at((10, 5)), game.at((19, 5)));
    assert_eq!(game.world().populations(), [0, 20]);
    // Zoomed in, the world lies under every panel.
    game.with(|interface, grid| interface.view.zoom_at(interface.view.screen.center(), 9.0, grid.world().grid.area()));
    for panel in [(1130.0, 690.0), (500.0, 20.0), (25.0, 560.0), (600.0, 622.0)] {
        game.drag(PointerButton::Primary, panel.into(), game.at((20, 20)));
    }
    game.click("More");
    game.drag_cells((20, 20), (20, 20));
    assert_eq!(game.world().populations(), [0, 20]);
    game.click("Undo");
    assert_eq!(game.world().populations(), [0, 30]);
}

#[test]
fn the_species_panel_edits_the_world() {
    let mut game = Game::new(soup(60, 60, 2, 1));
    game.click("Add species");
    game.click("Born with 6 kin");
    game.click("Survives with 2 kin");
    assert_eq!(game.world().species[2].rule.to_string(), "B36/S3");
    game.click("Rule");
    game.click("Maze");
    assert_eq!(game.world().species[2].rule.name(), Some("Maze"));
    game.harness.get_by_role(egui::accesskit::Role::TextInput).click();
    game.settle();
    game.harness.event(egui::Event::Text("Fern".into()));
    game.key(Key::Space);
    game.key(Key::Enter);
    assert!(game.world().species[2].name.as_deref() == Some("Fern") && !game.grid().sandbox.is_playing());
    let embers = game.world().populations()[1];
    game.click("Tide");
    game.click("Remove");
    game.click("Invasion");
    game.click("Wrap");
    assert_eq!(
        (game.world().populations(), game.world().invasion, game.world().edges),
        (vec![embers, 0], true, Edges::Wrap)
    );
}

#[test]
fn seeding_the_gallery_and_surprise_start_new_worlds() {
    let mut game = Game::new(soup(60, 60, 3, 1));
    game.click("Seed");
    game.click("Small");
    game.click("Seed a new world");
    assert_eq!((game.world().grid.area(), game.world().species.len()), (Rect::new(0, 0, 64, 40), 3));
    let population = game.world().grid.population();
    game.click("Usual");
    game.click("Resize this one");
    assert_eq!((game.world().grid.width(), game.world().grid.population()), (144, population));
    game.click("Worlds");
    game.click("Crossfire");
    assert!(game.world().about.name == "Crossfire" && game.grid().sandbox.is_playing());
    game.click("Surprise me");
    assert!(game.world().about.name.is_empty() && game.world().species.iter().any(|species| !species.is_plain()));
}

#[test]
fn a_stamp_turns_and_stays_armed_until_escape() {
    let mut game = Game::new(empty(40, 40, 1));
    game.click("Patterns");
    game.click("Glider");
    game.drag_cells((10, 20), (10, 20));
    game.key(Key::X);
    game.drag_cells((30, 20), (30, 20));
    assert_eq!(game.world().grid.crop(Rect::new(9, 19, 23, 3)), pattern("bo19bo$2bo17bo$3o17b3o!"));
    game.key(Key::Escape);
    game.drag_cells((20, 30), (20, 30));
    assert_eq!(game.world().grid.population(), 11);
}

#[test]
fn a_selection_moves_turns_recolours_fills_and_clears() {
    let mut world = empty(40, 40, 2);
    world.grid.paste(&pattern("5o$o!"), 10, 20);
    let mut game = Game::new(world);
    game.click("Select");
    game.drag_cells((10, 20), (14, 22));
    game.drag_cells((11, 21), (21, 26));
    game.key(Key::R);
    assert_eq!((game.world().grid.bounds(), game.world().grid.population()), (Some(Rect::new(22, 24, 2, 5)), 6));
    game.key(Key::Num2);
    game.click("Recolour");
    assert_eq!(game.world().populations(), [0, 6]);
    game.click("Fill");
    assert_eq!(game.world().populations(), [0, 15]);
    game.key(Key::Delete);
    assert_eq!(game.world().populations(), [0, 0]);
}

#[test]
fn the_timeline_goes_back_and_a_settled_world_offers_a_sprinkle() {
    let start = World { iterations: 4_000_000, ..soup(30, 30, 2, 2) };
    let mut game = Game::new(World { iterations: 0, ..start.clone() });
    game.folder.save("long.xml", &start);
    game.open("long.xml");
    game.click("Run 4,000,000 more");
    wait_for("the notice", || {
        game.harness.step();
        game.shows("since generation")
    });
    game.settle();
    assert_eq!(game.world(), &advanced(&start, 4_000_000));
    game.click("Sprinkle");
    assert!(game.grid().sandbox.is_playing() && !game.shows("since generation"));
    game.click("Timeline");
    assert!(game.world().generation.abs_diff(2_000_000) < 50_000);
    assert_eq!(game.world(), &advanced(&start, game.world().generation));
}

#[test]
fn a_bad_file_shows_its_cause_and_counting_from_one_is_offered() {
    let start = soup(20, 20, 2, 1);
    let mut game = Game::new(start.clone());
    fs::write(game.folder.path("one.xml"), "<life><world><cells>3</cells></world><organisms><organism><x_pos>3</x_pos><y_pos>1</y_pos></organism></organisms></life>").unwrap();
    game.open("one.xml");
    assert!(game.shows("one.xml: line 1: <x_pos> is 3") && game.world() == &start);
    game.click("Count from 1");
    assert!(game.world().grid.get(2, 0).is_some() && game.shows("has no <species>"));
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut game = Game::new(empty(9, 9, 1));
    game.folder.save("mine.xml", &empty(20, 20, 1));
    game.open("mine.xml");
    game.drag_cells((5, 15), (7, 15));
    for (answer, closes) in [("Cancel", false), ("Save and close", true)] {
        game.with(Interface::ask_to_close);
        game.settle();
        game.click(answer);
        assert_eq!(game.interface().may_close(game.grid()), closes);
    }
    assert_eq!(game.folder.open("mine.xml").grid.population(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_a_plain_message() {
    let said = Folder::new().expect(1, "").err;
    assert!(said.starts_with("error: the game found no display") && said.lines().count() == 1, "{said}");
}
