//! Bounds the work of one call, however it is divided among Distributions.

use crate::document::{Code, Diagnostic, MAX_VALUES, Path};
use crate::plan::Opened;
use crate::provider::Provider;
use crate::provider::dialect::entries;

const MAX_DISTRIBUTIONS: usize = 50;
/// An entry of two values grows to some dozens with its defaults. A Website may have as many.
const MAX_ENTRIES: usize = 800;

/// What the call has taken on so far.
#[derive(Default)]
pub struct Allowance {
    distributions: usize,
    values: usize,
    entries: usize,
}

impl Allowance {
    /// Takes on one more Distribution, or says why not.
    pub fn take(&mut self, provider: &Provider, desired: &Opened) -> Result<(), Diagnostic> {
        let dialect = provider.dialect();
        let length = |list| entries(provider.sent(desired).field(list)).count();
        let with_it = Self {
            distributions: self.distributions + 1,
            values: self.values + desired.root.count_values(MAX_VALUES),
            entries: self.entries + length(dialect.behaviors) + length(dialect.origins) + length(dialect.groups),
        };
        for (used, limit, unit) in [
            (with_it.distributions, MAX_DISTRIBUTIONS, "Distributions"),
            (with_it.values, MAX_VALUES, "values"),
            (with_it.entries, MAX_ENTRIES, "behaviors, origins and groups"),
        ] {
            if used > limit {
                let fault = format!("takes the composite's Distributions over the limit of {limit} {unit}");
                let fix = "divide them among several composite resources";
                return Err(Diagnostic::refusal(
                    Code::OverLimit,
                    Path::of_fields(provider.config_path()),
                    fault,
                    fix,
                ));
            }
        }
        *self = with_it;
        Ok(())
    }
}
