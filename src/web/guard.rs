//! Keeps other sites' pages, which a browser on this machine will run, from using a server meant for this machine.

use std::net::IpAddr;

use axum::{
    extract::Request,
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::Response,
};

use super::Refusal;

/// The port of a header that names this machine after `scheme`.
fn local_port(value: &HeaderValue, scheme: &str) -> Option<u16> {
    let authority: Authority =
        value.to_str().ok()?.strip_prefix(scheme).filter(|text| !text.contains('@'))?.parse().ok()?;
    let host = authority.host();
    let is_local = host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
    is_local.then(|| authority.port_u16().unwrap_or(80))
}

pub(super) async fn only_from_this_machine(request: Request, next: Next) -> Result<Response, Refusal> {
    let refuse = |why: &str| Refusal::new(StatusCode::FORBIDDEN, why);
    // Any port will do, since a tunnel may come in on another.
    let port = request
        .headers()
        .get(header::HOST)
        .and_then(|host| local_port(host, ""))
        .ok_or_else(|| refuse("the Host header must name this machine"))?;
    if request.headers().get(header::ORIGIN).is_some_and(|origin| local_port(origin, "http://") != Some(port)) {
        return Err(refuse("the Origin header must be this server"));
    }
    Ok(next.run(request).await)
}
