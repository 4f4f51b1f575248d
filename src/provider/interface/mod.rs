//! What a provider has to supply. A `Provider` is a table of data and functions, and each file here is a section of it.

mod codec;
mod context;
mod distribution;
mod kind_table;
mod lints;
mod objects;
mod placeholders;
mod provider;
mod reader;
mod stabilizing;
mod tracking;
mod writer;

pub use codec::{Codec, LookupCodec, ObjectCodec, ObservedCompanion, Part, Read, Reading};
pub use context::WriteContext;
pub use distribution::{
    Accepted, DistributionCodec, DistributionLimits, Encoded, Encoding, ForeignSetting, NewerSetting, Sent,
};
pub use kind_table::KindTable;
pub use lints::{Consequence, Crd, Lints};
pub use objects::{ManagementSettings, Objects};
pub use placeholders::Placeholders;
pub use provider::Provider;
pub use reader::{ReaderKey, observed_reader};
pub use stabilizing::Stabilizing;
pub use tracking::{Sending, Tracking};
pub use writer::Writer;
