//! Drawing and looking, by mouse, touch and keyboard.

use serde_json::json;

use crate::{
    driver::{
        Device::{Desktop, Phone},
        key::{CONTROL, DELETE, DOWN, ENTER, LEFT, RIGHT, SHIFT},
    },
    folder::wait_for,
    page::{BLINKER, Page, TURNED_BLINKER, stroke},
};

#[test]
fn a_blinker_turns() {
    let page = Page::with_blinker(Desktop);
    assert_eq!(page.lit(), BLINKER);
    page.click("#step");
    page.wait_to_see("Generation 1");
    assert_eq!(page.lit(), TURNED_BLINKER);
}

#[test]
fn the_right_button_erases() {
    let page = Page::with_blinker(Desktop);
    page.act(&[stroke("mouse", "mouse", 2, page.place(BLINKER[1]), page.place(BLINKER[2]))]);
    assert_eq!(page.lit(), BLINKER[..1]);
}

#[test]
fn a_finger_draws_and_erases() {
    let page = Page::with_blinker(Phone);
    assert_eq!(page.lit(), BLINKER);
    page.click("#eraser");
    page.drag(BLINKER[1], BLINKER[2]);
    assert_eq!(page.lit(), BLINKER[..1]);
}

#[test]
fn a_pinch_zooms_and_draws_nothing() {
    let page = Page::with_blinker(Phone);
    let before = page.scale();
    let finger = |id, from, to| stroke(id, "touch", 0, page.place([from, 24]), page.place([to, 24]));
    page.act(&[finger("thumb", 12, 8), finger("index", 20, 24)]);
    assert!((page.scale() - 2 * before).abs() < before / 5, "from {before} to {}", page.scale());
    page.click("#fit");
    assert_eq!(page.lit(), BLINKER);
}

#[test]
fn the_wheel_zooms_around_the_pointer() {
    let page = Page::empty(Desktop);
    let before = page.scale();
    let [x, y] = page.place([40, 25]);
    let turn = json!({"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": -400});
    page.act(&[json!({"type": "wheel", "id": "wheel", "actions": [turn]})]);
    wait_for("the zoom", || page.scale() > 2 * before);
    page.act(&[stroke("mouse", "mouse", 0, [x, y], [x, y])]);
    assert_eq!(page.lit(), [[40, 25]]);
}

#[test]
fn the_move_tool_pans_and_draws_nothing() {
    let page = Page::empty(Desktop);
    page.click("#zoom-in");
    page.click("#zoom-in");
    page.click("#move");
    let target = page.place([52, 30]);
    page.drag([48, 27], [52, 30]);
    let reached = page.place([48, 27]);
    assert!(reached[0].abs_diff(target[0]) <= 1 && reached[1].abs_diff(target[1]) <= 1, "{reached:?} {target:?}");
    assert!(page.lit().is_empty());
}

#[test]
fn the_keyboard_draws_and_erases() {
    let page = Page::empty(Desktop);
    page.press(&['2', DOWN, ENTER]);
    let [x, y] = page.lit()[0];
    page.press_with(SHIFT, &[RIGHT, RIGHT, RIGHT]);
    page.press(&[DELETE, LEFT, LEFT, ENTER]);
    assert_eq!(page.lit(), [[x, y], [x + 2, y]]);
    assert!(page.shows("Ember 2"));
    page.press_with(CONTROL, &['z']);
    assert!(page.shows("Ember 3"));
}

#[test]
fn space_plays_whichever_button_was_last() {
    let page = Page::with_blinker(Desktop);
    page.click("#grid");
    page.press(&[' ']);
    assert_eq!(page.text("#play"), "Pause");
    page.click("#play");
    page.press(&[' ']);
    assert_eq!(page.text("#play"), "Pause");
    assert_eq!(page.script("return document.querySelector('#grid').ariaPressed"), "false");
}

#[test]
fn the_grid_can_be_hidden() {
    let page = Page::empty(Desktop);
    let colours_in_a_row = || {
        let script = "const canvas = document.querySelector('canvas');
                      const row = canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2 + 4, 60, 1);
                      return new Set(new Uint32Array(row.data.buffer)).size";
        page.script(script).as_u64().unwrap()
    };
    assert!(colours_in_a_row() > 1);
    page.click("#grid");
    assert_eq!(colours_in_a_row(), 1);
}

#[test]
fn the_hint_suits_the_device() {
    assert!(Page::open(Phone).text("#hint").contains("Pinch"));
    assert!(Page::open(Desktop).text("#hint").contains("Drag to draw"));
}

#[test]
fn a_new_size_keeps_the_drawing_centred() {
    let page = Page::with_blinker(Desktop);
    page.click("#open-settings");
    page.fill("#width", "100");
    page.fill("#height", "60");
    page.click("#apply");
    page.wait_to_see("100 × 60");
    assert_eq!(page.lit(), BLINKER.map(|[x, y]| [x + 2, y + 3]));
}

#[test]
fn a_size_that_the_server_would_refuse_is_not_taken() {
    let page = Page::empty(Desktop);
    page.click("#open-settings");
    page.fill("#width", "2000");
    page.fill("#height", "2000");
    page.click("#apply");
    page.click("#cancel");
    assert!(page.shows("96 × 54"));
}
