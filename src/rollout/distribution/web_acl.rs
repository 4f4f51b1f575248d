//! `webACLID: External`: something else, such as Firewall Manager, attaches the web ACL, and the site follows it.

use crate::cloudfront::{Config, Ref, Reference};
use crate::rollout::names::resolving_names;
use crate::rollout::state::Rollout;

/// Puts the live web ACL into `wanted`. Returns the web ACL that the live one has replaced, to be noted on the
/// Distribution.
pub fn follow_external(rollout: &Rollout, wanted: &mut Config<Ref>) -> Option<String> {
    if !rollout.site.keeps_web_acl {
        return None;
    }
    let observed = rollout.distribution()?;
    let known = WebAcls {
        current: observed.current().map_or("", |current| &current.web_acl_id),
        replaced: observed.replaced_web_acl.unwrap_or_default(),
    };
    let next = known.after_seeing(observed.accepted.as_ref().map_or("", |accepted| &accepted.web_acl_id));
    wanted.web_acl_id = Ref::Given(next.current.into());
    (!next.replaced.is_empty()).then(|| next.replaced.to_owned())
}

/// The ARNs of the present web ACL and of the one before it. Empty means none.
#[derive(Debug, PartialEq)]
struct WebAcls<'a> {
    current: &'a str,
    replaced: &'a str,
}

impl<'a> WebAcls<'a> {
    /// Follows `live` if that is a new web ACL. A provider undoes an outside change before we see it, and then shows
    /// the old ACL again. Following that as well would swap the two for ever.
    fn after_seeing(self, live: &'a str) -> Self {
        let is_known = live.is_empty() || live == self.current || live == self.replaced;
        if is_known {
            self
        } else {
            Self {
                current: live,
                replaced: self.current,
            }
        }
    }
}

/// Whether the names must wait for an external web ACL. A distribution that is made again has lost the web ACL that
/// something else had attached, while its visitors are still there. Records are written only for deployed names, so
/// records for names that the distribution lacks show that case.
pub fn is_awaited(rollout: &Rollout, wanted: &Config<Ref>) -> bool {
    if !rollout.site.keeps_web_acl || !wanted.web_acl_id.is_empty() {
        return false;
    }
    let has_names = rollout.current().is_some_and(|current| !current.aliases.is_empty());
    !has_names && resolving_names(rollout).any(|name| wanted.aliases.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_web_acl_that_is_new_is_followed() {
        for (why, live, current, replaced) in [
            ("nothing has changed", "B", "B", "A"),
            ("another was attached", "C", "C", "B"),
            ("the provider has put the old one back", "A", "B", "A"),
            ("the provider has detached it", "", "B", "A"),
        ] {
            let known = WebAcls {
                current: "B",
                replaced: "A",
            };
            assert_eq!(known.after_seeing(live), WebAcls { current, replaced }, "{why}");
        }
    }
}
