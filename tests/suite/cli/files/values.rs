//! Repeated keys, numbers that YAML alters, and links.

use crate::support::manifests::{upjet_distribution, website_text};
use crate::support::*;

#[test]
fn a_repeated_key_is_a_warning_and_its_last_value_counts() {
    let repeated = upjet_distribution("{}")
        .to_string()
        .replace(r#""enabled":true"#, r#""enabled":"x","enabled":true"#);
    assert_says(
        &cli_on("check a.yaml", &[&repeated]),
        0,
        "spec.forProvider.enabled: warning: is given more than once",
    );
}

#[test]
fn json_objects_may_follow_each_other() {
    let first = yaml(&website_text("{bucket: {}}"));
    let second = yaml(&website_text("{bucket: {}}").replace("shop", "blog"));
    assert_says(
        &cli_on("check a.yaml", &[&format!("{first:#}\n{second:#}\n")]),
        0,
        "2 checked, 0 found",
    );
}

#[test]
fn a_commit_that_looks_like_a_huge_number_is_text() {
    let rendered = cli_on("render a.yaml", &[&website_text("{bucket: {}, description: 12e03456}")]);
    assert_says(&rendered, 0, "12e03456");
}

#[test]
fn a_number_that_yaml_alters_has_to_be_quoted() {
    for (why, parameters, place) in [
        (
            "an octal account",
            "defaultCacheBehavior: {trustedSigners: [012345670123]}",
            "trustedSigners[0]",
        ),
        (
            "a dropped zero",
            "defaultCacheBehavior: {trustedSigners: {items: [012345678901]}}",
            "items[0]",
        ),
        ("a commit with an e", "tags: {commit: 123456e7}", "tags.commit"),
    ] {
        let file = website_text(&format!("{{bucket: {{}}, {parameters}}}"));
        println!("{why}");
        assert_says(
            &cli_on("render a.yaml", &[&file]),
            1,
            &format!("{place}: YAML reads this as a number"),
        );
        assert_says(&cli_on("check a.yaml", &[&file]), 1, "put it in quotes");
    }
    let input = "{apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Input, defaults: {tags: {a: 010}}}";
    assert_says(
        &cli_on("render a.yaml --input b.yaml", &[&website_text("{bucket: {}}"), &input]),
        2,
        "put it in quotes",
    );
    let duration = website_text("{bucket: {}, defaultCacheBehavior: {maxTTL: 31_536_000}}");
    assert_says(&cli_on("render a.yaml", &[&duration]), 0, "31536000");
}

#[test]
fn the_yaml_of_the_aws_cli_keeps_norway() {
    let response = "Distribution:
  Id: E1LIVE
  DistributionConfig:
    Origins:
      Items:
      - Id: files
        DomainName: files.s3.us-east-1.amazonaws.com
        CustomHeaders: {Items: [{HeaderName: X-Trace, HeaderValue: on}]}
    Restrictions: {GeoRestriction: {RestrictionType: blacklist, Items: [DK, NO]}}";
    let imported = documents(&cli_on("import a.yaml", &[&response]).out).remove(0);
    assert_eq!(
        imported["spec"]["parameters"]["geoRestriction"],
        yaml("{deny: [DK, 'NO']}")
    );
    assert_eq!(
        imported["spec"]["parameters"]["origins"][0]["headers"],
        yaml("{X-Trace: 'on'}")
    );
}

#[test]
fn a_link_that_leads_nowhere_is_an_unreadable_file() {
    let folder = tempfile::tempdir().unwrap();
    for link in ["shop.yaml", "more-sites"] {
        std::os::unix::fs::symlink("gone", folder.path().join(link)).unwrap();
    }
    let compared = cli_on(
        &format!("diff a.yaml {}", folder.path().display()),
        &[&website_text("{bucket: {}}")],
    );
    assert_says(&compared, 2, "shop.yaml: is a link that leads nowhere");
    assert_says(&compared, 2, "more-sites: is a link that leads nowhere");
    assert!(!compared.out.contains("DELETED"), "{}", compared.out);
}
