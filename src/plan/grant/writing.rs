//! A grant as a bucket policy. Reordering the fields or the statements would update every bucket's policy.

use serde::Serialize;

use super::readers::{CLOUDFRONT, Grant, IDENTITY_ARN_PREFIX, LIST};

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct PolicyDocument<'a> {
    statement: Vec<Statement<'a>>,
    version: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Statement<'a> {
    action: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<StatementCondition<'a>>,
    effect: &'a str,
    principal: Principal,
    resource: Vec<String>,
}

#[derive(Serialize)]
enum StatementCondition<'a> {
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

fn files_in(bucket: &str) -> String {
    format!("arn:aws:s3:::{bucket}/*")
}

impl Grant {
    /// The ARNs of the files, and of the bucket itself.
    pub fn everything_in(bucket: &str) -> Vec<String> {
        vec![files_in(bucket), format!("arn:aws:s3:::{bucket}")]
    }

    pub fn identity_arn(id: &str) -> String {
        format!("{IDENTITY_ARN_PREFIX}{id}")
    }

    /// The S3 actions that the grant's readers are allowed.
    pub fn actions(&self) -> Vec<&'static str> {
        if self.lists {
            vec!["s3:GetObject", LIST]
        } else {
            vec!["s3:GetObject"]
        }
    }

    /// The ARNs to which `actions` apply.
    pub fn resources(&self, bucket: &str) -> Vec<String> {
        if self.lists {
            Self::everything_in(bucket)
        } else {
            vec![files_in(bucket)]
        }
    }

    pub fn policy(&self, bucket: &str) -> String {
        to_json(&PolicyDocument {
            statement: self.statement_list(bucket),
            version: "2012-10-17",
        })
    }

    /// The statements alone, for the owner of a bucket to add to its policy.
    pub fn statements(&self, bucket: &str) -> String {
        let statements: Vec<String> = self.statement_list(bucket).iter().map(to_json).collect();
        statements.join(",")
    }

    fn statement_list(&self, bucket: &str) -> Vec<Statement<'_>> {
        let allow_reading = |principal, condition| Statement {
            action: self.actions(),
            condition,
            effect: "Allow",
            principal,
            resource: self.resources(bucket),
        };
        let mut statements = Vec::new();
        if let Some(arn) = &self.distribution {
            statements.push(allow_reading(
                Principal::Service(CLOUDFRONT),
                Some(StatementCondition::StringEquals { arn }),
            ));
        }
        // S3 returns a list of principals in an order of its own, so each principal has a statement.
        for id in &self.identities {
            statements.push(allow_reading(Principal::Arn(Self::identity_arn(id)), None));
        }
        for arn in &self.writers {
            statements.push(Statement {
                action: Self::WRITING.to_vec(),
                condition: None,
                effect: "Allow",
                principal: Principal::Arn(arn.clone()),
                resource: Self::everything_in(bucket),
            });
        }
        if self.requires_tls {
            statements.push(Statement {
                action: vec!["s3:*"],
                condition: Some(StatementCondition::Bool { is_secure: "false" }),
                effect: "Deny",
                principal: Principal::Everyone("*"),
                resource: Self::everything_in(bucket),
            });
        }
        statements
    }
}
