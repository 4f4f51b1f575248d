//! The real binary as a server.

use std::fs;
use std::io::{Read, Write};

use rcgen::{BasicConstraints, CertificateParams, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair};
use rsa::pkcs1::EncodeRsaPrivateKey;
use rsa::pkcs8::{EncodePrivateKey, LineEnding};
use serde_json::{Value, json};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::support::client::Request;
use crate::support::server::{RUNTIME, Server, V1, V1BETA1, call, unary};
use crate::support::*;

/// Certificates as Crossplane issues them: RSA 2048 in PKCS#1, with one subject and serial number for all.
pub struct Authority {
    issuer: Issuer<'static, KeyPair>,
    pem: String,
}

fn rsa_key() -> (KeyPair, String) {
    let key = rsa::RsaPrivateKey::new(&mut rsa::rand_core::OsRng, 2048).unwrap();
    (
        KeyPair::from_pem(&key.to_pkcs8_pem(LineEnding::LF).unwrap()).unwrap(),
        key.to_pkcs1_pem(LineEnding::LF).unwrap().to_string(),
    )
}

fn template() -> CertificateParams {
    let mut template = CertificateParams::new(["localhost".to_owned()]).unwrap();
    template.serial_number = Some(2022.into());
    template
}

impl Authority {
    pub fn new() -> Self {
        let (mut template, (key, _)) = (template(), rsa_key());
        template.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        Self {
            pem: template.self_signed(&key).unwrap().pem(),
            issuer: Issuer::new(template, key),
        }
    }

    fn issue(&self, purpose: ExtendedKeyUsagePurpose) -> (String, String) {
        let (mut template, (key, pkcs1)) = (template(), rsa_key());
        template.extended_key_usages = vec![purpose];
        (template.signed_by(&key, &self.issuer).unwrap().pem(), pkcs1)
    }

    pub fn server_folder(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write_server_files(folder.path());
        folder
    }

    pub fn write_server_files(&self, folder: &std::path::Path) {
        let (certificate, key) = self.issue(ExtendedKeyUsagePurpose::ServerAuth);
        assert!(key.starts_with("-----BEGIN RSA PRIVATE KEY"));
        [("tls.crt", &certificate), ("tls.key", &key), ("ca.crt", &self.pem)]
            .iter()
            .for_each(|(name, pem)| fs::write(folder.join(name), pem).unwrap());
    }

    /// A client that trusts this authority, with a certificate from `signer`.
    pub fn client(&self, signer: Option<&Self>) -> ClientTlsConfig {
        let config = ClientTlsConfig::new()
            .domain_name("localhost")
            .ca_certificate(Certificate::from_pem(&self.pem));
        let identity = signer.map(|signer| signer.issue(ExtendedKeyUsagePurpose::ClientAuth));
        identity.into_iter().fold(config, |config, (certificate, key)| {
            config.identity(Identity::from_pem(certificate, key))
        })
    }
}

pub fn request() -> Request {
    Request::new(&read("examples/sites/report-short.yaml"), &Value::Null)
}

#[test]
fn it_serves_both_names_over_mtls_to_its_own_clients_alone() {
    let authority = Authority::new();
    let folder = authority.server_folder();
    let server = Server::start(|command| command.env("TLS_SERVER_CERTS_DIR", folder.path()));
    let attempt = |tls, method| {
        server
            .connect(tls)
            .ok()
            .and_then(|channel| call(&channel, method, &request()).ok())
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
        assert_eq!(attempt(Some(ours.clone()), method), Some(request().run()), "{method}");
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
        assert!(run.code == 2 && run.err.contains(message), "{arguments}: {}", run.err);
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

    let (mut stream, mut page) = (
        std::net::TcpStream::connect(&server.metrics_address).unwrap(),
        String::new(),
    );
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
    assert!(log.iter().any(|line| line["composite"] == "web/site") && !json!(log).to_string().contains("hunter2"));
}

#[test]
fn the_message_limit_is_in_megabytes() {
    let large = request().observing("other", &json!({"padding": "x".repeat(5 << 20)}));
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
