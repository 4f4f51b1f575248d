//! A DNS record: an address of one of the site's names, or the proof that ACM asks for.

use crate::cloudfront::Text;
use crate::cloudfront::names::is_resource_id;
use crate::plan::kind::{Content, KeyMatch, Kind};

/// Seconds, for validation records. Alias records have no TTL.
pub const TTL: i64 = 300;
/// What a key has in place of a zone's id when external-dns writes the record. No zone has this id.
const EXTERNAL_ZONE: &str = "EXTERNAL";

/// A record in Route 53.
pub static KIND: Kind = Kind {
    name: "record",
    recognise_key,
    usable_state: "written",
    ..Kind::USUAL
};

/// A record that external-dns is asked for.
pub static EXTERNAL: Kind = Kind {
    name: "external record",
    recognise_key,
    usable_state: "read by external-dns, which needs --source=crd",
    ..Kind::USUAL
};

fn recognise_key(key: &str) -> KeyMatch {
    KeyMatch::certain_if(RecordId::in_key(key).is_some())
}

/// Where a record is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Zone {
    /// With the hosted zone's id.
    Route53(Text),
    ExternalDns,
}

impl Zone {
    pub fn with_id(id: &str) -> Self {
        if id == EXTERNAL_ZONE {
            Self::ExternalDns
        } else {
            Self::Route53(id.into())
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Route53(id) => id,
            Self::ExternalDns => EXTERNAL_ZONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordType {
    A,
    Aaaa,
    Validation,
}

impl RecordType {
    const ALL: [Self; 3] = [Self::A, Self::Aaaa, Self::Validation];

    fn key_prefix(self) -> &'static str {
        match self {
            Self::A => "record-a-",
            Self::Aaaa => "record-aaaa-",
            Self::Validation => "record-validation-",
        }
    }

    /// The type's name in DNS.
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::Aaaa => "AAAA",
            Self::Validation => "CNAME",
        }
    }

    pub fn parse(name: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|known| known.name() == name)
            .unwrap_or(Self::Validation)
    }

    pub fn is_address(self) -> bool {
        self != Self::Validation
    }
}

/// What tells one record from another. Providers cannot change any of it, so all of it is in the key.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordId {
    pub zone: Zone,
    /// Without a trailing dot.
    pub name: Text,
    pub record_type: RecordType,
}

impl RecordId {
    pub fn new(zone: &Zone, name: &str, record_type: RecordType) -> Self {
        Self {
            zone: zone.clone(),
            name: name.into(),
            record_type,
        }
    }

    pub fn key(&self) -> String {
        [self.record_type.key_prefix(), &self.name, "-", self.zone.id()].concat()
    }

    pub fn in_key(key: &str) -> Option<Self> {
        let (record_type, name, zone_id) = split_key(key)?;
        Some(Self::new(&Zone::with_id(zone_id), name, record_type))
    }

    pub fn name_in_key(key: &str) -> Option<&str> {
        split_key(key).map(|(_, name, _)| name)
    }
}

/// The type, the name and the zone's id.
fn split_key(key: &str) -> Option<(RecordType, &str, &str)> {
    RecordType::ALL.into_iter().find_map(|record_type| {
        let (name, zone_id) = key.strip_prefix(record_type.key_prefix())?.rsplit_once('-')?;
        is_resource_id(zone_id).then_some((record_type, name, zone_id))
    })
}

/// Whether the key is that of a record which external-dns writes.
pub fn is_external_key(key: &str) -> bool {
    RecordId::in_key(key).is_some_and(|id| id.zone == Zone::ExternalDns)
}

#[derive(PartialEq)]
pub struct Record {
    pub id: RecordId,
    /// Without a trailing dot. An empty value asks external-dns to remove the record.
    pub value: String,
    /// Take over a record that exists already. This takes effect only when the object is created.
    pub overwrite: bool,
}

impl Content for Record {
    fn kind(&self) -> &'static Kind {
        match self.id.zone {
            Zone::Route53(_) => &KIND,
            Zone::ExternalDns => &EXTERNAL,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_reads_back_as_its_record() {
        for zone in [Zone::Route53("Z1".into()), Zone::ExternalDns] {
            for record_type in RecordType::ALL {
                let id = RecordId::new(&zone, "aaa-b.example.com", record_type);
                assert_eq!(RecordId::in_key(&id.key()), Some(id));
            }
        }
    }
}
