//! Accepts connections, and ends those that stall. `axum::serve` has no limits on time.

use std::{io, net::TcpListener, time::Duration};

use axum::{Router, http::StatusCode, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{io::AsyncWriteExt, net::TcpStream};
use tokio_io_timeout::TimeoutStream;

use super::Refusal;

pub async fn accept(listener: TcpListener, routes: Router, patience: Duration) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        // Unlike the listener's own, this one waits out errors such as having too many files open.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(converse(stream, routes.clone(), patience));
    }
}

async fn converse(stream: TcpStream, routes: Router, patience: Duration) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut stream = TimeoutStream::new(stream);
    // An answer that nobody takes would hold its memory for ever.
    stream.set_write_timeout(Some(patience));
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(routes));
    let is_late = (&mut connection).await.is_err_and(|error| error.is_timeout());
    let parts = connection.into_parts();
    // Hyper says nothing when headers are late. That suits only an idle connection, which has asked nothing.
    if is_late && !parts.read_buf.trim_ascii().is_empty() {
        parts.io.into_inner().write_all(late_headers(patience).as_bytes()).await?;
    }
    Ok(())
}

fn late_headers(patience: Duration) -> String {
    let status = StatusCode::REQUEST_TIMEOUT;
    let body = Refusal::new(status, format!("the headers did not arrive within the limit of {patience:?}")).to_json();
    let length = body.len();
    format!(
        "HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}"
    )
}
