//! How much memory a file's values take, and the limits on that. With aliases, a small file can stand for any amount.

use super::position::Position;
use super::unreadable::Unreadable;

const MAX_VALUES: usize = 2_000_000;
/// Each map takes some 700 bytes, however little it holds.
const MAX_MAPS: usize = 250_000;
const MAX_TEXT_BYTES: usize = 64 << 20;
/// How many values a file's aliases may stand for.
const MAX_ALIASED_VALUES: usize = 500_000;

#[derive(Clone, Copy, Default)]
pub struct DocumentSize {
    pub values: usize,
    pub maps: usize,
    pub text_bytes: usize,
    /// Those of `values` that are copies, made for an alias.
    pub aliased_values: usize,
}

impl DocumentSize {
    /// The size of all that was added since `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            values: self.values - earlier.values,
            maps: self.maps - earlier.maps,
            text_bytes: self.text_bytes - earlier.text_bytes,
            aliased_values: 0,
        }
    }

    /// Adds `more`. Fails, at `position`, if the sum is over a limit.
    pub fn grow(&mut self, more: Self, position: Position) -> Result<(), Unreadable> {
        self.values += more.values;
        self.maps += more.maps;
        self.text_bytes += more.text_bytes;
        self.aliased_values += more.aliased_values;
        let limit = if self.aliased_values > MAX_ALIASED_VALUES {
            format!("{MAX_ALIASED_VALUES} values through aliases")
        } else if self.values > MAX_VALUES {
            format!("{MAX_VALUES} values")
        } else if self.maps > MAX_MAPS {
            format!("{MAX_MAPS} maps")
        } else if self.text_bytes > MAX_TEXT_BYTES {
            format!("{} MB of text", MAX_TEXT_BYTES >> 20)
        } else {
            return Ok(());
        };
        let fault = format!("is over the limit of {limit}; split the file");
        Err(Unreadable::new(position, fault))
    }
}
