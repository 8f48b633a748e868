//! `kindred serve` on a free port, and just enough HTTP to talk to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
    time::Duration,
};

use crate::folder::{Folder, Owned};

pub struct Server {
    #[allow(dead_code, reason = "some tests only keep it alive")]
    pub process: Owned,
    pub address: String,
}

impl Server {
    pub fn start(folder: &Folder, options: &str) -> Self {
        Self::start_on("0", folder, options)
    }

    pub fn start_on(port: &str, folder: &Folder, options: &str) -> Self {
        let mut command = folder.command(&format!("serve --port {port} {options}"));
        let mut process = Owned(command.stderr(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("serving on http://").expect(&line).trim_end_matches('/').into();
        Self { process, address }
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

pub struct Answer {
    pub status: u16,
    head: Vec<String>,
    pub body: String,
}

impl Answer {
    pub fn read(stream: TcpStream) -> Self {
        // Only there to end a test that has failed.
        stream.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        let mut answer = Self { status, head, body: String::new() };
        let length = answer.header("content-length").unwrap().parse().unwrap();
        reader.take(length).read_to_string(&mut answer.body).unwrap();
        answer
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(':'));
        headers.find(|header| header.0.eq_ignore_ascii_case(name)).map(|header| header.1.trim())
    }
}

/// The status and the body.
pub fn receive(stream: TcpStream) -> (u16, String) {
    let answer = Answer::read(stream);
    (answer.status, answer.body)
}
