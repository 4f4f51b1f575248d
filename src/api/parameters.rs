//! A Website's `spec.parameters`. The doc comments are the descriptions in the XRDs.
//!
//! Nothing is required or defaulted here: a platform's `defaults` may supply any field, and `site`
//! fills in the rest. `marks` explains the `x-` keywords.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::words::*;

/// The site.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Parameters {
    /// The site's name. Without one it is served under its cloudfront.net name.
    #[schemars(extend("x-also-by" = ["aliases", "redirectFrom"]))]
    pub domain: Option<Host>,
    /// More names that serve the site.
    #[schemars(extend("x-also-by" = ["redirectFrom"]))]
    pub aliases: Option<BTreeSet<Host>>,
    /// Names that answer with a 301 to domain, keeping path and query.
    pub redirect_from: Option<BTreeSet<Host>>,
    /// The Route 53 zone for A, AAAA and validation records: an id, or a name in the input's zones. Without one, status lists the records to create.
    #[schemars(extend("x-in-account" = true))]
    pub zone: Option<String>,
    /// An existing certificate in us-east-1. Without one, a certificate is requested and validated by DNS.
    #[serde(rename = "certificateARN")]
    #[schemars(extend("x-in-account" = true))]
    pub certificate_arn: Option<String>,
    /// False removes the A and AAAA records, then disables the distribution. Default: true.
    pub enabled: Option<bool>,
    /// The distribution's comment. White space is collapsed, and it is cut to 128 characters.
    #[schemars(length(max = 16384))]
    pub description: Option<String>,
    /// The origin s3Origin. With no name, a private bucket is created.
    pub bucket: Option<BucketOrigin>,
    /// The origin albOrigin.
    pub load_balancer: Option<LoadBalancer>,
    /// More origins, each a bucket or a domainName.
    #[schemars(length(max = 200))]
    pub origins: Option<Vec<Origin>>,
    /// Pairs of origins for failover.
    #[schemars(length(max = 100))]
    pub origin_groups: Option<Vec<OriginGroup>>,
    /// For requests that no pattern matches. Its default target is the load balancer, else the bucket, else the first origin; or the first group that leads with that origin.
    pub default_cache_behavior: Option<Behavior>,
    /// Behaviors by path. The first that matches wins.
    #[schemars(length(max = 500))]
    pub cache_behaviors: Option<Vec<PathBehavior>>,
    /// Fields for every behavior that does not state them.
    #[expect(dead_code, reason = "it gives the schema; `inheritance` hands it down before it is typed")]
    pub all_cache_behaviors: Option<Behavior>,
    /// The object served for /. Default: index.html when the default behavior serves a bucket.
    #[schemars(length(max = 255))]
    pub default_root_object: Option<String>,
    /// For bucket behaviors. SinglePageApp serves /index.html for a path whose last segment has no dot. DirectoryIndex serves the index of /x/ and redirects /x to /x/.
    pub routing: Option<Routing>,
    /// CloudFront Functions to create and publish. A behavior attaches one by name.
    #[schemars(length(max = 100))]
    pub functions: Option<Vec<Function>>,
    /// Pages and caching for errors, for all behaviors alike.
    pub custom_error_responses: Option<Vec<ErrorResponse>>,
    /// A web ACL's ARN, or External to keep the one that something else attaches.
    #[serde(rename = "webACLID")]
    #[schemars(extend("x-in-account" = true))]
    pub web_acl_id: Option<String>,
    /// Countries to allow, or countries to deny.
    #[schemars(extend("x-replaces-whole" = true))]
    pub geo_restriction: Option<GeoRestriction>,
    /// Standard access logs.
    pub logging: Option<Logging>,
    /// Default: PriceClass_All.
    pub price_class: Option<PriceClass>,
    /// Default: http2and3.
    pub http_version: Option<HttpVersion>,
    /// Serve over IPv6 and write AAAA records. Default: true.
    pub ipv6: Option<bool>,
    /// The oldest TLS that visitors may use. It needs a domain. Default: TLSv1.2_2021.
    pub minimum_protocol_version: Option<ViewerTls>,
    /// Tags for every resource that takes them. {name} and {namespace} are expanded in values.
    #[schemars(extend("maxProperties" = 100))]
    pub tags: Option<BTreeMap<String, String>>,
    /// A live distribution to adopt. Unless managementPolicies says more, it is only observed.
    #[serde(rename = "distributionID")]
    #[schemars(extend("x-in-account" = true))]
    pub distribution_id: Option<String>,
    /// What the providers may do: one of Crossplane's fifteen sets. Default: everything.
    pub management_policies: Option<BTreeSet<ManagementAction>>,
    /// The provider configuration of every resource. It cannot change later.
    #[schemars(extend("x-in-account" = true))]
    pub provider_config_ref: Option<ProviderConfigRef>,
}

#[derive(Deserialize, JsonSchema)]
pub struct BucketOrigin {
    #[serde(flatten)]
    pub bucket: Bucket,
    #[serde(flatten)]
    pub common: Common,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Bucket {
    /// An existing bucket, which is never touched unless create is true.
    #[schemars(extend("x-in-account" = true, "x-also-by" = ["domainName"], "x-of-one-origin" = true))]
    pub name: Option<String>,
    /// Default: the input's region.
    pub region: Option<Lower>,
    /// Create and manage the bucket. Default: true when it has no name.
    pub create: Option<bool>,
    /// What becomes of a created bucket when the site drops it. Default: Orphan.
    pub deletion_policy: Option<DeletionPolicy>,
    /// The bucket's endpoint. Default: its regional one.
    #[schemars(extend("x-in-account" = true, "x-of-one-origin" = true))]
    pub domain_name: Option<Host>,
    /// None reads the bucket anonymously.
    #[schemars(extend("x-choice" = "access"))]
    pub access: Option<Access>,
    /// An existing origin access identity.
    #[serde(rename = "originAccessIdentityID")]
    #[schemars(extend("x-choice" = "access", "x-in-account" = true))]
    pub identity: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Common {
    /// A prefix for every request to the origin, such as /web.
    #[schemars(extend("x-of-one-origin" = true))]
    pub path: Option<String>,
    /// Headers added to every request to the origin.
    #[schemars(extend("x-secret" = true, "x-keys-ignore-case" = true, "x-of-one-origin" = true))]
    pub headers: Option<BTreeMap<String, String>>,
    /// Default: 3.
    #[schemars(range(min = 1, max = 3))]
    pub connection_attempts: Option<i64>,
    /// Seconds. Default: 10.
    #[schemars(range(min = 1, max = 10))]
    pub connection_timeout: Option<i64>,
    /// Turns on Origin Shield in this region.
    pub shield_region: Option<Lower>,
    /// An existing origin access control. Without one, a bucket gets the site's own.
    #[serde(rename = "originAccessControlID")]
    #[schemars(extend("x-choice" = "access", "x-in-account" = true))]
    pub access_control: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Custom {
    /// Default: https-only, or http-only for an S3 website endpoint.
    pub protocol_policy: Option<OriginProtocol>,
    /// Default: 80.
    #[schemars(range(min = 80, max = 65535))]
    #[schemars(extend("x-of-one-origin" = true))]
    pub http_port: Option<i64>,
    /// Default: 443.
    #[schemars(range(min = 80, max = 65535))]
    #[schemars(extend("x-of-one-origin" = true))]
    pub https_port: Option<i64>,
    /// Default: TLSv1.2.
    pub ssl_protocols: Option<BTreeSet<OriginTls>>,
    /// Seconds. Over 120 needs a raised quota. Default: 30.
    #[schemars(range(min = 1, max = 3600))]
    pub read_timeout: Option<i64>,
    /// Seconds. Over 300 needs a raised quota. Default: 5.
    #[schemars(range(min = 1, max = 3600))]
    pub keepalive_timeout: Option<i64>,
    /// An existing VPC origin, which sets the protocol and ports itself.
    #[serde(rename = "vpcOriginID")]
    #[schemars(extend("x-displaces" = ["protocolPolicy", "httpPort", "httpsPort", "sslProtocols"], "x-in-account" = true))]
    #[schemars(extend("x-of-one-origin" = true))]
    pub vpc_origin_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct LoadBalancer {
    /// The load balancer's host name.
    #[schemars(extend("x-in-origins" = "domainName", "x-of-one-origin" = true))]
    pub endpoint: Option<Host>,
    #[serde(flatten)]
    pub custom: Custom,
    #[serde(flatten)]
    pub common: Common,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// The name that behaviors and groups use.
    pub id: Option<String>,
    /// Makes this a bucket origin.
    pub bucket: Option<Bucket>,
    /// Makes this a custom origin.
    pub domain_name: Option<Host>,
    #[serde(flatten)]
    pub custom: Custom,
    #[serde(flatten)]
    pub common: Common,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OriginGroup {
    /// The name that behaviors use.
    pub id: Option<String>,
    /// The origin that is tried first.
    pub primary: Option<String>,
    /// The origin that is tried next.
    pub fallback: Option<String>,
    /// The primary's answers that cause failover. Default: 500, 502, 503, 504.
    pub status_codes: Option<BTreeSet<i64>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PathBehavior {
    /// Such as /images/*. * is any run of characters and ? is one.
    #[schemars(length(max = 255))]
    pub path_pattern: Option<String>,
    #[serde(flatten)]
    pub behavior: Behavior,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Behavior {
    /// s3Origin, albOrigin, or the id of an origin or group.
    #[serde(rename = "targetOriginID")]
    pub target: Option<String>,
    /// Default: redirect-to-https.
    pub viewer_protocol_policy: Option<ViewerProtocol>,
    /// Default: GET and HEAD for a bucket or group, else all seven.
    pub allowed_methods: Option<BTreeSet<Method>>,
    /// Default: GET and HEAD.
    pub cached_methods: Option<BTreeSet<Method>>,
    /// Default: true.
    pub compress: Option<bool>,
    /// A policy's name, an id, or None for legacy caching. Default: CachingOptimized for a bucket, else CachingDisabled.
    #[schemars(extend("x-choice" = "caching", "x-displaces" = ["cacheKey"], "x-in-account" = true))]
    #[schemars(extend("x-also-by" = ["minTTL", "defaultTTL", "maxTTL", "forwardedValues", "cacheKey"]))]
    pub cache_policy: Option<CachePolicy>,
    /// What tells one cached answer from another. With the TTLs it becomes a cache policy. {} without a TTL means none.
    #[schemars(extend("x-replaces-whole" = true, "x-displaces" = ["cachePolicy", "forwardedValues"]))]
    pub cache_key: Option<CacheKey>,
    /// A policy's name, an id, or None. Default: none for a bucket, AllViewer for the load balancer, else AllViewerExceptHostHeader.
    #[schemars(extend("x-in-account" = true, "x-also-by" = ["forwardedValues", "cacheKey"]))]
    pub origin_request_policy: Option<OriginRequestPolicy>,
    /// A policy's name, an id, or None.
    #[schemars(extend("x-in-account" = true, "x-also-by" = ["responseHeaders", "cors"]))]
    pub response_headers_policy: Option<ResponseHeadersPolicy>,
    /// Headers as the browser sees them, laid over a managed responseHeadersPolicy. An empty value removes one.
    #[schemars(extend("maxProperties" = 100, "x-keys-ignore-case" = true, "x-adds-up" = true))]
    pub response_headers: Option<BTreeMap<String, HeaderValue>>,
    /// Lets pages of other origins read this one. A bucket that the site creates then answers preflights.
    #[schemars(extend("x-replaces-whole" = true, "x-also-by" = ["responseHeaders.Access-Control-Allow-Origin"]))]
    pub cors: Option<Cors>,
    /// Seconds. Without cacheKey it selects legacy caching. Default: 0.
    #[serde(rename = "minTTL")]
    #[schemars(range(min = 0))]
    #[schemars(extend("x-choice" = "caching"))]
    pub min_ttl: Option<i64>,
    /// Seconds. Without cacheKey it selects legacy caching. Default: 86400 for a bucket, else 0.
    #[serde(rename = "defaultTTL")]
    #[schemars(range(min = 0))]
    #[schemars(extend("x-choice" = "caching"))]
    pub default_ttl: Option<i64>,
    /// Seconds. Without cacheKey it selects legacy caching. Default: 31536000.
    #[serde(rename = "maxTTL")]
    #[schemars(range(min = 0))]
    #[schemars(extend("x-choice" = "caching"))]
    pub max_ttl: Option<i64>,
    /// Selects legacy caching. Default: nothing for a bucket, else Authorization, the query and cookies, and Host for the load balancer.
    #[schemars(extend("x-replaces-whole" = true, "x-choice" = "caching", "x-displaces" = ["cacheKey"]))]
    pub forwarded_values: Option<ForwardedValues>,
    /// CloudFront Functions, one for each event.
    #[schemars(length(max = 2))]
    pub function_associations: Option<Vec<FunctionAssociation>>,
    /// Lambda@Edge functions, one for each event.
    #[schemars(length(max = 4))]
    pub lambda_function_associations: Option<Vec<LambdaAssociation>>,
    /// Key groups that must sign URLs or cookies.
    #[schemars(length(max = 20))]
    #[schemars(extend("x-in-account" = true, "x-widened-by" = ["trustedSigners"]))]
    pub trusted_key_groups: Option<BTreeSet<String>>,
    /// Accounts that must sign URLs or cookies.
    #[schemars(length(max = 20))]
    #[schemars(extend("x-widened-by" = ["trustedKeyGroups"]))]
    pub trusted_signers: Option<BTreeSet<String>>,
    /// An existing real-time log configuration.
    #[serde(rename = "realtimeLogConfigARN")]
    #[schemars(extend("x-in-account" = true))]
    pub realtime_log_config: Option<String>,
    /// An existing field-level encryption configuration.
    #[serde(rename = "fieldLevelEncryptionID")]
    #[schemars(extend("x-in-account" = true))]
    pub field_level_encryption: Option<String>,
    /// Default: false.
    pub smooth_streaming: Option<bool>,
    /// Overrides the site's routing. None also gives way to the behavior's own viewer code where redirectFrom would clash with it.
    pub routing: Option<Routing>,
    #[serde(default)]
    #[schemars(skip)]
    pub inherited: Inherited,
}

/// Which of a behavior's fields come from `allCacheBehaviors`, for the rules that ask what it states itself.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Inherited {
    pub routing: bool,
    pub trusted_key_groups: bool,
    pub trusted_signers: bool,
    pub function_associations: bool,
    pub lambda_function_associations: bool,
}

#[derive(Clone, Default, Deserialize, JsonSchema, PartialEq)]
pub struct CacheKey {
    /// Headers, by name.
    pub headers: Option<BTreeSet<String>>,
    /// Query keys, or ["*"] for all.
    pub query: Option<BTreeSet<String>>,
    /// Cookies, such as session or wordpress_*, or ["*"] for all.
    pub cookies: Option<BTreeSet<String>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Cors {
    /// Such as https://app.example.com or https://*.example.com, or ["*"] for all.
    pub origins: Option<BTreeSet<String>>,
    /// Default: the behavior's allowedMethods.
    pub methods: Option<BTreeSet<Method>>,
    /// Headers that a request may have. Default: all, or with credentials Authorization and Content-Type.
    pub headers: Option<BTreeSet<String>>,
    /// Headers of the answer that a page may read.
    pub expose_headers: Option<BTreeSet<String>>,
    /// Allow cookies and logins. Default: false.
    pub credentials: Option<bool>,
    /// Seconds for which a browser may keep a preflight's answer.
    #[schemars(range(min = 0, max = 2147483647))]
    pub max_age: Option<i64>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ForwardedValues {
    /// Forward the query string. Default: false.
    pub query_string: Option<bool>,
    /// The query keys to cache by. Default: all that are forwarded.
    pub query_string_cache_keys: Option<BTreeSet<String>>,
    /// Headers to forward and cache by.
    pub headers: Option<BTreeSet<String>>,
    /// Cookies to forward and cache by.
    pub cookies: Option<Cookies>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Cookies {
    /// Default: whitelist when names are listed, else none.
    pub forward: Option<CookieForwarding>,
    /// The cookies for forward: whitelist.
    pub whitelisted_names: Option<BTreeSet<String>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FunctionAssociation {
    /// When it runs.
    pub event_type: Option<ViewerEvent>,
    /// A name under functions.
    pub function: Option<String>,
    /// An existing, published function.
    #[serde(rename = "functionARN")]
    #[schemars(extend("x-in-account" = true))]
    pub arn: Option<String>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LambdaAssociation {
    /// When it runs.
    pub event_type: Option<Event>,
    /// A numbered version in us-east-1.
    #[serde(rename = "lambdaFunctionARN")]
    #[schemars(extend("x-in-account" = true))]
    pub arn: Option<String>,
    /// Pass the request's body. Default: false.
    pub include_body: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Function {
    /// The name that behaviors use: letters, digits, dashes and underscores.
    #[schemars(length(max = 64))]
    pub name: Option<String>,
    /// JavaScript that defines handler, up to 10 kB.
    #[schemars(length(max = 10240))]
    pub code: Option<String>,
    /// Default: cloudfront-js-2.0.
    pub runtime: Option<Runtime>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ErrorResponse {
    /// The origin's status.
    pub error_code: Option<i64>,
    /// The status that the visitor gets. It goes with responsePagePath.
    pub response_code: Option<i64>,
    /// The page that the visitor gets, such as /404.html.
    pub response_page_path: Option<String>,
    /// Seconds to cache the error. Default: 10.
    #[serde(rename = "errorCachingMinTTL")]
    #[schemars(range(min = 0))]
    pub min_ttl: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct GeoRestriction {
    /// Serve only these countries, as ISO 3166 codes. Quote "NO".
    pub allow: Option<BTreeSet<Country>>,
    /// Serve all but these countries.
    pub deny: Option<BTreeSet<Country>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Logging {
    /// The name of an existing bucket with ACLs enabled. Empty turns logging off.
    #[schemars(extend("x-in-account" = true))]
    pub bucket: Option<String>,
    /// A prefix for the log files. {name} and {namespace} are expanded.
    pub prefix: Option<String>,
    /// Default: false.
    pub include_cookies: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ProviderConfigRef {
    /// Default: default.
    pub name: Option<String>,
    /// For aws.m.upbound.io. Default: ClusterProviderConfig.
    pub kind: Option<ProviderConfigKind>,
}
