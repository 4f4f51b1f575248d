//! Who a grant admits, and how two grants compare. A reader is the distribution or an origin access identity.

use std::collections::BTreeSet;

pub(super) const LIST: &str = "s3:ListBucket";
pub(super) const CLOUDFRONT: &str = "cloudfront.amazonaws.com";
pub(super) const IDENTITY_ARN_PREFIX: &str = "arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity ";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grant {
    /// The ARN of the distribution, when it signs through an access control.
    pub distribution: Option<String>,
    /// The ids of origin access identities.
    pub identities: BTreeSet<String>,
    /// The readers have `ListBucket`, with which a missing object is a 404 and not a 403.
    pub lists: bool,
    /// The ARNs of the roles that may upload.
    pub writers: BTreeSet<String>,
    pub requires_tls: bool,
}

impl Grant {
    /// What `aws s3 sync --delete` needs.
    pub const WRITING: [&str; 4] = ["s3:AbortMultipartUpload", "s3:DeleteObject", LIST, "s3:PutObject"];
    pub const SECURE_TRANSPORT: &str = "aws:SecureTransport";

    /// Whether the grant admits no reader.
    pub fn is_empty(&self) -> bool {
        self.distribution.is_none() && self.identities.is_empty()
    }

    /// Whether this grant admits all the readers of `needed`, by any protocol that they use, and allows listing only if
    /// `needed` does.
    pub fn satisfies(&self, needed: &Self) -> bool {
        let admits_distribution = needed.distribution.is_none() || self.distribution == needed.distribution;
        let admits_identities = self.identities.is_superset(&needed.identities);
        let shuts_out_http = self.requires_tls && !needed.requires_tls;
        let exposes_a_listing = self.lists && !needed.lists;
        admits_distribution && admits_identities && !shuts_out_http && !exposes_a_listing
    }

    /// A grant for the readers of both. It allows listing, or demands TLS, only if both do. The writers are those of
    /// `self`.
    pub fn merged_with(mut self, other: &Self) -> Self {
        self.distribution = self.distribution.or_else(|| other.distribution.clone());
        self.identities.extend(other.identities.iter().cloned());
        self.lists &= other.lists;
        self.requires_tls &= other.requires_tls;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A grant in words: "E1" is a distribution, "lists" is listing, and any other word is an identity.
    fn grant(words: &str) -> Grant {
        let mut grant = Grant::default();
        for word in words.split(' ') {
            match word {
                "lists" => grant.lists = true,
                "E1" | "E2" => grant.distribution = Some(word.to_owned()),
                identity => _ = grant.identities.insert(identity.to_owned()),
            }
        }
        grant
    }

    #[test]
    fn a_grant_suits_what_it_admits_without_listing_more() {
        for (why, sent, needed, want) in [
            ("a spare reader does no harm", "E1 A", "E1", true),
            ("another distribution", "E2", "E1", false),
            ("an id that only starts the same", "AB", "A", false),
            ("listing is optional", "A", "A lists", true),
            ("listing would expose the root", "A lists", "A", false),
        ] {
            assert_eq!(grant(sent).satisfies(&grant(needed)), want, "{why}");
        }
    }
}
