//! Who may read a bucket.

use std::collections::BTreeSet;

use serde_json::{Value, json};

const IDENTITY_ARN_PREFIX: &str = "arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity ";
const DISTRIBUTION_ARN_PREFIX: &str = "arn:aws:cloudfront::";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grant {
    /// The ARN of the distribution, when it signs through an access control.
    pub distribution: Option<String>,
    pub identities: BTreeSet<String>,
    /// With `ListBucket`, a missing object is a 404 and not a 403.
    pub lists: bool,
}

impl Grant {
    pub const LIST_ACTION: &str = "s3:ListBucket";
    pub const SERVICE: &str = "cloudfront.amazonaws.com";

    pub fn is_empty(&self) -> bool {
        self.distribution.is_none() && self.identities.is_empty()
    }

    pub fn actions(&self) -> Vec<&'static str> {
        ["s3:GetObject"].into_iter().chain(self.lists.then_some(Self::LIST_ACTION)).collect()
    }

    pub fn resources(&self, bucket: &str) -> Vec<String> {
        [format!("arn:aws:s3:::{bucket}/*")]
            .into_iter()
            .chain(self.lists.then(|| format!("arn:aws:s3:::{bucket}")))
            .collect()
    }

    pub fn identity_arn(id: &str) -> String {
        format!("{IDENTITY_ARN_PREFIX}{id}")
    }

    pub fn statements(&self, bucket: &str) -> Vec<Value> {
        let allow = |principal: Value| json!({"Effect": "Allow", "Principal": principal, "Action": self.actions(), "Resource": self.resources(bucket)});
        let signed = self.distribution.iter().map(|arn| {
            let mut statement = allow(json!({"Service": Self::SERVICE}));
            statement["Condition"] = json!({"StringEquals": {"AWS:SourceArn": arn}});
            statement
        });
        signed.chain(self.identities.iter().map(|id| allow(json!({"AWS": Self::identity_arn(id)})))).collect()
    }

    pub fn policy(&self, bucket: &str) -> String {
        json!({"Version": "2012-10-17", "Statement": self.statements(bucket)}).to_string()
    }

    /// Reads a policy that we wrote, in any provider's form.
    pub fn of_policy(policy: &str) -> Self {
        let mut grant = Self::default();
        for text in policy.split('"') {
            if let Some(id) = text.strip_prefix(IDENTITY_ARN_PREFIX) {
                grant.identities.insert(id.to_owned());
            } else if text.starts_with(DISTRIBUTION_ARN_PREFIX) {
                grant.distribution = Some(text.to_owned());
            } else if text == Self::LIST_ACTION {
                grant.lists = true;
            }
        }
        grant
    }

    /// Whether it admits all the readers of `needed`, and lists no more than that allows.
    pub fn suits(&self, needed: &Self) -> bool {
        let admits_distribution = needed.distribution.is_none() || self.distribution == needed.distribution;
        admits_distribution && self.identities.is_superset(&needed.identities) && (needed.lists || !self.lists)
    }

    /// The readers of both, with listing only if both have it.
    pub fn joined_with(mut self, other: &Self) -> Self {
        self.distribution = self.distribution.or_else(|| other.distribution.clone());
        self.identities.extend(other.identities.iter().cloned());
        self.lists &= other.lists;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grant(distribution: Option<&str>, identities: &[&str], lists: bool) -> Grant {
        Grant {
            distribution: distribution.map(|id| format!("{DISTRIBUTION_ARN_PREFIX}1:distribution/{id}")),
            identities: identities.iter().map(|id| (*id).to_owned()).collect(),
            lists,
        }
    }

    #[test]
    fn a_policy_reads_back_as_its_grant() {
        for written in [grant(Some("E1"), &[], true), grant(None, &["A", "B"], false), grant(Some("E1"), &["A"], true)]
        {
            assert_eq!(Grant::of_policy(&written.policy("files")), written);
        }
    }

    #[test]
    fn a_grant_suits_what_it_admits_without_listing_more() {
        for (why, sent, needed, want) in [
            ("a spare reader does no harm", grant(Some("E1"), &["A"], false), grant(Some("E1"), &[], false), true),
            ("another distribution", grant(Some("E2"), &[], false), grant(Some("E1"), &[], false), false),
            ("an id that only starts the same", grant(None, &["AB"], false), grant(None, &["A"], false), false),
            ("listing is optional", grant(None, &["A"], false), grant(None, &["A"], true), true),
            ("listing would expose the root", grant(None, &["A"], true), grant(None, &["A"], false), false),
        ] {
            assert_eq!(sent.suits(&needed), want, "{why}");
        }
    }
}
