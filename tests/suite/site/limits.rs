//! Past a limit the refusal names it, within a cap on memory and processor time.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::client::Request;
use crate::support::*;

/// Runs `check` with 512 MB of address space and 60 s of processor time. The slowest file takes 10 s unoptimised.
pub fn check_capped(content: &str) -> (Option<i32>, String) {
    check_within(60, content)
}

fn check_within(processor_seconds: u32, content: &str) -> (Option<i32>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    let output = reference::compare_command(|binary| {
        let mut capped = Command::new("sh");
        capped.args([
            "-c",
            &format!("ulimit -v 524288; ulimit -t {processor_seconds} && exec \"$0\" check \"$1\""),
        ]);
        capped.arg(binary.get_program()).arg(file.path()).output().unwrap()
    });
    (
        output.status.code(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}

fn many(count: usize, entry: impl Fn(usize) -> Value) -> Value {
    (0..count).map(entry).collect()
}

fn site(mut parameters: Value) -> String {
    parameters["bucket"] = json!({});
    website(UPJET, parameters).to_string()
}

#[test]
fn each_limit_is_named() {
    let behavior = |pattern: String| json!({"pathPattern": pattern, "targetOriginID": "s3Origin"});
    let backtracking = |index: usize| {
        behavior(if index < 250 {
            format!("*{}b{index}", "a".repeat(120))
        } else {
            format!("{}{index}", "a".repeat(250))
        })
    };
    let laughs = (1..12).fold("a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned(), |text, level| {
        text + &format!(
            "a{level}: &a{level} [{}]\n",
            vec![format!("*a{}", level - 1); 9].join(", ")
        )
    });
    let long_alias = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), vec!["*a"; 5000].join(", "));
    let inherited =
        json!({"forwardedValues": {"headers": many(400, |index| format!("{index}{}", "h".repeat(2000)).into())}});
    let mut distribution = crate::churn::by_hand(UPJET, &[]);
    distribution["spec"]["forProvider"]["origin"] = many(10_000, |index| json!({"originId": index.to_string()}));
    for (content, code, wanted) in [
        (
            site(json!({"cacheBehaviors": many(501, |index| behavior(format!("/{index}")))})),
            1,
            "over the limit of 500 entries",
        ),
        (
            site(json!({"origins": many(201, |_| json!({}))})),
            1,
            "over the limit of 200 entries",
        ),
        (
            site(json!({"zone": "z".repeat(3000)})),
            1,
            "over the limit of 2048 bytes",
        ),
        (
            site(json!({"cacheBehaviors": many(500, backtracking)})),
            1,
            "over the limit of work",
        ),
        (
            site(
                json!({"allCacheBehaviors": inherited, "cacheBehaviors": many(500, |index| behavior(format!("/{index}")))}),
            ),
            1,
            "over the limit of 1 MB",
        ),
        (
            site(json!({"aliases": many(60_000, |_| "a".into())})),
            1,
            "over the limit of 25000 values",
        ),
        (distribution.to_string(), 1, "over the limit of 500 entries"),
        ("#".repeat((32 << 20) + 1), 2, "over the limit of 32 MB"),
        ("[".repeat(100_000), 2, "over the limit of 60 levels"),
        (laughs, 2, "alias"),
        (long_alias, 2, "over the limit"),
    ] {
        let (exit, said) = check_capped(&content);
        assert!(
            exit == Some(code) && said.contains(wanted),
            "{wanted}: {exit:?} {}",
            &said[..said.len().min(600)]
        );
    }
}

#[test]
fn a_site_at_the_limits_is_still_answered() {
    let behavior = |index| json!({"pathPattern": format!("/*{index}*?*x*"), "targetOriginID": format!("o{}", index % 200), "trustedKeyGroups": ["k"]});
    let bucket = |index| {
        if index < 150 {
            json!({})
        } else {
            json!({"name": format!("files-{index}")})
        }
    };
    let parameters = json!({
        "zone": ZONE, "domain": "example.com", "routing": "DirectoryIndex", "aliases": many(25, |index| format!("a{index}.example.com").into()),
        "origins": many(200, |index| json!({"id": format!("o{index}"), "bucket": bucket(index)})), "cacheBehaviors": many(500, behavior),
    });
    assert_eq!(check_capped(&site(parameters)).0, Some(0));
}

#[test]
fn a_flood_of_errors_still_fits_a_condition() {
    let unknown: Value = (0..20_000)
        .map(|index| (format!("{}{index}", "é".repeat(40)), 1))
        .collect();
    let response = Request::new(&website(UPJET, unknown), &Value::Null).run();
    let message = &response.condition("Valid").message;
    assert!(message.len() < 8100 && message.ends_with(" more"), "{}", message.len());
}

#[test]
fn an_object_that_nests_too_deep_to_rewrite_is_refused() {
    let mut distribution = crate::churn::by_hand(UPJET, &[]);
    distribution["spec"]["forProvider"]["deep"] = (0..70).fold(json!(1), |inner, _| json!({"a": inner}));
    let response = Request::new(&json!({}), &json!({"mode": "Stabilize"}))
        .desiring("cdn", &distribution)
        .run();
    assert!(response.fatal().unwrap().contains("over the limit of 64 levels"));
}

/// `scripts/compare` has its time. Here it only has to end within a cap that is far above it.
#[test]
fn long_ids_do_not_stall_the_comparison_of_behaviors() {
    let id = |kind: char, index: usize| format!("{index:o>400}{kind}");
    let group =
        |index| json!({"id": id('g', index), "primary": id('o', 2 * index), "fallback": id('o', 2 * index + 1)});
    // Each open behavior overlaps each signed one, so the origins of every pair are compared.
    let open = |index| json!({"pathPattern": format!("*.x{index}"), "targetOriginID": id('g', 98)});
    let signed = |index| json!({"pathPattern": format!("/p{index}/*"), "targetOriginID": id('g', 99), "trustedSigners": ["self"]});
    let site = json!({
        "origins": many(200, |index| json!({"id": id('o', index), "domainName": format!("h{index}.example.com")})),
        "originGroups": many(100, group),
        "defaultCacheBehavior": {"targetOriginID": id('o', 0)},
        "cacheBehaviors": many(500, |index| if index < 250 { open(index) } else { signed(index) }),
    });
    let (code, said) = check_within(2, &website(UPJET, site).to_string());
    assert_eq!(code, Some(0), "{said}");
}
