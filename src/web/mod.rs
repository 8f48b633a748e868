//! The HTTP API and its page.

mod board;
mod guard;
mod limits;

use std::{io, net::TcpListener, sync::Arc};

use axum::{
    Router,
    extract::{Query, Request, State, rejection::QueryRejection},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
};
pub use limits::Limits;
use serde::Deserialize;

use self::{board::Board, limits::Gate};
use crate::{
    engine::{Engine, Stop},
    formats::{self, Format, Output, ReadOptions, excerpt},
    world::{MAX_ITERATIONS, Progress, Species, World},
};

/// A request that is turned down, as `{"error": "…"}`.
#[derive(Debug)]
struct Refusal(StatusCode, String);

impl Refusal {
    fn bad(why: impl std::fmt::Display) -> Self {
        Self(StatusCode::BAD_REQUEST, excerpt(&why.to_string(), 400))
    }

    fn too_large(why: impl Into<String>) -> Self {
        Self(StatusCode::PAYLOAD_TOO_LARGE, why.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, with_type("application/json", serde_json::json!({ "error": self.1 }).to_string())).into_response()
    }
}

fn with_type(content_type: &'static str, body: impl IntoResponse) -> Response {
    let policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";
    (
        [
            (header::CONTENT_TYPE, content_type),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CONTENT_SECURITY_POLICY, policy),
        ],
        body,
    )
        .into_response()
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, limits: Limits) -> io::Result<()> {
    let mut routes = Router::new()
        .route(
            "/",
            get(|| async { with_type("text/html; charset=utf-8", include_str!("../../assets/web/index.html")) }),
        )
        .route(
            "/page.js",
            get(|| async { with_type("text/javascript; charset=utf-8", include_str!("../../assets/web/page.js")) }),
        )
        .route("/api/step", post(step))
        .route("/api/run", post(run))
        .fallback(|| async {
            Refusal(StatusCode::NOT_FOUND, "there is only /, POST /api/step and POST /api/run".into())
        })
        .method_not_allowed_fallback(|| async {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, "the page takes GET, and the API takes POST".into())
        })
        .with_state(Arc::new(Gate::new(limits)));
    if listener.local_addr()?.ip().is_loopback() {
        routes = routes.layer(middleware::from_fn(guard::only_from_this_machine));
    }
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes).await
    })
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Json,
    Xml,
}

/// The query string of either endpoint.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wishes {
    format: Option<Shape>,
    iterations: Option<u64>,
    seed: Option<u32>,
    /// These two are for files.
    origin: Option<u8>,
    size: Option<String>,
}

type Asked = Result<Query<Wishes>, QueryRejection>;

fn wishes(asked: Asked) -> Result<Wishes, Refusal> {
    asked.map(|Query(wishes)| wishes).map_err(|rejection| Refusal::bad(rejection.body_text()))
}

async fn step(State(gate): State<Arc<Gate>>, asked: Asked, request: Request) -> Result<Response, Refusal> {
    let wishes = wishes(asked)?;
    let (body, permit) = gate.receive(request, limits::MAX_GRID_BODY).await?;
    let parse = move || {
        let mut board: Board = serde_json::from_slice(&body).map_err(Refusal::bad)?;
        (board.iterations, board.seed) =
            (wishes.iterations.unwrap_or(board.iterations), wishes.seed.unwrap_or(board.seed));
        Ok(board)
    };
    let answer = move |board: Board, progress: &Progress| {
        let world = advanced(board.world()?, progress)?;
        match wishes.format.unwrap_or(Shape::Json) {
            Shape::Json => Board::of(&world, board.iterations, board.species.is_some()).map(Board::into_response),
            Shape::Xml => as_xml(&world, false),
        }
    };
    if permit.is_some() {
        return gate.work(permit, move |progress| answer(parse()?, progress)).await;
    }
    match parse()? {
        board if board.is_trivial() => answer(board, &Progress::new()),
        board => gate.work(None, move |progress| answer(board, progress)).await,
    }
}

async fn run(State(gate): State<Arc<Gate>>, asked: Asked, request: Request) -> Result<Response, Refusal> {
    let wishes = wishes(asked)?;
    let (body, permit) = gate.receive(request, limits::MAX_FILE_BODY).await?;
    let job = move |progress: &Progress| {
        let options = ReadOptions {
            iterations: wishes.iterations,
            seed: wishes.seed,
            counts_from_one: wishes.origin.map(|origin| origin == 1),
            size: wishes.size.as_deref().map(str::parse).transpose().map_err(Refusal::bad)?,
            max_bytes: limits::MAX_CELL_BYTES,
            ..ReadOptions::default()
        };
        let loaded = formats::read(&body[..], None, &options, progress).map_err(Refusal::bad)?;
        let world = advanced(loaded.world, progress)?;
        match wishes.format.unwrap_or(Shape::Xml) {
            Shape::Json => Board::of(&world, 0, true).map(Board::into_response),
            Shape::Xml => as_xml(&world, loaded.classic),
        }
    };
    gate.work(permit, job).await
}

fn advanced(mut world: World, progress: &Progress) -> Result<World, Refusal> {
    let (mut engine, generations) = (Engine::single_threaded(), world.iterations);
    if generations > MAX_ITERATIONS {
        return Err(Refusal::bad("iterations must be at most 2^63 - 1"));
    }
    engine.max_bytes = limits::MAX_CELL_BYTES;
    let refuse = |stop: Stop| Refusal(StatusCode::UNPROCESSABLE_ENTITY, stop.to_string());
    engine.advance_until(&mut world, generations, progress, None).map_err(refuse)?;
    Ok(world)
}

fn as_xml(world: &World, classic: bool) -> Result<Response, Refusal> {
    let line = |(species, count): (&Species, u64)| count * (90 + 5 * species.label.as_str().len() as u64);
    if world.species().iter().zip(world.populations()).map(line).sum::<u64>() > limits::MAX_ANSWER {
        return Err(Refusal::too_large(
            "the answer would be larger than the limit of 128 MiB, about a million organisms",
        ));
    }
    Ok(with_type("application/xml", Output { classic, ..Format::Xml.into() }.to_bytes(world)))
}
