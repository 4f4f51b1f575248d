//! A site's errors and warnings, until each has the path that its author wrote.

use crate::api::Layers;
use crate::document::{Code, Diagnostics};

#[derive(Clone, Default)]
pub struct SiteDiagnostics {
    /// The diagnostics with full paths, such as `input.provider`.
    pub in_request: Diagnostics,
    /// The diagnostics with paths relative to the merged parameters. The site or the platform may have stated the
    /// field.
    pub in_parameters: Diagnostics,
}

impl SiteDiagnostics {
    pub fn has_errors(&self) -> bool {
        !self.in_request.errors.is_empty() || !self.in_parameters.errors.is_empty()
    }

    /// Joins the two lists, and translates each relative path to where and how its author wrote the field.
    pub fn locate(self, layers: Layers) -> Diagnostics {
        let mut located = self.in_request;
        let request_errors = located.errors.len();
        for error in self.in_parameters.errors {
            let error = error.moved(|path| layers.locate(path));
            // A field that could not be read looks missing afterwards, which would be a second error for one mistake.
            let mut earlier = located.errors[..request_errors].iter();
            if !earlier.any(|earlier| earlier.path.overlaps(&error.path)) {
                located.add(error);
            }
        }
        for warning in self.in_parameters.warnings {
            let warning = warning.moved(|path| layers.locate(path));
            // A platform's default need not have an effect on every site, so it gets no such warning.
            if warning.code != Code::NoEffect || Layers::is_in_site(&warning.path) {
                located.add(warning);
            }
        }
        located.omitted_errors += self.in_parameters.omitted_errors;
        located
    }
}
