//! What one request may ask for, and keeping long ones from getting in the way of the rest.

use std::{fmt, sync::Arc, time::Duration};

use axum::{
    body::{Bytes, HttpBody},
    extract::Request,
    http::StatusCode,
    response::Response,
};
use http_body_util::LengthLimitError;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::refusal::{ApiRemedy, Refusal};
use crate::world::Progress;

pub const MAX_GRID_BODY: usize = 8 << 20;
pub const MAX_FILE_BODY: usize = 32 << 20;
/// In a grid sent or answered as JSON.
pub const MAX_GRID_CELLS: u64 = 1 << 20;
pub const MAX_CELL_BYTES: u64 = 64 << 20;
pub const MAX_ANSWER: u64 = 128 << 20;
/// A body up to this size is read without taking up a job.
const SMALL_BODY: u64 = 64 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For each of a request's headers, its body and its run, and for a pause in taking the answer.
    pub time: Duration,
    pub jobs: usize,
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let grid = MAX_GRID_BODY >> 20;
        let file = MAX_FILE_BODY >> 20;
        let cells = MAX_CELL_BYTES >> 20;
        write!(
            f,
            "{grid} MiB and 1,048,576 cells a grid, {file} MiB a file, {cells} MiB of cells, {:?} a \
             request, {} long ones at once",
            self.time, self.jobs
        )
    }
}

pub(super) struct Gate {
    limits: Limits,
    jobs: Arc<Semaphore>,
}

/// Cancels a job when its request is dropped: because time is up, or because the client has left.
struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        Self { limits, jobs: Arc::new(Semaphore::new(limits.jobs)) }
    }

    /// A free job, after a short wait so that a burst of quick ones is served rather than refused.
    async fn permit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let permit =
            timeout(Duration::from_millis(500), Arc::clone(&self.jobs).acquire_owned()).await.ok().and_then(Result::ok);
        permit.ok_or_else(|| {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("the limit of {} jobs at once is reached; try again shortly", self.limits.jobs),
            )
        })
    }

    /// Reads a body of at most `most` bytes. One that may be large takes its job first, which bounds the memory of all.
    pub async fn receive(
        &self,
        request: Request,
        most: usize,
    ) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Refusal> {
        let body = request.into_body();
        let too_large = || Refusal::too_large(format!("the body is larger than the limit of {} MiB", most >> 20));
        let permit = match body.size_hint().exact() {
            Some(size) if size > most as u64 => return Err(too_large()),
            Some(..=SMALL_BODY) => None,
            _ => Some(self.permit().await?),
        };
        let slow = |_| {
            Refusal::new(
                StatusCode::REQUEST_TIMEOUT,
                format!("the body did not arrive within the limit of {:?}", self.limits.time),
            )
        };
        let unread = |error: axum::Error| match error.into_inner() {
            cause if cause.is::<LengthLimitError>() => too_large(),
            _ => Refusal::bad("the body is cut short, or its chunks are malformed"),
        };
        let bytes = timeout(self.limits.time, axum::body::to_bytes(body, most)).await.map_err(slow)?.map_err(unread)?;
        Ok((bytes, permit))
    }

    /// Runs a job on a thread of its own, within the time limit.
    pub async fn work(
        &self,
        permit: Option<OwnedSemaphorePermit>,
        job: impl FnOnce(&Progress) -> Result<Response, Refusal> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let permit = if let Some(permit) = permit { permit } else { self.permit().await? };
        let guard = CancelOnDrop(Arc::default());
        let progress = Arc::clone(&guard.0);
        let thread = tokio::task::spawn_blocking(move || {
            let _held_until_done = permit;
            job(&progress)
        });
        let slow = |_| {
            Refusal::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                format!("it takes longer than the limit of {:?}", self.limits.time),
            )
            .with(ApiRemedy::FewerIterations)
        };
        timeout(self.limits.time, thread)
            .await
            .map_err(slow)?
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
    }
}
