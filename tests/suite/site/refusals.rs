//! Bad input: where, what, and how to fix it.

use serde_json::json;

use crate::support::call::respond;
use crate::support::client::Request;
use crate::support::*;

#[track_caller]
fn assert_refused(provider: &str, change: &str, input: &str, wanted: &str) {
    let response = respond(provider, change, input);
    let message = response.fatal().unwrap_or_else(|| panic!("{change} was accepted"));
    assert!(message.contains(wanted), "{change}: {message}");
    assert_eq!(message.lines().count(), 1, "{change}: {message}");
    assert!(!message.contains("hunter2"), "{change}: {message}");
}

#[test]
fn one_fault_is_one_error_at_its_path() {
    for (change, wanted) in [
        (
            "{domian: a.example.com}",
            "spec.parameters.domian: unknown field; the nearest known one is \"domain\"",
        ),
        ("{ipv6: true, IPv6: false}", "ipv6 is given twice"),
        (
            "{CacheBehaviors: {Items: [{pathPattern: /a, TARGETORIGINID: s3origin2}]}}",
            "spec.parameters.CacheBehaviors.Items[0].TARGETORIGINID: no origin is named \"s3origin2\"; use \"albOrigin\" or \"s3Origin\", or add it under origins",
        ),
        (
            "{cacheBehaviors: [{pathPattern: /a}]}",
            "cacheBehaviors[0].targetOriginID: is missing",
        ),
        ("{cacheBehaviors: [7]}", "cacheBehaviors[0]: is not an object"),
        ("{cacheBehaviors: {quantity: 2}}", "has a quantity but no items"),
        (
            "{cacheBehaviors: [{pathPattern: '/a b', targetOriginID: s3Origin}]}",
            "is not a path pattern",
        ),
        (
            "{allCacheBehaviors: {targetOriginID: s3Origin}, cacheBehaviors: [{pathPattern: /a}, {pathPattern: a}]}",
            "cacheBehaviors[1].pathPattern: \"a\" has a behavior already",
        ),
        (
            "{allCacheBehaviors: {allowedMethods: [GET, POST]}}",
            "spec.parameters.allCacheBehaviors.allowedMethods: CloudFront has no such set",
        ),
        (
            "{defaultCacheBehavior: {targetOriginID: s3Origin, cachedMethods: [GET, HEAD, OPTIONS]}}",
            "OPTIONS is cached but not allowed",
        ),
        (
            "{defaultCacheBehavior: {cachePolicy: CachingOptimised}}",
            "use a name such as \"CachingOptimized\"",
        ),
        ("{defaultCacheBehavior: {minTTL: 9, maxTTL: 1}}", "are out of order"),
        ("{defaultCacheBehavior: {minTTL: 1.5}}", "is not a whole number"),
        (
            "{defaultCacheBehavior: {minTTL: 1, forwardedValues: {headers: ['*']}}}",
            "must be 0 when all headers are forwarded",
        ),
        (
            "{defaultCacheBehavior: {minTTL: 0, originRequestPolicy: AllViewer}}",
            "needs a cache policy",
        ),
        (
            "{defaultCacheBehavior: {trustedSigners: {enabled: false, items: [self]}}}",
            "enabled contradicts the items",
        ),
        (
            "{defaultCacheBehavior: {grpcConfig: {enabled: maybe}}}",
            "grpcConfig: unknown field",
        ),
        (
            "{defaultCacheBehavior: {routing: SinglePageApp}}",
            "is for behaviors that serve a bucket",
        ),
        (
            "{defaultCacheBehavior: {functionAssociations: [{eventType: viewer-request, function: auth}]}}",
            "no function is named \"auth\"",
        ),
        (
            "{defaultCacheBehavior: {lambdaFunctionAssociations: [{eventType: viewer-request, lambdaFunctionARN: 'arn:aws:lambda:us-east-1:1:function:a'}]}}",
            "is not a numbered version",
        ),
        (
            "{allCacheBehaviors: {targetOriginID: s3Origin}, cacheBehaviors: [{pathPattern: '*.zip'}, {pathPattern: /private/*, trustedKeyGroups: [k]}]}",
            "cacheBehaviors[0].pathPattern: \"*.zip\" comes first and serves paths of \"/private/*\" without its signing",
        ),
        (
            "{defaultCacheBehavior: {lambdaFunctionAssociations: [{eventType: viewer-request, lambdaFunctionARN: $LAMBDA}]}, cacheBehaviors: [{pathPattern: /a, targetOriginID: albOrigin}]}",
            "without its edge code",
        ),
        (
            "{routing: DirectoryIndex, cacheBehaviors: [{pathPattern: /admin/*, targetOriginID: s3Origin, lambdaFunctionAssociations: [{eventType: viewer-request, lambdaFunctionARN: $LAMBDA}]}]}",
            "set `routing: None` on this behavior",
        ),
        (
            "{loadBalancer: {endpoint: 'https://me:hunter2@lb.example.com'}}",
            "loadBalancer.endpoint: \"lb.example.com\" is not a host name",
        ),
        (
            "{allCacheBehaviors: {targetOriginID: s3Origin}, cacheBehaviors: [{pathPattern: '*.zip', trustedSigners: {enabled: false}}, {pathPattern: /a/*, trustedKeyGroups: [k]}]}",
            "state `trustedKeyGroups: []`",
        ),
        ("{bucket: {region: cn-north-1}}", "in another partition"),
        ("{geoRestriction: {deny: [EU]}}", "is not a country code"),
        ("{loadBalancer: {httpPort: 81}}", "cannot connect to port 81"),
        (
            "{loadBalancer: {readTimeout: 5000}}",
            "5000 is out of range; use 1 to 3600",
        ),
        (
            "{loadBalancer: {headers: {X-Amz-Key: hunter2}}}",
            "does not let an origin set \"X-Amz-Key\"",
        ),
        (
            "{loadBalancer: {headers: {X-Key: [hunter2]}}}",
            "headers.X-Key: is not text",
        ),
        (
            "{loadBalancer: {headers: {'X-Key: hunter2': a}}}",
            "a key is not a header name",
        ),
        ("{bucket: {path: web/}}", "bucket.path: \"web/\" is not an origin path"),
        ("{bucket: {name: My_Files}}", "is not a bucket's name"),
        (
            "{bucket: {name: null, access: None}}",
            "None is for an existing public bucket",
        ),
        (
            "{origins: [{id: s3Origin, domainName: a.example.com}]}",
            "origins[0].id: \"s3Origin\" is taken",
        ),
        (
            "{originGroups: [{id: g, primary: s3Origin, fallback: s3Origin}]}",
            "two different origins",
        ),
        (
            "{customErrorResponses: [{errorCode: 404, responseCode: 200}]}",
            "customErrorResponses[0].responsePagePath: is missing",
        ),
        ("{customErrorResponses: [{errorCode: 418}]}", "418 cannot be customised"),
        (
            "{certificateARN: 'arn:aws:acm:eu-west-1:1:certificate/a'}",
            "use one from us-east-1",
        ),
        (
            "{webACLID: 'arn:aws:wafv2:us-east-1:1:regional/webacl/a/b'}",
            "CloudFront scope",
        ),
        (
            "{geoRestriction: {deny: [GB, false]}}",
            "deny[1]: is not text; put it in quotes",
        ),
        ("{geoRestriction: {allow: []}}", "allows or denies no country"),
        ("{defaultRootObject: /index.html}", "starts with a slash"),
        ("{tags: {crossplane-name: a}}", "belongs to AWS or a controller"),
        ("{redirectFrom: [example.com]}", "has nowhere to redirect to"),
        ("{zone: ZOTHER}", "is not among the platform's zones"),
        (
            "{managementPolicies: [Observe, Update, Delete]}",
            "Crossplane does not support this set",
        ),
        ("{managementPolicies: [Observe]}", "add Create, or set distributionID"),
    ] {
        assert_refused(UPJET, change, "{}", wanted);
    }
}

#[test]
fn the_platform_is_told_of_its_own_faults_and_its_rules_hold() {
    for (change, input, wanted) in [
        (
            "{}",
            "{defaults: {bucket: {path: web}}}",
            "input.defaults.bucket.path: ",
        ),
        ("{}", "{provider: aws}", "input.provider: \"aws\" is not allowed"),
        (
            "{}",
            "{forbidden: [bucket.craete]}",
            "input.forbidden[0]: names no parameter; the nearest to \"craete\" is \"create\"",
        ),
        (
            "{DistributionId: E1EXAMPLE}",
            "{forbidden: [distributionID]}",
            "spec.parameters.DistributionId: the platform forbids",
        ),
        (
            "{origins: [{id: b, bucket: {name: other, create: true}}]}",
            "{forbidden: [bucket.create]}",
            "origins[0].bucket.create: the platform forbids",
        ),
        (
            "{origins: [{id: b, bucket: {}, originAccessControlID: E1X}]}",
            "{forbidden: [bucket.originAccessControlID]}",
            "origins[0].originAccessControlID: the platform forbids",
        ),
        (
            "{allCacheBehaviors: {compress: false}}",
            "{forbidden: [cacheBehaviors.compress]}",
            "allCacheBehaviors.compress: the platform forbids",
        ),
    ] {
        assert_refused(UPJET, change, input, wanted);
    }
}

#[test]
fn what_a_provider_cannot_do_is_refused_with_the_way_out() {
    for (provider, change, wanted) in [
        (
            PROVIDER_AWS,
            "{bucket: {originAccessControlID: E1SHARED}}",
            "use an origin access identity",
        ),
        (
            PROVIDER_AWS,
            "{loadBalancer: {vpcOriginID: vo_1}}",
            "has no VPC origins",
        ),
        (
            PROVIDER_AWS,
            "{routing: SinglePageApp, defaultCacheBehavior: {targetOriginID: s3Origin}}",
            "routing: needs a CloudFront Function",
        ),
        (
            PROVIDER_AWS,
            "{domain: a.example.com, aliases: [b.example.com]}",
            "certificateARN: aws.crossplane.io shows only one validation record",
        ),
        (
            PROVIDER_AWS,
            "{providerConfigRef: {kind: ProviderConfig}}",
            "providerConfigRef.kind",
        ),
        (
            UPJET,
            "{loadBalancer: {headers: {X-Key: '${upper(\"hunter2\")}'}}}",
            "HCL template",
        ),
        (ACK, "{webACLID: External}", "give the ACL's ARN"),
        (
            ACK,
            "{providerConfigRef: {name: other}}",
            "ACK has no provider configurations",
        ),
    ] {
        assert_refused(provider, change, "{}", wanted);
    }
}

#[test]
fn faults_of_reading_and_of_meaning_come_at_once() {
    let response = respond(
        UPJET,
        "{colour: red, ipv6: 3, bucket: {path: a}, cacheBehaviors: [{pathPattern: /a, targetOriginID: b}]}",
        "{}",
    );
    assert_eq!(response.fatal().unwrap().lines().count(), 4, "{:?}", response.fatal());
}

#[test]
fn a_misspelt_parameters_key_is_named() {
    let run = cli(
        "render -",
        &[(
            "stdin",
            b"{apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Website, spec: {paramters: {bucket: {}}}}",
        )],
    );
    assert_eq!(
        run.err,
        "error: standard input: spec.parameters: is missing, and spec has \"paramters\"; correct its spelling\n"
    );
}

#[test]
fn a_guard_cannot_be_bypassed_through_another_host_of_its_bucket() {
    for (host, is_refused) in [
        ("files.s3.amazonaws.com", true),
        ("files.s3-us-east-1.amazonaws.com", true),
        ("other.s3.amazonaws.com", false),
    ] {
        let site = json!({
            "bucket": {"name": "files"},
            "origins": [{"id": "again", "bucket": {"domainName": host}}],
            "defaultCacheBehavior": {"trustedKeyGroups": ["k"]},
            "cacheBehaviors": [{"pathPattern": "*.zip", "targetOriginID": "again"}],
        });
        let response = Request::new(&website(UPJET, site), &input(UPJET)).run();
        assert_eq!(
            response
                .fatal()
                .is_some_and(|fatal| fatal.contains("without its signing")),
            is_refused,
            "{host}"
        );
    }
}
