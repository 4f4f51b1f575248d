//! `cacheKey`, `responseHeaders`, `cors`, and the input's `policies`.

use serde_json::{Value, json};

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::call::respond;
use crate::support::client::Response;
use crate::support::*;

const SHARED: &str = "11111111-2222-3333-4444-555555555555";

fn on_default(provider: &str, behavior: &str) -> Response {
    respond(provider, &format!("{{defaultCacheBehavior: {{{behavior}}}}}"), "{}")
}

fn policies(response: &Response) -> Vec<Value> {
    assert_eq!(response.fatal(), None);
    let keys = response.keys().into_iter().filter(|key| key.contains("-policy-"));
    keys.map(|key| response.resource(key)["spec"]["forProvider"].take())
        .collect()
}

fn names_in_aws(world: &World) -> Vec<&str> {
    let names = world.aws.things.values();
    names
        .filter_map(|thing| {
            if let Thing::Policy { name } = thing {
                Some(name.as_str())
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn each_setting_goes_to_its_block() {
    let key = "/parametersInCacheKeyAndForwardedToOrigin";
    for (behavior, pointer, wanted) in [
        (
            "cacheKey: {query: ['*']}",
            &*format!("{key}/queryStringsConfig"),
            "{queryStringBehavior: all}",
        ),
        (
            "cacheKey: {cookies: [b, a*]}",
            &format!("{key}/cookiesConfig"),
            "{cookieBehavior: whitelist, cookies: {items: [a*, b]}}",
        ),
        (
            "cacheKey: {query: [a]}, compress: false",
            &format!("{key}/enableAcceptEncodingGzip"),
            "false",
        ),
        ("cacheKey: {query: [a]}", "/defaultTtl", "0"),
        (
            "cacheKey: {query: [a]}, targetOriginID: s3Origin",
            "/defaultTtl",
            "86400",
        ),
        (
            "cacheKey: {}, maxTTL: 60, targetOriginID: s3Origin",
            "/defaultTtl",
            "60",
        ),
        (
            "responseHeaders: {X-A: 1, Server: ''}",
            "/customHeadersConfig/items",
            "[{header: X-A, value: '1', override: true}]",
        ),
        (
            "responseHeaders: {X-A: 1, Server: ''}",
            "/removeHeadersConfig/items",
            "[{header: Server}]",
        ),
        (
            "responseHeaders: {content-security-policy: \"a;\\n  b\\n\"}",
            "/securityHeadersConfig",
            "{contentSecurityPolicy: {contentSecurityPolicy: a; b, override: true}}",
        ),
        (
            "responseHeadersPolicy: SecurityHeadersPolicy, responseHeaders: {X-Frame-Options: deny, X-XSS-Protection: '', Referrer-Policy: ''}",
            "/securityHeadersConfig",
            "{contentTypeOptions: {override: true}, frameOptions: {frameOption: DENY, override: true}, \
              strictTransportSecurity: {accessControlMaxAgeSec: 31536000, includeSubdomains: false, preload: false, override: false}}",
        ),
        (
            "responseHeadersPolicy: SimpleCORS, responseHeaders: {X-A: b}",
            "/corsConfig/accessControlAllowOrigins/items",
            "['*']",
        ),
        (
            "responseHeaders: {Access-Control-Allow-Origin: '*', access-control-max-age: 5}",
            "/corsConfig/accessControlMaxAgeSec",
            "5",
        ),
        (
            "responseHeadersPolicy: SimpleCORS, responseHeaders: {Access-Control-Max-Age: 5}",
            "/corsConfig/accessControlAllowOrigins/items",
            "['*']",
        ),
        (
            "responseHeadersPolicy: SimpleCORS, responseHeaders: {Access-Control-Allow-Origin: ''}",
            "/removeHeadersConfig/items/0/header",
            "Access-Control-Allow-Origin",
        ),
        (
            "cors: {origins: ['https://A.com/']}",
            "/corsConfig/accessControlAllowOrigins/items",
            "['https://a.com']",
        ),
        (
            "cors: {origins: ['*']}, targetOriginID: s3Origin",
            "/corsConfig/accessControlAllowMethods/items",
            "[GET, HEAD, OPTIONS]",
        ),
        (
            "cors: {origins: ['http://localhost:3000'], credentials: true}",
            "/corsConfig/accessControlAllowHeaders/items",
            "[Authorization, Content-Type]",
        ),
    ] {
        let policies = policies(&on_default(UPJET, behavior));
        assert_eq!(policies.len(), 1, "{behavior}");
        assert_eq!(policies[0].pointer(pointer), Some(&yaml(wanted)), "{behavior}");
    }
}

fn a_managed_policy_with_the_same_content_is_used(provider: &str) {
    let security = "Strict-Transport-Security: max-age=31536000, X-Content-Type-Options: nosniff, X-Frame-Options: SAMEORIGIN, \
        Referrer-Policy: strict-origin-when-cross-origin, X-XSS-Protection: 1; mode=block";
    let by_origin = "Host, origin, X-HTTP-Method-Override, X-HTTP-Method, X-Method-Override";
    for (own, managed) in [
        ("cacheKey: {}, maxTTL: 0", "cachePolicy: CachingDisabled"),
        (
            "cacheKey: {}, minTTL: 1, targetOriginID: s3Origin",
            "targetOriginID: s3Origin",
        ),
        (
            &format!("cacheKey: {{headers: [{by_origin}], cookies: ['*']}}"),
            "cachePolicy: UseOriginCacheControlHeaders",
        ),
        (
            &format!("responseHeaders: {{{security}}}, targetOriginID: s3Origin"),
            "responseHeadersPolicy: SecurityHeadersPolicy, targetOriginID: s3Origin",
        ),
        ("cacheKey: {}, responseHeaders: {}, cors: {}", ""),
    ] {
        assert!(
            on_default(provider, own).desired == on_default(provider, managed).desired,
            "{own}"
        );
    }
}

#[test]
fn equal_policies_are_one_and_each_site_has_its_own_names() {
    let site = "{bucket: {}, allCacheBehaviors: {targetOriginID: s3Origin}, cacheBehaviors: [
        {pathPattern: /a, cacheKey: {headers: [Accept, b]}, responseHeaders: {X-A: b}},
        {pathPattern: /b, cacheKey: {headers: [b, accept]}, responseHeaders: {x-a: b}}]}";
    let one = World::running(UPJET, site);
    let mut other = World::of(UPJET, site);
    other.site["metadata"]["uid"] = "uid-2".into();
    other.settle();
    assert_eq!(names_in_aws(&one).len(), 2);
    assert!(
        names_in_aws(&other)
            .iter()
            .all(|name| !names_in_aws(&one).contains(name))
    );
}

#[test]
fn cloudfronts_rules_are_caught_before_aws_does() {
    let long: Vec<_> = (0..5).map(|index| format!("{index}{}", "a".repeat(250))).collect();
    for (provider, behavior, wanted) in [
        (
            UPJET,
            "cacheKey: {headers: ['*']}",
            "cacheKey.headers: \"*\" is a wildcard",
        ),
        (UPJET, "cacheKey: {headers: [X-Edge-A]}", "cannot be in a cache key"),
        (UPJET, "cacheKey: {headers: [Accept-Encoding]}", "is in the key already"),
        (UPJET, "cacheKey: {query: ['*', a]}", "cacheKey.query: \"*\" means all"),
        (UPJET, "cacheKey: {query: [a=1]}", "is not a name"),
        (UPJET, "cacheKey: {query: [a]}, maxTTL: 0", "CloudFront takes no key"),
        (UPJET, "cacheKey: {query: [a]}, minTTL: 9, maxTTL: 5", "out of order"),
        (
            UPJET,
            &format!("cacheKey: {{cookies: {long:?}}}"),
            "limit of 1024 characters",
        ),
        (
            UPJET,
            "cacheKey: {query: [a]}, cachePolicy: Amplify",
            "cannot be combined with cachePolicy",
        ),
        (
            UPJET,
            "cacheKey: {query: [a]}, forwardedValues: {}",
            "cannot be combined with forwardedValues",
        ),
        (
            UPJET,
            "responseHeaders: {Via: ''}",
            "responseHeaders.Via: CloudFront lets no policy",
        ),
        (UPJET, "responseHeaders: {X-Amz-Cf-Id: a}", "CloudFront lets no policy"),
        (UPJET, "responseHeaders: {'X-A: b': c}", "is not a header's name"),
        (UPJET, "responseHeaders: {X-A: é}", "printable ASCII"),
        (UPJET, "responseHeaders: {X-A: a, x-a: b}", "is given twice"),
        (
            UPJET,
            "responseHeaders: {X-Frame-Options: ALLOWALL}",
            "use DENY or SAMEORIGIN",
        ),
        (
            UPJET,
            &format!("responseHeaders: {{X-A: b}}, responseHeadersPolicy: {SHARED}"),
            "cannot be laid over",
        ),
        (
            UPJET,
            "responseHeaders: {Access-Control-Max-Age: 1, access-control-max-age: 2}",
            "is given twice",
        ),
        (
            UPJET,
            "cors: {origins: ['*']}, responseHeaders: {Access-Control-Allow-Origin: ''}",
            "would be added again",
        ),
        (UPJET, "cors: {maxAge: 5}", "cors.origins: is missing"),
        (UPJET, "cors: {origins: [a.com]}", "is not an origin"),
        (
            UPJET,
            "cors: {origins: ['*'], headers: []}",
            "cors.headers: is missing or empty",
        ),
        (
            UPJET,
            "cors: {origins: ['*'], credentials: true}",
            "does not go with credentials",
        ),
        (
            UPJET,
            "cors: {origins: ['*']}, responseHeaders: {Access-Control-Max-Age: 5}",
            "keep one of the two",
        ),
        (UPJET, "responseHeaders: {X-A: '${upper(\"a\")}'}", "HCL template"),
        (
            UPJET,
            "responseHeaders: {Strict-Transport-Security: max-age=0}",
            "upjet cannot send a max-age of 0",
        ),
        (
            UPJET,
            "cors: {origins: ['*'], maxAge: 0}",
            "upjet cannot send a max-age of 0",
        ),
        (PROVIDER_AWS, "cacheKey: {headers: [a]}", "under the input's policies"),
        (PROVIDER_AWS, "cacheKey: {query: [a, b]}", "under the input's policies"),
        (PROVIDER_AWS, "responseHeaders: {X-A: b}", "under the input's policies"),
        (PROVIDER_AWS, "cors: {origins: ['*']}", "under the input's policies"),
    ] {
        let response = on_default(provider, behavior);
        assert!(
            response.fatal().is_some_and(|fault| fault.contains(wanted)),
            "{behavior}: {:?}",
            response.fatal()
        );
    }
}

#[test]
fn a_key_or_a_preflight_that_will_not_work_is_a_warning() {
    let many: Value = (0..11).map(|index| (format!("X-{index}"), "a")).collect();
    for (behavior, wanted) in [
        (
            "cacheKey: {query: [a]}, defaultTTL: 5, originRequestPolicy: AllViewer",
            "forwards cookies, query keys",
        ),
        (
            "cacheKey: {query: [a]}, defaultTTL: 5, cors: {origins: ['*']}",
            "the origin cannot tell a preflight",
        ),
        (
            "cacheKey: {query: [a]}, minTTL: 5, originRequestPolicy: None",
            "private or no-store",
        ),
        (
            "cacheKey: {headers: [host]}, targetOriginID: s3Origin",
            "cacheKey.headers: forwards Host",
        ),
        ("cors: {origins: ['*']}, allowedMethods: [GET, HEAD]", "lacks OPTIONS"),
        (
            "cors: {origins: ['*']}, targetOriginID: s3Origin, originRequestPolicy: None",
            "Origin does not reach the bucket",
        ),
        (
            &format!("responseHeaders: {many}"),
            "default quota of 10 custom headers",
        ),
        (
            &format!("responseHeaders: {{Content-Security-Policy: {}}}", "a".repeat(1784)),
            "default quota of 1783",
        ),
    ] {
        let response = on_default(UPJET, behavior);
        let valid = response.condition("Valid");
        assert!(valid.is_true(), "{behavior}: {}", valid.message);
        assert!(valid.message.contains(wanted), "{behavior}: {}", valid.message);
    }
}

fn a_policy_is_attached_once_it_exists_and_deleted_once_nothing_deployed_uses_it(provider: &str) {
    let mut world = World::running(provider, "{bucket: {}}");
    for (key, count) in [("{query: [a]}", 1), ("{query: [b]}", 1), ("null", 0)] {
        world.edit(&format!("{{defaultCacheBehavior: {{cacheKey: {key}}}}}"));
        assert_eq!(world.settle().updates, 1, "{key}");
        assert!(world.is_ready(), "{key}");
        assert!(world.aws.refusals.is_empty(), "{key}");
        assert!(world.aws.deletions_in_use.is_empty(), "{key}");
        assert_eq!(names_in_aws(&world).len(), count, "{key}");
        world.assert_quiet(2, key);
    }
}

crate::on_each_provider!(
    a_managed_policy_with_the_same_content_is_used,
    a_policy_is_attached_once_it_exists_and_deleted_once_nothing_deployed_uses_it,
);

#[test]
fn a_created_bucket_answers_preflights_when_the_site_is_ready() {
    for provider in [UPJET, ACK] {
        let mut world = World::running(provider, "{bucket: {}}");
        for origin in ["https://a.com", "https://b.com"] {
            world.edit(&format!(
                "{{defaultCacheBehavior: {{cors: {{origins: ['{origin}']}}}}}}"
            ));
            let rules =
                json!([{"allowedOrigins": [origin], "allowedMethods": ["GET", "HEAD"], "allowedHeaders": ["*"]}]);
            world.settle_with(|world| assert!(!world.is_ready() || world.aws.cors.values().eq([&rules]), "{provider}"));
            assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
        }
        let behavior = &world.live()["defaultCacheBehavior"];
        assert_eq!(
            behavior["originRequestPolicyID"],
            "88a5eaf4-2fd4-4709-b370-b4c650ea3fcf"
        );
        assert_eq!(behavior["allowedMethods"]["items"], json!(["HEAD", "GET", "OPTIONS"]));
        world.edit("{defaultCacheBehavior: null}");
        world.settle();
        assert!(world.aws.cors.is_empty(), "{provider}");
    }
}

#[test]
fn the_input_names_shared_policies() {
    let input = format!(
        "{{isolateTenants: true, policies: {{Strict: {SHARED}}}, defaults: {{bucket: {{name: files}}, allCacheBehaviors: {{cachePolicy: strict}}}}}}"
    );
    let response = respond(UPJET, "{defaultCacheBehavior: {responseHeadersPolicy: strict}}", &input);
    let behavior = &response.resource("distribution")["spec"]["forProvider"]["defaultCacheBehavior"];
    assert_eq!(
        [&behavior["cachePolicyId"], &behavior["responseHeadersPolicyId"]],
        [SHARED; 2]
    );
    for (change, input, wanted) in [
        (
            "{defaultCacheBehavior: {cachePolicy: strikt}}",
            &*input,
            "such as \"strict\"",
        ),
        (
            "{}",
            "{policies: {strict: mine}}",
            "input.policies.strict: is not a policy's id",
        ),
        (
            "{}",
            &format!("{{policies: {{Amplify: {SHARED}}}}}"),
            "has a meaning already",
        ),
    ] {
        assert!(
            respond(UPJET, change, input).fatal().unwrap().contains(wanted),
            "{wanted}"
        );
    }
}

#[test]
fn a_platforms_rules_bind_the_new_fields() {
    let secure = "{enforced: {allCacheBehaviors: {responseHeadersPolicy: SecurityHeadersPolicy}}}";
    for (input, behavior, is_refused) in [
        (secure, "responseHeaders: {strict-transport-security: ''}", true),
        (secure, "responseHeaders: {Content-Security-Policy: a}", false),
        (
            "{forbidden: [allCacheBehaviors.cachePolicy]}",
            "cacheKey: {query: [a]}",
            true,
        ),
        (
            "{forbidden: [allCacheBehaviors.responseHeadersPolicy]}",
            "cors: {origins: ['*']}",
            true,
        ),
        (
            "{forbidden: [allCacheBehaviors.cors]}",
            "responseHeaders: {access-control-allow-origin: '*'}",
            true,
        ),
        (
            "{forbidden: [allCacheBehaviors.cors]}",
            "responseHeaders: {X-A: b}",
            false,
        ),
        (
            "{forbidden: [allCacheBehaviors.cors.maxAge]}",
            "responseHeaders: {Access-Control-Allow-Origin: '*', Access-Control-Max-Age: 1}",
            true,
        ),
        (
            "{enforced: {allCacheBehaviors: {cors: {}}}}",
            "responseHeaders: {Access-Control-Allow-Origin: '*'}",
            true,
        ),
        (
            "{enforced: {allCacheBehaviors: {responseHeadersPolicy: None}}}",
            "cors: {origins: ['*']}",
            true,
        ),
    ] {
        let response = respond(UPJET, &format!("{{defaultCacheBehavior: {{{behavior}}}}}"), input);
        assert_eq!(
            response.fatal().is_some(),
            is_refused,
            "{input} {behavior}: {:?}",
            response.fatal()
        );
    }
    let with_key = "{defaultCacheBehavior: {cacheKey: {query: [a]}}}";
    assert_eq!(
        policies(&respond(
            UPJET,
            with_key,
            "{enforced: {allCacheBehaviors: {cachePolicy: Amplify}}}"
        ))
        .len(),
        0
    );
    assert_eq!(
        policies(&respond(
            UPJET,
            with_key,
            "{enforced: {allCacheBehaviors: {maxTTL: 60}}}"
        ))[0]["maxTtl"],
        60
    );
    let defaults =
        "{defaults: {allCacheBehaviors: {cacheKey: {query: [a]}, responseHeaders: {X-A: b}, cors: {origins: ['*']}}}}";
    let undoing = "{allCacheBehaviors: {cacheKey: {}, responseHeaders: {}, cors: {}}}";
    assert_eq!(
        [
            policies(&respond(UPJET, "{}", defaults)).len(),
            policies(&respond(UPJET, undoing, defaults)).len()
        ],
        [2, 0]
    );
}
