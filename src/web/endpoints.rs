//! `POST /api/step` and `POST /api/run`.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::StatusCode,
    response::Response,
};

use super::{
    answer::{as_rle, as_xml, check_readable},
    json_world::JsonWorld,
    limits::{self, Gate},
    query::{QueryOptions, Shape},
    refusal::{ApiRemedy, Refusal},
    warnings::{self, Note},
};
use crate::{
    engine::{Engine, Stop},
    formats::{self, Format, ReadOptions},
    world::{MAX_ITERATIONS, Progress, World},
};

pub async fn step(State(gate): State<Arc<Gate>>, query: QueryOptions, request: Request) -> Result<Response, Refusal> {
    if query.origin.is_some() || query.size.is_some() {
        return Err(Refusal::bad("?origin and ?size are for the files that /api/run takes"));
    }
    let (body, permit) = gate.receive(request, limits::MAX_GRID_BODY).await?;
    let shape = query.format.unwrap_or(Shape::Json);
    let parse = move || {
        let mut board: JsonWorld = serde_json::from_slice(&body).map_err(Refusal::bad)?;
        board.iterations = query.iterations.unwrap_or(board.iterations);
        board.seed = query.seed.unwrap_or(board.seed);
        Ok::<_, Refusal>(board)
    };
    if permit.is_some() {
        return gate.work(permit, move |progress| step_board(&parse()?, shape, progress)).await;
    }
    match parse()? {
        board if board.is_trivial() => step_board(&board, shape, &Progress::new()),
        board => gate.work(None, move |progress| step_board(&board, shape, progress)).await,
    }
}

fn step_board(board: &JsonWorld, shape: Shape, progress: &Progress) -> Result<Response, Refusal> {
    let world = advanced(board.world()?, board.iterations, progress)?;
    match shape {
        Shape::Json => JsonWorld::of(&world, board.iterations, board.species.is_some()).map(JsonWorld::into_response),
        Shape::Xml => check_readable(&world, Format::Xml).and_then(|()| as_xml(&world, false)),
        Shape::Rle => check_readable(&world, Format::Rle).and_then(|()| as_rle(&world)),
    }
}

pub async fn run(State(gate): State<Arc<Gate>>, query: QueryOptions, request: Request) -> Result<Response, Refusal> {
    let (body, permit) = gate.receive(request, limits::MAX_FILE_BODY).await?;
    gate.work(permit, move |progress| run_file(&body, &query, progress)).await
}

fn run_file(file: &[u8], query: &QueryOptions, progress: &Progress) -> Result<Response, Refusal> {
    let options = ReadOptions {
        seed: query.seed,
        counts_from_one: query.origin.map(|origin| origin.is_one),
        size: query.size.as_deref().map(str::parse).transpose().map_err(Refusal::bad)?,
        max_bytes: limits::MAX_CELL_BYTES,
        ..ReadOptions::default()
    };
    let loaded = formats::read(file, None, &options, progress)?;
    let notes: Vec<Note> = loaded.warnings.iter().map(Note::of).collect();
    let iterations = query.iterations.unwrap_or(loaded.world.iterations);
    let world = advanced(loaded.world, iterations, progress)?;
    // `run --iterations` replaces the file's count, so what it writes has none left.
    let finished = World { iterations: 0, ..world.clone() };
    let mut response = match query.format.unwrap_or(Shape::Xml) {
        Shape::Xml => as_xml(&finished, loaded.classic)?,
        Shape::Rle => as_rle(&finished)?,
        Shape::Json => {
            let mut board = JsonWorld::of(&world, 0, true).map_err(|refusal| refusal.with(ApiRemedy::GiveSize))?;
            board.warnings.clone_from(&notes);
            board.into_response()
        }
    };
    warnings::attach(&notes, &mut response);
    Ok(response)
}

fn advanced(mut world: World, generations: u64, progress: &Progress) -> Result<World, Refusal> {
    if generations > MAX_ITERATIONS {
        return Err(Refusal::bad("iterations must be at most 2^63 - 1"));
    }
    let mut engine = Engine::single_threaded();
    engine.max_bytes = limits::MAX_CELL_BYTES;
    engine.advance_until(&mut world, generations, progress, None).map_err(|stop| {
        let refusal = Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, stop.to_string());
        if matches!(stop, Stop::Memory(_)) { refusal.with(ApiRemedy::AllowMoreMemory) } else { refusal }
    })?;
    Ok(world)
}
