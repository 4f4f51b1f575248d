//! Bounds memory however many calls are in flight: only a few at a time hold a request or an answer.
//!
//! A turn lasts from the first byte that is read of a request to the last that is written of its answer. The client
//! sets the pace of both, so a connection gets only a share of the turns. One thread computes all calls, so waiting
//! for a turn costs no throughput.
//!
//! tonic's own limit on concurrency would not do: it counts for each connection, and a call leaves it as soon as the
//! answer is computed, however long that answer then waits to be read.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

const TURNS_IN_ALL: usize = 8;
/// Two, so that a call which is stuck does not stop the others of its connection either.
const TURNS_OF_A_CONNECTION: usize = 2;
const NEVER_CLOSED: &str = "nothing closes the semaphores of turns";

static ALL_TURNS: Semaphore = Semaphore::const_new(TURNS_IN_ALL);

/// The turns that one connection may hold at once.
#[derive(Clone)]
pub struct Share(Arc<Semaphore>);

impl Default for Share {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(TURNS_OF_A_CONNECTION)))
    }
}

/// A turn ends when it is dropped.
pub struct Turn {
    _of_the_connection: OwnedSemaphorePermit,
    _of_the_server: SemaphorePermit<'static>,
}

impl Share {
    /// The connection's own queue comes first, so that its backlog never stands before another client's call.
    pub async fn wait_for_a_turn(&self) -> Turn {
        let of_the_connection = Arc::clone(&self.0).acquire_owned().await.expect(NEVER_CLOSED);
        let of_the_server = ALL_TURNS.acquire().await.expect(NEVER_CLOSED);
        Turn {
            _of_the_connection: of_the_connection,
            _of_the_server: of_the_server,
        }
    }
}
