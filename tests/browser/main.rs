//! The web page in headless Chromium: `cargo test --release --test browser`. Needs chromium and chromedriver.

#![allow(dead_code, reason = "the helpers are shared with other tests")]

mod drawing;
mod driver;
mod files;
#[path = "../suite/folder.rs"]
mod folder;
mod keeping;
mod page;
#[path = "../suite/server.rs"]
mod server;
mod trouble;
