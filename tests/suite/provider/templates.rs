//! Text that upjet would evaluate as an HCL template, and text that only looks like it.

use serde_json::json;

use crate::model::World;
use crate::support::call::respond;
use crate::support::edge::code_of_default_behavior;
use crate::support::*;

#[test]
fn a_value_is_refused_only_if_upjet_would_change_it() {
    for (why, value, is_refused) in [
        ("a call of one of upjet's functions", "${upper(\"a\")}", true),
        ("with text around it, and a space", "v${max (1, 2)}.0", true),
        ("an escape loses a dollar", "$${other(1)}", true),
        ("a name alone", "${BUILD}", false),
        ("the parenthesis is outside", "${BUILD} (beta)", false),
        ("upjet has no such function", "${other(1)}", false),
        ("it is never closed", "${max(1)", false),
    ] {
        let in_a_policy = json!({"defaultCacheBehavior": {"responseHeaders": {"X-A": value}}});
        let in_the_distribution = json!({"loadBalancer": {"headers": {"X-A": value}}});
        for change in [in_a_policy, in_the_distribution] {
            let response = respond(UPJET, &change.to_string(), "{}");
            assert_eq!(
                response.fatal().map(|fault| fault.contains("HCL template")),
                is_refused.then_some(true),
                "{why}"
            );
        }
    }
}

#[test]
fn two_values_do_not_make_one_template() {
    for first in ["${BUILD}", "${max(1"] {
        let headers = json!({"A-Build": first, "Permissions-Policy": "camera=()", "Report-To": "{}"});
        let change = json!({"defaultCacheBehavior": {"responseHeaders": headers}});
        assert_eq!(respond(UPJET, &change.to_string(), "{}").fatal(), None, "{first}");
    }
}

/// HCL allows no line break within the quotes that upjet puts around a text.
#[test]
fn code_that_upjet_could_evaluate_is_sent_with_a_line_break() {
    let one_line = "function max(a, b) { return b } function handler(e) { return `${max(2, 1)}` }";
    for (why, provider, code, ending) in [
        ("upjet would put 2 there", UPJET, one_line.to_owned(), "\n"),
        (
            "it has one already",
            UPJET,
            one_line.replace("} function", "}\nfunction"),
            "",
        ),
        (
            "upjet has no such function",
            UPJET,
            one_line.replace("max", "second"),
            "",
        ),
        ("ACK evaluates nothing", ACK, one_line.to_owned(), ""),
    ] {
        let attached = json!({"functionAssociations": [{"eventType": "viewer-request", "function": "own"}]});
        let site =
            json!({"bucket": {}, "functions": [{"name": "own", "code": code}], "defaultCacheBehavior": attached});
        assert_eq!(
            code_of_default_behavior(World::of(provider, &site.to_string())),
            code + ending,
            "{why}"
        );
    }
}
