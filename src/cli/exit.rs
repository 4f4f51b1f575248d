//! How a command ended.

use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success,
    /// Something was refused, or found.
    Findings,
    /// The call was wrong, or a file could not be read.
    Unusable,
}

impl Exit {
    /// Notes that something was refused or found. An unreadable file is graver, and still decides the code.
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
