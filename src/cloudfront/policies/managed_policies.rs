//! The policies that AWS manages, which have the same id in every account.

use super::cache_policy::ALL;
use super::forwarding::PREFLIGHT_HEADERS;

pub struct Catalog(pub &'static [Policy]);

pub struct Policy {
    pub name: &'static str,
    pub id: &'static str,
    pub contents: Contents,
}

/// What a cache policy has in its key, or an origin request policy forwards.
pub struct Contents {
    pub headers: Names,
    /// No managed policy takes only some.
    pub has_cookies: bool,
    /// The names of query parameters, or `ALL`.
    pub query: &'static [&'static str],
    pub default_ttl: i64,
}

pub enum Names {
    Only(&'static [&'static str]),
    AllBut(&'static [&'static str]),
}

pub const CACHING_OPTIMIZED: &str = "658327ea-f89d-4fab-a63d-7e88639e58f6";
pub const CACHING_DISABLED: &str = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad";
pub const ALL_VIEWER: &str = "216adef6-5c7f-47e4-b989-5492eafa07d3";
pub const ALL_VIEWER_EXCEPT_HOST: &str = "b689b0a8-53d0-40ab-baf2-68738e2966ac";
pub const HOST_HEADER_ONLY: &str = "bf0718e1-ba1e-49d1-88b1-f726733018ae";
pub const CORS_S3_ORIGIN: &str = "88a5eaf4-2fd4-4709-b370-b4c650ea3fcf";

const NOTHING: Contents = headers(&[]);
const DAY: i64 = 86_400;
const EVERYTHING: Contents = Contents {
    headers: Names::AllBut(&[]),
    has_cookies: true,
    query: &[ALL],
    default_ttl: 0,
};
const BY_ORIGIN_HEADERS: Contents = Contents {
    has_cookies: true,
    ..headers(&[
        "Host",
        "Origin",
        "X-HTTP-Method-Override",
        "X-HTTP-Method",
        "X-Method-Override",
    ])
};

const fn headers(names: &'static [&'static str]) -> Contents {
    Contents {
        headers: Names::Only(names),
        has_cookies: false,
        query: &[],
        default_ttl: 0,
    }
}

const fn policy(name: &'static str, id: &'static str, contents: Contents) -> Policy {
    Policy { name, id, contents }
}

pub const CACHE: Catalog = Catalog(&[
    policy(
        "CachingOptimized",
        CACHING_OPTIMIZED,
        Contents {
            default_ttl: DAY,
            ..NOTHING
        },
    ),
    policy("CachingDisabled", CACHING_DISABLED, NOTHING),
    policy(
        "CachingOptimizedForUncompressedObjects",
        "b2884449-e4de-46a7-ac36-70bc7f1ddd6d",
        Contents {
            default_ttl: DAY,
            ..NOTHING
        },
    ),
    policy(
        "Amplify",
        "2e54312d-136d-493c-8eb9-b001f22f67d2",
        Contents {
            has_cookies: true,
            query: &[ALL],
            default_ttl: 2,
            ..headers(&["Host", "Authorization", "CloudFront-Viewer-Country"])
        },
    ),
    policy(
        "Elemental-MediaPackage",
        "08627262-05a9-4f76-9ded-b50ca2e3a84f",
        Contents {
            default_ttl: DAY,
            query: &["aws.manifestfilter", "start", "end", "m"],
            ..headers(&["Origin"])
        },
    ),
    policy(
        "UseOriginCacheControlHeaders",
        "83da9c7e-98b4-4e11-a168-04f0df8e2c65",
        BY_ORIGIN_HEADERS,
    ),
    policy(
        "UseOriginCacheControlHeaders-QueryStrings",
        "4cc15a8a-d715-48a4-82b8-cc0b614638fe",
        Contents {
            query: &[ALL],
            ..BY_ORIGIN_HEADERS
        },
    ),
]);

pub const ORIGIN_REQUEST: Catalog = Catalog(&[
    policy("AllViewer", ALL_VIEWER, EVERYTHING),
    policy(
        "AllViewerExceptHostHeader",
        ALL_VIEWER_EXCEPT_HOST,
        Contents {
            headers: Names::AllBut(&["Host"]),
            ..EVERYTHING
        },
    ),
    policy(
        "AllViewerAndCloudFrontHeaders-2022-06",
        "33f36d7e-f396-46d9-90e0-52428a34d9dc",
        EVERYTHING,
    ),
    policy(
        "CORS-CustomOrigin",
        "59781a5b-3903-41f3-afcb-af62929ccde1",
        headers(&["Origin"]),
    ),
    policy("CORS-S3Origin", CORS_S3_ORIGIN, headers(&PREFLIGHT_HEADERS)),
    policy(
        "UserAgentRefererHeaders",
        "acba4595-bd28-49b8-b9fe-13317c0390fa",
        headers(&["User-Agent", "Referer"]),
    ),
    policy(
        "Elemental-MediaTailor-PersonalizedManifests",
        "775133bc-15f2-49f9-abea-afb2e0bf67d2",
        Contents {
            query: &[ALL],
            ..headers(&[
                "Origin",
                "Access-Control-Request-Headers",
                "Access-Control-Request-Method",
                "User-Agent",
                "X-Forwarded-For",
            ])
        },
    ),
    policy("HostHeaderOnly", HOST_HEADER_ONLY, headers(&["Host"])),
]);

pub const RESPONSE_HEADERS: Catalog = Catalog(&[
    policy("SecurityHeadersPolicy", "67f7725c-6f97-4210-82d7-5512b31e9d03", NOTHING),
    policy("SimpleCORS", "60669652-455b-4ae9-85a4-c4c02393f86c", NOTHING),
    policy("CORS-With-Preflight", "5cc3b908-e619-4b99-88e5-2cf7f45965bd", NOTHING),
    policy(
        "CORS-and-SecurityHeadersPolicy",
        "e61eb60c-9c35-4d20-a928-2b84e02af89c",
        NOTHING,
    ),
    policy(
        "CORS-with-preflight-and-SecurityHeadersPolicy",
        "eaab4381-ed33-4a86-88ca-d9558dc6cd63",
        NOTHING,
    ),
]);

impl Catalog {
    /// The id for a name, with or without the API's `Managed-` prefix.
    pub fn id(&self, name: &str) -> Option<&'static str> {
        let prefixed = name
            .split_at_checked(8)
            .filter(|(prefix, _)| prefix.eq_ignore_ascii_case("managed-"));
        let name = prefixed.map_or(name, |(_, rest)| rest);
        self.0
            .iter()
            .find(|policy| policy.name.eq_ignore_ascii_case(name))
            .map(|policy| policy.id)
    }

    pub fn name(&self, id: &str) -> Option<&'static str> {
        self.find(id).map(|policy| policy.name)
    }

    pub fn find(&self, id: &str) -> Option<&'static Policy> {
        self.0.iter().find(|policy| policy.id == id)
    }
}
