//! The page's files, which are built into the program.

use axum::{Router, http::header, routing::get};

use super::answer::with_type;

/// The path and the text of each named file.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../../assets/web/", $name)))),*]
    };
}

const SCRIPTS: &[(&str, &str)] = &files![
    "api.js",
    "board.js",
    "camera.js",
    "connection.js",
    "controls.js",
    "cursor.js",
    "dom.js",
    "files.js",
    "history.js",
    "json.js",
    "keys.js",
    "notices.js",
    "page.js",
    "painter.js",
    "player.js",
    "pointers.js",
    "queue.js",
    "settings.js",
    "species.js",
    "state.js",
    "storage.js",
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    // A script cached from another version would not fit the rest.
    let file = |content_type: &'static str, text: &'static str| {
        get(move || async move { with_type(content_type, ([(header::CACHE_CONTROL, "no-cache")], text)) })
    };
    let mut routes = Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("../../assets/web/index.html")))
        .route("/page.css", file("text/css; charset=utf-8", include_str!("../../assets/web/page.css")));
    for (path, text) in SCRIPTS {
        routes = routes.route(path, file("text/javascript; charset=utf-8", text));
    }
    routes
}
