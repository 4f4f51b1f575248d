//! A site's host names: their certificate, their DNS records, and how an old name gives way to a new one.

pub mod addresses;
pub mod certificate;
mod lookups;
pub mod old_records;
mod records;
pub mod staying;

pub use old_records::resolving_names;
pub use records::written_name;
