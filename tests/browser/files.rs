//! Upload and Download.

use kindred::world::{Edges, Layout, MAX_ITERATIONS, Rect, Seeding, World};

use crate::{
    driver::{Device::Desktop, key::END},
    folder::wait_for,
    page::{BLINKER, Page},
};

fn soup(width: u32, height: u32, density: f64) -> World {
    Seeding { width, height, species: 2, density, layout: Layout::Mixed, seed: 3 }.world()
}

#[test]
fn a_world_goes_up_steps_and_comes_down() {
    let page = Page::empty(Desktop);
    let mut world = World { edges: Edges::Wall, invasion: true, generation: 41, ..soup(60, 40, 0.4) };
    world.species_mut()[0].name = Some("<img src=x>".into());
    world.species_mut()[1].rule = "B36/S23".parse().unwrap();
    page.folder.save("mine.rle", &world);
    page.upload("mine.rle");
    page.wait_to_see("<img src=x>");
    assert_eq!(page.script("return document.images.length"), 0);
    page.click("#step");
    page.folder.expect(0, "run mine.rle -n 1");
    assert_eq!(page.download("world.xml"), page.folder.open("out.xml"));
}

#[test]
fn randomise_keeps_terrain_in_place_and_seeds_none() {
    let page = Page::empty(Desktop);
    let mut world = soup(60, 40, 0.0);
    world.species_mut()[0].name = Some("Stone".into());
    world.species_mut()[0].terrain = true;
    world.species_mut()[1].eats.insert(1.into());
    world.grid_mut().fill(Rect::new(10, 10, 40, 3), Some(0));
    page.folder.save("walls.rle", &world);
    page.upload("walls.rle");
    page.wait_to_see("Stone");
    page.click("#randomise");
    let mut seeded = page.download("world.xml");
    assert!(seeded.grid().population_of(1) > 500);
    seeded.grid_mut().relabel(|id| (id == 0).then_some(id));
    assert_eq!(seeded.inhabitants, world.inhabitants);
}

#[test]
fn an_upload_while_playing_is_not_stepped() {
    let page = Page::open(Desktop);
    let mut world = soup(60, 40, 0.4);
    world.species_mut()[0].name = Some("Newcomer".into());
    page.folder.save("mine.xml", &world);
    page.type_into("#speed", &END.to_string());
    // Holding the upload back for some frames gives the player every chance to ask for a step behind it.
    page.script(
        "const send = fetch;
         window.fetch = async (path, options) => {
             if (path.includes('run')) for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame);
             return send(path, options);
         }",
    );
    page.upload("mine.xml");
    page.wait_to_see("Newcomer");
    assert_eq!(page.download("world.xml"), world);
}

#[test]
fn download_keeps_the_iterations_left_and_the_generation_exactly() {
    let page = Page::empty(Desktop);
    let world =
        World { iterations: MAX_ITERATIONS, generation: u64::MAX - 2, counts_from_one: true, ..soup(9, 9, 0.0) };
    page.folder.save("mine.xml", &world);
    page.upload("mine.xml");
    page.wait_to_see("9 × 9");
    page.click("#step");
    assert_eq!(page.download("world.xml"), World { iterations: MAX_ITERATIONS - 1, generation: u64::MAX - 1, ..world });
}

#[test]
fn a_crowded_world_comes_down_in_a_file_that_goes_up_again() {
    let page = Page::empty(Desktop);
    let world = World { iterations: 5, ..soup(800, 800, 0.8) };
    page.folder.save("mine.rle", &world);
    page.upload("mine.rle");
    page.wait_to_see("800 × 800");
    assert_eq!(page.download("world.rle"), world);
    page.click("#undo");
    page.wait_to_see("96 × 54");
    page.upload("world.rle");
    page.wait_to_see("800 × 800");
}

#[test]
fn a_cut_short_file_replaces_the_drawing_only_when_asked_to() {
    let page = Page::with_blinker(Desktop);
    page.upload_text("cut.rle", "x = 5, y = 5\n5o$2b");
    page.wait_to_see("cut short");
    assert_eq!(page.lit(), BLINKER);
    page.click("#message .primary");
    page.wait_to_see("Tide 5");
}

#[test]
fn other_warnings_are_shown() {
    let page = Page::empty(Desktop);
    page.upload_text("odd.xml", "<life><world><cells>7</cells><weather/></world></life>");
    page.wait_to_see("7 × 7");
    assert!(page.text("#message").contains("weather"));
}

#[test]
fn each_remedy_is_a_button() {
    let page = Page::empty(Desktop);
    let from_one = "<life><world><cells>2</cells></world>\
                    <organisms><organism><x_pos>2</x_pos><y_pos>1</y_pos></organism></organisms></life>";
    for (name, text, size) in [
        ("from-one.xml", from_one, "2 × 2"),
        ("tight.rle", "x = 5, y = 1, rule = B3/S23:P3,3\n5o!", "5 × 1"),
        ("vast.rle", "x = 1, y = 1, rule = B3/S23:P2000,2000\no!", "1024 × 1024"),
    ] {
        page.upload_text(name, text);
        page.wait_to_see(name);
        let message = page.text("#message");
        assert!(!message.contains('?') && !message.contains("--"), "{message}");
        page.click("#message .primary");
        wait_for(size, || page.text("#open-settings") == size);
    }
}

#[test]
fn fields_of_a_species_that_the_page_does_not_know_go_back_to_the_server() {
    let page = Page::empty(Desktop);
    // Stands in for a server whose species have one more field.
    page.script(
        "const send = fetch;
         window.fetch = async (path, options) => {
             const asked = JSON.parse(options.body);
             window.sent = asked.species[0].habit;
             asked.species.forEach((kind) => delete kind.habit);
             const answer = await (await send(path, {...options, body: JSON.stringify(asked)})).json();
             answer.species[0].habit = {eats: ['2']};
             return Response.json(answer);
         }",
    );
    page.click("#add");
    page.wait_to_see("Rose");
    page.click("#randomise");
    page.drag([1, 1], [2, 2]);
    page.click("#step");
    wait_for("the field", || page.script("return window.sent")["eats"][0] == "2");
}
