//! The syntax of AWS's names and ids.

/// Whether `text` holds only ASCII letters, digits and `others`.
pub fn made_of(text: &str, others: &str) -> bool {
    text.chars()
        .all(|character| character.is_ascii_alphanumeric() || others.contains(character))
}

pub fn is_uuid(id: &str) -> bool {
    id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

/// The ids of distributions, access controls, identities and hosted zones.
pub fn is_resource_id(id: &str) -> bool {
    (2..=32).contains(&id.len())
        && id
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

pub fn is_account(id: &str) -> bool {
    id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_region(region: &str) -> bool {
    let is_lower_case = !region.bytes().any(|byte| byte.is_ascii_uppercase());
    let ends_in_number = region.rsplit('-').next().is_some_and(|last| last.parse::<u8>().is_ok());
    is_lower_case
        && made_of(region, "-")
        && !region.starts_with('-')
        && region.len() < 32
        && region.split('-').count() >= 3
        && ends_in_number
}

/// The region and the resource of an ARN of `service`.
pub fn parse_arn<'a>(arn: &'a str, service: &str) -> Option<(&'a str, &'a str)> {
    let mut parts = arn.splitn(6, ':');
    let [prefix, _partition, found, region, _account, resource] = std::array::from_fn(|_| parts.next());
    let is_plain = arn.bytes().all(|byte| byte.is_ascii_graphic());
    (prefix? == "arn" && found? == service && is_plain).then_some((region?, resource?))
}
