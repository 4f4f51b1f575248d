//! Follows each redirect as a browser would, through the site's behaviors and their routing.

use super::edge_rules::meaning::{Outcome, Request};
use super::edge_rules::redirects::Redirects;
use super::edge_rules::{Rule, Rules};
use super::{redirects, url};
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::{Config, Ref};
use crate::document::{Code, Diagnostics, quoted};

/// Browsers give up after this many.
const MAX_HOPS: usize = 20;
/// For all of a site's redirects together.
const HOP_BUDGET: usize = 5000;

struct Browser<'a> {
    config: &'a Config<Ref>,
    /// For each of `Config::behaviors`.
    rules: Vec<Rules<'a>>,
    comparer: Comparer,
    hops: usize,
}

pub fn check(redirects: &Redirects, config: &Config<Ref>, mut rules: Vec<Rules>, found: &mut Diagnostics) {
    // A visitor who has the password is sent round as well.
    rules
        .iter_mut()
        .for_each(|rules| rules.0.retain(|rule| !matches!(rule, Rule::Password(_))));
    let mut browser = Browser {
        config,
        rules,
        comparer: Comparer::default(),
        hops: 0,
    };
    for (index, (redirect, earlier)) in redirects.list.iter().zip(redirects.covering()).enumerate() {
        if browser.hops > HOP_BUDGET || browser.comparer.is_exhausted() {
            let fault = "from here on, redirects are too intricate to check for loops";
            return found.warn(
                Code::Unchecked,
                redirects::path(index, "to"),
                fault,
                "point each at its final target",
            );
        }
        let rests: &[&str] = if redirect.is_prefix { &["", "x0"] } else { &[""] };
        let mut starts = rests.iter().map(|rest| [&redirect.from, *rest].concat());
        if earlier.is_none()
            && let Some(trail) = starts.find_map(|start| browser.endless_trail(start))
        {
            let trail: Vec<_> = trail.iter().take(4).map(|path| quoted(path)).collect();
            let fault = format!("leads into a loop: {}, and so on", trail.join(" to "));
            found.error(
                Code::CannotServe,
                redirects::path(index, "to"),
                fault,
                "change a target, or narrow from",
            );
        }
    }
}

impl Browser<'_> {
    /// The paths that it asks for, if it never gets a page.
    fn endless_trail(&mut self, start: String) -> Option<Vec<String>> {
        let mut trail = vec![start];
        while trail.len() <= MAX_HOPS {
            self.hops += 1;
            let path = trail.last()?;
            let position = self
                .config
                .behaviors()
                .position(|one| self.comparer.matches(&one.path_pattern, path))?;
            let Outcome::Redirect(_, location) = self.rules[position].apply(Request::get("", path)) else {
                return None;
            };
            trail.push(self.own_path(&location)?.to_owned());
        }
        Some(trail)
    }

    /// A name under one of the site's wildcards may belong to another distribution.
    fn own_path<'a>(&self, location: &'a str) -> Option<&'a str> {
        let rest = match url::split(location) {
            Some((authority, rest)) => {
                let host = authority.trim_end_matches(":443").trim_end_matches(":80");
                self.config
                    .aliases
                    .contains(&host.to_ascii_lowercase())
                    .then_some(rest)?
            }
            None => location,
        };
        rest.split(['?', '#'])
            .next()
            .map(|path| if path.is_empty() { "/" } else { path })
    }
}
