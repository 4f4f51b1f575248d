//! Tells a provider's errors from its ways of waiting, and adds the way out where there is one.

/// What providers report as errors, and what passes by itself.
const PASSING: [&str; 4] = [
    // ACK, after it has made or found a resource.
    "Reconciling to sync additional fields",
    "adopted resource, requeuing",
    // ACK, while an earlier deployment lasts.
    "state, cannot be modified until",
    // ACK's caller reference is the time in seconds, which two new distributions may share.
    "DistributionAlreadyExists",
];

const RECORD_EXISTS: &str = "the name has a record already; delete that record in Route 53 to move its visitors here";

/// The failure that `message` tells of on an object of this kind, unless it only tells of waiting.
pub fn explain(kind: &str, message: &str) -> Option<String> {
    let says_it_exists = message.contains("already exists") || message.contains("AlreadyExists");
    // Two passes of a Crossplane provider race to note that they use a provider configuration.
    let is_lost_race = says_it_exists && message.contains("ProviderConfigUsage");
    if is_lost_race || PASSING.iter().any(|passing| message.contains(passing)) {
        return None;
    }
    Some(match kind {
        "Record" if says_it_exists => format!("{message}; {RECORD_EXISTS}"),
        "RecordSet" if says_it_exists => format!("{message}; {RECORD_EXISTS}, and then delete this RecordSet"),
        _ => message.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_is_no_failure_and_a_failure_keeps_its_words() {
        for (why, kind, message, want) in [
            ("a lost race", "Bucket", "cannot apply ProviderConfigUsage: \"1\" already exists", None),
            ("a deployment", "Distribution", "distribution in 'InProgress' state, cannot be modified until", None),
            ("a name that is taken", "Distribution", "CNAMEAlreadyExists", Some("CNAMEAlreadyExists")),
            ("another site's record", "Record", "but it already exists", Some("move its visitors here")),
            ("ACK does not try again", "RecordSet", "Resource already exists", Some("delete this RecordSet")),
        ] {
            match (explain(kind, message), want) {
                (Some(explained), Some(ending)) => assert!(explained.ends_with(ending), "{why}: {explained}"),
                (explained, want) => assert_eq!(explained.as_deref(), want, "{why}"),
            }
        }
    }
}
