//! Bounds memory however many calls are in flight: only a few at a time hold a request or an answer.
//!
//! A turn lasts from the first byte that is read of a request to the last that is written of its answer. The client
//! sets the pace of both, so a connection gets only a share of the turns, and each half of a turn has a deadline.
//! One thread computes all calls, so waiting for a turn costs no throughput.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::{Request, Response};
use tokio::sync::{AcquireError, OwnedSemaphorePermit, Semaphore, SemaphorePermit, mpsc};
use tokio::time::timeout;
use tonic::Status;
use tonic::body::Body;
use tonic::service::Routes;
use tower::ServiceExt;

use super::connection::Client;

const TURNS_IN_ALL: usize = 8;
/// Two, so that a call which is stuck does not stop the others of its connection either.
const TURNS_OF_A_CONNECTION: usize = 2;
/// For the request to arrive, and again for the answer to leave.
const TRANSFER_TIME: Duration = Duration::from_secs(10);

static ALL_TURNS: Semaphore = Semaphore::const_new(TURNS_IN_ALL);

/// The turns that one connection may hold at once.
#[derive(Clone)]
pub struct Share(Arc<Semaphore>);

impl Default for Share {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(TURNS_OF_A_CONNECTION)))
    }
}

struct Turn {
    _of_the_connection: OwnedSemaphorePermit,
    _of_the_server: SemaphorePermit<'static>,
}

impl Share {
    /// The connection's own queue comes first, so that its backlog never stands before another client's call.
    async fn wait_for_a_turn(&self) -> Result<Turn, AcquireError> {
        let _of_the_connection = Arc::clone(&self.0).acquire_owned().await?;
        let _of_the_server = ALL_TURNS.acquire().await?;
        Ok(Turn {
            _of_the_connection,
            _of_the_server,
        })
    }
}

/// Health and reflection take no turn, so that a busy server still answers its probes.
pub async fn in_turn(routes: Routes, request: Request<Body>) -> Result<Response<Body>, Infallible> {
    let runs_the_function = request.uri().path().ends_with("/RunFunction");
    let Some(client) = request
        .extensions()
        .get::<Client>()
        .filter(|_| runs_the_function)
        .cloned()
    else {
        return routes.oneshot(request).await;
    };
    let turn = client
        .turns
        .wait_for_a_turn()
        .await
        .expect("nothing closes these semaphores");
    match timeout(TRANSFER_TIME, routes.oneshot(request)).await {
        Ok(response) => Ok(response?.map(|answer| hold_until_written(answer, turn, client))),
        Err(_) => Ok(Status::deadline_exceeded("the request did not arrive in time").into_http()),
    }
}

/// HTTP/2 takes a whole answer into its queue long before the client has read it. So the turn is tied to the
/// answer's bytes, and ends when the last of them is dropped.
fn hold_until_written(answer: Body, turn: Turn, client: Client) -> Body {
    let (unwritten, mut all_written) = mpsc::channel(1);
    tokio::spawn(async move {
        if timeout(TRANSFER_TIME, all_written.recv()).await.is_err() {
            tracing::warn!("closing a connection whose client does not read its answers");
            client.hang_up();
        }
        drop(turn);
    });
    let track = move |bytes| {
        Bytes::from_owner(Unwritten {
            bytes,
            _sender: unwritten.clone(),
        })
    };
    Body::new(answer.map_frame(move |frame| frame.map_data(&track)))
}

/// A part of an answer. Nothing is sent on the channel, which closes when the last part is dropped.
struct Unwritten {
    bytes: Bytes,
    _sender: mpsc::Sender<Infallible>,
}

impl AsRef<[u8]> for Unwritten {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
