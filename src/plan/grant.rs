//! Who may read a bucket, and who may write to it.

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
    /// The ARNs of roles.
    pub writers: BTreeSet<String>,
    pub requires_tls: bool,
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
    Bool {
        #[serde(rename = "aws:SecureTransport")]
        is_secure: &'a str,
    },
}

#[derive(Serialize)]
enum Principal {
    Service(&'static str),
    #[serde(rename = "AWS")]
    Arn(String),
    #[serde(untagged)]
    Everyone(&'static str),
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl Grant {
    /// What `aws s3 sync --delete` needs.
    pub const WRITING: [&str; 4] = ["s3:AbortMultipartUpload", "s3:DeleteObject", "s3:ListBucket", "s3:PutObject"];
    pub const SECURE_TRANSPORT: &str = "aws:SecureTransport";

    /// The files, and the bucket itself.
    pub fn everything_in(bucket: &str) -> Vec<String> {
        vec![format!("arn:aws:s3:::{bucket}/*"), format!("arn:aws:s3:::{bucket}")]
    }

    pub fn is_empty(&self) -> bool {
        self.distribution.is_none() && self.identities.is_empty()
    }

    pub fn actions(&self) -> Vec<&'static str> {
        ["s3:GetObject"].into_iter().chain(self.lists.then_some("s3:ListBucket")).collect()
    }

    pub fn resources(&self, bucket: &str) -> Vec<String> {
        if self.lists { Self::everything_in(bucket) } else { vec![format!("arn:aws:s3:::{bucket}/*")] }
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
        let identities = self.identities.iter().map(|id| allow(Principal::Arn(Self::identity_arn(id)), None));
        // S3 returns a list of principals in an order of its own, so each writer has a statement.
        let writers = self.writers.iter().map(|arn| Statement {
            action: Self::WRITING.to_vec(),
            resource: Self::everything_in(bucket),
            ..allow(Principal::Arn(arn.clone()), None)
        });
        let only_tls = self.requires_tls.then(|| Statement {
            action: vec!["s3:*"],
            condition: Some(Condition::Bool { is_secure: "false" }),
            effect: "Deny",
            principal: Principal::Everyone("*"),
            resource: Self::everything_in(bucket),
        });
        signed.chain(identities).chain(writers).chain(only_tls).collect()
    }

    pub fn policy(&self, bucket: &str) -> String {
        to_json(&Policy { statement: self.each_statement(bucket), version: "2012-10-17" })
    }

    /// Reads a policy that we wrote, in any provider's form.
    pub fn of_policy(policy: &str) -> Self {
        let (mut grant, mut listings) = (Self::default(), 0);
        for text in policy.split('"') {
            if let Some(id) = text.strip_prefix(IDENTITY_ARN_PREFIX) {
                grant.identities.insert(id.to_owned());
            } else if text.starts_with(DISTRIBUTION_ARN_PREFIX) {
                grant.distribution = Some(text.to_owned());
            } else if text.starts_with("arn:aws:iam::") && text.contains(":role/") {
                grant.writers.insert(text.to_owned());
            }
            listings += usize::from(text == "s3:ListBucket");
            grant.requires_tls |= text == Self::SECURE_TRANSPORT;
        }
        // Each writer may list, so only what is beyond those is CloudFront's.
        Self { lists: listings > grant.writers.len(), ..grant }
    }

    /// Whether it admits all the readers of `needed`, by any protocol that they use, and lists no more than that allows.
    pub fn suits(&self, needed: &Self) -> bool {
        let admits_distribution = needed.distribution.is_none() || self.distribution == needed.distribution;
        let admits_readers = admits_distribution && self.identities.is_superset(&needed.identities);
        admits_readers && (needed.requires_tls || !self.requires_tls) && (needed.lists || !self.lists)
    }

    /// The readers of both, with listing and the demand for TLS only if both have it. The writers stay its own.
    pub fn joined_with(mut self, other: &Self) -> Self {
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

    fn grant(distribution: Option<&str>, identities: &[&str], lists: bool) -> Grant {
        Grant {
            distribution: distribution.map(|id| format!("{DISTRIBUTION_ARN_PREFIX}1:distribution/{id}")),
            identities: identities.iter().map(|id| (*id).to_owned()).collect(),
            lists,
            ..Grant::default()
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
    fn a_writers_listing_is_not_taken_for_cloudfronts() {
        let writers = BTreeSet::from(["a", "b"].map(|name| format!("arn:aws:iam::111122223333:role/{name}")));
        for lists in [false, true] {
            let written = Grant { writers: writers.clone(), requires_tls: true, ..grant(Some("E1"), &[], lists) };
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
