//! The code that a site runs at the edge.

mod associations;
mod chaining;
mod own_code;
mod passwords;
mod redirect_cost;
mod redirects;
mod routing;
