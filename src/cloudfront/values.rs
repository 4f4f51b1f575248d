//! CloudFront's enumerations, defaults and limits, and the few functions that apply them.

use super::text::Set;

/// The hosted zone of every distribution's domain name, for Route 53 alias records.
pub const HOSTED_ZONE_ID: &str = "Z2FDTNDATAQYW2";
/// The only region whose certificates and Lambda functions CloudFront takes.
pub const HOME_REGION: &str = "us-east-1";

/// As the only entry in a list of cookies, query keys or headers, `*` stands for all of them.
pub const ALL: &str = "*";
/// The headers of a CORS preflight request.
pub const PREFLIGHT_HEADERS: [&str; 3] = [
    "Origin",
    "Access-Control-Request-Headers",
    "Access-Control-Request-Method",
];

pub const ORIGIN_TLS: &[&str] = &["SSLv3", "TLSv1", "TLSv1.1", "TLSv1.2"];
pub const HTTP_VERSIONS: &[&str] = &["http1.1", "http2", "http3", "http2and3"];
pub const PRICE_CLASSES: &[&str] = &["PriceClass_100", "PriceClass_200", "PriceClass_All"];
/// The values of `minimumProtocolVersion`. `SSLv3` is left out: it needs a dedicated IP address, and this function
/// always uses SNI.
pub const VIEWER_TLS: &[&str] = &[
    "TLSv1",
    "TLSv1_2016",
    "TLSv1.1_2016",
    "TLSv1.2_2018",
    "TLSv1.2_2019",
    "TLSv1.2_2021",
    "TLSv1.2_2025",
    "TLSv1.3_2025",
];
pub const IPV4: &str = "ipv4";
pub const IP_ADDRESS_TYPES: &[&str] = &[IPV4, "ipv6", "dualstack"];
pub const VIEWER_REQUEST: &str = "viewer-request";
pub const ORIGIN_REQUEST: &str = "origin-request";
pub const VIEWER_EVENTS: &[&str] = &[VIEWER_REQUEST, "viewer-response"];
pub const EVENTS: &[&str] = &[VIEWER_REQUEST, "viewer-response", ORIGIN_REQUEST, "origin-response"];
pub const DEFAULT_RUNTIME: &str = "cloudfront-js-2.0";
pub const RUNTIMES: &[&str] = &["cloudfront-js-1.0", DEFAULT_RUNTIME];

pub const READ_METHODS: &[&str] = &["GET", "HEAD"];
pub const READ_METHODS_AND_OPTIONS: &[&str] = &["GET", "HEAD", "OPTIONS"];
pub const ALL_METHODS: &[&str] = &["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"];

pub const ERROR_CODES: &[i64] = &[400, 403, 404, 405, 414, 416, 500, 501, 502, 503, 504];
pub const FAILOVER_CODES: &[i64] = &[400, 403, 404, 416, 429, 500, 502, 503, 504];

pub const SHIELD_REGIONS: &str = "ap-northeast-1 ap-northeast-2 ap-south-1 ap-southeast-1 ap-southeast-2 eu-central-1 \
    eu-west-1 eu-west-2 me-central-1 sa-east-1 us-east-1 us-east-2 us-west-2";
/// The prefixes of the regions outside AWS's standard partition.
pub const OTHER_PARTITIONS: &[&str] = &["cn-", "us-gov-", "us-iso", "eu-iso", "eusc-"];
/// ISO 3166-1, and XK for Kosovo.
pub const COUNTRIES: &str = "\
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ \
    CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO \
    FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE \
    JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO \
    MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW \
    PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM \
    TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW";
/// The regions whose buckets an origin access identity cannot read: the opt-in regions that opened after 2022.
pub const REGIONS_WITHOUT_IDENTITIES: &[&str] = &[
    "ap-east-2",
    "ap-southeast-4",
    "ap-southeast-5",
    "ap-southeast-6",
    "ap-southeast-7",
    "ca-west-1",
    "il-central-1",
    "mx-central-1",
];

// CloudFront's defaults. Timeouts and TTLs are in seconds.
pub const DEFAULT_CONNECTION_ATTEMPTS: i64 = 3;
pub const DEFAULT_CONNECTION_TIMEOUT: i64 = 10;
pub const DEFAULT_READ_TIMEOUT: i64 = 30;
pub const DEFAULT_KEEPALIVE_TIMEOUT: i64 = 5;
pub const DEFAULT_ERROR_TTL: i64 = 10;
pub const DEFAULT_TTL: i64 = 86_400;
pub const DEFAULT_MAX_TTL: i64 = 31_536_000;

// CloudFront's limits. The first two are in characters.
pub const MAX_HEADER_VALUE: usize = 1783;
pub const MAX_COMMENT: usize = 128;
pub const MAX_FUNCTION_BYTES: usize = 10_240;

/// What an S3 origin puts before the id of an origin access identity.
pub const IDENTITY_PREFIX: &str = "origin-access-identity/cloudfront/";

/// The suffix of warnings about a quota that AWS can raise.
pub const UNLESS_RAISED: &str = "unless AWS has raised it for the account";

pub fn set(values: &[&str]) -> Set {
    values.iter().map(|value| (*value).into()).collect()
}

/// Fills in the missing TTLs of `[min, default, max]`, adjusting the fallbacks so that min <= default <= max.
pub fn complete_ttls(stated: [Option<i64>; 3], fallback_default: i64) -> [i64; 3] {
    let [stated_min, stated_default, stated_max] = stated;
    let min = stated_min.unwrap_or(0);
    let fallback_max = DEFAULT_MAX_TTL.max(min).max(stated_default.unwrap_or(0));
    let max = stated_max.unwrap_or(fallback_max);
    // `clamp` would panic where the stated bounds are out of order, which is reported later.
    let default = stated_default.unwrap_or(fallback_default.min(max).max(min));
    [min, default, max]
}

/// Whether AWS or a controller adds this tag. This function never sets or compares such tags.
pub fn is_system_tag(key: &str) -> bool {
    ["aws:", "crossplane-", "services.k8s.aws/"].iter().any(|prefix| {
        let start = key.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}
