//! The order in which CloudFront returns what it was given.

const METHOD_ORDER: [&str; 7] = ["HEAD", "DELETE", "POST", "GET", "OPTIONS", "PUT", "PATCH"];

pub fn method_rank(method: &str) -> usize {
    METHOD_ORDER
        .iter()
        .position(|known| *known == method)
        .unwrap_or(METHOD_ORDER.len())
}

/// Origins come back as a 16-slot Java hash map lists their ids; ties keep the request's order.
/// AWS does not document this. It fits recorded responses of up to 12 origins.
pub fn origin_rank(id: &str) -> u32 {
    // Java's `String.hashCode`, then the way `HashMap` picks a slot.
    let mut hash = 0u32;
    for unit in id.encode_utf16() {
        hash = hash.wrapping_mul(31).wrapping_add(unit.into());
    }
    (hash ^ (hash >> 16)) % 16
}

#[cfg(test)]
mod tests {
    #[test]
    fn origins_rank_as_recorded() {
        assert_eq!(
            ["site", "replica", "albOrigin", "s3Origin"].map(super::origin_rank),
            [2, 4, 11, 13]
        );
    }
}
