//! The HTTP API and its page.

mod answer;
mod connections;
mod endpoints;
mod guard;
mod json_world;
mod limits;
mod page;
mod query;
mod refusal;
mod warnings;

use std::{io, net::TcpListener, sync::Arc};

use axum::{http::StatusCode, middleware, routing::post};
pub use limits::Limits;

use self::{limits::Gate, refusal::Refusal};

/// Serves until the process ends.
pub fn serve(listener: TcpListener, limits: Limits) -> io::Result<()> {
    let mut routes = page::routes()
        .route("/api/step", post(endpoints::step))
        .route("/api/run", post(endpoints::run))
        .fallback(|| async { Refusal::new(StatusCode::NOT_FOUND, "there is only /, POST /api/step and POST /api/run") })
        .method_not_allowed_fallback(|| async {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the page takes GET, and the API takes POST")
        })
        .with_state(Arc::new(Gate::new(limits)));
    if listener.local_addr()?.ip().is_loopback() {
        routes = routes.layer(middleware::from_fn(guard::only_from_this_machine));
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime.block_on(connections::accept(listener, routes, limits.time))
}
