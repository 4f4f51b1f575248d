//! What ACK has a kind for, and still cannot send.

use crate::document::Code;
use crate::plan::Quirk;
use crate::plan::kinds::function::Function;

const NO_STORE: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "ACK cannot give a function a key value store",
    fix: "use upjet, or make the function elsewhere and attach it by functionARN",
};

pub fn in_function(function: &Function) -> Option<&'static Quirk> {
    (!function.store.is_empty()).then_some(&NO_STORE)
}
