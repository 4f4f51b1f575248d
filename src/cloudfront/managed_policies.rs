//! The policies that AWS manages, which have the same id in every account.

pub struct Catalog(pub &'static [(&'static str, &'static str)]);

pub const CACHING_OPTIMIZED: &str = "658327ea-f89d-4fab-a63d-7e88639e58f6";
pub const CACHING_DISABLED: &str = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad";
pub const ALL_VIEWER: &str = "216adef6-5c7f-47e4-b989-5492eafa07d3";
pub const ALL_VIEWER_EXCEPT_HOST: &str = "b689b0a8-53d0-40ab-baf2-68738e2966ac";

pub const CACHE: Catalog = Catalog(&[
    ("CachingOptimized", CACHING_OPTIMIZED),
    ("CachingDisabled", CACHING_DISABLED),
    ("CachingOptimizedForUncompressedObjects", "b2884449-e4de-46a7-ac36-70bc7f1ddd6d"),
    ("Amplify", "2e54312d-136d-493c-8eb9-b001f22f67d2"),
    ("Elemental-MediaPackage", "08627262-05a9-4f76-9ded-b50ca2e3a84f"),
    ("UseOriginCacheControlHeaders", "83da9c7e-98b4-4e11-a168-04f0df8e2c65"),
    ("UseOriginCacheControlHeaders-QueryStrings", "4cc15a8a-d715-48a4-82b8-cc0b614638fe"),
]);

pub const ORIGIN_REQUEST: Catalog = Catalog(&[
    ("AllViewer", ALL_VIEWER),
    ("AllViewerExceptHostHeader", ALL_VIEWER_EXCEPT_HOST),
    ("AllViewerAndCloudFrontHeaders-2022-06", "33f36d7e-f396-46d9-90e0-52428a34d9dc"),
    ("CORS-CustomOrigin", "59781a5b-3903-41f3-afcb-af62929ccde1"),
    ("CORS-S3Origin", "88a5eaf4-2fd4-4709-b370-b4c650ea3fcf"),
    ("UserAgentRefererHeaders", "acba4595-bd28-49b8-b9fe-13317c0390fa"),
    ("Elemental-MediaTailor-PersonalizedManifests", "775133bc-15f2-49f9-abea-afb2e0bf67d2"),
    ("HostHeaderOnly", "bf0718e1-ba1e-49d1-88b1-f726733018ae"),
]);

pub const RESPONSE_HEADERS: Catalog = Catalog(&[
    ("SecurityHeadersPolicy", "67f7725c-6f97-4210-82d7-5512b31e9d03"),
    ("SimpleCORS", "60669652-455b-4ae9-85a4-c4c02393f86c"),
    ("CORS-With-Preflight", "5cc3b908-e619-4b99-88e5-2cf7f45965bd"),
    ("CORS-and-SecurityHeadersPolicy", "e61eb60c-9c35-4d20-a928-2b84e02af89c"),
    ("CORS-with-preflight-and-SecurityHeadersPolicy", "eaab4381-ed33-4a86-88ca-d9558dc6cd63"),
]);

impl Catalog {
    /// The id for a name, with or without the API's `Managed-` prefix.
    pub fn id(&self, name: &str) -> Option<&'static str> {
        let prefixed = name.split_at_checked(8).filter(|(prefix, _)| prefix.eq_ignore_ascii_case("managed-"));
        let name = prefixed.map_or(name, |(_, rest)| rest);
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, id)| *id)
    }

    pub fn name(&self, id: &str) -> Option<&'static str> {
        self.0.iter().find(|(_, known)| *known == id).map(|(name, _)| *name)
    }
}
