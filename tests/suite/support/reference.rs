//! With `REFERENCE_BINARY` set, every request and command also goes to that build, and the bytes must match.
//!
//! Snapshots pin only settled sites. This covers each step of a rollout and the wording of each message.

use std::cell::LazyCell;
use std::env;
use std::process::{Command, Output};

use bytes::{Buf, BufMut};
use prost::Message;
use serde_json::{Value, json};
use tonic::Status;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};
use tonic::transport::Channel;

use super::client::{Response, decode};
use super::server::{RUNTIME, Server, V1};

thread_local! {
    /// Each test has its own, which ends with the test's thread.
    static SERVER: LazyCell<(Server, Channel)> = LazyCell::new(start);
}

fn binary() -> Option<Command> {
    env::var_os("REFERENCE_BINARY").map(Command::new)
}

fn start() -> (Server, Channel) {
    let server = Server::start_from(binary().expect("REFERENCE_BINARY is set"), |command| {
        command
            .env_remove("TLS_SERVER_CERTS_DIR")
            .args(["--insecure", "--max-recv-message-size=1000"])
    });
    let channel = server.connect(None).unwrap();
    (server, channel)
}

fn ask(request: &[u8]) -> Vec<u8> {
    let mut client =
        SERVER.with(|started| tonic::client::Grpc::new(started.1.clone()).max_decoding_message_size(1 << 30));
    let answer = RUNTIME.block_on(async {
        client.ready().await.unwrap();
        client
            .unary(tonic::Request::new(request.to_vec()), V1.parse().unwrap(), Unparsed)
            .await
    });
    answer.expect("the other build answers").into_inner()
}

pub fn compare_call(request: &[u8], ours: &[u8]) {
    if binary().is_none() {
        return;
    }
    let theirs = ask(request);
    if ours != theirs {
        panic!(
            "the reference answers differently: {}",
            first_difference(&readable(ours), &readable(&theirs))
        );
    }
}

/// `run` runs the binary that it is given. Returns the output of ours.
pub fn compare_command(run: impl Fn(Command) -> Output) -> Output {
    let ours = run(super::server::binary());
    if let Some(theirs) = binary().map(run) {
        for (stream, ours, theirs) in [
            ("stdout", &ours.stdout, &theirs.stdout),
            ("stderr", &ours.stderr, &theirs.stderr),
        ] {
            if ours != theirs {
                let [ours, theirs] = [ours, theirs].map(|bytes| String::from_utf8_lossy(bytes));
                panic!(
                    "the reference prints another {stream}: {}",
                    first_difference(&ours, &theirs)
                );
            }
        }
        assert_eq!(ours.status, theirs.status, "the reference exits differently");
    }
    ours
}

fn readable(response: &[u8]) -> String {
    let mut response = Response::decode(response).unwrap();
    let desired = response.desired.take().unwrap_or_default();
    let named = desired
        .resources
        .into_iter()
        .chain(desired.composite.map(|composite| (String::new(), composite)));
    let objects: Value = named
        .map(|(key, one)| (key, json!([decode(&one.resource), one.ready])))
        .collect();
    format!("{:#?}\n{objects:#}\n{response:#?}", response.conditions)
}

fn first_difference(ours: &str, theirs: &str) -> String {
    let alike = ours
        .lines()
        .zip(theirs.lines())
        .take_while(|(ours, theirs)| ours == theirs)
        .count();
    let [ours, theirs] = [ours, theirs].map(|text| text.lines().skip(alike).take(2).collect::<Vec<_>>().join(" "));
    format!("line {}\n     ours: {ours}\nreference: {theirs}", alike + 1)
}

/// Passes a message's bytes as they are, so that nothing is lost in decoding.
struct Unparsed;

impl Codec for Unparsed {
    type Encode = Vec<u8>;
    type Decode = Vec<u8>;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Unparsed {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Unparsed {
    type Item = Vec<u8>;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf) -> Result<Option<Vec<u8>>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining()).into()))
    }
}
