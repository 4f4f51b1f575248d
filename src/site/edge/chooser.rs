//! Decides which rules run on each behavior's viewer request. `edge_code` turns them into functions.
//!
//! The site's own function is chained in. Code that is attached by ARN cannot be, so it excludes the rules.

use super::behaviors::{BehaviorNotes, ROOT_OBJECT};
use super::edge_rules::Routing;
use super::edge_rules::redirects::Redirects;
use super::origins::Role;
use super::{Site, logins, require, url};
use crate::api::parameters::Parameters;
use crate::api::words::{NONE, SINGLE_PAGE_APP};
use crate::cloudfront::pattern::Comparer;
use crate::cloudfront::values::{VIEWER_EVENTS, VIEWER_REQUEST};
use crate::cloudfront::{Behavior, PathPattern, Place, Ref, Text};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::Limits;

/// The rules of one behavior. Those with the same share a function.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub routing: Option<Routing>,
    pub redirects_names: bool,
    pub redirects_paths: bool,
    /// The name of its Secret.
    pub password: Option<Text>,
    /// A name under `functions`.
    pub own_code: Option<String>,
}

/// What the site states for all its behaviors.
struct Chooser<'a> {
    provider: &'a dyn Limits,
    redirects_names: bool,
    redirects: Option<&'a Redirects>,
    routing: Option<Text>,
    fallback_path: Option<Text>,
    comparer: Comparer,
}

/// Fills in `password` and `choice` of each of `notes`.
pub fn resolve(
    stated: &mut Parameters,
    redirects: Option<&Redirects>,
    notes: &mut [BehaviorNotes],
    site: &mut Site,
    provider: &dyn Limits,
    found: &mut Diagnostics,
) {
    let redirects_names = site.domain.is_some() && !site.redirect_from.is_empty();
    for (field, is_used) in [("redirectFrom", redirects_names), ("redirects", redirects.is_some())] {
        if is_used {
            require(&crate::plan::kinds::function::KIND, || field.into(), provider, found);
        }
    }
    let site_password = stated
        .basic_auth
        .take()
        .and_then(|own| logins::secret_name(own, || "basicAuth".into(), found));
    let mut chooser = Chooser {
        provider,
        redirects_names,
        redirects,
        routing: stated.routing.take().map(Text::from),
        fallback_path: stated
            .fallback_path
            .take()
            .and_then(|path| page(&path, Place::Top, found)),
        comparer: Comparer::default(),
    };
    for (behavior, notes) in site.config.behaviors().zip(&mut *notes) {
        let (place, own) = (notes.place, notes.basic_auth.take());
        let stated_at = if own.is_some() { place } else { Place::Top };
        notes.password = match own {
            Some(own) => logins::secret_name(own, || place.path("basicAuth"), found),
            None => site_password.clone(),
        };
        if notes.password.is_some() {
            require(
                &crate::plan::kinds::function::KIND,
                || stated_at.path("basicAuth"),
                provider,
                found,
            );
        }
        notes.choice = chooser.choose(behavior, notes, found);
    }
    if site_password.is_some() && notes.iter().all(|notes| notes.password.is_none()) {
        let fault = "guards nothing: each behavior has `basicAuth: {}`";
        found.warn(Code::NoEffect, "basicAuth", fault, "remove that from the behaviors");
    }
    if stated.default_root_object.is_none() {
        serve_the_app_at_the_root(site, notes);
    }
    chooser.check(notes, site, found);
}

/// AWS does not say whether the root object or the function comes first, so both name the same page.
fn serve_the_app_at_the_root(site: &mut Site, notes: &[BehaviorNotes]) {
    let position = site
        .config
        .behaviors()
        .position(|behavior| behavior.path_pattern.matches("/"));
    if let Some(Routing::SinglePageApp { page }) = position.and_then(|position| notes[position].routing())
        && !site.config.default_root_object.is_empty()
    {
        site.config.default_root_object = page[1..].into();
    }
}

/// `None` for `""`. A path that ends in a slash could list a bucket.
fn page(stated: &str, place: Place, found: &mut Diagnostics) -> Option<Text> {
    let is_file = url::is_path(stated)
        && stated[1..]
            .split('/')
            .all(|segment| !matches!(segment, "" | "." | ".."));
    if !is_file && !stated.is_empty() {
        let fault = format!("{} is not the path of a file", quoted(stated));
        found.error(
            Code::Malformed,
            place.path("fallbackPath"),
            fault,
            "give one such as /app/index.html",
        );
    }
    is_file.then(|| url::encode(stated).into())
}

impl Chooser<'_> {
    fn choose(&mut self, behavior: &Behavior<Ref>, notes: &BehaviorNotes, found: &mut Diagnostics) -> Option<Choice> {
        let mut choice = Choice {
            routing: self.routing(notes, found),
            redirects_names: self.redirects_names,
            redirects_paths: self.redirects.is_some(),
            password: notes.password.clone(),
            own_code: None,
        };
        if choice == Choice::default() || self.provider.refusal(&crate::plan::kinds::function::KIND).is_some() {
            return None;
        }
        if has_foreign_code(behavior) {
            self.give_way(&choice, behavior, notes, found);
            return None;
        }
        let on_request = notes
            .functions
            .iter()
            .find(|one| one.event_type.iter().any(|on| on.0 == VIEWER_REQUEST));
        let own_code = on_request.and_then(|association| association.function.clone());
        if own_code.is_some() && notes.gives_way() && choice.redirects_names {
            choice.redirects_names = false;
            warn_of_names_that_stay(notes.place, found);
        }
        if choice.routing == Some(Routing::DirectoryIndex) && behavior.is_signed() {
            let fault = "redirects /x to /x/, and a signed URL is not valid for where it is redirected to";
            let fix = "set `routing: None` on this behavior, unless it is used with signed cookies alone";
            found.warn(Code::Surprising, notes.place.path("routing"), fault, fix);
        }
        (choice != Choice::default()).then_some(Choice { own_code, ..choice })
    }

    fn routing(&self, notes: &BehaviorNotes, found: &mut Diagnostics) -> Option<Routing> {
        let place = notes.place;
        let page = match &notes.fallback_path {
            Some(own) => page(own, place, found),
            None => self.fallback_path.clone(),
        };
        let chosen = notes
            .routing
            .as_ref()
            .or(self.routing.as_ref())
            .filter(|routing| *routing != NONE);
        let is_app = chosen.is_some_and(|chosen| chosen == SINGLE_PAGE_APP) && notes.role == Role::Bucket;
        if notes.states_fallback_path && page.is_some() && !is_app {
            warn_of_an_unused_page(place, found);
        }
        chosen?;
        if notes.role != Role::Bucket {
            if notes.states_routing {
                found.error(
                    Code::Conflict,
                    place.path("routing"),
                    "is for behaviors that serve a bucket",
                    "remove it",
                );
            }
            return None;
        }
        let stated_at = if notes.routing.is_some() { place } else { Place::Top };
        require(
            &crate::plan::kinds::function::KIND,
            || stated_at.path("routing"),
            self.provider,
            found,
        );
        let app = || Routing::SinglePageApp {
            page: page.unwrap_or_else(|| ["/", ROOT_OBJECT].concat().into()),
        };
        Some(if is_app { app() } else { Routing::DirectoryIndex })
    }

    /// The rules give way to code that is attached by ARN only where the behavior says so, and a password never does.
    fn give_way(&mut self, choice: &Choice, behavior: &Behavior<Ref>, notes: &BehaviorNotes, found: &mut Diagnostics) {
        let place = notes.place;
        if choice.password.is_some() {
            let fault =
                "basicAuth needs a function, and this behavior's viewer events have code that is attached by ARN";
            let fix = "move that code under functions, or state `basicAuth: {}` on this behavior";
            return found.error(Code::Conflict, place.path("basicAuth"), fault, fix);
        }
        let loses_redirects = self.has_redirects_within(&behavior.path_pattern);
        if notes.gives_way() {
            if choice.redirects_names {
                warn_of_names_that_stay(place, found);
            }
            if loses_redirects {
                let fault = "makes redirects give way to this behavior's own edge code, so some may not apply";
                found.warn(Code::Surprising, place.path("routing"), fault, "redirect in that code");
            }
            return;
        }
        let rivals = [
            ("routing", choice.routing.is_some()),
            ("redirectFrom", choice.redirects_names),
            ("redirects", loses_redirects),
        ];
        if let Some((rival, _)) = rivals.into_iter().find(|(_, is_rival)| *is_rival) {
            let fault = format!("{rival} and this behavior's own edge code both want the viewer request");
            found.error(
                Code::Conflict,
                place.path("routing"),
                fault,
                "set `routing: None` on this behavior",
            );
        }
    }

    fn has_redirects_within(&mut self, pattern: &PathPattern) -> bool {
        self.redirects
            .iter()
            .flat_map(|redirects| &redirects.list)
            .any(|redirect| {
                let from = [redirect.from.as_str(), if redirect.is_prefix { "*" } else { "" }].concat();
                self.comparer.overlap(pattern, &from.as_str().into()) || self.comparer.is_exhausted()
            })
    }

    fn check(&self, notes: &[BehaviorNotes], site: &Site, found: &mut Diagnostics) {
        let has_site_routing = self.routing.as_ref().is_some_and(|routing| routing != NONE);
        if has_site_routing && notes.iter().all(|notes| notes.role != Role::Bucket) {
            let fix = match site.buckets.first().map(|bucket| &bucket.origin_id) {
                Some(id) => format!("point the default behavior at the bucket, with `targetOriginID: {id}`"),
                None => "remove it".to_owned(),
            };
            found.warn(
                Code::NoEffect,
                "routing",
                "has no effect: no behavior serves a bucket",
                fix,
            );
        }
        let routings = || notes.iter().filter_map(BehaviorNotes::routing);
        if self.fallback_path.is_some() && routings().all(|routing| *routing == Routing::DirectoryIndex) {
            warn_of_an_unused_page(Place::Top, found);
        }
        let root_object = site.config.default_root_object.as_str();
        let serves_it =
            |routing: &Routing| matches!(routing, Routing::SinglePageApp { page } if page[1..] == *root_object);
        if routings().next().is_some() && !matches!(root_object, "" | ROOT_OBJECT) && !routings().any(serves_it) {
            let fault = format!("routing serves {ROOT_OBJECT}, whatever this names");
            found.warn(
                Code::Surprising,
                "defaultRootObject",
                fault,
                "rename the file, or remove routing",
            );
        }
    }
}

fn warn_of_names_that_stay(place: Place, found: &mut Diagnostics) {
    if place == Place::DefaultBehavior {
        let fault = "gives way to the default behavior's own edge code, so most paths are not redirected";
        found.warn(Code::Surprising, "redirectFrom", fault, "redirect in that code");
    }
}

fn warn_of_an_unused_page(place: Place, found: &mut Diagnostics) {
    let fault = "has no effect without `routing: SinglePageApp` on a bucket";
    found.warn(
        Code::NoEffect,
        place.path("fallbackPath"),
        fault,
        "set that, or remove it",
    );
}

/// CloudFront lets no function share a behavior with Lambda@Edge on either viewer event.
fn has_foreign_code(behavior: &Behavior<Ref>) -> bool {
    matches!(behavior.function_associations.get(VIEWER_REQUEST), Some(Ref::Given(_)))
        || VIEWER_EVENTS
            .iter()
            .any(|event| behavior.lambda_function_associations.contains_key(*event))
}
