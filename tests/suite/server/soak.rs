//! The server under a mix of good and bad traffic, and stopped in the midst of it.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;
use tonic::Code;

use crate::support::client::{Meta, Request, Response};
use crate::support::server::{RUNTIME, Server, V1, call, unary};
use crate::support::tls::Authority;
use crate::support::*;

fn requests() -> Vec<Request> {
    let sites = [
        "{loadBalancer: {endpoint: lb.example.com}}",
        "{bucket: {}, domain: a.example.com}",
        "{bucket: {path: bad}}",
        "{colour: red}",
    ];
    sites
        .iter()
        .zip(PROVIDERS)
        .map(|(site, provider)| Request::new(&website(provider, parameters(site)), &input(provider)))
        .collect()
}

fn resident_kilobytes(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    status
        .split("VmRSS:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        .unwrap_or(0)
}

/// `CALLS=1000000` makes it a soak test, which also watches memory.
#[test]
fn bad_traffic_never_spoils_an_answer() {
    let calls = std::env::var("CALLS").map_or(2000, |calls| calls.parse().unwrap());
    let authority = Authority::new();
    let (folder, tls) = (authority.server_folder(), authority.client(Some(&authority)));
    let server = Server::start(|command| {
        command
            .arg("--max-recv-message-size=1")
            .arg("--tls-certs-dir")
            .arg(folder.path())
    });
    let connect = || server.connect(Some(tls.clone())).unwrap();
    let cases: Vec<_> = requests().into_iter().map(|request| (request.run(), request)).collect();
    let oversized = requests()[0]
        .clone()
        .observing("other", &json!({"padding": "x".repeat(2 << 20)}));
    let (channel, mut resident) = (connect(), Vec::new());
    for batch in 0..calls / 500 {
        let workers = (0..10).map(|worker| {
            let (channel, cases) = (channel.clone(), cases.clone());
            RUNTIME.spawn(async move {
                for index in 0..50 {
                    let ((wanted, request), tag) = (&cases[index % cases.len()], format!("{batch}/{worker}/{index}"));
                    let request = Request {
                        meta: Some(Meta {
                            tag: tag.clone(),
                            ttl: None,
                        }),
                        ..request.clone()
                    };
                    let answer: Response = unary(channel.clone(), V1, request).await.unwrap();
                    assert!(
                        answer.meta.unwrap().tag == tag
                            && answer.desired == wanted.desired
                            && answer.conditions == wanted.conditions
                    );
                }
            })
        });
        let workers: Vec<_> = workers.collect();
        assert_eq!(call(&connect(), V1, &oversized).unwrap_err().code(), Code::OutOfRange);
        // A call that is abandoned, a handshake that is no TLS, one that is cut short, and one with no certificate.
        let abandoned = unary::<_, Response>(connect(), V1, cases[1].1.clone());
        drop(RUNTIME.block_on(async { tokio::time::timeout(Duration::ZERO, abandoned).await }));
        for bytes in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0x16, 3, 1, 2, 0, 1]] {
            TcpStream::connect(&server.address).unwrap().write_all(bytes).unwrap();
        }
        assert!(
            server
                .connect(Some(authority.client(None)))
                .ok()
                .is_none_or(|channel| call(&channel, V1, &cases[0].1).is_err())
        );
        workers.into_iter().for_each(|worker| RUNTIME.block_on(worker).unwrap());
        resident.push(resident_kilobytes(&server));
    }
    if calls >= 100_000 {
        let peaks: Vec<_> = resident
            .chunks(resident.len() / 10)
            .map(|tenth| *tenth.iter().max().unwrap())
            .collect();
        println!("resident kB in each tenth of {calls} calls: {peaks:?}");
        assert!(peaks[9] <= peaks[1] + 1024, "memory grows");
    }
    assert!(server.stop().iter().all(|line| !line.contains("panicked")));
}

#[test]
fn sigterm_under_load_loses_no_accepted_call() {
    let server = Server::start(|command| command.args(["--insecure", "--debug"]));
    let (started, is_under_way) = std::sync::mpsc::channel();
    let workers = (0..4)
        .flat_map(|_| vec![server.connect(None).unwrap(); 8])
        .map(|channel| {
            let started = started.clone();
            RUNTIME.spawn(async move {
                let (request, mut answered) = (requests().remove(1), 0);
                while unary::<_, Response>(channel.clone(), V1, request.clone()).await.is_ok() {
                    answered += 1;
                    _ = started.send(());
                }
                answered
            })
        });
    let workers: Vec<_> = workers.collect();
    is_under_way.iter().take(300).for_each(drop);
    let accepted = server.stop().iter().filter(|line| line.contains("\"called\"")).count();
    assert_eq!(
        workers
            .into_iter()
            .map(|worker| RUNTIME.block_on(worker).unwrap())
            .sum::<usize>(),
        accepted
    );
}
