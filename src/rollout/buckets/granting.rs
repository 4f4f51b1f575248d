//! Who may read a bucket, and when that may change.
//!
//! A grant covers the wanted, the sent and the accepted configuration at once, so that a reader is added
//! before it is used and removed after. Listing goes before a request can reach the bucket's root, and comes
//! only once the edge is known not to reach it. The demand for TLS comes and goes alike, around requests over HTTP.

use std::collections::{BTreeMap, BTreeSet};

use crate::cloudfront::{Config, Origin, Reference, S3Bucket};
use crate::plan::Grant;
use crate::plan::kinds::bucket;
use crate::plan::kinds::function::is_arn_of;
use crate::plan::kinds::function::is_generated_key;
use crate::site::BucketOrigin;

/// What a grant must know of the distribution, besides its origins.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub arn: Option<&'a str>,
    /// The provider can grant an access control, and not only identities.
    pub can_sign: bool,
    pub may_list: bool,
    /// The names of the functions that we generate, which never ask for `/`.
    pub generated: &'a [String],
}

impl Reader<'_> {
    pub fn needs<'c, R: Reference>(self, config: &'c Config<R>) -> Needs<'c> {
        let is_generated = |function: &R| match function.known() {
            Some(arn) => self.generated.iter().any(|name| is_arn_of(arn, name)),
            None => function.own_key().is_some_and(is_generated_key),
        };
        let at_root = config.origins_asked_for_the_root(is_generated);
        let mut needs = Needs {
            grants: BTreeMap::new(),
            read_over_http: BTreeSet::new(),
            may_list: self.may_list,
        };
        for origin in &config.origins {
            let Some(bucket) = S3Bucket::behind(origin.host()) else {
                continue;
            };
            let grant = needs.of(bucket.name).and_then(|grant| self.admit(origin, grant));
            if config.may_use_http_for(origin) {
                needs.read_over_http.insert(bucket.name);
            }
            let reaches_root = at_root.iter().any(|other| std::ptr::eq(*other, origin));
            needs.grants.insert(
                bucket.name,
                grant.map(|grant| Grant {
                    lists: grant.lists && !reaches_root,
                    ..grant
                }),
            );
        }
        needs
    }

    fn admit(self, origin: &Origin<impl Reference>, mut grant: Grant) -> Option<Grant> {
        if let Some(identity) = origin.identity() {
            grant.identities.insert(identity.known()?.to_owned());
        } else if self.can_sign && !origin.access_control_id.is_empty() {
            grant.distribution = Some(self.arn?.to_owned());
        }
        Some(grant)
    }
}

/// What one configuration needs of each bucket.
pub struct Needs<'a> {
    grants: BTreeMap<&'a str, Option<Grant>>,
    read_over_http: BTreeSet<&'a str>,
    may_list: bool,
}

impl Needs<'_> {
    /// `None` while an id for it is not known.
    pub fn of(&self, bucket: &str) -> Option<Grant> {
        self.grants.get(bucket).cloned().unwrap_or_else(|| {
            Some(Grant {
                lists: self.may_list,
                ..Grant::default()
            })
        })
    }

    pub fn reads_over_http(&self, bucket: &str) -> bool {
        self.read_over_http.contains(bucket)
    }

    /// The same for a created bucket, with what its parameters add.
    pub fn of_own(&self, bucket: &str, stated: &BucketOrigin) -> Option<Grant> {
        let requires_tls = stated.requires_tls && !self.reads_over_http(bucket);
        Some(Grant {
            writers: stated.writers.clone(),
            requires_tls,
            ..self.of(bucket)?
        })
    }
}

/// All that is known of one created bucket. A grant is `None` if it is not known or admits nobody.
#[derive(Clone, Default)]
pub struct Situation {
    pub exists: bool,
    pub has_distribution: bool,
    /// The edge has the configuration that was sent, and so no older one.
    pub is_edge_settled: bool,
    pub sent: Option<Grant>,
    pub is_sent_in_force: bool,
    /// The wanted configuration reads it over HTTP, and the current one does not.
    pub starts_http: bool,
    pub for_wanted: Option<Grant>,
    pub for_current: Option<Grant>,
    /// For the wanted, the sent and the accepted configuration together.
    pub for_all: Option<Grant>,
}

impl Situation {
    fn in_force(&self) -> Option<&Grant> {
        if self.is_sent_in_force {
            self.sent.as_ref()
        } else {
            None
        }
    }

    /// The grant to send now. `None` leaves the one that was sent.
    pub fn next(&self) -> Option<Grant> {
        let for_all = self.for_all.clone()?;
        if self.is_edge_settled {
            return Some(for_all);
        }
        // The edge may still run a configuration that we no longer see, so no reader goes and no listing comes.
        Some(for_all.joined_with(self.sent.as_ref().unwrap_or(&Grant::default())))
    }

    /// A grant that suits the wanted origins is in force.
    pub fn is_readable(&self) -> bool {
        match (self.in_force(), &self.for_wanted) {
            (Some(in_force), Some(needed)) => in_force.suits(needed),
            _ => false,
        }
    }

    /// Sending the wanted origins makes the bucket neither refuse them nor list its content.
    pub fn can_serve(&self) -> bool {
        let changes_nothing = self.for_wanted.is_some() && self.for_wanted == self.for_current && !self.starts_http;
        // A grant names the distribution, so a new one cannot wait for it.
        let is_first_version = self.exists && !self.has_distribution;
        self.is_readable() || changes_nothing || is_first_version
    }

    /// What the bucket has yet to be.
    pub fn awaited(&self) -> Option<&'static str> {
        if !self.exists {
            Some(bucket::KIND.usable_state)
        } else if !self.is_readable() || self.next().is_some_and(|next| Some(&next) != self.in_force()) {
            Some("granted to the distribution")
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::{OriginKind, Ref, specimen};

    const LISTS: bool = true;
    const NO_LISTING: bool = false;

    fn grant(identities: &[&str], lists: bool) -> Option<Grant> {
        Some(Grant {
            distribution: None,
            identities: identities.iter().map(|id| (*id).to_owned()).collect(),
            lists,
            ..Grant::default()
        })
    }

    /// Identity A reads and lists the bucket, and nothing is on its way.
    fn settled() -> Situation {
        let a = grant(&["A"], LISTS);
        Situation {
            exists: true,
            has_distribution: true,
            is_edge_settled: true,
            is_sent_in_force: true,
            starts_http: false,
            sent: a.clone(),
            for_wanted: a.clone(),
            for_current: a.clone(),
            for_all: a,
        }
    }

    #[test]
    fn a_grant_changes_only_as_far_as_the_edge_allows() {
        for (why, is_edge_settled, sent, for_all, want) in [
            (
                "a reader comes at once",
                false,
                grant(&["A"], LISTS),
                grant(&["A", "B"], LISTS),
                grant(&["A", "B"], LISTS),
            ),
            (
                "and stays during a deployment",
                false,
                grant(&["A", "B"], LISTS),
                grant(&["B"], LISTS),
                grant(&["A", "B"], LISTS),
            ),
            (
                "and goes after it",
                true,
                grant(&["A", "B"], LISTS),
                grant(&["B"], LISTS),
                grant(&["B"], LISTS),
            ),
            (
                "listing goes at once",
                false,
                grant(&["A"], LISTS),
                grant(&["A"], NO_LISTING),
                grant(&["A"], NO_LISTING),
            ),
            (
                "and stays off during a deployment",
                false,
                grant(&["A"], NO_LISTING),
                grant(&["A"], LISTS),
                grant(&["A"], NO_LISTING),
            ),
            (
                "and comes after it",
                true,
                grant(&["A"], NO_LISTING),
                grant(&["A"], LISTS),
                grant(&["A"], LISTS),
            ),
            (
                "the first grant does not list",
                false,
                None,
                grant(&["A"], LISTS),
                grant(&["A"], NO_LISTING),
            ),
            ("an unknown id changes nothing", true, grant(&["A"], LISTS), None, None),
        ] {
            assert_eq!(
                Situation {
                    is_edge_settled,
                    sent,
                    for_all,
                    ..settled()
                }
                .next(),
                want,
                "{why}"
            );
        }
    }

    #[test]
    fn origins_wait_for_a_grant_that_suits_them() {
        let to_root = Situation {
            for_wanted: grant(&["A"], NO_LISTING),
            ..settled()
        };
        let revoked = Situation {
            sent: grant(&["A"], NO_LISTING),
            ..to_root.clone()
        };
        let to_http = Situation {
            starts_http: true,
            ..settled()
        };
        let demanding_tls = grant(&["A"], LISTS).map(|grant| Grant {
            requires_tls: true,
            ..grant
        });
        for (why, situation, want) in [
            ("nothing changes", settled(), true),
            (
                "HTTP, while TLS is demanded",
                Situation {
                    sent: demanding_tls,
                    ..to_http.clone()
                },
                false,
            ),
            (
                "HTTP, while lifting that is only sent",
                Situation {
                    is_sent_in_force: false,
                    ..to_http.clone()
                },
                false,
            ),
            ("HTTP, once it is lifted", to_http, true),
            (
                "also while the status is stale",
                Situation {
                    is_sent_in_force: false,
                    ..settled()
                },
                true,
            ),
            (
                "a reader that is not granted",
                Situation {
                    for_wanted: grant(&["B"], LISTS),
                    ..settled()
                },
                false,
            ),
            (
                "a reader without an id",
                Situation {
                    for_wanted: None,
                    for_current: None,
                    ..settled()
                },
                false,
            ),
            ("the root, while listing is in force", to_root, false),
            (
                "the root, while revoking is only sent",
                Situation {
                    is_sent_in_force: false,
                    ..revoked.clone()
                },
                false,
            ),
            ("the root, once listing is gone", revoked, true),
            (
                "a new distribution",
                Situation {
                    exists: true,
                    ..Situation::default()
                },
                true,
            ),
            ("but not before its bucket", Situation::default(), false),
        ] {
            assert_eq!(situation.can_serve(), want, "{why}");
        }
    }

    #[test]
    fn a_bucket_is_awaited_until_its_last_grant_is_in_force() {
        let granted = Some("granted to the distribution");
        for (why, situation, want) in [
            ("settled", settled(), None),
            ("not made yet", Situation::default(), Some("created")),
            (
                "only sent",
                Situation {
                    is_sent_in_force: false,
                    ..settled()
                },
                granted,
            ),
            (
                "readable, but listing is due",
                Situation {
                    sent: grant(&["A"], NO_LISTING),
                    ..settled()
                },
                granted,
            ),
        ] {
            assert_eq!(situation.awaited(), want, "{why}");
        }
    }

    #[test]
    fn a_configuration_needs_its_readers_and_lists_unless_it_reaches_the_root() {
        let site = |identity: Ref, access_control: &str, root_object: &str| {
            let mut config = specimen(0).to_refs();
            config.origins = vec![Origin {
                id: config.default_cache_behavior.target.clone(),
                domain_name: Ref::Given("files.s3.amazonaws.com".into()),
                path: "".into(),
                access_control_id: Ref::Given(access_control.into()),
                kind: OriginKind::S3 { identity },
                ..config.origins.remove(0)
            }];
            config.default_cache_behavior.function_associations.clear();
            config.default_cache_behavior.lambda_function_associations.clear();
            config.cache_behaviors.clear();
            Config {
                default_root_object: root_object.into(),
                ..config
            }
        };
        let (given, own) = (
            Ref::Given("A".into()),
            Ref::Own {
                key: "access".into(),
                guards: false,
            },
        );
        let signed = Some(Grant {
            distribution: Some("arn".to_owned()),
            lists: true,
            ..Grant::default()
        });
        for (why, arn, config, want) in [
            (
                "an identity",
                None,
                site(given.clone(), "", "index.html"),
                grant(&["A"], LISTS),
            ),
            ("no root object", None, site(given, "", ""), grant(&["A"], NO_LISTING)),
            ("an identity without an id", None, site(own, "", "index.html"), None),
            (
                "an access control",
                Some("arn"),
                site(Ref::default(), "E1", "index.html"),
                signed,
            ),
            (
                "of a distribution without an ARN",
                None,
                site(Ref::default(), "E1", "index.html"),
                None,
            ),
            (
                "anonymous reading",
                Some("arn"),
                site(Ref::default(), "", "index.html"),
                grant(&[], LISTS),
            ),
        ] {
            assert_eq!(
                Reader {
                    arn,
                    can_sign: true,
                    may_list: true,
                    generated: &[]
                }
                .needs(&config)
                .of("files"),
                want,
                "{why}"
            );
        }
    }
}
