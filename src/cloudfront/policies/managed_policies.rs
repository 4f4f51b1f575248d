//! The policies that AWS manages, which have the same id in every account.

use crate::cloudfront::values::{ALL, DEFAULT_MAX_TTL, PREFLIGHT_HEADERS};

/// The managed policies of one type.
pub struct Catalog(&'static [ManagedPolicy]);

pub struct ManagedPolicy {
    pub name: &'static str,
    pub id: &'static str,
    pub contents: Contents,
    /// `None` unless this is a cache policy.
    pub caching: Option<Caching>,
}

/// The parts of a request that a cache policy has in its cache key, or that an origin request policy forwards.
pub struct Contents {
    pub headers: Names,
    /// True for all cookies and false for none. No managed policy takes only some.
    pub has_cookies: bool,
    /// The names of query parameters, or `ALL`.
    pub query: &'static [&'static str],
}

/// Which headers a policy takes.
pub enum Names {
    Only(&'static [&'static str]),
    AllBut(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Caching {
    pub min_ttl: i64,
    pub default_ttl: i64,
    pub max_ttl: i64,
    pub compression: Compression,
}

/// Which encodings are in the cache key.
#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Off,
    GzipOnly,
    GzipAndBrotli,
}

pub const CACHING_OPTIMIZED: &str = "658327ea-f89d-4fab-a63d-7e88639e58f6";
pub const CACHING_DISABLED: &str = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad";
pub const ALL_VIEWER: &str = "216adef6-5c7f-47e4-b989-5492eafa07d3";
pub const ALL_VIEWER_EXCEPT_HOST: &str = "b689b0a8-53d0-40ab-baf2-68738e2966ac";
pub const HOST_HEADER_ONLY: &str = "bf0718e1-ba1e-49d1-88b1-f726733018ae";
pub const CORS_S3_ORIGIN: &str = "88a5eaf4-2fd4-4709-b370-b4c650ea3fcf";
pub const SECURITY_HEADERS: &str = "67f7725c-6f97-4210-82d7-5512b31e9d03";
pub const SIMPLE_CORS: &str = "60669652-455b-4ae9-85a4-c4c02393f86c";
pub const PREFLIGHT_CORS: &str = "5cc3b908-e619-4b99-88e5-2cf7f45965bd";
pub const SIMPLE_CORS_AND_SECURITY: &str = "e61eb60c-9c35-4d20-a928-2b84e02af89c";
pub const PREFLIGHT_CORS_AND_SECURITY: &str = "eaab4381-ed33-4a86-88ca-d9558dc6cd63";

const DAY: i64 = 86_400;
const OPTIMIZED: Caching = Caching {
    min_ttl: 1,
    default_ttl: DAY,
    max_ttl: DEFAULT_MAX_TTL,
    compression: Compression::GzipAndBrotli,
};
const ORIGIN_CONTROLLED: Caching = Caching {
    min_ttl: 0,
    default_ttl: 0,
    ..OPTIMIZED
};

const NOTHING: Contents = headers(&[]);
const EVERYTHING: Contents = Contents {
    headers: Names::AllBut(&[]),
    has_cookies: true,
    query: &[ALL],
};
const ORIGIN_CONTROLLED_KEY: Contents = Contents {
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
    }
}

const fn policy(name: &'static str, id: &'static str, contents: Contents) -> ManagedPolicy {
    ManagedPolicy {
        name,
        id,
        contents,
        caching: None,
    }
}

pub const CACHE: Catalog = Catalog(&[
    ManagedPolicy {
        name: "CachingOptimized",
        id: CACHING_OPTIMIZED,
        contents: NOTHING,
        caching: Some(OPTIMIZED),
    },
    ManagedPolicy {
        name: "CachingDisabled",
        id: CACHING_DISABLED,
        contents: NOTHING,
        caching: Some(Caching {
            min_ttl: 0,
            default_ttl: 0,
            max_ttl: 0,
            compression: Compression::Off,
        }),
    },
    ManagedPolicy {
        name: "CachingOptimizedForUncompressedObjects",
        id: "b2884449-e4de-46a7-ac36-70bc7f1ddd6d",
        contents: NOTHING,
        caching: Some(Caching {
            compression: Compression::Off,
            ..OPTIMIZED
        }),
    },
    ManagedPolicy {
        name: "Amplify",
        id: "2e54312d-136d-493c-8eb9-b001f22f67d2",
        contents: Contents {
            headers: Names::Only(&["Host", "Authorization", "CloudFront-Viewer-Country"]),
            has_cookies: true,
            query: &[ALL],
        },
        caching: Some(Caching {
            min_ttl: 2,
            default_ttl: 2,
            max_ttl: 600,
            compression: Compression::GzipAndBrotli,
        }),
    },
    ManagedPolicy {
        name: "Elemental-MediaPackage",
        id: "08627262-05a9-4f76-9ded-b50ca2e3a84f",
        contents: Contents {
            query: &["aws.manifestfilter", "start", "end", "m"],
            ..headers(&["Origin"])
        },
        caching: Some(Caching {
            min_ttl: 0,
            compression: Compression::GzipOnly,
            ..OPTIMIZED
        }),
    },
    ManagedPolicy {
        name: "UseOriginCacheControlHeaders",
        id: "83da9c7e-98b4-4e11-a168-04f0df8e2c65",
        contents: ORIGIN_CONTROLLED_KEY,
        caching: Some(ORIGIN_CONTROLLED),
    },
    ManagedPolicy {
        name: "UseOriginCacheControlHeaders-QueryStrings",
        id: "4cc15a8a-d715-48a4-82b8-cc0b614638fe",
        contents: Contents {
            query: &[ALL],
            ..ORIGIN_CONTROLLED_KEY
        },
        caching: Some(ORIGIN_CONTROLLED),
    },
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

/// `HeadersPolicy::managed` has the headers that each of these policies sends.
pub const RESPONSE_HEADERS: Catalog = Catalog(&[
    policy("SecurityHeadersPolicy", SECURITY_HEADERS, NOTHING),
    policy("SimpleCORS", SIMPLE_CORS, NOTHING),
    policy("CORS-With-Preflight", PREFLIGHT_CORS, NOTHING),
    policy("CORS-and-SecurityHeadersPolicy", SIMPLE_CORS_AND_SECURITY, NOTHING),
    policy(
        "CORS-with-preflight-and-SecurityHeadersPolicy",
        PREFLIGHT_CORS_AND_SECURITY,
        NOTHING,
    ),
]);

impl Catalog {
    pub fn policies(&self) -> impl Iterator<Item = &'static ManagedPolicy> + use<> {
        self.0.iter()
    }

    /// The id for a name, with or without the API's `Managed-` prefix.
    pub fn id(&self, name: &str) -> Option<&'static str> {
        const PREFIX: &str = "Managed-";
        let name = match name.split_at_checked(PREFIX.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(PREFIX) => rest,
            _ => name,
        };
        let policy = self.policies().find(|policy| policy.name.eq_ignore_ascii_case(name))?;
        Some(policy.id)
    }

    pub fn name(&self, id: &str) -> Option<&'static str> {
        self.find(id).map(|policy| policy.name)
    }

    pub fn find(&self, id: &str) -> Option<&'static ManagedPolicy> {
        self.policies().find(|policy| policy.id == id)
    }
}

impl Contents {
    pub fn has(&self, header: &str) -> bool {
        match &self.headers {
            Names::Only(names) => names.contains(&header),
            Names::AllBut(names) => !names.contains(&header),
        }
    }
}
