//! `kindred serve` on a free port, and just enough HTTP to talk to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
};

use crate::folder::{Folder, Owned};

pub struct Server {
    _process: Owned,
    pub address: String,
}

impl Server {
    pub fn start(folder: &Folder, options: &str) -> Self {
        let (mut process, mut line) = (
            Owned(folder.command(&format!("serve --port 0 {options}")).stderr(Stdio::piped()).spawn().unwrap()),
            String::new(),
        );
        BufReader::new(process.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self {
            _process: process,
            address: line.trim().trim_start_matches("serving on http://").trim_end_matches('/').into(),
        }
    }
}

/// Sends a request such as `POST /path`. `headers` replace those of the same name.
pub fn send(address: &str, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
    let length = body.len().to_string();
    let usual = [("Host", address), ("Content-Length", &length)]
        .into_iter()
        .filter(|usual| headers.iter().all(|given| given.0 != usual.0));
    let lines: Vec<String> =
        usual.chain(headers.iter().copied()).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(format!("{request} HTTP/1.1\r\n{}\r\n{body}", lines.concat()).as_bytes()).unwrap();
    stream
}

/// The status and the body.
pub fn receive(stream: TcpStream) -> (u16, String) {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> =
        reader.by_ref().lines().map(|line| line.unwrap().to_lowercase()).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length:")).unwrap().trim().parse().unwrap();
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body).unwrap();
    (head[0].split(' ').nth(1).unwrap().parse().unwrap(), body)
}
