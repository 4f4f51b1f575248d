//! CloudFront's two JavaScript runtimes.

use crate::api::parameters::Function;
use crate::cloudfront::values::DEFAULT_RUNTIME;

pub const USE_SECOND_RUNTIME: &str = "remove runtime, so that the function runs on cloudfront-js-2.0";

#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    /// `cloudfront-js-1.0`, which lacks some of what the second has.
    First,
    /// `cloudfront-js-2.0`, the default.
    Second,
}

impl Runtime {
    pub fn of(function: &Function) -> Self {
        match &function.runtime {
            Some(runtime) if runtime.0 != DEFAULT_RUNTIME => Self::First,
            _ => Self::Second,
        }
    }
}
