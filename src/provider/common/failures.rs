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

const RECORD_KINDS: [&str; 3] = ["Record", "RecordSet", "ResourceRecordSet"];

const RECORD_EXISTS: &str = "the name has a record already, which is left alone; \
    set replaceRecords: true to move its visitors here";
const CNAME_IN_THE_WAY: &str = "the name has a CNAME record, which no A record can replace; \
    delete that record in Route 53 to move its visitors here";
const NAME_IS_TAKEN: &str = "another distribution has one of the site's names; remove the name there, or here";
const DNS_POINTS_ELSEWHERE: &str = "the DNS record of one of the site's names, or a wildcard record that covers it, \
    points at another distribution; delete that record, or give the name a record of its own that points at \
    status.domainName";

fn says_it_exists(message: &str) -> bool {
    message.contains("already exists") || message.contains("AlreadyExists")
}

/// Two passes of a Crossplane provider race to note that they use a provider configuration.
fn is_a_lost_race(message: &str) -> bool {
    says_it_exists(message) && message.contains("ProviderConfigUsage")
}

fn is_a_conflict_with_a_cname(message: &str) -> bool {
    message.contains("conflict") && message.contains("CNAME")
}

/// Whether a record was refused because its name has a record of the same type.
pub fn is_a_taken_record(kind: &str, message: &str) -> bool {
    RECORD_KINDS.contains(&kind)
        && says_it_exists(message)
        && !is_a_lost_race(message)
        && !is_a_conflict_with_a_cname(message)
}

fn way_out(kind: &str, message: &str) -> Option<&'static str> {
    if is_a_taken_record(kind, message) {
        Some(RECORD_EXISTS)
    } else if RECORD_KINDS.contains(&kind) && is_a_conflict_with_a_cname(message) {
        Some(CNAME_IN_THE_WAY)
    } else if message.contains("points to another CloudFront distribution") {
        // CloudFront gives this the code CNAMEAlreadyExists too.
        Some(DNS_POINTS_ELSEWHERE)
    } else if message.contains("CNAMEAlreadyExists") {
        Some(NAME_IS_TAKEN)
    } else {
        None
    }
}

/// The failure that `message` tells of on an object of this kind, unless it only tells of waiting.
pub fn explain(kind: &str, message: &str) -> Option<String> {
    if is_a_lost_race(message) || PASSING.iter().any(|passing| message.contains(passing)) {
        return None;
    }
    Some(match way_out(kind, message) {
        Some(fix) => format!("{message}; {fix}"),
        None => message.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_is_no_failure() {
        for (why, message) in [
            ("a lost race", "cannot apply ProviderConfigUsage: \"1\" already exists"),
            (
                "a deployment",
                "distribution in 'InProgress' state, cannot be modified until",
            ),
        ] {
            assert_eq!(explain("Distribution", message), None, "{why}");
        }
    }

    fn assert_way_out(kind: &str, message: &str, fix: &str) {
        assert_eq!(explain(kind, message), Some(format!("{message}; {fix}")));
    }

    #[test]
    fn a_failure_keeps_its_words_and_gains_the_way_out() {
        assert_eq!(explain("Distribution", "AccessDenied").as_deref(), Some("AccessDenied"));
        assert_way_out("Distribution", "CNAMEAlreadyExists", NAME_IS_TAKEN);
        let elsewhere = "CNAMEAlreadyExists: a DNS record that points to another CloudFront distribution";
        assert_way_out("Distribution", elsewhere, DNS_POINTS_ELSEWHERE);
        assert_way_out("Record", "but it already exists", RECORD_EXISTS);
        assert_way_out("RecordSet", "Resource already exists", RECORD_EXISTS);
        let conflict = "a conflicting RRSet of type CNAME with the same DNS name already exists";
        assert_way_out("Record", conflict, CNAME_IN_THE_WAY);
    }
}
