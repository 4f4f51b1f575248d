//! The graph of references between a site's resources: which have ids, which are composed, and which may go.

pub mod links;
pub mod nodes;
pub mod retire;
