//! Which findings in a template's base a patch may fix. What a patch writes is known only once it is rendered.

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
    let patches = entries(&template["patches"]);
    let mut paths: Vec<_> = patches.iter().filter_map(patched_path).collect();
    for set in entries(patch_sets) {
        if patches
            .iter()
            .any(|patch| patch.get("patchSetName") == Some(&set["name"]))
        {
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

pub fn may_fix(patched: &Path, finding: &Diagnostic) -> bool {
    may_fix_other_field(patched, finding) || overlap(finding.path.segments(), patch_scope(patched, finding.code))
}

/// The part of the base in which a patch may fix findings of this code: the patched field, or its whole block.
fn patch_scope(patched: &Path, code: Code) -> &[Segment] {
    let segments = patched.segments();
    let is_about_one_field = matches!(code, Code::UnknownField | Code::Quantity | Code::WrongType);
    let is_block = |segment: &Segment| matches!(segment, Segment::Field(name) if BLOCKS.contains(&&**name));
    match segments.iter().position(is_block) {
        Some(block) if !is_about_one_field => &segments[..=block],
        _ => segments,
    }
}

/// Whether the patch may fix a finding about another field than the patched one.
fn may_fix_other_field(patched: &Path, finding: &Diagnostic) -> bool {
    let patches_any = |names: &[&str]| patched.fields().any(|field| names.contains(&field));
    match finding.code {
        Code::Missing if finding.path.ends_with(&"aliases".into()) => patches_any(&["viewerCertificate"]),
        // A Distribution that only observes needs no configuration.
        Code::Missing if is_top_level_setting(&finding.path) => {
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

fn is_top_level_setting(path: &Path) -> bool {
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
        ([left, finding @ ..], [right, patched @ ..]) => left == right && overlap(finding, patched),
    }
}
