//! The text types of the parameters. The schema of each says how it may be spelt, and the reader brings it to one
//! spelling.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::cloudfront::{ForwardedCookies, OriginProtocolPolicy, Text, ViewerMtlsMode, ViewerProtocolPolicy, values};

/// The schema keyword that names a rule in `schema::Spelling`.
pub const SPELLING: &str = "x-spelling";
/// In place of a policy or of routing, or as a bucket's access.
pub const NONE: &str = "None";
pub const STABILIZE: &str = "Stabilize";
pub const EXTERNAL: &str = "External";
pub const SINGLE_PAGE_APP: &str = "SinglePageApp";
pub const DIRECTORY_INDEX: &str = "DirectoryIndex";
pub const ORPHAN: &str = "Orphan";
pub const DELETE_WITH_FILES: &str = "DeleteWithFiles";
pub const PROVIDERS: [&str; 4] = [
    "aws.crossplane.io",
    "aws.upbound.io",
    "aws.m.upbound.io",
    "services.k8s.aws",
];

/// Each line defines a text type whose schema has one more keyword: `Name: keyword => value;`.
macro_rules! words {
    ($($name:ident: $keyword:expr => $value:expr;)*) => {$(
        #[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub Text);

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", ($keyword): $value})
            }
        }

        impl From<$name> for Text {
            fn from(word: $name) -> Self {
                word.0
            }
        }
    )*};
}

words! {
    Host: SPELLING => "host";
    Lower: SPELLING => "lower";
    Country: SPELLING => "upper";
    HeaderValue: "maxLength" => 8192;
    CachePolicy: SPELLING => "cachePolicy";
    OriginRequestPolicy: SPELLING => "originRequestPolicy";
    ResponseHeadersPolicy: SPELLING => "responseHeadersPolicy";
    ViewerProtocol: "enum" => ViewerProtocolPolicy::WORDS;
    OriginProtocol: "enum" => OriginProtocolPolicy::WORDS;
    OriginTls: "enum" => values::ORIGIN_TLS;
    ViewerTls: "enum" => values::VIEWER_TLS;
    HttpVersion: "enum" => values::HTTP_VERSIONS;
    IpAddressType: "enum" => values::IP_ADDRESS_TYPES;
    MtlsMode: "enum" => ViewerMtlsMode::WORDS;
    PriceClass: "enum" => values::PRICE_CLASSES;
    Method: "enum" => values::ALL_METHODS;
    CookieForwarding: "enum" => ForwardedCookies::WORDS;
    ViewerEvent: "enum" => values::VIEWER_EVENTS;
    Event: "enum" => values::EVENTS;
    Runtime: "enum" => values::RUNTIMES;
    Routing: "enum" => [NONE, SINGLE_PAGE_APP, DIRECTORY_INDEX];
    Access: "enum" => [NONE];
    DeletionPolicy: "enum" => [ORPHAN, "Delete", DELETE_WITH_FILES];
    ManagementAction: "enum" => ["*", "Observe", "Create", "Update", "Delete", "LateInitialize"];
    ProviderConfigKind: "enum" => ["ClusterProviderConfig", "ProviderConfig"];
    Mode: "enum" => ["Expand", STABILIZE];
    ProviderName: "enum" => PROVIDERS;
}
