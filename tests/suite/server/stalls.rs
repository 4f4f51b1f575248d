//! No client can stall another, and one that is dead is dropped.

use std::io;
use std::io::{ErrorKind, Write};
use std::time::{Duration, Instant};

use serde_json::json;
use tonic::transport::ClientTlsConfig;

use crate::support::call::small_request;
use crate::support::client::Response;
use crate::support::frames::{HEADERS, PREFACE, RawClient, WIDEST_WINDOW};
use crate::support::server::{RUNTIME, Server, V1, unary};
use crate::support::tls::Authority;

/// Far more than a call takes, and less than any deadline of the server. So passing does not rest on one of those.
const NOT_STALLED: Duration = Duration::from_secs(5);

fn plain_server() -> Server {
    Server::start(|command| command.arg("--insecure"))
}

fn computed_calls(server: &Server) -> u64 {
    server
        .metric("function_cloudfront_calls_total{outcome=\"answered\"}")
        .unwrap_or_default()
}

/// Waits until the server has computed all the calls that it is going to.
fn computed_calls_at_rest(server: &Server) -> u64 {
    let mut computed = 0;
    loop {
        std::thread::sleep(Duration::from_millis(300));
        match computed_calls(server) {
            now if now > 0 && now == computed => return computed,
            now => computed = now,
        }
    }
}

#[track_caller]
fn assert_another_is_answered(server: &Server, tls: Option<ClientTlsConfig>) {
    let started = Instant::now();
    let channel = server.connect(tls).unwrap();
    let call = unary::<_, Response>(channel, V1, small_request());
    let answer = RUNTIME.block_on(async { tokio::time::timeout(NOT_STALLED, call).await });
    println!("another client waited for {:?}", started.elapsed());
    assert_eq!(answer.expect("the call is stalled").unwrap(), small_request().run());
}

fn halfway_through_its_requests(server: &Server) -> RawClient {
    let mut client = RawClient::with_window(server, WIDEST_WINDOW);
    for _ in 0..24 {
        client.half_call(&small_request(), &[]);
    }
    client.catch_up();
    client
}

fn taking_no_answers(server: &Server, window: u32) -> RawClient {
    let mut client = RawClient::with_window(server, window);
    for _ in 0..40 {
        client.call(&small_request()).unwrap();
    }
    client.catch_up();
    client
}

/// Asks for more than the sockets of both sides hold, and reads none of it.
fn with_a_full_socket(server: &Server) -> RawClient {
    let mut client = RawClient::with_window(server, WIDEST_WINDOW);
    client.socket.set_write_timeout(Some(Duration::from_secs(1))).unwrap();
    let large = small_request().desiring("other", &json!({"padding": "x".repeat(60_000)}));
    // Once the server cannot write, it may stop reading too.
    _ = (0..200).try_for_each(|_| client.call(&large));
    assert!(
        computed_calls_at_rest(server) < 200,
        "the server holds all the answers that the socket does not"
    );
    client
}

#[test]
fn a_client_that_freezes_before_its_first_call_stalls_nobody() {
    let server = plain_server();
    let _silent = RawClient::saying(&server, b"");
    let _in_its_preface = RawClient::saying(&server, &PREFACE[..10]);
    let mut in_a_frame = RawClient::with_window(&server, WIDEST_WINDOW);
    in_a_frame.socket.write_all(&[0, 0, 100, HEADERS]).unwrap();
    assert_another_is_answered(&server, None);
}

#[test]
fn clients_that_freeze_in_their_tls_handshake_stall_nobody() {
    let authority = Authority::new();
    let folder = authority.server_folder();
    let tls = authority.client(Some(&authority));
    let server = Server::start(|command| command.arg("--tls-certs-dir").arg(folder.path()));
    let start_of_a_hello = [0x16, 3, 1, 2, 0, 1];
    let _frozen: Vec<_> = (0..100)
        .map(|_| RawClient::saying(&server, &start_of_a_hello))
        .collect();
    let started = Instant::now();
    assert_another_is_answered(&server, Some(tls));
    assert!(started.elapsed() < NOT_STALLED, "the handshake is stalled");
}

#[test]
fn a_client_that_freezes_in_its_requests_stalls_nobody() {
    let server = plain_server();
    let _frozen = halfway_through_its_requests(&server);
    assert_another_is_answered(&server, None);
}

#[test]
fn a_client_that_takes_no_answers_stalls_nobody() {
    let server = plain_server();
    let _frozen = taking_no_answers(&server, 0);
    assert_another_is_answered(&server, None);
}

#[test]
fn a_client_whose_socket_is_full_stalls_nobody() {
    let server = plain_server();
    let _frozen = with_a_full_socket(&server);
    assert_another_is_answered(&server, None);
}

#[test]
fn three_frozen_clients_stall_nobody() {
    let server = plain_server();
    let _frozen = [
        halfway_through_its_requests(&server),
        taking_no_answers(&server, 0),
        taking_no_answers(&server, 1),
    ];
    assert_another_is_answered(&server, None);
}

#[test]
fn answers_that_are_not_taken_do_not_pile_up() {
    let server = plain_server();
    let _frozen: Vec<_> = (0..6).map(|_| taking_no_answers(&server, 1)).collect();
    assert_eq!(
        computed_calls_at_rest(&server),
        8,
        "of 240 calls, only those that have a turn are computed"
    );
}

#[test]
fn a_call_ends_at_the_deadline_of_its_caller() {
    let server = plain_server();
    let mut client = RawClient::with_window(&server, WIDEST_WINDOW);
    client.socket.set_read_timeout(Some(NOT_STALLED)).unwrap();
    for _ in 0..24 {
        client.half_call(&small_request(), &[("grpc-timeout", "200m")]);
    }
    let mut ended = 0;
    while ended < 24 {
        ended += usize::from(client.receive().expect("a call outlives its deadline").kind == HEADERS);
    }
}

#[test]
fn a_live_client_that_takes_no_answers_is_hung_up_on() {
    let server = plain_server();
    let mut client = taking_no_answers(&server, 0);
    let started = Instant::now();
    let error = loop {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "the connection is still open"
        );
        if let Err(error) = client.receive() {
            break error;
        }
    };
    assert_ne!(error.kind(), ErrorKind::WouldBlock, "the connection is still open");
    let log = server.stop();
    assert!(
        log.iter().any(|line| line.contains("does not read its answers")),
        "{log:?}"
    );
}

#[test]
fn dead_clients_are_dropped_and_an_idle_one_is_kept() {
    let server = plain_server();
    let mut idle = RawClient::with_window(&server, WIDEST_WINDOW);
    let dead = [
        ("before HTTP/2", RawClient::saying(&server, b"")),
        ("between calls", RawClient::with_window(&server, WIDEST_WINDOW)),
        ("in its requests", halfway_through_its_requests(&server)),
    ];
    let burial = std::thread::spawn(|| {
        for (when, mut client) in dead {
            // This answers no ping.
            let end = io::copy(&mut client.socket, &mut io::sink()).map_err(|error| error.kind());
            assert_ne!(
                end,
                Err(ErrorKind::WouldBlock),
                "a client that died {when} is still connected"
            );
        }
    });
    while !burial.is_finished() {
        idle.receive().expect("the idle client is pinged, and stays connected");
    }
    burial.join().unwrap();
    idle.catch_up();
}
