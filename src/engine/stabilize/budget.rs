//! Bounds the work of one call, however it is divided among Distributions.

use crate::document::{Code, Diagnostic, MAX_VALUES, Path};
use crate::plan::Opened;
use crate::provider::Provider;
use crate::provider::dialect::entries;

const MAX_DISTRIBUTIONS: usize = 50;
/// The limit on behaviors, origins and groups. An entry of two values grows to some dozens with its defaults. A Website
/// may have as many entries.
const MAX_ENTRIES: usize = 800;

/// The size of the Distributions that the call has accepted so far.
#[derive(Default)]
pub struct Budget {
    distributions: usize,
    values: usize,
    /// Behaviors, origins and origin groups.
    entries: usize,
}

impl Budget {
    /// Counts one more Distribution. Fails, and counts nothing, if that would exceed a limit.
    pub fn spend(&mut self, provider: &Provider, desired: &Opened) -> Result<(), Diagnostic> {
        let dialect = provider.dialect();
        let length = |list| entries(provider.sent(desired).field(list)).count();
        let total = Self {
            distributions: self.distributions + 1,
            values: self.values + desired.root.count_values(MAX_VALUES),
            entries: self.entries + length(dialect.behaviors) + length(dialect.origins) + length(dialect.groups),
        };
        if let Some(limit) = total.exceeded_limit() {
            let path = Path::of_fields(provider.config_path());
            let fault = format!("takes the composite's Distributions over the limit of {limit}");
            let fix = "divide them among several composite resources";
            return Err(Diagnostic::refusal(Code::OverLimit, path, fault, fix));
        }
        *self = total;
        Ok(())
    }

    fn exceeded_limit(&self) -> Option<String> {
        if self.distributions > MAX_DISTRIBUTIONS {
            Some(format!("{MAX_DISTRIBUTIONS} Distributions"))
        } else if self.values > MAX_VALUES {
            Some(format!("{MAX_VALUES} values"))
        } else if self.entries > MAX_ENTRIES {
            Some(format!("{MAX_ENTRIES} behaviors, origins and groups"))
        } else {
            None
        }
    }
}
