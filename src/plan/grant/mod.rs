//! A grant is what a bucket's policy allows: who may read the bucket, and who may write to it.

mod readers;
mod reading;
mod writing;

pub use readers::Grant;
pub use reading::{PolicyStatement, keys_and_strings};
