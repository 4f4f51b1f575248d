//! The code that a site runs at the edge.

mod associations;
mod chaining;
mod passwords;
mod redirect_cost;
mod redirects;
mod routing;
mod user_code;
