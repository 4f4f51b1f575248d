//! Follows one request through a distribution, for `explain`, and tells what guards it, for `diff`.
//!
//! The visitor is taken to pass every guard. Code that cannot be seen into is taken to change nothing.

mod address;
mod follow;
mod guards;
mod policies;
mod served;
mod witness;

pub use address::Address;
pub use follow::{Journey, OriginRequest};
pub use guards::{Guard, Loss, losses};
pub use policies::{Caching, Parts, ResponseHeaders};
pub use served::Served;
