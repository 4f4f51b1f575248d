//! The ways in which a file behind a password could be served without it. Each is refused.
//!
//! A request runs the function of the one behavior that it matches. Whatever CloudFront then fetches for it,
//! it fetches without another. `bypass_by_routing` covers what `routing` makes it fetch.

use super::targets::Targets;
use crate::cloudfront::pattern::{Comparer, bare};
use crate::cloudfront::{Behavior, Config, PathPattern, Place, Ref};
use crate::document::{Code, Diagnostics, quoted};
use crate::site::behaviors::BehaviorNotes;
use crate::site::edge::BehaviorChoice;

/// CloudFront gives these by itself, before any function has run.
const ERRORS_BEFORE_THE_FUNCTION: [i64; 4] = [400, 403, 405, 414];

struct Checker<'a> {
    config: &'a Config<Ref>,
    behaviors: Vec<&'a Behavior<Ref>>,
    notes: &'a [BehaviorNotes],
    choices: &'a [BehaviorChoice],
    targets: &'a Targets,
    comparer: &'a mut Comparer,
    diagnostics: &'a mut Diagnostics,
}

/// Whether `guarded` has a password that `open` does not ask for.
pub fn lacks_password(open: &BehaviorChoice, guarded: &BehaviorChoice) -> bool {
    guarded.password.is_some() && open.password != guarded.password
}

/// `notes` and `choices` have one entry for each of `Config::behaviors`.
pub fn check(
    config: &Config<Ref>,
    notes: &[BehaviorNotes],
    choices: &[BehaviorChoice],
    targets: &Targets,
    comparer: &mut Comparer,
    diagnostics: &mut Diagnostics,
) {
    if choices.iter().all(|choice| choice.password.is_none()) {
        return;
    }
    let mut checker = Checker {
        config,
        behaviors: config.behaviors().collect(),
        notes,
        choices,
        targets,
        comparer,
        diagnostics,
    };
    for position in (0..notes.len()).filter(|position| choices[*position].password.is_some()) {
        for earlier in 0..position {
            checker.overlap(earlier, position);
        }
        for open in 0..notes.len() {
            checker.other_folder(open, position);
        }
        checker.plain_text(position);
    }
    checker.root_object();
    checker.error_pages();
}

impl Checker<'_> {
    fn reaches_guarded_files(&self, open: usize, guarded: usize) -> bool {
        lacks_password(&self.choices[open], &self.choices[guarded]) && self.targets.share_files(open, guarded)
    }

    fn answering(&mut self, path: &str) -> usize {
        let position = self
            .behaviors
            .iter()
            .position(|one| self.comparer.matches(&one.path_pattern, path));
        position.unwrap_or(self.behaviors.len() - 1)
    }

    fn label(&self, position: usize) -> String {
        quoted(self.behaviors[position].path_pattern.label())
    }

    /// An overlap is meant if the earlier behavior states no password, or another for a part of the later one.
    fn overlap(&mut self, earlier: usize, later: usize) {
        let [first, second] = [earlier, later].map(|position| &self.behaviors[position].path_pattern);
        if self.diagnostics.is_full()
            || first.is_default()
            || !self.reaches_guarded_files(earlier, later)
            || !self.comparer.overlap(first, second)
        {
            return;
        }
        let notes = &self.notes[earlier];
        let is_a_part = second.is_default() || self.comparer.covers(second, first);
        if notes.sets_own_basic_auth && (self.choices[earlier].password.is_none() || is_a_part) {
            return;
        }
        let [first, second] = [earlier, later].map(|position| self.label(position));
        let fault = format!("{first} comes first and serves paths of {second} without its password");
        let reorder = if self.behaviors[later].is_default() {
            ""
        } else {
            "move it below, "
        };
        let fix = format!("{reorder}give it the same basicAuth, or state `basicAuth: {{}}` on it to allow this");
        self.diagnostics
            .error(Code::Bypassed, notes.place.path("pathPattern"), fault, fix);
    }

    /// Two origins with different paths on one host or bucket have the same file under two URLs.
    fn other_folder(&mut self, open: usize, guarded: usize) {
        let is_meant = self.notes[open].sets_own_basic_auth && !self.behaviors[open].is_default();
        if is_meant || self.diagnostics.is_full() || !lacks_password(&self.choices[open], &self.choices[guarded]) {
            return;
        }
        for folders in self.targets.folders_in_one_place(self.config, open, guarded) {
            if let Some([request, original]) = self.two_urls_of_a_file([open, guarded], folders) {
                let fault = format!(
                    "serves {} without a password, and that is the file {}",
                    quoted(&request),
                    quoted(&original)
                );
                let fix = "keep the guarded files outside this origin's path, or guard that request too";
                return self.diagnostics.error(
                    Code::Bypassed,
                    self.notes[open].place.path("targetOriginID"),
                    fault,
                    fix,
                );
            }
        }
    }

    fn two_urls_of_a_file(&mut self, positions: [usize; 2], folders: [&str; 2]) -> Option<[String; 2]> {
        let [one, other] = [0, 1].map(|side| {
            let pattern = bare(self.behaviors[positions[side]].path_pattern.label());
            PathPattern::from(format!("{}/{pattern}", folders[side]).as_str())
        });
        self.comparer
            .intersection(&one, &other)?
            .examples()
            .into_iter()
            .find_map(|file| {
                let urls = folders.map(|folder| file.strip_prefix(folder).unwrap_or_default().to_owned());
                (urls.each_ref().map(|url| self.answering(url)) == positions).then_some(urls)
            })
    }

    fn plain_text(&mut self, position: usize) {
        if self.behaviors[position].allows_http() {
            let path = self.notes[position].place.path("viewerProtocolPolicy");
            self.diagnostics.warn(
                Code::Surprising,
                path,
                "lets the password be sent over HTTP",
                "use redirect-to-https",
            );
        }
    }

    fn root_object(&mut self) {
        let file = format!("/{}", self.config.default_root_object);
        let (open, guarded) = (self.answering("/"), self.answering(&file));
        let is_meant = self.notes[open].sets_own_basic_auth && !self.behaviors[open].is_default();
        if self.reaches_guarded_files(open, guarded) && !is_meant {
            let fault = format!(
                "/ serves {} without the password of {}",
                quoted(&file),
                self.label(guarded)
            );
            let fix = "add a behavior for / that states its basicAuth";
            self.diagnostics.error(Code::Bypassed, "defaultRootObject", fault, fix);
        }
    }

    fn error_pages(&mut self) {
        for (index, response) in self.config.custom_error_responses.iter().enumerate() {
            let page = &response.response_page_path;
            if page.is_empty() || self.diagnostics.is_full() {
                continue;
            }
            let position = self.answering(page);
            let guarded = &self.choices[position];
            let needs_no_login = ERRORS_BEFORE_THE_FUNCTION.contains(&response.error_code)
                || self.choices.iter().any(|open| lacks_password(open, guarded));
            if guarded.password.is_some() && needs_no_login {
                let fault = format!("{} is behind a password, and this error shows it without", quoted(page));
                let fix = "give that page a behavior with `basicAuth: {}`; for an app's page, use routing";
                self.diagnostics.error(
                    Code::Bypassed,
                    Place::ErrorResponse(index).path("responsePagePath"),
                    fault,
                    fix,
                );
            }
        }
    }
}
