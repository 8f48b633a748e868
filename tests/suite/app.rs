//! The real app and its real panels, with no window.

use std::time::Duration;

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
    world::{self, Rect, World},
};

use crate::folder::{Folder, wait_for};

pub struct Game {
    pub harness: Harness<'static, App>,
    pub folder: Folder,
}

impl Game {
    pub fn new(world: World) -> Self {
        Self::in_folder(Folder::new(), world)
    }

    pub fn in_folder(folder: Folder, world: World) -> Self {
        let grid = Grid::new(Sandbox::new(world));
        let mut app = App::new();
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

    /// Moves the pointer, then presses or releases a button there.
    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.harness.event(egui::Event::PointerMoved(pos));
        self.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(button, from, true);
        self.button(button, to, false);
        self.settle();
    }

    /// Ends the game with no notice, as Cmd+Q does, and starts it again.
    pub fn restart(self, world: World) -> Self {
        drop(self.harness);
        Self::in_folder(self.folder, world)
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(PointerButton::Primary, self.at(from), self.at(to));
    }

    pub fn open(&mut self, name: &str) {
        let path = self.folder.path(name);
        self.with(|interface, grid| interface.open(grid, path));
        self.settle();
    }

    pub fn entities(&mut self) -> Vec<(Position, u8, Entity, Age)> {
        let world = self.harness.state_mut().world_mut();
        let mut query = world.query_filtered::<(&Position, &Species, Entity, &Age), With<Sprite>>();
        let mut entities: Vec<_> =
            query.iter(world).map(|(at, species, entity, age)| (*at, species.0, entity, *age)).collect();
        entities.sort_by_key(|entity| entity.0);
        entities
    }

    pub fn shown_area(&self) -> Option<Rect> {
        self.harness.state().world().resource::<Shown>().area
    }

    pub fn assert_entities_equal_grid(&mut self) {
        let entities: Vec<_> = self.entities().into_iter().map(|(at, species, ..)| (at.x, at.y, species)).collect();
        let grid = &self.world().grid();
        assert_eq!(entities, grid.organisms(self.shown_area().unwrap_or_default()));
        assert!(grid.population() > MAX_ENTITIES / 2 || entities.len() as u64 == grid.population());
    }
}

pub fn empty(width: u32, height: u32, species: usize) -> World {
    World::new(world::CellGrid::new(width, height), species)
}
