//! Output on Linux, straight to the socket of `PulseAudio` or `PipeWire`, so that no system library is linked.

use std::{
    env, fs,
    io::{BufReader, Read},
    os::unix::net::UnixStream,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply, PlaybackStreamParams,
    Prop, Props, SampleFormat, SampleSpec, SetClientNameReply, SetPlaybackStreamBufferAttrParams,
    stream::{BufferAttr, StreamFlags},
};

use crate::sound::{Frame, Player};

const RATE: u32 = Player::USUAL_RATE;
const BYTES_PER_MILLISECOND: u32 = RATE / 1000 * size_of::<Frame>() as u32;
/// From the mixer to the speaker, in milliseconds. It doubles each time that a busy machine leaves a gap.
const LEAST_LATENCY: u32 = 60;
const MOST_LATENCY: u32 = 240;
/// The milliseconds that are asked for at a time.
const REQUEST_LENGTH: u32 = 10;
/// Frames of silence at the start, since a sink may swallow the first of a new stream, and with them an attack.
const LEAD_IN: usize = RATE as usize / 50;
/// A server that says nothing for this long is taken for dead.
const PATIENCE: Duration = Duration::from_secs(3);

/// Returns when the player is done.
pub fn play(player: &mut Player) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(&Command::CreatePlaybackStream(stream_params()))?;
    player.start(RATE);
    let mut frames = Vec::new();
    let mut wanted = stream.requested_bytes;
    let mut lead_in = LEAD_IN;
    while !player.is_done() {
        frames.resize(wanted.min(1000 * BYTES_PER_MILLISECOND) as usize / size_of::<Frame>(), [0.0; 2]);
        if !frames.is_empty() {
            let silent = lead_in.min(frames.len());
            lead_in -= silent;
            player.fill(&mut frames[silent..]);
            let bytes: Vec<u8> = frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted = server.next_request()?;
    }
    Ok(())
}

fn stream_params() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Kindred");
    props.set(Prop::MediaRole, c"game");
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: buffer(LEAST_LATENCY),
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

fn buffer(latency: u32) -> BufferAttr {
    BufferAttr {
        target_length: latency * BYTES_PER_MILLISECOND,
        minimum_request_length: REQUEST_LENGTH * BYTES_PER_MILLISECOND,
        ..BufferAttr::default()
    }
}

/// The user's key to the server, which the library does not look for under `XDG_CONFIG_HOME`. `PipeWire` needs none,
/// but still wants one of the right length.
fn cookie() -> Vec<u8> {
    let named = env::var_os("PULSE_COOKIE").map(PathBuf::from);
    let configured = directories::BaseDirs::new().map(|folders| folders.config_dir().join("pulse/cookie"));
    let mut paths = [named, configured, pulseaudio::cookie_path_from_env()].into_iter().flatten();
    paths.find_map(|path| fs::read(path).ok()).unwrap_or_else(|| vec![0; 256])
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    latency: u32,
}

impl Server {
    fn connect() -> Result<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("there is no sound server")?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server =
            Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, latency: LEAST_LATENCY };
        let auth = AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie: cookie() };
        let reply: AuthReply = server.ask(&Command::Auth(auth))?;
        server.version = server.version.min(reply.version);
        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Kindred");
        server.ask::<SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    fn tell(&mut self, command: &Command) -> Result<()> {
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply> {
        self.tell(command)?;
        Ok(protocol::read_reply_message(&mut self.message()?.as_slice(), self.version)?.1)
    }

    /// Waits until the server wants more, and returns how many bytes.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            match protocol::read_command_message(&mut self.message()?.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::Underflow(gap))) if self.latency < MOST_LATENCY => self.buffer_more(gap.channel)?,
                Ok((_, Command::PlaybackStreamKilled(_))) => bail!("the sound server ended the stream"),
                _ => {}
            }
        }
    }

    fn buffer_more(&mut self, index: u32) -> Result<()> {
        self.latency *= 2;
        let buffer_attr = buffer(self.latency);
        let params =
            SetPlaybackStreamBufferAttrParams { index, buffer_attr, adjust_latency: true, early_requests: false };
        self.tell(&Command::SetPlaybackStreamBufferAttr(params))
    }

    /// One whole message, since the library leaves unread whatever part it does not know.
    fn message(&mut self) -> Result<Vec<u8>> {
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = protocol::read_descriptor(&mut message.as_slice())?.length;
        self.socket.by_ref().take(length.into()).read_to_end(&mut message)?;
        Ok(message)
    }
}
