//! The names of HTTP headers, and the six security headers for which CloudFront has blocks of their own.

use serde::Serialize;

use super::Text;
use super::names::made_of;

pub const CORS_PREFIX: &str = "access-control-";
const REFERRER_POLICIES: &str = "no-referrer no-referrer-when-downgrade origin origin-when-cross-origin same-origin \
    strict-origin strict-origin-when-cross-origin unsafe-url";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum SecurityHeader {
    ContentSecurityPolicy(Text),
    ContentTypeOptions,
    FrameOptions(Text),
    ReferrerPolicy(Text),
    StrictTransportSecurity {
        max_age: i64,
        include_subdomains: bool,
        preload: bool,
    },
    XssProtection {
        is_on: bool,
        blocks: bool,
        report_uri: Text,
    },
}

pub fn is_token(name: &str) -> bool {
    !name.is_empty() && made_of(name, "!#$%&'*+-.^_`|~")
}

/// Whether one of `words` is the name in some letter case. A final `*` in one stands for any rest.
pub fn is_listed(words: &str, name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    words.split(' ').any(|word| {
        word.strip_suffix('*')
            .map_or(word == name, |start| name.starts_with(start))
    })
}

impl SecurityHeader {
    /// As it is sent.
    pub fn value(&self) -> String {
        let when = |is_on: &bool, text| if *is_on { text } else { "" };
        match self {
            Self::ContentSecurityPolicy(value) | Self::FrameOptions(value) | Self::ReferrerPolicy(value) => {
                value.to_string()
            }
            Self::ContentTypeOptions => "nosniff".to_owned(),
            Self::StrictTransportSecurity {
                max_age,
                include_subdomains,
                preload,
            } => {
                format!(
                    "max-age={max_age}{}{}",
                    when(include_subdomains, "; includeSubDomains"),
                    when(preload, "; preload")
                )
            }
            Self::XssProtection {
                is_on,
                blocks,
                report_uri,
            } => {
                let report = when(&!report_uri.is_empty(), "; report=");
                format!(
                    "{}{}{report}{report_uri}",
                    u8::from(*is_on),
                    when(blocks, "; mode=block")
                )
            }
        }
    }

    /// `None` if the name is no security header's. The error says what CloudFront can send under it.
    pub fn parse(name: &str, value: &str) -> Option<Result<Self, String>> {
        let lower = value.to_ascii_lowercase();
        let (header, allowed) = match name.to_ascii_lowercase().as_str() {
            "content-security-policy" => return Some(Ok(Self::ContentSecurityPolicy(value.into()))),
            "x-content-type-options" => ((lower == "nosniff").then_some(Self::ContentTypeOptions), "nosniff"),
            "x-frame-options" => {
                let is_known = matches!(lower.as_str(), "deny" | "sameorigin");
                (
                    is_known.then(|| Self::FrameOptions(value.to_ascii_uppercase().into())),
                    "DENY or SAMEORIGIN",
                )
            }
            "referrer-policy" => {
                let is_known = is_listed(REFERRER_POLICIES, value);
                let allowed = || format!("one of {}", REFERRER_POLICIES.replace(' ', ", "));
                return Some(is_known.then(|| Self::ReferrerPolicy(lower.into())).ok_or_else(allowed));
            }
            "strict-transport-security" => (
                strict_transport_security(&lower),
                "max-age=SECONDS, with or without includeSubDomains and preload",
            ),
            "x-xss-protection" => (xss_protection(value), "0, 1, \"1; mode=block\" or \"1; report=URL\""),
            _ => return None,
        };
        Some(header.ok_or_else(|| allowed.to_owned()))
    }
}

fn directives(value: &str) -> impl Iterator<Item = &str> {
    value
        .split(';')
        .map(str::trim)
        .filter(|directive| !directive.is_empty())
}

fn strict_transport_security(value: &str) -> Option<SecurityHeader> {
    let (mut max_age, mut include_subdomains, mut preload) = (None, false, false);
    for directive in directives(value) {
        match directive {
            "includesubdomains" => include_subdomains = true,
            "preload" => preload = true,
            other => {
                max_age = Some(
                    other
                        .strip_prefix("max-age=")?
                        .parse::<i32>()
                        .ok()
                        .filter(|age| *age >= 0)?,
                )
            }
        }
    }
    Some(SecurityHeader::StrictTransportSecurity {
        max_age: max_age?.into(),
        include_subdomains,
        preload,
    })
}

fn xss_protection(value: &str) -> Option<SecurityHeader> {
    let (is_on, blocks, report_uri) = match directives(value).collect::<Vec<_>>()[..] {
        ["0"] => (false, false, ""),
        ["1"] => (true, false, ""),
        ["1", mode] if mode.eq_ignore_ascii_case("mode=block") => (true, true, ""),
        ["1", report] => (
            true,
            false,
            report.strip_prefix("report=").filter(|uri| !uri.is_empty())?,
        ),
        _ => return None,
    };
    Some(SecurityHeader::XssProtection {
        is_on,
        blocks,
        report_uri: report_uri.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::SecurityHeader::*;
    use super::*;

    #[test]
    fn a_value_is_taken_only_if_cloudfront_can_send_it() {
        let hsts = |max_age, both| {
            Some(StrictTransportSecurity {
                max_age,
                include_subdomains: both,
                preload: both,
            })
        };
        let xss = |is_on, uri: &str| {
            Some(XssProtection {
                is_on,
                blocks: false,
                report_uri: uri.into(),
            })
        };
        for (why, name, value, want) in [
            (
                "any letter case",
                "X-FRAME-Options",
                "Deny",
                Some(FrameOptions("DENY".into())),
            ),
            ("CloudFront has no ALLOW-FROM", "X-Frame-Options", "ALLOW-FROM a", None),
            (
                "nor a list of fallbacks",
                "Referrer-Policy",
                "origin, same-origin",
                None,
            ),
            (
                "any order",
                "Strict-Transport-Security",
                "preload;includeSubDomains; max-age=5;",
                hsts(5, true),
            ),
            ("zero stands", "Strict-Transport-Security", "max-age=0", hsts(0, false)),
            ("the age is needed", "Strict-Transport-Security", "preload", None),
            (
                "and has 32 bits",
                "Strict-Transport-Security",
                "max-age=4000000000",
                None,
            ),
            (
                "nothing is dropped",
                "Strict-Transport-Security",
                "max-age=5; always",
                None,
            ),
            ("off", "X-XSS-Protection", "0", xss(false, "")),
            (
                "a URL keeps its case",
                "X-XSS-Protection",
                "1; report=/R",
                xss(true, "/R"),
            ),
            (
                "blocking excludes a report",
                "X-XSS-Protection",
                "1; mode=block; report=/r",
                None,
            ),
        ] {
            assert_eq!(SecurityHeader::parse(name, value).expect(why).ok(), want, "{why}");
            if let Some(header) = want {
                assert_eq!(
                    SecurityHeader::parse(name, &header.value()),
                    Some(Ok(header)),
                    "{why}, as it is sent"
                );
            }
        }
    }
}
