//! What an imported Website leaves out of its distribution, or states differently.

use std::fmt;

use crate::document::{Diagnostic, Masked, Path};
use crate::offline::existing::UnreadSetting;

pub enum Lost {
    Unread(UnreadSetting),
    /// The parameter at `removed` was left out, since `check` would fail it.
    LeftOut {
        failure: Diagnostic,
        removed: Path,
    },
    /// The parameters could not be made to pass `check`, so all of them were left out.
    Description,
    /// An error in the imported parameters.
    Refused(Diagnostic),
    /// The Website would make this change to the distribution.
    Changed(Masked),
}

impl fmt::Display for Lost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unread(setting) => write!(formatter, "{setting}"),
            Self::LeftOut { failure, removed } => write!(formatter, "{failure}; the Website leaves out {removed}"),
            Self::Description => write!(formatter, "the Website states nothing but the distribution's id"),
            Self::Refused(error) => write!(formatter, "{error}"),
            Self::Changed(change) => write!(formatter, "{change}, were this Website in control"),
        }
    }
}
