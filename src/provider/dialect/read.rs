//! Reads a distribution into a `Config`, in the API's form or in Terraform's. An omitted field gets the default that
//! CloudFront would give it, or stays empty if there is no default.

use super::shapes::{block, entries};
use super::vocabulary::Dialect;
use crate::cloudfront::values::{self, IDENTITY_PREFIX, READ_METHODS};
use crate::cloudfront::{
    Behavior, Certificate, Config, ErrorResponse, Forwarded, ForwardedCookies, GeoRestriction, Lambda, LegacyCaching,
    Logging, Origin, OriginGroup, OriginKind, PathPattern, Secret, Set, Tags, Text, ViewerMtls, ViewerMtlsMode,
};
use crate::document::{Fields, Node};

/// Finds an optional block by its parent and its name.
pub type FindBlock<'f> = &'f dyn for<'a> Fn(&Fields<'a>, &str) -> Node<'a>;

impl Dialect {
    /// Reads a configuration. `None` if it has no origins, as in a spec that only observes.
    pub fn read(&self, config: Node) -> Option<Config> {
        self.read_with(config, &|parent, name| block(parent.field(name)))
    }

    /// `read`, with the caller's way to find optional blocks.
    pub fn read_with(&self, config: Node, find: FindBlock) -> Option<Config> {
        let config = &config.open();
        let origins: Vec<_> = entries(config.field(self.origins))
            .map(|origin| self.origin(origin, find))
            .collect();
        if origins.is_empty() {
            return None;
        }
        let default_behavior = self.behavior(block(config.field("defaultCacheBehavior")), find);
        let behaviors = entries(config.field(self.behaviors)).map(|behavior| self.behavior(behavior, find));
        let responses = entries(config.field(self.error_responses)).map(|response| self.error_response(response));
        Some(Config {
            description: text(config, "comment"),
            enabled: config.field("enabled").as_bool().unwrap_or(true),
            aliases: set(config.field("aliases"))
                .iter()
                .map(|alias| alias.to_ascii_lowercase())
                .collect(),
            certificate: certificate(block(config.field("viewerCertificate"))),
            default_root_object: text(config, "defaultRootObject"),
            http_version: text_or(config.field("httpVersion"), "http2").to_ascii_lowercase(),
            ipv6: config.field("isIPV6Enabled").as_bool().unwrap_or(!self.is_terraform),
            price_class: text_or(config.field("priceClass"), "PriceClass_All"),
            web_acl_id: text(config, "webACLID"),
            geo_restriction: self.geo_restriction(block(config.field("restrictions"))),
            logging: logging(unless_disabled(find(config, self.logging))),
            origins,
            origin_groups: entries(config.field(self.groups))
                .map(|group| self.group(group))
                .collect(),
            default_cache_behavior: Behavior {
                path_pattern: PathPattern::default(),
                ..default_behavior
            },
            cache_behaviors: behaviors.collect(),
            custom_error_responses: responses.collect(),
            tags: tags(config.get("tags")),
            viewer_mtls: viewer_mtls(find(config, "viewerMtlsConfig")),
            anycast_ip_list_id: text(config, "anycastIPListID"),
        })
    }

    fn geo_restriction(&self, restrictions: Node) -> Option<GeoRestriction> {
        let restriction = block(restrictions.field("geoRestriction"));
        match restriction.field("restrictionType").filled()? {
            "none" => None,
            kind => Some(GeoRestriction {
                kind: kind.into(),
                countries: set(restriction.field(self.countries)),
            }),
        }
    }

    fn origin(&self, origin: Node, find: FindBlock) -> Origin {
        let origin = &origin.open();
        Origin {
            id: text(origin, self.id),
            domain_name: text(origin, "domainName"),
            path: text(origin, "originPath"),
            headers: entries(origin.field(self.headers))
                .map(|header| self.header(header))
                .collect(),
            connection_attempts: number(origin, "connectionAttempts", values::DEFAULT_CONNECTION_ATTEMPTS),
            connection_timeout: number(origin, "connectionTimeout", values::DEFAULT_CONNECTION_TIMEOUT),
            shield_region: unless_disabled(find(origin, "originShield"))
                .field("originShieldRegion")
                .text()
                .into(),
            access_control_id: text(origin, "originAccessControlID"),
            response_completion_timeout: number(origin, "responseCompletionTimeout", 0),
            kind: origin_kind(origin, find),
        }
    }

    fn header(&self, header: Node) -> (Text, Secret) {
        let name = header.field(self.header_name).text();
        let value = header.field(self.header_value).text();
        (name.into(), Secret(value.into()))
    }

    fn group(&self, group: Node) -> OriginGroup {
        let group = &group.open();
        let members = entries(group.field(self.members));
        let status_codes = entries(block(group.field("failoverCriteria")).field("statusCodes"));
        OriginGroup {
            id: text(group, self.id),
            members: members.map(|member| member.field("originID").text().into()).collect(),
            status_codes: status_codes.filter_map(Node::as_integer).collect(),
        }
    }

    fn behavior(&self, behavior: Node, find: FindBlock) -> Behavior {
        let behavior = &behavior.open();
        let allowed_methods = behavior.field("allowedMethods");
        let functions = entries(behavior.field(self.functions));
        let lambdas = entries(behavior.field(self.lambdas));
        let cache_policy = text(behavior, "cachePolicyID");
        Behavior {
            path_pattern: behavior.field("pathPattern").text().into(),
            target: text(behavior, "targetOriginID"),
            viewer_protocol_policy: text(behavior, "viewerProtocolPolicy").into(),
            allowed_methods: methods(allowed_methods),
            cached_methods: methods(
                allowed_methods
                    .field("cachedMethods")
                    .or(behavior.field("cachedMethods")),
            ),
            compress: behavior.field("compress").is_true(),
            smooth_streaming: behavior.field("smoothStreaming").is_true(),
            legacy: self.legacy_caching(behavior, find(behavior, "forwardedValues"), &cache_policy),
            cache_policy,
            origin_request_policy: text(behavior, "originRequestPolicyID"),
            response_headers_policy: text(behavior, "responseHeadersPolicyID"),
            function_associations: functions
                .map(|association| (event(association), association.field("functionARN").text().into()))
                .collect(),
            lambda_function_associations: lambdas
                .map(|association| (event(association), self.lambda(association)))
                .collect(),
            trusted_key_groups: set(unless_disabled(behavior.field("trustedKeyGroups"))),
            trusted_signers: set(unless_disabled(behavior.field("trustedSigners"))),
            realtime_log_config: text(behavior, "realtimeLogConfigARN"),
            field_level_encryption: text(behavior, "fieldLevelEncryptionID"),
            grpc: block(behavior.field("grpcConfig")).field("enabled").is_true(),
        }
    }

    fn lambda(&self, association: Node) -> Lambda {
        Lambda {
            arn: association.field(self.lambda_arn).text().into(),
            include_body: association.field("includeBody").is_true(),
        }
    }

    fn error_response(&self, response: Node) -> ErrorResponse {
        let response = &response.open();
        let default_ttl = if self.is_terraform {
            0
        } else {
            values::DEFAULT_ERROR_TTL
        };
        ErrorResponse {
            error_code: number(response, "errorCode", 0),
            response_code: response.field("responseCode").as_integer().filter(|code| *code != 0),
            response_page_path: text(response, "responsePagePath"),
            min_ttl: number(response, "errorCachingMinTTL", default_ttl),
        }
    }

    fn legacy_caching(&self, behavior: &Fields, forwarded_values: Node, cache_policy: &str) -> Option<LegacyCaching> {
        // TTLs alone mean nothing beside a cache policy: Terraform reads them back as zeros.
        if !forwarded_values.is_object() && !cache_policy.is_empty() {
            return None;
        }
        let stated_ttls = ["minTTL", "defaultTTL", "maxTTL"].map(|field| behavior.field(field).as_integer());
        if !forwarded_values.is_object() && stated_ttls == [None; 3] {
            return None;
        }
        let [min_ttl, default_ttl, max_ttl] = self.complete_ttls(stated_ttls);
        Some(LegacyCaching {
            min_ttl,
            default_ttl,
            max_ttl,
            forwarded: forwarded(forwarded_values),
        })
    }

    /// The minimum, default and maximum TTL. Terraform sends 0 for a TTL that is not stated. Where the three would then
    /// not ascend, which CloudFront refuses, CloudFront's defaults apply.
    fn complete_ttls(&self, stated: [Option<i64>; 3]) -> [i64; 3] {
        let with_zeros = stated.map(Option::unwrap_or_default);
        if self.is_terraform && with_zeros.is_sorted() {
            return with_zeros;
        }
        values::complete_ttls(stated, values::DEFAULT_TTL)
    }
}

fn certificate(certificate: Node) -> Option<Certificate> {
    Some(Certificate {
        arn: certificate.field("acmCertificateARN").filled()?.into(),
        minimum_protocol_version: text_or(certificate.field("minimumProtocolVersion"), "TLSv1"),
    })
}

fn logging(logging: Node) -> Option<Logging> {
    Some(Logging {
        bucket: logging.field("bucket").filled()?.into(),
        prefix: logging.field("prefix").text().into(),
        include_cookies: logging.field("includeCookies").is_true(),
    })
}

fn tags(tags: Node) -> Tags {
    let stated = tags.entries().filter(|(key, _)| !values::is_system_tag(key));
    stated.map(|(key, value)| (key.into(), value.text().into())).collect()
}

fn viewer_mtls(config: Node) -> Option<ViewerMtls> {
    let mode = config.field("mode").filled();
    let trust = block(config.field("trustStoreConfig"));
    let trust_store_id = trust.field("trustStoreID").filled();
    if mode.is_none() && trust_store_id.is_none() {
        return None;
    }
    Some(ViewerMtls {
        mode: mode.map_or(ViewerMtlsMode::Required, ViewerMtlsMode::from),
        trust_store_id: trust_store_id.unwrap_or_default().into(),
        advertise_trust_store_ca_names: trust.field("advertiseTrustStoreCaNames").is_true(),
        ignore_certificate_expiry: trust.field("ignoreCertificateExpiry").is_true(),
    })
}

fn origin_kind(origin: &Fields, find: FindBlock) -> OriginKind {
    let custom = find(origin, "customOriginConfig");
    let vpc = find(origin, "vpcOriginConfig");
    let connection = &custom.or(vpc).open();
    let read_timeout = number(connection, "originReadTimeout", values::DEFAULT_READ_TIMEOUT);
    let keepalive_timeout = number(connection, "originKeepaliveTimeout", values::DEFAULT_KEEPALIVE_TIMEOUT);
    if custom.is_object() {
        let ip_address_type = text(connection, "ipAddressType");
        OriginKind::Custom {
            protocol_policy: text(connection, "originProtocolPolicy").into(),
            http_port: number(connection, "httpPort", 80),
            https_port: number(connection, "httpsPort", 443),
            ssl_protocols: set(connection.field("originSSLProtocols")),
            read_timeout,
            keepalive_timeout,
            // In a `Config`, empty text stands for the default, IPv4.
            ip_address_type: if ip_address_type == values::IPV4 {
                Text::default()
            } else {
                ip_address_type
            },
        }
    } else if vpc.is_object() {
        OriginKind::Vpc {
            id: text(connection, "vpcOriginID"),
            read_timeout,
            keepalive_timeout,
            owner: text(connection, "ownerAccountID"),
        }
    } else {
        let identity = find(origin, "s3OriginConfig").field("originAccessIdentity").text();
        OriginKind::S3 {
            identity: identity.trim_start_matches(IDENTITY_PREFIX).into(),
        }
    }
}

fn forwarded(forwarded: Node) -> Forwarded {
    let cookie_block = block(forwarded.field("cookies"));
    let cookies = cookie_block
        .field("forward")
        .filled()
        .map_or(ForwardedCookies::None, ForwardedCookies::from);
    let is_listed = cookies == ForwardedCookies::Listed;
    Forwarded {
        query_string: forwarded.field("queryString").is_true(),
        query_string_cache_keys: set(forwarded.field("queryStringCacheKeys")),
        headers: set(forwarded.field("headers")),
        cookies,
        cookie_names: if is_listed {
            set(cookie_block.field("whitelistedNames"))
        } else {
            Set::new()
        },
    }
}

fn methods(collection: Node) -> Set {
    let methods = set(collection);
    if methods.is_empty() {
        values::set(READ_METHODS)
    } else {
        methods
    }
}

fn event(association: Node) -> Text {
    association.field("eventType").text().into()
}

/// The block, or an absent node if it has `enabled: false`. The API keeps the entries of such a block, and ignores
/// them.
fn unless_disabled(node: Node<'_>) -> Node<'_> {
    if node.field("enabled").as_bool() == Some(false) {
        Node::absent()
    } else {
        node
    }
}

fn text(fields: &Fields, name: &str) -> Text {
    fields.field(name).text().into()
}

fn text_or(node: Node, default: &str) -> Text {
    node.filled().unwrap_or(default).into()
}

fn number(fields: &Fields, name: &str, default: i64) -> i64 {
    fields.field(name).as_integer().unwrap_or(default)
}

fn set(collection: Node) -> Set {
    entries(collection).filter_map(text_or_digits).collect()
}

/// The entry as text, even if it is a number: YAML reads an account's id as a number.
fn text_or_digits(entry: Node) -> Option<Text> {
    match entry.as_str() {
        Some(text) => Some(text.into()),
        None => Some(entry.as_integer()?.to_string().into()),
    }
}
