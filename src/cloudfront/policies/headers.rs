//! The names of HTTP headers, and the six security headers that have dedicated fields in a response headers policy.

use serde::Serialize;

use crate::cloudfront::names::is_alphanumeric_or;
use crate::cloudfront::text::Text;

pub const CORS_PREFIX: &str = "access-control-";
const REFERRER_POLICIES: &str = "no-referrer no-referrer-when-downgrade origin origin-when-cross-origin same-origin \
    strict-origin strict-origin-when-cross-origin unsafe-url";
const HSTS_VALUES: &str = "max-age=SECONDS, with or without includeSubDomains and preload";
const XSS_VALUES: &str = "0, 1, \"1; mode=block\" or \"1; report=URL\"";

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

/// Whether HTTP allows this as the name of a header.
pub fn is_token(name: &str) -> bool {
    !name.is_empty() && is_alphanumeric_or(name, "!#$%&'*+-.^_`|~")
}

/// Whether `name`, in any letter case, is among the space-separated `words`. A word that ends in `*` is a prefix.
pub fn is_listed(words: &str, name: &str) -> bool {
    let name = Text::from(name).to_ascii_lowercase();
    words.split(' ').any(|word| match word.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => word == name,
    })
}

impl SecurityHeader {
    /// The value that a browser gets.
    pub fn value(&self) -> String {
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
                let mut value = format!("max-age={max_age}");
                if *include_subdomains {
                    value.push_str("; includeSubDomains");
                }
                if *preload {
                    value.push_str("; preload");
                }
                value
            }
            Self::XssProtection {
                is_on,
                blocks,
                report_uri,
            } => {
                let mut value = String::from(if *is_on { "1" } else { "0" });
                if *blocks {
                    value.push_str("; mode=block");
                }
                if !report_uri.is_empty() {
                    value.push_str("; report=");
                    value.push_str(report_uri);
                }
                value
            }
        }
    }

    /// Parses a header. `None` if `name` is not a security header. The error lists the values that CloudFront can send
    /// under that name.
    pub fn parse(name: &str, value: &str) -> Option<Result<Self, String>> {
        let header = match name.to_ascii_lowercase().as_str() {
            "content-security-policy" => Ok(Self::ContentSecurityPolicy(value.into())),
            "x-content-type-options" => content_type_options(value),
            "x-frame-options" => frame_options(value),
            "referrer-policy" => referrer_policy(value),
            "strict-transport-security" => strict_transport_security(value).ok_or_else(|| HSTS_VALUES.to_owned()),
            "x-xss-protection" => xss_protection(value).ok_or_else(|| XSS_VALUES.to_owned()),
            _ => return None,
        };
        Some(header)
    }
}

fn content_type_options(value: &str) -> Result<SecurityHeader, String> {
    if !value.eq_ignore_ascii_case("nosniff") {
        return Err("nosniff".to_owned());
    }
    Ok(SecurityHeader::ContentTypeOptions)
}

fn frame_options(value: &str) -> Result<SecurityHeader, String> {
    let value = value.to_ascii_uppercase();
    if value != "DENY" && value != "SAMEORIGIN" {
        return Err("DENY or SAMEORIGIN".to_owned());
    }
    Ok(SecurityHeader::FrameOptions(value.into()))
}

fn referrer_policy(value: &str) -> Result<SecurityHeader, String> {
    if !is_listed(REFERRER_POLICIES, value) {
        return Err(format!("one of {}", REFERRER_POLICIES.replace(' ', ", ")));
    }
    Ok(SecurityHeader::ReferrerPolicy(value.to_ascii_lowercase().into()))
}

fn strict_transport_security(value: &str) -> Option<SecurityHeader> {
    let mut max_age = None;
    let mut include_subdomains = false;
    let mut preload = false;
    for directive in directives(&value.to_ascii_lowercase()) {
        match directive {
            "includesubdomains" => include_subdomains = true,
            "preload" => preload = true,
            other => {
                let seconds: i32 = other.strip_prefix("max-age=")?.parse().ok()?;
                if seconds < 0 {
                    return None;
                }
                max_age = Some(seconds);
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
    let directives: Vec<_> = directives(value).collect();
    let mut blocks = false;
    let mut report_uri = "";
    match directives[..] {
        ["0"] | ["1"] => {}
        ["1", mode] if mode.eq_ignore_ascii_case("mode=block") => blocks = true,
        ["1", report] => report_uri = report.strip_prefix("report=").filter(|uri| !uri.is_empty())?,
        _ => return None,
    }
    Some(SecurityHeader::XssProtection {
        is_on: directives[0] == "1",
        blocks,
        report_uri: report_uri.into(),
    })
}

/// The parts of a value between its semicolons.
fn directives(value: &str) -> impl Iterator<Item = &str> {
    value
        .split(';')
        .map(str::trim)
        .filter(|directive| !directive.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: &str = "X-Frame-Options";
    const HSTS: &str = "Strict-Transport-Security";
    const XSS: &str = "X-XSS-Protection";

    #[test]
    fn a_value_is_sent_in_one_spelling() {
        let in_order = "max-age=5; includeSubDomains; preload";
        for (why, name, value, sent) in [
            ("any letter case", "X-FRAME-Options", "Deny", "DENY"),
            ("any order", HSTS, "preload;includeSubDomains; max-age=5;", in_order),
            ("zero stands", HSTS, "max-age=0", "max-age=0"),
            ("off", XSS, "0", "0"),
            ("a URL keeps its case", XSS, "1; report=/R", "1; report=/R"),
        ] {
            let header = SecurityHeader::parse(name, value).expect(why).expect(why);
            assert_eq!(header.value(), sent, "{why}");
            assert_eq!(SecurityHeader::parse(name, sent), Some(Ok(header)), "{why}, read again");
        }
    }

    #[test]
    fn a_value_that_cloudfront_cannot_send_is_refused() {
        for (why, name, value) in [
            ("CloudFront has no ALLOW-FROM", FRAME, "ALLOW-FROM a"),
            ("nor a list of fallbacks", "Referrer-Policy", "origin, same-origin"),
            ("the age is needed", HSTS, "preload"),
            ("and has 32 bits", HSTS, "max-age=4000000000"),
            ("nothing is dropped", HSTS, "max-age=5; always"),
            ("blocking excludes a report", XSS, "1; mode=block; report=/r"),
        ] {
            assert!(SecurityHeader::parse(name, value).expect(why).is_err(), "{why}");
        }
    }
}
