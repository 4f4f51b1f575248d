//! Reads a distribution in either dialect. An omitted field gets the default that CloudFront would
//! give it, and one that has no default stays empty.

use super::{Dialect, block, entries};
use crate::cloudfront::ForwardedCookies;
use crate::cloudfront::values::{self, IDENTITY_PREFIX, READ_METHODS};
use crate::cloudfront::*;
use crate::document::{Fields, Node};

fn text(fields: &Fields, name: &str) -> Text {
    fields.field(name).text().into()
}

fn text_or(node: Node, default: &str) -> Text {
    node.filled().unwrap_or(default).into()
}

fn number(fields: &Fields, name: &str, default: i64) -> i64 {
    fields.field(name).as_integer().unwrap_or(default)
}

fn set(node: Node) -> Set {
    let as_text = |item: Node| {
        item.as_str()
            .map(Text::from)
            .or_else(|| Some(item.as_integer()?.to_string().into()))
    };
    entries(node).filter_map(as_text).collect()
}

/// The API keeps the entries of a block that is switched off, and ignores them.
fn unless_disabled(node: Node<'_>) -> Node<'_> {
    if node.field("enabled").as_bool() == Some(false) {
        Node::absent()
    } else {
        node
    }
}

fn viewer_mtls(node: Node) -> Option<ViewerMtls> {
    let (mode, trust) = (node.field("mode").filled(), block(node.field("trustStoreConfig")));
    let trust_store_id = trust.field("trustStoreID").filled();
    mode.or(trust_store_id)?;
    Some(ViewerMtls {
        mode: mode.unwrap_or("required").into(),
        trust_store_id: trust_store_id.unwrap_or_default().into(),
        advertise_trust_store_ca_names: trust.field("advertiseTrustStoreCaNames").is_true(),
        ignore_certificate_expiry: trust.field("ignoreCertificateExpiry").is_true(),
    })
}

/// Finds an optional block by its parent and its name.
pub type FindBlock<'f> = &'f dyn for<'a> Fn(&Fields<'a>, &str) -> Node<'a>;

impl Dialect {
    /// `None` if there are no origins, as in a spec that only observes.
    pub fn read(&self, node: Node) -> Option<Config> {
        self.read_with(node, &|parent, name| block(parent.field(name)))
    }

    pub fn read_with(&self, node: Node, find: FindBlock) -> Option<Config> {
        let node = &node.open();
        let origins: Vec<_> = entries(node.field(self.origins))
            .map(|origin| self.origin(origin, find))
            .collect();
        origins.first()?;
        let certificate = block(node.field("viewerCertificate"));
        let geo = block(block(node.field("restrictions")).field("geoRestriction"));
        let logging = unless_disabled(find(node, self.logging));
        let tags = node
            .get("tags")
            .entries()
            .filter(|(key, _)| !values::is_system_tag(key));
        Some(Config {
            description: text(node, "comment"),
            enabled: node.field("enabled").as_bool().unwrap_or(true),
            aliases: set(node.field("aliases"))
                .iter()
                .map(|alias| alias.to_ascii_lowercase())
                .collect(),
            certificate: certificate.field("acmCertificateARN").filled().map(|arn| Certificate {
                arn: arn.into(),
                minimum_protocol_version: text_or(certificate.field("minimumProtocolVersion"), "TLSv1"),
            }),
            default_root_object: text(node, "defaultRootObject"),
            http_version: text_or(node.field("httpVersion"), "http2").to_ascii_lowercase(),
            ipv6: node.field("isIPV6Enabled").as_bool().unwrap_or(!self.is_terraform),
            price_class: text_or(node.field("priceClass"), "PriceClass_All"),
            web_acl_id: text(node, "webACLID"),
            geo_restriction: geo
                .field("restrictionType")
                .filled()
                .filter(|kind| *kind != "none")
                .map(|kind| GeoRestriction {
                    kind: kind.into(),
                    countries: set(geo.field(self.countries)),
                }),
            logging: logging.field("bucket").filled().map(|bucket| Logging {
                bucket: bucket.into(),
                prefix: logging.field("prefix").text().into(),
                include_cookies: logging.field("includeCookies").is_true(),
            }),
            origins,
            origin_groups: entries(node.field(self.groups))
                .map(|group| self.group(group))
                .collect(),
            default_cache_behavior: Behavior {
                path_pattern: PathPattern::default(),
                ..self.behavior(block(node.field("defaultCacheBehavior")), find)
            },
            cache_behaviors: entries(node.field(self.behaviors))
                .map(|behavior| self.behavior(behavior, find))
                .collect(),
            custom_error_responses: entries(node.field(self.error_responses))
                .map(|response| self.error_response(response))
                .collect(),
            tags: tags.map(|(key, value)| (key.into(), value.text().into())).collect(),
            viewer_mtls: viewer_mtls(find(node, "viewerMtlsConfig")),
            anycast_ip_list_id: text(node, "anycastIPListID"),
        })
    }

    fn origin(&self, node: Node, find: FindBlock) -> Origin {
        let node = &node.open();
        let [custom, vpc, shield] =
            ["customOriginConfig", "vpcOriginConfig", "originShield"].map(|name| find(node, name));
        let connection = &custom.or(vpc).open();
        let read_timeout = number(connection, "originReadTimeout", values::READ_TIMEOUT);
        let keepalive_timeout = number(connection, "originKeepaliveTimeout", values::KEEPALIVE_TIMEOUT);
        let kind = if custom.is_object() {
            OriginKind::Custom {
                protocol_policy: text(connection, "originProtocolPolicy").into(),
                http_port: number(connection, "httpPort", 80),
                https_port: number(connection, "httpsPort", 443),
                ssl_protocols: set(custom.field("originSSLProtocols")),
                read_timeout,
                keepalive_timeout,
                ip_address_type: Some(text(connection, "ipAddressType"))
                    .filter(|kind| kind != values::IPV4)
                    .unwrap_or_default(),
            }
        } else if vpc.is_object() {
            let [id, owner] = ["vpcOriginID", "ownerAccountID"].map(|name| text(connection, name));
            OriginKind::Vpc {
                id,
                read_timeout,
                keepalive_timeout,
                owner,
            }
        } else {
            let identity = find(node, "s3OriginConfig").field("originAccessIdentity").text();
            OriginKind::S3 {
                identity: identity.trim_start_matches(IDENTITY_PREFIX).into(),
            }
        };
        let [headers, name, value] = self.headers;
        Origin {
            id: text(node, self.id),
            domain_name: text(node, "domainName"),
            path: text(node, "originPath"),
            headers: entries(node.field(headers))
                .map(|header| {
                    (
                        header.field(name).text().into(),
                        Secret(header.field(value).text().into()),
                    )
                })
                .collect(),
            connection_attempts: number(node, "connectionAttempts", values::CONNECTION_ATTEMPTS),
            connection_timeout: number(node, "connectionTimeout", values::CONNECTION_TIMEOUT),
            shield_region: unless_disabled(shield).field("originShieldRegion").text().into(),
            access_control_id: text(node, "originAccessControlID"),
            response_completion_timeout: number(node, "responseCompletionTimeout", 0),
            kind,
        }
    }

    fn group(&self, node: Node) -> OriginGroup {
        let node = &node.open();
        OriginGroup {
            id: text(node, self.id),
            members: entries(node.field(self.members))
                .map(|member| member.field("originID").text().into())
                .collect(),
            status_codes: entries(block(node.field("failoverCriteria")).field("statusCodes"))
                .filter_map(Node::as_integer)
                .collect(),
        }
    }

    fn behavior(&self, node: Node, find: FindBlock) -> Behavior {
        let node = &node.open();
        let allowed = node.field("allowedMethods");
        let methods = |node| {
            Some(set(node))
                .filter(|methods| !methods.is_empty())
                .unwrap_or_else(|| values::set(READ_METHODS))
        };
        let event = |node: Node| Text::from(node.field("eventType").text());
        let lambda = |node: Node| Lambda {
            arn: node.field(self.lambda_arn).text().into(),
            include_body: node.field("includeBody").is_true(),
        };
        let cache_policy = text(node, "cachePolicyID");
        Behavior {
            path_pattern: node.field("pathPattern").text().into(),
            target: text(node, "targetOriginID"),
            viewer_protocol_policy: text(node, "viewerProtocolPolicy").into(),
            allowed_methods: methods(allowed),
            cached_methods: methods(allowed.field("cachedMethods").or(node.field("cachedMethods"))),
            compress: node.field("compress").is_true(),
            smooth_streaming: node.field("smoothStreaming").is_true(),
            legacy: self.legacy_caching(node, find(node, "forwardedValues"), cache_policy.is_empty()),
            cache_policy,
            origin_request_policy: text(node, "originRequestPolicyID"),
            response_headers_policy: text(node, "responseHeadersPolicyID"),
            function_associations: entries(node.field(self.functions))
                .map(|node| (event(node), node.field("functionARN").text().into()))
                .collect(),
            lambda_function_associations: entries(node.field(self.lambdas))
                .map(|node| (event(node), lambda(node)))
                .collect(),
            trusted_key_groups: set(unless_disabled(node.field("trustedKeyGroups"))),
            trusted_signers: set(unless_disabled(node.field("trustedSigners"))),
            realtime_log_config: text(node, "realtimeLogConfigARN"),
            field_level_encryption: text(node, "fieldLevelEncryptionID"),
            grpc: block(node.field("grpcConfig")).field("enabled").is_true(),
        }
    }

    fn error_response(&self, node: Node) -> ErrorResponse {
        let node = &node.open();
        ErrorResponse {
            error_code: number(node, "errorCode", 0),
            response_code: node.field("responseCode").as_integer().filter(|code| *code != 0),
            response_page_path: text(node, "responsePagePath"),
            min_ttl: number(
                node,
                "errorCachingMinTTL",
                if self.is_terraform { 0 } else { values::ERROR_TTL },
            ),
        }
    }

    /// TTLs alone mean nothing beside a cache policy: Terraform reads them back as zeros.
    fn legacy_caching(&self, behavior: &Fields, forwarded: Node, lacks_policy: bool) -> Option<LegacyCaching> {
        if !forwarded.is_object() && !lacks_policy {
            return None;
        }
        let stated = ["minTTL", "defaultTTL", "maxTTL"].map(|field| behavior.field(field).as_integer());
        if !forwarded.is_object() && stated == [None; 3] {
            return None;
        }
        let [min_ttl, default_ttl, max_ttl] = self.complete_ttls(stated);
        let cookies = block(forwarded.field("cookies"));
        let forward = ForwardedCookies::from(text_or(cookies.field("forward"), "none"));
        Some(LegacyCaching {
            min_ttl,
            default_ttl,
            max_ttl,
            forwarded: Forwarded {
                query_string: forwarded.field("queryString").is_true(),
                query_string_cache_keys: set(forwarded.field("queryStringCacheKeys")),
                headers: set(forwarded.field("headers")),
                cookie_names: if forward == ForwardedCookies::Listed {
                    set(cookies.field("whitelistedNames"))
                } else {
                    Set::new()
                },
                cookies: forward,
            },
        })
    }

    /// Terraform sends 0 for a TTL that is not stated. Where CloudFront would refuse that order, its own defaults apply.
    fn complete_ttls(&self, stated: [Option<i64>; 3]) -> [i64; 3] {
        let with_zeros = stated.map(Option::unwrap_or_default);
        if self.is_terraform && with_zeros.is_sorted() {
            return with_zeros;
        }
        values::complete_ttls(stated, values::DEFAULT_TTL)
    }
}
