//! Who may read a bucket.

use std::collections::BTreeSet;

use serde::Serialize;

const SERVICE: &str = "cloudfront.amazonaws.com";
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

/// Here and in a statement, another order of the fields would be an update of every bucket's policy.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Policy<'a> {
    statement: Vec<Statement<'a>>,
    version: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Statement<'a> {
    action: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<Condition<'a>>,
    effect: &'a str,
    principal: Principal,
    resource: Vec<String>,
}

#[derive(Serialize)]
enum Condition<'a> {
    StringEquals {
        #[serde(rename = "AWS:SourceArn")]
        arn: &'a str,
    },
}

#[derive(Serialize)]
enum Principal {
    Service(&'static str),
    #[serde(rename = "AWS")]
    Identity(String),
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl Grant {
    pub fn is_empty(&self) -> bool {
        self.distribution.is_none() && self.identities.is_empty()
    }

    pub fn actions(&self) -> Vec<&'static str> {
        ["s3:GetObject"].into_iter().chain(self.lists.then_some("s3:ListBucket")).collect()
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

    /// As JSON, for the owner of a bucket to add to its policy.
    pub fn statements(&self, bucket: &str) -> String {
        self.each_statement(bucket).iter().map(to_json).collect::<Vec<_>>().join(",")
    }

    fn each_statement(&self, bucket: &str) -> Vec<Statement<'_>> {
        let allow = |principal, condition| Statement {
            action: self.actions(),
            condition,
            effect: "Allow",
            principal,
            resource: self.resources(bucket),
        };
        let signed = self
            .distribution
            .iter()
            .map(|arn| allow(Principal::Service(SERVICE), Some(Condition::StringEquals { arn })));
        signed
            .chain(self.identities.iter().map(|id| allow(Principal::Identity(Self::identity_arn(id)), None)))
            .collect()
    }

    pub fn policy(&self, bucket: &str) -> String {
        to_json(&Policy { statement: self.each_statement(bucket), version: "2012-10-17" })
    }

    /// Reads a policy that we wrote, in any provider's form.
    pub fn of_policy(policy: &str) -> Self {
        let mut grant = Self { lists: Self::allows_listing(policy), ..Self::default() };
        for text in policy.as_bytes().split(|byte| *byte == b'"').filter(|text| text.starts_with(b"arn:")) {
            let arn = String::from_utf8_lossy(text);
            if let Some(id) = arn.strip_prefix(IDENTITY_ARN_PREFIX) {
                grant.identities.insert(id.to_owned());
            } else if arn.starts_with(DISTRIBUTION_ARN_PREFIX) {
                grant.distribution = Some(arn.into_owned());
            }
        }
        grant
    }

    pub fn allows_listing(policy: &str) -> bool {
        policy.contains(r#""s3:ListBucket""#)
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
