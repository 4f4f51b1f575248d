//! The server under a mix of good and bad traffic, and stopped in the midst of it.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;
use tonic::Code;
use tonic::transport::Channel;

use crate::support::call::small_request;
use crate::support::client::{Meta, Request, Response};
use crate::support::effort::quick_or_thorough;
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
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

/// Makes 50 calls, each with a tag of its own, and holds each answer to the one that is wanted.
async fn make_good_calls(channel: Channel, cases: Vec<(Request, Response)>, caller: String) {
    for (index, (request, wanted)) in cases.iter().cycle().take(50).enumerate() {
        let tag = format!("{caller}/{index}");
        let mut request = request.clone();
        request.meta = Some(Meta {
            tag: tag.clone(),
            ttl: None,
        });
        let answer: Response = unary(channel.clone(), V1, request).await.unwrap();
        assert_eq!(answer.meta.unwrap().tag, tag);
        assert!(answer.desired == wanted.desired, "{tag} got other resources");
        assert_eq!(answer.conditions, wanted.conditions);
    }
}

/// Each batch is 500 good calls, and beside them one of each kind of bad traffic.
fn send_mixed_traffic(batches: usize, mut after_each_batch: impl FnMut(&Server)) {
    let authority = Authority::new();
    let folder = authority.server_folder();
    let tls = authority.client(Some(&authority));
    let server = Server::start(|command| {
        command
            .arg("--max-recv-message-size=1")
            .arg("--tls-certs-dir")
            .arg(folder.path())
    });
    let connect = || server.connect(Some(tls.clone())).unwrap();
    let cases: Vec<_> = requests()
        .into_iter()
        .map(|request| (request.clone(), request.run()))
        .collect();
    let oversized = small_request().observing("other", &json!({"padding": "x".repeat(2 << 20)}));
    let channel = connect();
    for batch in 0..batches {
        let mut workers = Vec::new();
        for worker in 0..10 {
            let calls = make_good_calls(channel.clone(), cases.clone(), format!("{batch}/{worker}"));
            workers.push(RUNTIME.spawn(calls));
        }

        assert_eq!(call(&connect(), V1, &oversized).unwrap_err().code(), Code::OutOfRange);
        let abandoned = unary::<_, Response>(connect(), V1, small_request());
        drop(RUNTIME.block_on(async { tokio::time::timeout(Duration::ZERO, abandoned).await }));
        let not_tls = &b"GET / HTTP/1.1\r\n\r\n"[..];
        let start_of_a_handshake = &[0x16, 3, 1, 2, 0, 1];
        for bytes in [not_tls, start_of_a_handshake] {
            TcpStream::connect(&server.address).unwrap().write_all(bytes).unwrap();
        }
        if let Ok(without_certificate) = server.connect(Some(authority.client(None))) {
            assert!(call(&without_certificate, V1, &small_request()).is_err());
        }

        for worker in workers {
            RUNTIME.block_on(worker).unwrap();
        }
        after_each_batch(&server);
    }
    assert!(server.stop().iter().all(|line| !line.contains("panicked")));
}

#[test]
fn bad_traffic_never_spoils_an_answer() {
    send_mixed_traffic(quick_or_thorough(1, 4), |_| {});
}

#[test]
#[ignore = "makes 200,000 calls; name a release build in FUNCTION_BINARY"]
fn memory_does_not_grow_under_mixed_traffic() {
    let mut resident = Vec::new();
    send_mixed_traffic(400, |server| resident.push(resident_kilobytes(server)));
    let peaks: Vec<_> = resident.chunks(40).map(|tenth| *tenth.iter().max().unwrap()).collect();
    println!("resident kB in each tenth of the calls: {peaks:?}");
    // The first tenth warms the allocator up.
    assert!(peaks[9] <= peaks[1] + 1024, "memory grows by over 1 MB");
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
                let request = requests().remove(1);
                let mut answered = 0;
                while unary::<_, Response>(channel.clone(), V1, request.clone()).await.is_ok() {
                    answered += 1;
                    _ = started.send(());
                }
                answered
            })
        });
    let workers: Vec<_> = workers.collect();
    for _ in 0..300 {
        is_under_way.recv().unwrap();
    }
    let accepted = server.stop().iter().filter(|line| line.contains("\"called\"")).count();
    assert_eq!(
        workers
            .into_iter()
            .map(|worker| RUNTIME.block_on(worker).unwrap())
            .sum::<usize>(),
        accepted
    );
}
