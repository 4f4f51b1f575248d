//! Bounds memory however many calls are in flight: a call needs a permit, called a turn, to keep a request or an answer
//! in memory.
//!
//! A turn lasts from the first byte that is read of a request to the last byte that is written of its answer. The
//! client sets the pace of both, so a connection gets only a share of the turns. One thread computes all calls, so
//! waiting for a turn costs no throughput.
//!
//! tonic's limit on concurrency would not do: it counts for each connection, and stops counting a call as soon as the
//! answer is computed, however long that answer then waits to be read.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

const TURNS_PER_SERVER: usize = 8;
/// Two, so that one stuck call does not stop the other calls of its connection.
const TURNS_PER_CONNECTION: usize = 2;
const NEVER_CLOSED: &str = "nothing closes the semaphores of turns";

static ALL_TURNS: Semaphore = Semaphore::const_new(TURNS_PER_SERVER);

/// The turns that one connection may hold at once.
#[derive(Clone)]
pub struct ConnectionTurns(Arc<Semaphore>);

impl Default for ConnectionTurns {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(TURNS_PER_CONNECTION)))
    }
}

/// A turn ends when it is dropped.
pub struct Turn {
    _connection_permit: OwnedSemaphorePermit,
    _server_permit: SemaphorePermit<'static>,
}

impl ConnectionTurns {
    /// Waits for the connection's permit before the server's, so that one connection's backlog never queues ahead of
    /// another client's call.
    pub async fn wait_for_a_turn(&self) -> Turn {
        let connection_permit = Arc::clone(&self.0).acquire_owned().await.expect(NEVER_CLOSED);
        let server_permit = ALL_TURNS.acquire().await.expect(NEVER_CLOSED);
        Turn {
            _connection_permit: connection_permit,
            _server_permit: server_permit,
        }
    }
}
