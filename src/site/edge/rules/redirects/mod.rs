//! The rule for `redirects`: the list, and the code that searches it for a request's path.

mod cost;
mod list;
mod redirect;
mod search_code;
mod table;

pub use cost::SEARCH_BUDGET;
pub use list::Redirects;
pub use redirect::Redirect;
#[cfg(test)]
pub use search_code::Layout;
pub use search_code::SearchCode;
