//! The game's own plugins and schedule, with no window and nothing drawn.

use std::time::Duration;

use bevy::{
    camera::RenderTargetInfo,
    ecs::component::Mutable,
    input::InputPlugin,
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::{ExitCondition, WindowCloseRequested},
};
use bevy_egui::{
    EguiOutput, EguiPlugin,
    egui::{self, Key, Modifiers, PointerButton, Pos2},
    input::EguiInputEvent,
};
use kindred::{
    game::{
        self,
        board::{
            EntityLimit,
            organisms::{Age, EntityArea, Position, Species},
        },
        grid::Grid,
        messages::{ClipboardRequest, OpenFile, Pasted},
        persistence::{DataFolder, Preferences},
        probe::{self, Widget},
        sandbox::SandboxState,
        ui::Screen,
        view::View,
    },
    play::{sandbox::Sandbox, store::Store},
    world::{self, Rect, World},
};

use crate::folder::{Folder, wait_for};

pub struct Game {
    pub app: App,
    pub folder: Folder,
    camera: Entity,
}

/// Stands in for the desktop's.
#[derive(Resource, Default)]
pub struct Clipboard(pub String);

fn serve_clipboard(
    mut requests: ResMut<Messages<ClipboardRequest>>,
    mut clipboard: ResMut<Clipboard>,
    mut pasted: MessageWriter<Pasted>,
) {
    for request in requests.drain() {
        match request {
            ClipboardRequest::Write(text) => clipboard.0 = text,
            ClipboardRequest::Read => _ = pasted.write(Pasted(clipboard.0.clone())),
        }
    }
}

impl Game {
    pub fn new(world: World) -> Self {
        Self::in_folder(Folder::new(), world)
    }

    pub fn in_folder(folder: Folder, world: World) -> Self {
        let mut app = App::new();
        let window = WindowPlugin { close_when_requested: false, exit_condition: ExitCondition::DontExit, ..default() };
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), InputPlugin, window, StatesPlugin));
        app.init_asset::<Image>().init_asset::<Shader>().init_asset::<Mesh>().add_plugins(EguiPlugin::default());
        app.insert_resource(DataFolder(Store::at(&folder.path("home"))));
        app.insert_resource(SandboxState(Sandbox::new(world))).add_plugins(game::plugin);
        app.init_resource::<Clipboard>().add_systems(PostUpdate, serve_clipboard);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        app.world_mut().resource_mut::<Preferences>().has_seen_welcome = true;
        app.finish();
        let camera = app.world_mut().query_filtered::<Entity, With<Camera>>().single(app.world()).unwrap();
        let mut game = Self { app, folder, camera };
        game.resize(1280, 720);
        game.frames(1);
        game.get::<Screen>().context.enable_accesskit();
        game.settle();
        game
    }

    /// Ends the game with no notice, as Cmd+Q does, and starts it again.
    pub fn restart(self, world: World) -> Self {
        drop(self.app);
        Self::in_folder(self.folder, world)
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let target = RenderTargetInfo { physical_size: UVec2::new(width, height), scale_factor: 1.0 };
        self.app.world_mut().get_mut::<Camera>(self.camera).unwrap().computed.target_info = Some(target);
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn get_mut<R: Resource<Mutability = Mutable>>(&mut self) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn world(&self) -> &World {
        self.get::<Grid>().world()
    }

    pub fn sandbox(&self) -> &Sandbox {
        self.get::<SandboxState>()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs frames until background work is done, then checks the entities.
    pub fn settle(&mut self) {
        self.frames(3);
        wait_for("background work", || {
            self.frames(1);
            self.sandbox().busy_with().is_none()
        });
        self.frames(2);
        self.assert_entities_equal_grid();
    }

    pub fn widgets(&self) -> Vec<Widget> {
        probe::widgets(self.app.world().get::<EguiOutput>(self.camera).unwrap())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.widgets().iter().any(|widget| widget.label.contains(text))
    }

    /// The middle of the lowest button with this label, or else of the lowest other widget.
    pub fn place_of(&self, label: &str) -> Pos2 {
        let widgets = self.widgets();
        let found = widgets.iter().filter(|widget| widget.label == label).max_by_key(|widget| widget.is_button);
        let labels = || widgets.iter().map(|widget| &widget.label).collect::<Vec<_>>();
        found.unwrap_or_else(|| panic!("no {label:?} among {:?}", labels())).rect.center()
    }

    pub fn at(&self, (x, y): (i32, i32)) -> Pos2 {
        self.get::<View>().screen_from_world((f64::from(x) + 0.5, f64::from(y) + 0.5))
    }

    /// Queues an event for the next frame.
    pub fn send(&mut self, event: egui::Event) {
        self.app.world_mut().write_message(EguiInputEvent { context: self.camera, event });
    }

    pub fn send_key(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    pub fn hover(&mut self, position: Pos2) {
        self.send(egui::Event::PointerMoved(position));
        self.frames(1);
    }

    /// Moves the pointer, then presses or releases a button there.
    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.hover(pos);
        self.send(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.frames(1);
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(button, from, true);
        self.button(button, to, false);
        self.settle();
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(PointerButton::Primary, self.at(from), self.at(to));
    }

    /// Scrolls to it first, if it is beyond the window.
    pub fn click(&mut self, label: &str) {
        let room = self.get::<Screen>().window.shrink(14.0);
        let mut place = self.place_of(label);
        if !room.contains(place) {
            self.hover(egui::pos2(place.x, room.bottom() - 30.0));
            let delta = egui::vec2(0.0, room.center().y - place.y);
            let unit = egui::MouseWheelUnit::Point;
            let phase = egui::TouchPhase::Move;
            self.send(egui::Event::MouseWheel { unit, delta, phase, modifiers: Modifiers::NONE });
            self.frames(20);
            place = self.place_of(label);
        }
        self.drag(PointerButton::Primary, place, place);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.send_key(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn type_into(&mut self, field: &str, text: &str) {
        self.click(field);
        self.send(egui::Event::Text(text.into()));
        self.settle();
    }

    pub fn paste(&mut self, text: &str) {
        self.get_mut::<Clipboard>().0 = text.into();
        self.press(Modifiers::COMMAND, Key::V);
    }

    pub fn open(&mut self, name: &str) {
        let path = self.folder.path(name);
        self.app.world_mut().write_message(OpenFile(path));
        self.settle();
    }

    pub fn ask_to_close(&mut self) {
        self.app.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        self.settle();
    }

    pub fn entities(&mut self) -> Vec<(Position, u8, Entity, Age)> {
        let world = self.app.world_mut();
        let mut query = world.query_filtered::<(&Position, &Species, Entity, &Age), With<Sprite>>();
        let mut entities: Vec<_> =
            query.iter(world).map(|(at, species, entity, age)| (*at, species.0, entity, *age)).collect();
        entities.sort_by_key(|entity| entity.0);
        entities
    }

    pub fn shown_area(&self) -> Option<Rect> {
        self.get::<EntityArea>().0
    }

    pub fn assert_entities_equal_grid(&mut self) {
        let entities: Vec<_> = self.entities().into_iter().map(|(at, species, ..)| (at.x, at.y, species)).collect();
        let grid = self.world().grid();
        assert_eq!(entities, grid.organisms(self.shown_area().unwrap_or_default()));
        assert!(grid.population() > EntityLimit::LEAST * 7 / 8 || entities.len() as u64 == grid.population());
    }
}

pub fn empty(width: u32, height: u32, species: usize) -> World {
    World::new(world::CellGrid::new(width, height), species)
}
