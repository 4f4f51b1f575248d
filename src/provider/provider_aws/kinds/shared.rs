//! What several of provider-aws's kinds have in common.

use crate::plan::Opened;
use crate::provider::annotations::Recovered;
use crate::provider::common::managed;

pub const SHARE_A_POLICY: &str =
    "make the policy elsewhere, name it under the input's policies and give that name; or use upjet or ACK";

/// Works out a lost external name, for a kind whose external name is the id that its status has at `id_path`.
pub fn recover_id<'a>(object: &Opened<'a>, id_path: &[&str]) -> Vec<Recovered<'a>> {
    managed::recover_external_name(object, || managed::status(object).at(id_path).filled())
}

/// The values in the spec of a record that is no alias.
pub fn record_values<'a>(record: &Opened<'a>) -> Vec<&'a str> {
    let entries = managed::spec(record).get("resourceRecords").items();
    entries.map(|entry| entry.get("value").text()).collect()
}
