//! Puts the current values in place of each part of an edit that has to wait.
//!
//! Two parts can wait, each as a whole: the content (origins and behaviors) and the names (aliases and
//! certificate). Everything else goes through at once, except the removal of a protection.

use super::amendments;
use super::gates::Gates;
use crate::cloudfront::{Behavior, Config, Ref, Reference};
use crate::rollout::names::resolving_names;
use crate::rollout::state::Rollout;

pub struct Staged {
    pub config: Config<Ref>,
    /// The names that the site dropped may leave the distribution as soon as their records are gone.
    pub names_may_leave: bool,
}

pub fn stage(rollout: &Rollout, mut config: Config<Ref>, gates: Gates) -> Staged {
    let current = rollout.current();
    let resolving: Vec<&str> = resolving_names(rollout).collect();
    let names_may_leave = may_change_names(current, gates);
    let drops_a_resolving_name = resolving.iter().any(|name| !config.aliases.contains(name));
    if !names_may_leave || drops_a_resolving_name {
        keep_names(&mut config, current);
    }
    // A site is disabled only once no record points at it.
    if !config.enabled && !resolving.is_empty() {
        config.enabled = current.is_some_and(|current| current.enabled);
    }
    // The current configuration includes what later steps of the pipeline have set. So it is not copied if `config`
    // only repeats what we last handed on.
    if let Some(current) = current
        && !gates.content
        && !amendments::was_offered(rollout, &config)
    {
        keep_content(&mut config, current);
    }
    Staged {
        config,
        names_may_leave,
    }
}

fn may_change_names(current: Option<&Config>, gates: Gates) -> bool {
    // The first names bring the first visitors, so they wait until there is something to serve.
    let has_visitors = current.is_some_and(|current| !current.aliases.is_empty());
    let can_serve = gates.content && gates.buckets;
    gates.names && (has_visitors || can_serve)
}

fn keep_names(config: &mut Config<Ref>, current: Option<&Config>) {
    let wanted_certificate = config.certificate.take();
    config.aliases = current.map(|current| current.aliases.clone()).unwrap_or_default();
    config.certificate = current.and_then(|current| current.to_refs().certificate);
    // The TLS version needs no new certificate, so it does not wait.
    if let Some(kept) = &mut config.certificate
        && let Some(wanted) = wanted_certificate
    {
        kept.minimum_protocol_version = wanted.minimum_protocol_version;
    }
}

fn keep_content(config: &mut Config<Ref>, current: &Config) {
    let lacks_protection =
        config.web_acl_id.is_required_and_missing() || config.behaviors().any(lacks_a_required_function);
    if lacks_protection && !current.enabled {
        config.enabled = false;
    }
    config.copy_routing_from(&current.to_refs());

    // No protection of the whole site is lifted yet: the behaviors that wait may have the signing or the function that
    // replaces it.
    if config.web_acl_id.known_id().is_none_or(str::is_empty) {
        config.web_acl_id = Ref::Given(current.web_acl_id.clone());
    }
    if config.geo_restriction.is_none() {
        config.geo_restriction.clone_from(&current.geo_restriction);
    }
    // Neither viewer mTLS nor the HTTP version may come to conflict with the behaviors that stay.
    let wants_mtls = config.viewer_mtls.is_some();
    let may_conflict = |behavior: &Behavior| behavior.grpc || (wants_mtls && behavior.allows_http());
    if current.viewer_mtls.is_some() || current.behaviors().any(may_conflict) {
        config.take_mtls(current);
    }
}

fn lacks_a_required_function(behavior: &Behavior<Ref>) -> bool {
    behavior
        .function_associations
        .values()
        .any(Ref::is_required_and_missing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::specimen;

    const OPEN: Gates = Gates {
        content: true,
        buckets: true,
        names: true,
    };

    fn missing_guard() -> Ref {
        Ref::Own {
            key: "guard".into(),
            is_required: true,
        }
    }

    #[test]
    fn the_first_names_wait_for_content_and_later_ones_do_not() {
        let public = specimen(0);
        let nameless = Config::default();
        let no_content = Gates { content: false, ..OPEN };
        let no_buckets = Gates { buckets: false, ..OPEN };
        let no_certificate = Gates { names: false, ..OPEN };
        for (why, current, gates, want) in [
            ("all is there", &nameless, OPEN, true),
            ("the first names, without content", &nameless, no_content, false),
            ("the first names, without buckets", &nameless, no_buckets, false),
            ("later names, without content", &public, no_content, true),
            ("later names, without their certificate", &public, no_certificate, false),
        ] {
            assert_eq!(may_change_names(Some(current), gates), want, "{why}");
        }
    }

    #[test]
    fn names_that_wait_keep_their_certificate_and_take_the_new_tls_version() {
        let current = specimen(0);
        let mut config = current.to_refs();
        config.aliases.insert("new.example.com".into());
        let wanted = config.certificate.as_mut().unwrap();
        wanted.arn = missing_guard();
        wanted.minimum_protocol_version = "TLSv1.3_2025".into();

        keep_names(&mut config, Some(&current));
        let staged = config.into_sendable().unwrap();
        assert_eq!(staged.aliases, current.aliases);
        let certificate = staged.certificate.unwrap();
        assert_eq!(certificate.arn, current.certificate.unwrap().arn);
        assert_eq!(certificate.minimum_protocol_version, "TLSv1.3_2025");
    }

    #[test]
    fn no_protection_is_lifted_while_the_content_waits() {
        let current = specimen(0);
        for (why, web_acl) in [
            ("it is removed", Ref::default()),
            ("its successor has no id", missing_guard()),
        ] {
            let mut config = Config {
                web_acl_id: web_acl,
                price_class: "new".into(),
                ..Config::default()
            };
            keep_content(&mut config, &current);
            let staged = config.into_sendable().unwrap();
            assert_eq!(staged.web_acl_id, current.web_acl_id, "{why}");
            assert_eq!(staged.geo_restriction, current.geo_restriction, "{why}");
            assert_eq!(staged.cache_behaviors, current.cache_behaviors, "{why}");
            assert_eq!(staged.price_class, "new", "{why}");
        }
    }

    #[test]
    fn a_disabled_site_is_not_enabled_before_its_guard() {
        let current = Config {
            enabled: false,
            ..specimen(0)
        };
        for (why, web_acl, want) in [
            ("no guard is missing", Ref::default(), true),
            ("one is", missing_guard(), false),
        ] {
            let mut config = Config {
                enabled: true,
                web_acl_id: web_acl,
                ..Config::default()
            };
            keep_content(&mut config, &current);
            assert_eq!(config.enabled, want, "{why}");
        }
    }
}
