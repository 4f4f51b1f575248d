//! A site's names: their certificate, their DNS records, and how an old name gives way to a new one.

pub mod certificate;
pub mod lookups;
pub mod old_records;
pub mod records;
pub mod staying;
