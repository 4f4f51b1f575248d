//! The policies that a site composes. An account has room for 20 of each type, so equal ones are made once.
//!
//! A policy's content is in its key. It is never edited, which ACK could not do, but replaced.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Own, Owner};
use crate::cloudfront::{Ref, Text};
use crate::document::{Code, Diagnostics, Path, digest};
use crate::plan::{Attachment, Limits};

const ACCOUNT_QUOTA: usize = 20;

/// Those of one type.
pub struct Policies<'a> {
    prefix: &'static str,
    owner: &'a Owner,
    provider: &'a dyn Limits,
    keys_by_meaning: BTreeMap<String, Text>,
    pub composed: Vec<Own>,
}

impl<'a> Policies<'a> {
    pub fn new(prefix: &'static str, owner: &'a Owner, provider: &'a dyn Limits) -> Self {
        Self {
            prefix,
            owner,
            provider,
            keys_by_meaning: BTreeMap::new(),
            composed: Vec::new(),
        }
    }

    /// Refers to the policy with this `meaning`, and composes `content` if there is none yet.
    pub fn refer_to<T: Serialize>(
        &mut self,
        (meaning, content): (T, T),
        attachment: impl FnOnce(String, T) -> Attachment,
        path: Path,
        found: &mut Diagnostics,
    ) -> Ref {
        let text = |policy: &T| serde_json::to_string(policy).unwrap_or_default();
        let key = self.keys_by_meaning.entry(text(&meaning)).or_insert_with(|| {
            let key = Text::from([self.prefix, &digest(&[&text(&content)], 8)].concat());
            let attachment = attachment(self.owner.generate_name(&key), content);
            if let Some(quirk) = self.provider.objection_to(&attachment) {
                found.add(quirk.at(path.clone()));
            }
            if self.composed.len() == ACCOUNT_QUOTA {
                let fault = format!("is over the default quota of {ACCOUNT_QUOTA} such policies in an account");
                found.warn(
                    Code::OverQuota,
                    path.clone(),
                    fault,
                    "let behaviors share the same settings",
                );
            }
            self.composed.push(Own::new(key.clone(), path, attachment));
            key
        });
        // Without its policy a behavior would cache what it must not, or lack its security headers.
        Ref::Own {
            key: key.clone(),
            guards: true,
        }
    }
}
