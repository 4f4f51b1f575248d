//! Reads a grant back from a policy that we wrote, and to which a later step of the pipeline may have added statements.

use serde_json::Value;

use super::readers::{CLOUDFRONT, Grant, IDENTITY_ARN_PREFIX, LIST};

const DISTRIBUTION_ARN_PREFIX: &str = "arn:aws:cloudfront::";

/// One statement of a policy, in a form that is the same for every provider.
pub struct PolicyStatement {
    pub allows: bool,
    pub principals: Vec<String>,
    pub actions: Vec<String>,
    /// The condition's operators, keys and values alike.
    pub condition: Vec<String>,
}

impl PolicyStatement {
    fn from_json(statement: &Value) -> Self {
        Self {
            allows: statement["Effect"] == "Allow",
            principals: keys_and_strings(&statement["Principal"]),
            actions: keys_and_strings(&statement["Action"]),
            condition: keys_and_strings(&statement["Condition"]),
        }
    }

    /// Whether the statement names `action`. An action in a policy may have wildcards, and its case does not matter.
    fn covers(&self, action: &str) -> bool {
        let options = glob::MatchOptions {
            case_sensitive: false,
            ..glob::MatchOptions::new()
        };
        let mut patterns = self
            .actions
            .iter()
            .filter_map(|pattern| glob::Pattern::new(pattern).ok());
        patterns.any(|pattern| pattern.matches_with(action, options))
    }
}

/// Every key and string in a part of a statement. A policy may give one value or a list, under any key.
pub fn keys_and_strings(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(entries) => entries.iter().flat_map(keys_and_strings).collect(),
        Value::Object(fields) => {
            let mut all = Vec::new();
            for (name, inner) in fields {
                all.push(name.clone());
                all.extend(keys_and_strings(inner));
            }
            all
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}

impl Grant {
    pub fn of_policy(policy: &str) -> Self {
        let policy: Value = serde_json::from_str(policy).unwrap_or_default();
        match &policy["Statement"] {
            Value::Array(statements) => Self::of_statements(statements.iter().map(PolicyStatement::from_json)),
            lone => Self::of_statements([PolicyStatement::from_json(lone)]),
        }
    }

    /// Each statement is judged by its own principal, so that another principal's rights are not taken for
    /// CloudFront's.
    pub fn of_statements(statements: impl IntoIterator<Item = PolicyStatement>) -> Self {
        let mut grant = Self::default();
        for statement in statements {
            if statement.allows {
                for principal in &statement.principals {
                    grant.add_principal(principal, &statement);
                }
            } else if statement.condition.iter().any(|text| text == Self::SECURE_TRANSPORT) {
                grant.requires_tls = true;
            }
        }
        grant
    }

    fn add_principal(&mut self, principal: &str, statement: &PolicyStatement) {
        if let Some(identity) = principal.strip_prefix(IDENTITY_ARN_PREFIX) {
            self.identities.insert(identity.to_owned());
            self.lists |= statement.covers(LIST);
        } else if principal == CLOUDFRONT {
            // Our statement comes first, and a later step may let in another distribution.
            let source = statement
                .condition
                .iter()
                .find(|text| text.starts_with(DISTRIBUTION_ARN_PREFIX));
            if self.distribution.is_none() || self.distribution.as_ref() == source {
                self.distribution = source.cloned();
                self.lists |= statement.covers(LIST);
            }
        } else if principal.contains(":role/") && Self::WRITING.iter().all(|action| statement.covers(action)) {
            self.writers.insert(principal.to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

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
}
