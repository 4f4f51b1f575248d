//! Host names, in lower case and without a trailing dot.

use super::aws::is_alphanumeric_or;

pub fn is_host(name: &str) -> bool {
    let is_address = name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    name.len() <= 253 && name.contains('.') && name.split('.').all(is_label) && !is_address
}

fn is_label(label: &str) -> bool {
    (1..=63).contains(&label.len())
        && is_alphanumeric_or(label, "-_")
        && !label.starts_with('-')
        && !label.ends_with('-')
}

/// Whether `name` is a host, or a wildcard such as `*.example.com`.
pub fn is_alias(name: &str) -> bool {
    is_host(name.strip_prefix("*.").unwrap_or(name))
}

/// Whether `name` is `zone` or lies below it.
pub fn is_within(name: &str, zone: &str) -> bool {
    name.strip_suffix(zone)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// The part of the name that its owner has registered, by the Public Suffix List.
pub fn registered_domain(name: &str) -> &str {
    let Some(suffix_start) = public_suffix_start(name) else {
        return name;
    };
    let before_suffix = name.get(..suffix_start).unwrap_or_default().trim_end_matches('.');
    match before_suffix.rfind('.') {
        Some(dot) => &name[dot + 1..],
        None => name,
    }
}

/// The offset in `name` of its public suffix, such as `co.uk`, under which anyone can register a domain.
fn public_suffix_start(name: &str) -> Option<usize> {
    let mut rest = name;
    loop {
        let suffix = psl::suffix(rest.as_bytes())?;
        let start = name.len().checked_sub(suffix.as_bytes().len())?;
        // The list's private part names domains that are registered, and may well be someone's zone.
        let is_private = suffix.typ() == Some(psl::Type::Private);
        match name.get(start..).and_then(|suffix| suffix.split_once('.')) {
            Some((_, parent)) if is_private => rest = parent,
            _ => return Some(start),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_and_aliases_have_their_syntax() {
        let long_label = format!("{}.com", "a".repeat(64));
        let long_name = format!("{}com", "a.".repeat(126));
        for (why, name, host, alias) in [
            ("a plain name", "www.example.com", true, true),
            ("an underscore, as in validation records", "_a.example.com", true, true),
            ("a wildcard", "*.example.com", false, true),
            ("a wildcard inside", "a.*.example.com", false, false),
            ("a wildcard for a whole top level", "*.com", false, false),
            ("one label", "localhost", false, false),
            ("an address", "10.0.0.1", false, false),
            ("a scheme", "https://example.com", false, false),
            ("a port", "example.com:443", false, false),
            ("an empty label", "a..example.com", false, false),
            ("a dash at a label's end", "a-.example.com", false, false),
            ("a letter outside ASCII", "bücher.example", false, false),
            ("a label over 63", &long_label, false, false),
            ("a name over 253", &long_name, false, false),
        ] {
            assert_eq!(is_host(name), host, "{why}, as a host");
            assert_eq!(is_alias(name), alias, "{why}, as an alias");
        }
    }

    #[test]
    fn a_zone_holds_whole_labels() {
        for (name, want) in [
            ("example.com", true),
            ("a.b.example.com", true),
            ("notexample.com", false),
            ("com", false),
        ] {
            assert_eq!(is_within(name, "example.com"), want, "{name}");
        }
    }

    #[test]
    fn the_registered_domain_is_one_label_below_a_public_suffix() {
        for (name, want) in [
            ("example.com", "example.com"),
            ("a.b.example.com", "example.com"),
            ("www.example.de", "example.de"),
            ("www.example.co.uk", "example.co.uk"),
            ("shop.example.ne.jp", "example.ne.jp"),
            ("co.uk", "co.uk"),
            ("www.co.com", "co.com"),
            ("a.b.github.io", "github.io"),
            ("", ""),
        ] {
            assert_eq!(registered_domain(name), want, "{name}");
        }
    }
}
