//! The server, when its surroundings change or fail.

use std::net::TcpStream;
use std::process::Command;

use crate::support::call::small_request;
use crate::support::client::Response;
use crate::support::server::{RUNTIME, Server, V1, binary, unary};
use crate::support::tls::Authority;

fn is_answered(server: &Server, authority: Option<&Authority>) -> bool {
    let channel = server.connect(authority.map(|authority| authority.client(Some(authority))));
    channel.is_ok_and(|channel| {
        RUNTIME
            .block_on(unary::<_, Response>(channel, V1, small_request()))
            .is_ok()
    })
}

#[test]
fn rotated_certificates_are_used_without_a_restart() {
    let old = Authority::new();
    let new = Authority::new();
    let folder = old.server_folder();
    let server = Server::start(|command| command.arg("--tls-certs-dir").arg(folder.path()));
    std::fs::write(folder.path().join("tls.key"), "half written").unwrap();
    assert!(is_answered(&server, Some(&old)), "unusable files change nothing");

    new.write_server_files(folder.path());
    assert!(is_answered(&server, Some(&new)), "the new authority");
    let distrusted = server.connect(Some(new.client(Some(&old))));
    let answer = distrusted.map(|channel| RUNTIME.block_on(unary::<_, Response>(channel, V1, small_request())));
    assert!(!matches!(answer, Ok(Ok(_))), "a client of the old one");
}

#[test]
fn a_failed_handshake_is_logged() {
    let folder = Authority::new().server_folder();
    let server = Server::start(|command| command.arg("--tls-certs-dir").arg(folder.path()));
    assert!(!is_answered(&server, None));
    let log = server.stop();
    assert!(
        log.iter().any(|line| line.contains("a TLS handshake failed")),
        "{log:?}"
    );
}

#[test]
fn running_out_of_descriptors_is_logged_and_waited_out() {
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "ulimit -n 24 && exec \"$0\" \"$@\""])
        .arg(binary().get_program());
    let server = Server::start_from(limited, |command| command.arg("--insecure"));
    let flood: Vec<_> = (0..40).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    std::thread::sleep(std::time::Duration::from_millis(300));
    drop(flood);
    assert!(is_answered(&server, None));
    let attempts = server
        .stop()
        .iter()
        .filter(|line| line.contains("cannot accept"))
        .count();
    assert!((1..100).contains(&attempts), "{attempts} failed attempts were logged");
}
