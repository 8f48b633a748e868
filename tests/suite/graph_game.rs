//! The graph and the export dialog, through their widgets.

use bevy_egui::egui::{Event, Key};
use kindred::{
    game::sandbox::SandboxState,
    picture::{BOARD, Palette},
    world::World,
};

use crate::{
    app::Game,
    folder::wait_for,
    shots::{read_gif, read_png},
    support::{advanced, soup},
};

/// A game whose exports go to its own folder, as that is where its world came from.
fn opened(world: &World, generation: u64) -> Game {
    let mut game = Game::new(world.clone());
    game.folder.save("soup.xml", world);
    game.open("soup.xml");
    game.get_mut::<SandboxState>().go_to(generation);
    game.settle();
    game
}

fn export(game: &mut Game, button: &str, name: &str) {
    game.click(button);
    game.send(Event::Text(name.into()));
    game.frames(2);
    game.key(Key::Enter);
    game.wait_to_see(&format!("Exported {name}"));
}

/// A world, and its graph of 100 generations with the pointer in the middle.
fn with_graph() -> (World, Game) {
    let world = soup(60, 40, 2, 1);
    let mut game = opened(&world, 100);
    assert!(!game.shows("Log scale"));
    game.click("Graph");
    game.wait_to_see("Graph: Population");
    wait_for("the replay", || {
        game.hover(game.place_of("Graph: Population"));
        game.shows("Generation 50")
    });
    (world, game)
}

#[test]
fn the_graph_reads_out_under_the_pointer_and_never_paints() {
    let (world, mut game) = with_graph();
    assert!(game.shows(&advanced(&world, 50).grid().population_of(0).to_string()));
    game.click("Graph: Population");
    assert_eq!(game.world(), &advanced(&world, 100), "a click on the graph does not paint");
}

#[test]
fn the_graph_exports_its_numbers() {
    let (_, mut game) = with_graph();
    export(&mut game, "CSV…", "numbers");
    let table = std::fs::read_to_string(game.folder.path("numbers.csv")).unwrap();
    assert!(table.starts_with("generation,Tide,Ember,Tide births,") && table.lines().count() == 102, "{table}");
}

#[test]
fn the_graph_exports_a_slide_without_its_hidden_curves() {
    let (world, mut game) = with_graph();
    game.click("Curve of Ember");
    export(&mut game, "PNG…", "slide");
    let slide = read_png(&game.folder, "slide.png");
    let pixels_of =
        |id| slide.pixels.iter().filter(|&&pixel| pixel == Palette::of(world.species()).color(id).0).count();
    assert_eq!((slide.width, slide.height), (1920, 1080));
    assert!(pixels_of(0) > 2000 && pixels_of(1) == 0);
    assert!(slide.pixels[..1920 * 90].iter().filter(|pixel| pixel[0] > 150).count() > 500, "the title is written");
}

#[test]
fn the_graph_plots_one_species_against_another() {
    let (_, mut game) = with_graph();
    game.click("Log scale");
    game.click("One against another");
    assert!(game.shows("Graph: Ember against Tide"));
}

#[test]
fn escape_closes_the_graph_and_the_lab_opens_it() {
    let (_, mut game) = with_graph();
    game.key(Key::Escape);
    assert!(!game.shows("Log scale"));
    game.click("Lab");
    game.click("Open the graph");
    assert!(game.shows("Log scale"));
}

#[test]
fn the_dialog_exports_what_it_previews() {
    let mut game = opened(&soup(64, 40, 2, 1), 30);
    game.key(Key::S);
    game.drag_cells((10, 10), (41, 25));
    game.click("More");
    game.click("Export a PNG…");
    game.click("Legend");
    game.wait_to_see("1,920 × 960 pixels");
    export(&mut game, "Export…", "part");
    let picture = read_png(&game.folder, "part.png");
    assert_eq!((picture.width, picture.height), (1920, 960));
    for (x, y) in kindred::world::Rect::new(0, 0, 32, 16).points() {
        let middle = picture.pixels[(60 * y as usize + 30) * 1920 + 60 * x as usize + 30];
        assert_eq!(middle.iter().any(|&value| value > 130), game.world().grid().get(10 + x, 10 + y).is_some());
    }

    game.click("More");
    game.click("Record a GIF…");
    ["World", "Small", "Last frame"].into_iter().for_each(|choice| game.click(choice));
    game.type_into("Generations", "7");
    game.wait_to_see("640 × 436 pixels, every generation");
    export(&mut game, "Export…", "film");
    let frames = read_gif(&game.folder, "film.gif");
    assert_eq!((frames.len(), frames[0].height, game.world().generation), (8, 436, 30));
    assert!(frames[7].pixels[640 * 404..].iter().filter(|&&pixel| pixel != BOARD.0).count() > 500, "the legend");
}
