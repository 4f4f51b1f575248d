//! The real binary as a server.

use std::io::{Read, Write};

use serde_json::{Value, json};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::support::call::small_request;
use crate::support::client::Request;
use crate::support::server::{RUNTIME, Server, V1, V1BETA1, call, signal, unary};
use crate::support::tls::Authority;
use crate::support::*;

#[test]
fn it_serves_both_names_over_mtls_to_its_own_clients_alone() {
    let authority = Authority::new();
    let folder = authority.server_folder();
    let server = Server::start(|command| command.env("TLS_SERVER_CERTS_DIR", folder.path()));
    let attempt = |tls, method| {
        server
            .connect(tls)
            .ok()
            .and_then(|channel| call(&channel, method, &small_request()).ok())
    };
    assert_eq!(attempt(Some(authority.client(None)), V1), None, "no certificate");
    assert_eq!(
        attempt(Some(authority.client(Some(&Authority::new()))), V1),
        None,
        "another authority"
    );
    assert_eq!(attempt(None, V1), None, "plain text");
    let ours = authority.client(Some(&authority));
    for method in [V1, V1BETA1] {
        assert_eq!(
            attempt(Some(ours.clone()), method),
            Some(small_request().run()),
            "{method}"
        );
    }
}

#[test]
fn it_says_why_it_does_not_start() {
    for (arguments, message) in [
        ("", "--tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure"),
        ("--insecure=false", "no certificates"),
        ("--tls-certs-dir nowhere", "cannot read nowhere/tls.crt"),
        ("--tls-certs-dir .", "must be PEM"),
        ("--insecure --address :port", "write :PORT or HOST:PORT"),
    ] {
        let run = cli(arguments, &[("tls.crt", b"x"), ("tls.key", b"x"), ("ca.crt", b"x")]);
        assert_eq!(run.code, 2, "{arguments}: {}", run.err);
        assert!(run.err.contains(message), "{arguments}: {}", run.err);
    }
}

#[test]
fn health_and_metrics_answer_and_the_log_keeps_secrets() {
    let server = Server::start(|command| command.args(["--insecure=true", "--debug", "--tls-certs-dir=ignored"]));
    let channel = server.connect(None).unwrap();
    let health: HealthCheckResponse = RUNTIME
        .block_on(unary(
            channel.clone(),
            "/grpc.health.v1.Health/Check",
            HealthCheckRequest::default(),
        ))
        .unwrap();
    assert_eq!(health.status, 1);
    let site = website(
        UPJET,
        parameters("{loadBalancer: {endpoint: lb.example.com, headers: {Host: hunter2}}}"),
    );
    assert!(!format!("{:?}", call(&channel, V1, &Request::new(&site, &Value::Null)).unwrap()).contains("hunter2"));

    let mut stream = std::net::TcpStream::connect(&server.metrics_address).unwrap();
    let mut page = String::new();
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut page).unwrap();
    assert!(
        page.contains("function_cloudfront_calls_total{outcome=\"refused\"} 1"),
        "{page}"
    );
    let log: Vec<Value> = server
        .stop()
        .iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(log.iter().any(|line| line["composite"] == "web/site"));
    assert!(!json!(log).to_string().contains("hunter2"));
}

#[test]
fn the_message_limit_is_in_megabytes() {
    let large = small_request().observing("other", &json!({"padding": "x".repeat(5 << 20)}));
    for (limit, is_answered) in [("4", false), ("6", true)] {
        let server = Server::start(|command| command.args(["--insecure", "--max-recv-message-size", limit]));
        match call(&server.connect(None).unwrap(), V1, &large) {
            Ok(_) => assert!(is_answered),
            Err(status) => assert!(!is_answered && status.message().contains("4194304"), "{status}"),
        }
    }
}

#[test]
fn a_log_that_nobody_reads_any_more_does_not_bring_it_down() {
    let flags = ["--insecure", "--address=127.0.0.1:0", "--metrics-address="];
    let mut process = server::binary()
        .args(flags)
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    process.stderr.take().unwrap().read_exact(&mut [0]).unwrap();
    signal(process.id(), "TERM");
    assert!(process.wait().unwrap().success());
}
