//! Nothing loses the drawing.

use serde_json::json;

use crate::{
    driver::Device::Desktop,
    page::{BLINKER, Page},
};

#[test]
fn reload_keeps_the_drawing() {
    let page = Page::with_blinker(Desktop);
    page.post("/refresh", &json!({}));
    page.wait_to_see("Tide 3");
    assert_eq!(page.lit(), BLINKER);
    assert_eq!(page.text("#play"), "Play");
}

#[test]
fn back_keeps_the_drawing() {
    let page = Page::with_blinker(Desktop);
    page.go("about:blank");
    page.post("/back", &json!({}));
    page.wait_to_see("Tide 3");
    assert_eq!(page.lit(), BLINKER);
}

#[test]
fn whatever_replaces_the_drawing_can_be_undone() {
    let page = Page::with_blinker(Desktop);
    for button in ["#randomise", "#clear"] {
        page.click(button);
        assert_ne!(page.lit(), BLINKER);
        page.click("#undo");
        assert_eq!(page.lit(), BLINKER);
    }
    page.upload_text("block.rle", "2o$2o!");
    page.wait_to_see("Tide 4");
    page.click("#undo");
    assert_eq!(page.lit(), BLINKER);
    page.click("#redo");
    assert!(page.shows("Tide 4"));
}

#[test]
fn a_whole_run_is_undone_at_once_even_after_a_reload() {
    let page = Page::with_blinker(Desktop);
    (0..3).for_each(|_| page.click("#step"));
    page.wait_to_see("Generation 3");
    page.post("/refresh", &json!({}));
    page.wait_to_see("Generation 3");
    page.click("#undo");
    assert!(page.shows("Generation 0"));
    assert_eq!(page.lit(), BLINKER);
}

#[test]
fn a_damaged_store_gives_a_new_world() {
    let page = Page::empty(Desktop);
    // Any other file of the server's shares the page's stores.
    page.go(&format!("http://{}/page.css", page.server.address));
    page.script(
        r#"for (const store of [sessionStorage, localStorage])
               store.setItem(store.key(0), '{"grid": [[9]], "species": [{}]}')"#,
    );
    page.go(&format!("http://{}/", page.server.address));
    page.wait_to_see("Ember");
}
