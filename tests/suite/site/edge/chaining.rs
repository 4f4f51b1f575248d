//! The redirect of `DirectoryIndex`, after a site's own code has changed the request.

use serde_json::json;

use crate::model::World;
use crate::support::edge::{code_of_default_behavior, send};
use crate::support::*;

/// `statements` have the request as `r`.
fn after(statements: &str) -> String {
    let code = format!("function handler(e) {{ var r = e.request; {statements}; return r }}");
    let site = json!({
        "bucket": {},
        "routing": "DirectoryIndex",
        "functions": [{"name": "own", "code": code}],
        "defaultCacheBehavior": {"functionAssociations": [{"eventType": "viewer-request", "function": "own"}]},
    });
    code_of_default_behavior(World::of(ACK, &site.to_string()))
}

#[test]
fn the_redirect_has_the_query_in_whichever_form_the_code_left_it() {
    for (statements, wanted) in [
        ("r.querystring = 'a=1'", "301 /guide/?a=1"),
        (
            "r['querystring'] = Object.keys(r.querystring).join('&')",
            "301 /guide/?x",
        ),
        ("Object.assign(r, {querystring: 'a=1&b'})", "301 /guide/?a=1&b"),
        ("if (r.querystring.y) r.querystring = 'a=1'", "301 /guide/?x=1&x=2"),
        ("r.querystring = ''", "301 /guide/"),
        ("delete r.querystring", "301 /guide/"),
        ("return {method: r.method, uri: r.uri}", "301 /guide/"),
    ] {
        assert_eq!(
            send(&after(statements), "GET", "a.com", "/guide?x=1&x=2"),
            wanted,
            "{statements}"
        );
    }
}

#[test]
fn a_folder_that_the_code_puts_before_every_path_stays_out_of_the_redirect() {
    for statements in [
        "r.uri = '/a.com' + r.uri",
        "if (r.headers.host) r.uri = `/${r.headers.host.value}${r.uri}`",
    ] {
        let code = after(statements);
        for (target, wanted) in [
            ("/guide?x=1", "301 /guide/?x=1"),
            ("/guide/", "/a.com/guide/index.html"),
            ("/a.css", "/a.com/a.css"),
            ("//evil.example/x", "301 /evil.example/x/"),
        ] {
            assert_eq!(send(&code, "GET", "a.com", target), wanted, "{statements}");
        }
    }
}

/// Other text would publish these sites' functions again.
#[test]
fn code_that_needs_neither_is_followed_by_the_same_text_as_code_that_does_nothing() {
    let generated = |code: String| code.split_once("function moved").unwrap().1.to_owned();
    let usual = generated(after(""));
    for statements in [
        "delete r.querystring.utm_source",
        "r.querystring.a = {value: '1'}",
        "r.querystring = {}",
        "require('querystring')",
        "if (r.uri.indexOf('/en/') !== 0) r.uri = '/en' + r.uri",
    ] {
        assert_eq!(generated(after(statements)), usual, "{statements}");
    }
}
