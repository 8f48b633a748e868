//! Stdout for frames, whose reader may stop reading without closing it.

use std::{
    io::{self, ErrorKind, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
};

use super::IDLE;
use crate::cli::meter::JOB;

/// Writes on a thread of its own, as a signal does not end a write to a full pipe. After one, such a pipe counts as
/// closed.
pub struct Pipe {
    chunks: Option<Sender<Vec<u8>>>,
    outcomes: Receiver<io::Result<()>>,
}

impl Pipe {
    pub fn open() -> Self {
        let (chunks, queue) = mpsc::channel::<Vec<u8>>();
        let (report, outcomes) = mpsc::channel();
        let write = |chunk: Vec<u8>| io::stdout().write_all(&chunk).and_then(|()| io::stdout().flush());
        std::thread::spawn(move || queue.iter().try_for_each(|chunk| report.send(write(chunk))));
        Self { chunks: Some(chunks), outcomes }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.chunks.as_ref().and_then(|chunks| chunks.send(bytes.into()).ok()).ok_or(ErrorKind::BrokenPipe)?;
        loop {
            match self.outcomes.recv_timeout(IDLE) {
                Ok(outcome) => return outcome.map(|()| bytes.len()),
                Err(RecvTimeoutError::Timeout) if !JOB.is_cancelled() => {}
                Err(_) => {
                    self.chunks = None;
                    return Err(ErrorKind::BrokenPipe.into());
                }
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
