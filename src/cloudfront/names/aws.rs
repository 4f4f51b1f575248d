//! The syntax of AWS's names and ids.

/// Whether `text` holds only ASCII letters, digits and `others`, which must be ASCII too.
pub fn is_alphanumeric_or(text: &str, others: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || others.as_bytes().contains(&byte);
    text.bytes().all(is_allowed)
}

pub fn is_uuid(id: &str) -> bool {
    let group_lengths = id.split('-').map(str::len);
    group_lengths.eq([8, 4, 4, 4, 12]) && id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

/// Whether `id` has the form of the id of a distribution, an access control, an identity or a hosted zone.
pub fn is_resource_id(id: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    (2..=32).contains(&id.len()) && id.bytes().all(is_allowed)
}

pub fn is_account(id: &str) -> bool {
    id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `region` has the form of `eu-west-1`. AWS adds regions, so there is no list.
pub fn is_region(region: &str) -> bool {
    let is_lower_case = !region.bytes().any(|byte| byte.is_ascii_uppercase());
    let ends_in_number = region.rsplit('-').next().is_some_and(|last| last.parse::<u8>().is_ok());
    is_lower_case
        && is_alphanumeric_or(region, "-")
        && !region.starts_with('-')
        && region.len() < 32
        && region.split('-').count() >= 3
        && ends_in_number
}

/// The region and the resource of an ARN of `service`.
pub fn parse_arn<'a>(arn: &'a str, service: &str) -> Option<(&'a str, &'a str)> {
    let mut parts = arn.strip_prefix("arn:")?.splitn(5, ':');
    let _partition = parts.next()?;
    let stated_service = parts.next()?;
    let region = parts.next()?;
    let _account = parts.next()?;
    let resource = parts.next()?;
    if stated_service != service || !arn.bytes().all(|byte| byte.is_ascii_graphic()) {
        return None;
    }
    Some((region, resource))
}
