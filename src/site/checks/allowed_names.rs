//! Confines a site's host names to those that the platform allows it.

use crate::api::words::Host;
use crate::cloudfront::host::{is_alias, is_within};
use crate::document::{Code, Diagnostics, one_of, quoted};
use crate::site::owner::Owner;
use crate::site::resolved::Site;

/// Whether a pattern can allow any name at all.
pub fn is_pattern(pattern: &str) -> bool {
    is_alias(&pattern.replace("{name}", "x").replace("{namespace}", "x"))
}

pub fn check(site: &Site, patterns: &[Host], owner: &Owner, diagnostics: &mut Diagnostics) {
    let patterns: Vec<_> = patterns.iter().map(|pattern| owner.expand(&pattern.0)).collect();
    for name in &site.config.aliases {
        if patterns.iter().any(|pattern| allows(pattern, name)) {
            continue;
        }
        let choices = one_of(patterns.iter().map(String::as_str));
        let fix = if choices.is_empty() {
            "remove it, since there are none".to_owned()
        } else {
            format!("use {choices}")
        };
        let fault = format!("{} is not among the platform's allowedNames", quoted(name));
        diagnostics.error(Code::Forbidden, site.field_of_name(name), fault, fix);
    }
}

fn allows(pattern: &str, name: &str) -> bool {
    match pattern.strip_prefix("*.") {
        Some(parent) => name != parent && is_within(name, parent),
        None => name == pattern,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_allows_what_is_below_it() {
        for (why, pattern, name, want) in [
            ("the name itself", "a.example.com", "a.example.com", true),
            ("nothing below a plain name", "a.example.com", "b.a.example.com", false),
            ("one level below", "*.a.example.com", "b.a.example.com", true),
            ("any level below", "*.a.example.com", "c.b.a.example.com", true),
            ("the wildcard as a name", "*.a.example.com", "*.a.example.com", true),
            ("not the parent", "*.a.example.com", "a.example.com", false),
            ("not a wider wildcard", "*.a.example.com", "*.example.com", false),
            (
                "not a name that only ends the same",
                "*.a.example.com",
                "b.aa.example.com",
                false,
            ),
        ] {
            assert_eq!(allows(pattern, name), want, "{why}");
        }
    }
}
