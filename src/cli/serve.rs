//! `kindred serve`

use std::{
    net::{IpAddr, Ipv4Addr, TcpListener},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::value_parser;

use super::say;
use crate::web::{self, Limits};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred serve --port 8080\n  curl -d '{\"grid\": \
     [[0,0,0],[1,1,1],[0,0,0]], \"edges\": \"wall\"}' localhost:8080/api/step")]
pub struct Serve {
    /// The port; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on. There is no login, so anyone who can reach it can use it
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The longest that one request may run
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=86_400))]
    max_seconds: u64,
    /// The most long requests at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    max_jobs: u8,
}

impl Serve {
    pub fn execute(self) -> Result<()> {
        let listener = TcpListener::bind((self.host, self.port))
            .with_context(|| format!("cannot listen on port {} of {}", self.port, self.host))?;
        let limits = Limits { time: Duration::from_secs(self.max_seconds), jobs: self.max_jobs.into() };
        say(&format!("serving on http://{}/", listener.local_addr()?));
        say(&format!("limits: {limits}"));
        Ok(web::serve(listener, limits)?)
    }
}
