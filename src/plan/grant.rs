//! Who may read a bucket.

use std::collections::BTreeSet;

use serde_json::{Value, json};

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
        format!("arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity {id}")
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

    /// Whether a policy that we wrote, in any provider's form, gives this grant and no listing beyond it.
    pub fn is_given_by(&self, policy: &str) -> bool {
        self.distribution.iter().chain(&self.identities).all(|principal| policy.contains(principal))
            && (self.lists || !policy.contains(Self::LIST_ACTION))
    }
}
