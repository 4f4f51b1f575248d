//! Documents in general: objects read on demand, their differences, and what is wrong with them.

mod code;
mod diagnostic;
mod diff;
mod edit;
mod mask;
mod object;
mod path;
mod tree;
mod view;
mod wire;

pub use code::{Code, Entry, Severity};
pub use diagnostic::{Diagnostic, Diagnostics, fitting_lines, instead_of_field, join_capped, nearest, one_of, quoted};
pub use diff::{Change, diff};
pub use edit::{at_mut, each_mut, object, remove, remove_along, set};
pub use mask::{IsSecret, Masked};
pub use object::Object;
pub use path::{At, Path, Segment};
pub use tree::{Tree, tree};
pub use view::{Fields, MAX_VALUES, Node, Scalar};

/// The first `length` hex digits of the SHA-256 of `parts`. Resource keys and names depend on it.
pub fn digest(parts: &[&str], length: usize) -> String {
    let mut context = ring::digest::Context::new(&ring::digest::SHA256);
    for part in parts {
        context.update(part.as_bytes());
        context.update(&[0]);
    }
    let hash = context.finish();
    let nibbles = hash.as_ref().iter().flat_map(|byte| [byte >> 4, byte & 15]);
    nibbles
        .take(length)
        .filter_map(|nibble| char::from_digit(nibble.into(), 16))
        .collect()
}
