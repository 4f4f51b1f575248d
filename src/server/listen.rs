//! Binds an address in Go's notation, where `:9443` means every address of both families.
//!
//! tonic can bind an address too, but leaves it to the system whether an IPv6 socket takes IPv4 clients.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{Stream, StreamExt};
use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tonic::transport::server::TcpIncoming;

pub fn bind(address: &str) -> Result<TcpListener> {
    let candidates =
        candidates(address).with_context(|| format!("{address:?} is not an address; write :PORT or HOST:PORT"))?;
    let mut failure = io::Error::from(io::ErrorKind::AddrNotAvailable);
    for candidate in candidates {
        match listen(candidate) {
            Ok(listener) => return Ok(listener),
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                return Err(error).context(format!("cannot listen on {address}"));
            }
            Err(error) => failure = error,
        }
    }
    Err(failure).context(format!("cannot listen on {address}"))
}

pub fn sockets(listener: TcpListener) -> impl Stream<Item = TcpStream> {
    TcpIncoming::from(listener)
        .with_nodelay(Some(true))
        .filter_map(|accepted| async {
            // Out of file descriptors, most likely. tonic would try again at once, and spin.
            if let Err(error) = &accepted {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            accepted.ok()
        })
}

/// The socket addresses for `address`, in the order to try them, so that a host without IPv6 falls back to IPv4.
fn candidates(address: &str) -> Result<Vec<SocketAddr>> {
    let Some(port) = address.strip_prefix(':') else {
        return Ok(address.to_socket_addrs()?.collect());
    };
    let port: u16 = port.parse()?;
    Ok(vec![
        SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)),
        SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)),
    ])
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows, reusing an address would let the server take a port that is in use.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    TcpListener::from_std(socket.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_bare_port_tries_both_families() {
        let candidates = super::candidates(":9443").unwrap();
        assert_eq!(
            candidates.iter().map(ToString::to_string).collect::<Vec<_>>(),
            ["[::]:9443", "0.0.0.0:9443"]
        );
    }
}
