//! An HTTP/2 client that does only what it is told, so that a test can stop it at any point.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use prost::Message;

use super::client::Request;
use super::server::{Server, V1};

pub const PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
pub const WIDEST_WINDOW: u32 = (1 << 31) - 1;

const DATA: u8 = 0;
pub const HEADERS: u8 = 1;
const SETTINGS: u8 = 4;
const PING: u8 = 6;
const WINDOW_UPDATE: u8 = 8;

const ACK: u8 = 1;
const END_STREAM: u8 = 1;
const END_HEADERS: u8 = 4;

const INITIAL_WINDOW_SIZE: [u8; 2] = [0, 4];
const DEFAULT_WINDOW: u32 = 65_535;
const MAX_FRAME_BYTES: usize = 16 << 10;

pub struct Frame {
    pub kind: u8,
    flags: u8,
    payload: Vec<u8>,
}

pub struct RawClient {
    pub socket: TcpStream,
    stream: u32,
}

impl RawClient {
    /// Connects, and sends these bytes.
    pub fn saying(server: &Server, bytes: &[u8]) -> Self {
        let mut socket = TcpStream::connect(&server.address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket.write_all(bytes).unwrap();
        Self { socket, stream: 1 }
    }

    /// Starts HTTP/2, and lets the server send `window` bytes of each answer.
    pub fn with_window(server: &Server, window: u32) -> Self {
        let mut client = Self::saying(server, PREFACE);
        client
            .send(
                SETTINGS,
                0,
                0,
                &[&INITIAL_WINDOW_SIZE[..], &window.to_be_bytes()].concat(),
            )
            .unwrap();
        client
            .send(WINDOW_UPDATE, 0, 0, &(WIDEST_WINDOW - DEFAULT_WINDOW).to_be_bytes())
            .unwrap();
        client.catch_up();
        client
    }

    fn send(&mut self, kind: u8, flags: u8, stream: u32, payload: &[u8]) -> io::Result<()> {
        let length = (payload.len() as u32).to_be_bytes();
        self.socket
            .write_all(&[&length[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat())
    }

    pub fn call(&mut self, request: &Request) -> io::Result<()> {
        self.send_call(request, &[], true)
    }

    /// Sends the headers, and the first half of the request.
    pub fn half_call(&mut self, request: &Request, more_headers: &[(&str, &str)]) {
        self.send_call(request, more_headers, false).unwrap();
    }

    fn send_call(&mut self, request: &Request, more_headers: &[(&str, &str)], is_whole: bool) -> io::Result<()> {
        let stream = self.stream;
        self.stream += 2;
        let headers = [
            (":method", "POST"),
            (":scheme", "http"),
            (":path", V1),
            ("content-type", "application/grpc"),
        ];
        // HPACK's plainest form: a zero, then the name and the value, each after its length.
        let literal = |(name, value): &(&str, &str)| {
            [
                &[0, name.len() as u8],
                name.as_bytes(),
                &[value.len() as u8],
                value.as_bytes(),
            ]
            .concat()
        };
        let block: Vec<u8> = headers.iter().chain(more_headers).flat_map(literal).collect();
        self.send(HEADERS, END_HEADERS, stream, &block)?;

        let message = request.encode_to_vec();
        let mut body = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
        if !is_whole {
            body.truncate(body.len() / 2);
        }
        for chunk in body.chunks(MAX_FRAME_BYTES) {
            self.send(DATA, 0, stream, chunk)?;
        }
        if is_whole {
            self.send(DATA, END_STREAM, stream, &[])
        } else {
            Ok(())
        }
    }

    /// Reads a frame, and acknowledges it as a live client must.
    pub fn receive(&mut self) -> io::Result<Frame> {
        let mut head = [0; 9];
        self.socket.read_exact(&mut head)?;
        let mut payload = vec![0; u32::from_be_bytes([0, head[0], head[1], head[2]]) as usize];
        self.socket.read_exact(&mut payload)?;
        let frame = Frame {
            kind: head[3],
            flags: head[4],
            payload,
        };
        match (frame.kind, frame.flags) {
            (PING, 0) => self.send(PING, ACK, 0, &frame.payload)?,
            (SETTINGS, 0) => self.send(SETTINGS, ACK, 0, &[])?,
            _ => {}
        }
        Ok(frame)
    }

    /// Returns once the server has read all that was sent.
    pub fn catch_up(&mut self) {
        self.send(PING, 0, 0, b"catch up").unwrap();
        while !matches!(
            self.receive().unwrap(),
            Frame {
                kind: PING,
                flags: ACK,
                ..
            }
        ) {}
    }
}
