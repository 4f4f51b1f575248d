//! Carries a connection's bytes between its socket and the gRPC server, in few system calls.
//!
//! HTTP/2 reads a request frame by frame, and writes an answer and its trailers apart. Through a pipe in
//! memory, a call is mostly one read and one write.

use std::io;

use tokio::io::{AsyncWriteExt, BufReader, DuplexStream, copy_buf, duplex, split};
use tokio::net::TcpStream;
use tokio::sync::watch;

/// Enough for the request of an ordinary site.
const BUFFER: usize = 64 << 10;

/// Each running relay holds a receiver.
#[derive(Default)]
pub struct Relays(watch::Sender<()>);

impl Relays {
    /// Returns the server's end.
    pub fn start(&self, socket: TcpStream) -> DuplexStream {
        let ((server_end, our_end), running) = (duplex(BUFFER), self.0.subscribe());
        tokio::spawn(async move {
            _ = relay(socket, our_end).await;
            drop(running);
        });
        server_end
    }

    /// Waits until all that the server wrote has reached the sockets.
    pub async fn finish(&self) {
        self.0.closed().await;
    }
}

/// It ends when the server has closed its end, whatever the client does.
async fn relay(mut socket: TcpStream, pipe: DuplexStream) -> io::Result<u64> {
    let ((from_client, mut to_client), (from_server, mut to_server)) = (socket.split(), split(pipe));
    let (mut from_client, mut from_server) =
        (BufReader::with_capacity(BUFFER, from_client), BufReader::with_capacity(BUFFER, from_server));
    let requests = async {
        // However the client's side ends, the server learns it as the end of its input.
        _ = copy_buf(&mut from_client, &mut to_server).await;
        _ = to_server.shutdown().await;
        std::future::pending().await
    };
    tokio::select! {
        answers = copy_buf(&mut from_server, &mut to_client) => answers,
        never = requests => never,
    }
}
