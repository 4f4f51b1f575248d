//! Which findings in a template's base a patch may cure. What a patch writes is known only once it is rendered.

use serde_json::Value;

use crate::document::{Code, Diagnostic, Path, Segment};
use crate::offline::documents::entries;

/// The objects whose fields are read together, so that each field gives the others their meaning.
const BLOCKS: [&str; 8] = [
    "cookies",
    "geoRestriction",
    "logging",
    "loggingConfig",
    "originShield",
    "trustedKeyGroups",
    "trustedSigners",
    "viewerCertificate",
];

/// The fields of the base that the template's patches write, with those of the patch sets that it uses.
pub fn patched_paths(template: &Value, patch_sets: &Value) -> Vec<Path> {
    let own = entries(&template["patches"]);
    let mut paths: Vec<_> = own.iter().filter_map(patched_path).collect();
    for set in entries(patch_sets) {
        if own.iter().any(|patch| patch.get("patchSetName") == Some(&set["name"])) {
            paths.extend(entries(&set["patches"]).iter().filter_map(patched_path));
        }
    }
    paths
}

fn patched_path(patch: &Value) -> Option<Path> {
    // A type with `To` in it writes elsewhere, as `ToCompositeFieldPath` does.
    if patch["type"].as_str().is_some_and(|name| name.contains("To")) {
        return None;
    }
    let path = patch.get("toFieldPath").or(patch.get("fromFieldPath"))?;
    Some(Path::parse(path.as_str()?))
}

pub fn may_cure(patched: &Path, finding: &Diagnostic) -> bool {
    may_cure_from_afar(patched, finding) || overlap(finding.path.segments(), reach(patched, finding.code))
}

/// The part of the base in which a patch may cure findings of this code: the patched field, or its whole block.
fn reach(patched: &Path, code: Code) -> &[Segment] {
    let segments = patched.segments();
    let is_about_spelling = matches!(code, Code::UnknownField | Code::Quantity | Code::WrongType);
    let is_block = |segment: &Segment| matches!(segment, Segment::Field(name) if BLOCKS.contains(&&**name));
    match segments.iter().position(is_block) {
        Some(block) if !is_about_spelling => &segments[..=block],
        _ => segments,
    }
}

fn may_cure_from_afar(patched: &Path, finding: &Diagnostic) -> bool {
    let patches_any = |names: &[&str]| patched.fields().any(|field| names.contains(&field));
    match finding.code {
        Code::Missing if finding.path.ends_with(&"aliases".into()) => patches_any(&["viewerCertificate"]),
        // A Distribution that only observes needs no configuration.
        Code::Missing if is_at_the_top(&finding.path) => {
            patches_any(&["managementPolicies", "annotations", "initProvider"])
        }
        // The patch may add or rename the origin that a behavior refers to.
        Code::Undefined => {
            let field = patched.fields().next_back();
            matches!(field, Some("id" | "originId" | "origin" | "origins" | "items"))
        }
        _ => false,
    }
}

fn is_at_the_top(path: &Path) -> bool {
    let parent = path.fields().rev().nth(1);
    matches!(parent, Some("forProvider" | "distributionConfig"))
}

/// Whether one of the two paths lies within the other.
fn overlap(finding: &[Segment], patched: &[Segment]) -> bool {
    match (finding, patched) {
        ([], _) | (_, []) => true,
        // A finding leaves out the `[0]` of a block.
        ([Segment::Field(_), ..], [Segment::Index(0), patched @ ..]) => overlap(finding, patched),
        // `[*]` is any entry.
        ([Segment::Index(_), finding @ ..], [Segment::Named(_), patched @ ..]) => overlap(finding, patched),
        ([own, finding @ ..], [other, patched @ ..]) => own == other && overlap(finding, patched),
    }
}
