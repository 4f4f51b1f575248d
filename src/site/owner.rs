//! The composite resource, and the names that are made from it.

use crate::cloudfront::{S3Bucket, Text};
use crate::document::digest;

/// How much of the owner's name a generated name starts with.
const MAX_STEM: usize = 36;

/// The composite resource.
pub struct Owner {
    pub name: Text,
    /// What `{name}` stands for: the name of the claim where there is one, else `name`.
    pub user_facing_name: Text,
    /// What `{namespace}` stands for, and where the site reads from the cluster: the claim's, where there is one.
    pub namespace: Text,
    /// What makes generated names unique: the composite's uid, else its namespace and name.
    pub seed: String,
    /// The composite's size in a request, together with the step's input and context.
    pub bytes: usize,
}

impl Owner {
    /// A name that is unique to this site and `key`, and fits every kind's rules.
    pub fn generate_name(&self, key: &str) -> String {
        let start: String = self.name.chars().take(MAX_STEM).map(lower_case_or_dash).collect();
        let stem = match start.trim_matches('-') {
            "" => "site",
            stem => stem,
        };
        format!("{stem}-{}", digest(&[&self.seed, key], 12))
    }

    /// A bucket's name may not start like an international domain name, or like the names that S3 keeps for itself.
    pub fn generate_bucket_name(&self, key: &str) -> String {
        let name = self.generate_name(key);
        if S3Bucket::is_reserved(&name) {
            format!("site-{name}")
        } else {
            name
        }
    }

    /// Fills in `{name}` and `{namespace}`.
    pub(super) fn expand(&self, text: &str) -> String {
        text.replace("{name}", &self.user_facing_name)
            .replace("{namespace}", &self.namespace)
    }
}

fn lower_case_or_dash(letter: char) -> char {
    if letter.is_ascii_alphanumeric() {
        letter.to_ascii_lowercase()
    } else {
        '-'
    }
}
