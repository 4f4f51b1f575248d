//! The syntax of AWS's names and ids.

/// Whether `text` holds only ASCII letters, digits and `others`.
pub fn made_of(text: &str, others: &str) -> bool {
    text.chars().all(|character| character.is_ascii_alphanumeric() || others.contains(character))
}

pub fn is_host(name: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len()) && made_of(label, "-_") && !label.starts_with('-') && !label.ends_with('-')
    };
    let is_address = name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    name.len() <= 253 && name.contains('.') && name.split('.').all(is_label) && !is_address
}

pub fn is_alias(name: &str) -> bool {
    is_host(name.strip_prefix("*.").unwrap_or(name))
}

/// Whether `name` is `zone` or lies below it.
pub fn is_within(name: &str, zone: &str) -> bool {
    name.strip_suffix(zone).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

pub fn is_uuid(id: &str) -> bool {
    id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

/// The ids of distributions, access controls, identities and hosted zones.
pub fn is_resource_id(id: &str) -> bool {
    (2..=32).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

pub fn is_region(region: &str) -> bool {
    let is_lower_case = !region.bytes().any(|byte| byte.is_ascii_uppercase());
    let ends_in_number = region.rsplit('-').next().is_some_and(|last| last.parse::<u8>().is_ok());
    is_lower_case && made_of(region, "-") && region.len() < 32 && region.split('-').count() >= 3 && ends_in_number
}

pub fn is_bucket_name(name: &str) -> bool {
    let is_end = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    (3..=63).contains(&name.len())
        && made_of(name, ".-")
        && !name.bytes().any(|byte| byte.is_ascii_uppercase())
        && !name.contains("..")
        && is_end(name.as_bytes().first())
        && is_end(name.as_bytes().last())
}

pub fn bucket_host(name: &str, region: &str) -> String {
    format!("{name}.s3.{region}.amazonaws.com")
}

/// The bucket and, if the host names one, the region of an S3 REST endpoint.
pub fn parse_bucket_host(host: &str) -> Option<(&str, Option<&str>)> {
    let (name, rest) = host.strip_suffix(".amazonaws.com")?.rsplit_once(".s3")?;
    let region = rest.get(1..).filter(|region| is_region(region) && !is_website_endpoint(host));
    (rest.is_empty() || region.is_some()).then_some((name, region))
}

pub fn is_website_endpoint(host: &str) -> bool {
    host.ends_with(".amazonaws.com") && host.contains(".s3-website")
}

/// The region and the resource of an ARN of `service`.
pub fn parse_arn<'a>(arn: &'a str, service: &str) -> Option<(&'a str, &'a str)> {
    let mut parts = arn.splitn(6, ':');
    let [prefix, _partition, found, region, _account, resource] = std::array::from_fn(|_| parts.next());
    let is_plain = arn.bytes().all(|byte| byte.is_ascii_graphic());
    (prefix? == "arn" && found? == service && is_plain).then_some((region?, resource?))
}
