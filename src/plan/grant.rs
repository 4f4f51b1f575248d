//! Who may read a bucket, and who may write to it.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

const LIST: &str = "s3:ListBucket";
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

/// One statement of a policy that is read back, in no provider's spelling.
pub struct Stated {
    pub allows: bool,
    pub principals: Vec<String>,
    pub actions: Vec<String>,
    /// Its operators, keys and values alike.
    pub condition: Vec<String>,
}

/// Every name and text in a part of a statement. A policy may give one value or a list, under any key.
pub fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(entries) => entries.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, inner)| [name.clone()].into_iter().chain(texts(inner)))
            .collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

/// An action in a policy may have wildcards, and its case does not matter.
fn is_action(pattern: &str, action: &str) -> bool {
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_with(action, options))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl Grant {
    /// What `aws s3 sync --delete` needs.
    pub const WRITING: [&str; 4] = [
        "s3:AbortMultipartUpload",
        "s3:DeleteObject",
        "s3:ListBucket",
        "s3:PutObject",
    ];
    pub const SECURE_TRANSPORT: &str = "aws:SecureTransport";

    /// The files, and the bucket itself.
    pub fn everything_in(bucket: &str) -> Vec<String> {
        vec![format!("arn:aws:s3:::{bucket}/*"), format!("arn:aws:s3:::{bucket}")]
    }

    pub fn is_empty(&self) -> bool {
        self.distribution.is_none() && self.identities.is_empty()
    }

    pub fn actions(&self) -> Vec<&'static str> {
        ["s3:GetObject"].into_iter().chain(self.lists.then_some(LIST)).collect()
    }

    pub fn resources(&self, bucket: &str) -> Vec<String> {
        if self.lists {
            Self::everything_in(bucket)
        } else {
            vec![format!("arn:aws:s3:::{bucket}/*")]
        }
    }

    pub fn identity_arn(id: &str) -> String {
        format!("{IDENTITY_ARN_PREFIX}{id}")
    }

    /// As JSON, for the owner of a bucket to add to its policy.
    pub fn statements(&self, bucket: &str) -> String {
        self.each_statement(bucket)
            .iter()
            .map(to_json)
            .collect::<Vec<_>>()
            .join(",")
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
        let identities = self
            .identities
            .iter()
            .map(|id| allow(Principal::Arn(Self::identity_arn(id)), None));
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
        to_json(&Policy {
            statement: self.each_statement(bucket),
            version: "2012-10-17",
        })
    }

    /// Reads a policy that we wrote, and to which a later step of the pipeline may have added statements.
    pub fn of_policy(policy: &str) -> Self {
        let policy: Value = serde_json::from_str(policy).unwrap_or_default();
        let read = |statement: &'_ Value| Stated {
            allows: statement["Effect"] == "Allow",
            principals: texts(&statement["Principal"]),
            actions: texts(&statement["Action"]),
            condition: texts(&statement["Condition"]),
        };
        match &policy["Statement"] {
            Value::Array(statements) => Self::of_statements(statements.iter().map(read)),
            lone => Self::of_statements([read(lone)]),
        }
    }

    /// Each statement is judged by its own principal, so that what another may do is not taken for CloudFront's.
    pub fn of_statements(statements: impl IntoIterator<Item = Stated>) -> Self {
        let mut grant = Self::default();
        for Stated {
            allows,
            principals,
            actions,
            condition,
        } in statements
        {
            if !allows {
                grant.requires_tls |= condition.iter().any(|text| text == Self::SECURE_TRANSPORT);
                continue;
            }
            let allows_action = |action| actions.iter().any(|pattern| is_action(pattern, action));
            for principal in principals {
                if let Some(identity) = principal.strip_prefix(IDENTITY_ARN_PREFIX) {
                    grant.identities.insert(identity.to_owned());
                    grant.lists |= allows_action(LIST);
                } else if principal == SERVICE {
                    // Ours comes first, and a later step may let in another distribution.
                    let source = condition.iter().find(|text| text.starts_with(DISTRIBUTION_ARN_PREFIX));
                    if grant.distribution.is_none() || grant.distribution.as_ref() == source {
                        grant.distribution = source.cloned();
                        grant.lists |= allows_action(LIST);
                    }
                } else if principal.contains(":role/") && Self::WRITING.into_iter().all(allows_action) {
                    grant.writers.insert(principal);
                }
            }
        }
        grant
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
        for written in [
            grant(Some("E1"), &[], true),
            grant(None, &["A", "B"], false),
            grant(Some("E1"), &["A"], true),
        ] {
            assert_eq!(Grant::of_policy(&written.policy("files")), written);
        }
    }

    #[test]
    fn a_writers_listing_is_not_taken_for_cloudfronts() {
        let writers = BTreeSet::from(["a", "b"].map(|name| format!("arn:aws:iam::111122223333:role/{name}")));
        for lists in [false, true] {
            let written = Grant {
                writers: writers.clone(),
                requires_tls: true,
                ..grant(Some("E1"), &[], lists)
            };
            assert_eq!(Grant::of_policy(&written.policy("files")), written);
        }
    }

    #[test]
    fn what_a_later_step_adds_is_judged_by_its_own_principal() {
        let role = serde_json::json!({"AWS": "arn:aws:iam::111122223333:role/audit"});
        let identity = serde_json::json!({"AWS": [Grant::identity_arn("A")]});
        for (why, we_list, effect, principal, action, want) in [
            (
                "a role that only reads hides nothing",
                true,
                "Allow",
                &role,
                "s3:GetObject",
                true,
            ),
            (
                "a role that lists is not CloudFront",
                false,
                "Allow",
                &role,
                "s3:ListBucket",
                false,
            ),
            (
                "a wildcard for our reader lists",
                false,
                "Allow",
                &identity,
                "s3:list*",
                true,
            ),
            (
                "a denial allows nothing",
                false,
                "Deny",
                &identity,
                "s3:ListBucket",
                false,
            ),
        ] {
            let mut policy: Value = serde_json::from_str(&grant(None, &["A"], we_list).policy("files")).unwrap();
            let added = serde_json::json!({"Effect": effect, "Principal": principal, "Action": action});
            policy["Statement"].as_array_mut().unwrap().push(added);
            assert_eq!(
                Grant::of_policy(&policy.to_string()),
                grant(None, &["A"], want),
                "{why}"
            );
        }
    }

    #[test]
    fn a_grant_suits_what_it_admits_without_listing_more() {
        for (why, sent, needed, want) in [
            (
                "a spare reader does no harm",
                grant(Some("E1"), &["A"], false),
                grant(Some("E1"), &[], false),
                true,
            ),
            (
                "another distribution",
                grant(Some("E2"), &[], false),
                grant(Some("E1"), &[], false),
                false,
            ),
            (
                "an id that only starts the same",
                grant(None, &["AB"], false),
                grant(None, &["A"], false),
                false,
            ),
            (
                "listing is optional",
                grant(None, &["A"], false),
                grant(None, &["A"], true),
                true,
            ),
            (
                "listing would expose the root",
                grant(None, &["A"], true),
                grant(None, &["A"], false),
                false,
            ),
        ] {
            assert_eq!(sent.suits(&needed), want, "{why}");
        }
    }
}
