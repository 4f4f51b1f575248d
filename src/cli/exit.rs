//! How a command ended.

use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success,
    /// Something was refused, or the command has findings.
    Findings,
    /// The arguments were wrong, or a file could not be read.
    Unusable,
}

impl Exit {
    /// Turns `Success` into `Findings`. `Unusable` is more severe, and stays.
    pub fn note_finding(&mut self) {
        if *self == Self::Success {
            *self = Self::Findings;
        }
    }

    pub fn code(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Success => 0,
            Self::Findings => 1,
            Self::Unusable => 2,
        })
    }
}
