//! A site's names and their records.

mod elsewhere;
mod names;
mod records;
