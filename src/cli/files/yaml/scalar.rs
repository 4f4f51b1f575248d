//! What a word in YAML means to kubectl, which follows version 1.1.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Number, Value};

/// Which tool's version of YAML applies to a document.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Kubectl,
    /// The AWS CLI writes version 1.2, in which `NO` and `on` are text.
    AwsCli,
}

/// The value of an unquoted word. The error is a message with the fault and its fix.
pub fn unquoted(word: &str, version: Version) -> Result<Value, &'static str> {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(word, ".nan" | ".NaN" | ".NAN") {
        return Err("has a number that JSON cannot hold, which kubectl refuses; put it in quotes");
    }
    Ok(resolve(word, version).unwrap_or_else(|| word.into()))
}

/// The value of a tagged word. `tag` is `int` for `!!int`, and `None` for a non-standard tag, which gives a string.
pub fn tagged(word: &str, tag: Option<&str>) -> Result<Value, &'static str> {
    let resolved = || resolve(word, Version::Kubectl);
    let value = match tag {
        Some("bool") => resolved().filter(Value::is_boolean),
        Some("int") => resolved().filter(|value| value.is_number() && !value.is_f64()),
        Some("float") => resolved().filter(Value::is_number),
        Some("null") => resolved().filter(Value::is_null),
        Some("binary") => {
            let bytes = BASE64_STANDARD.decode(word.replace('\n', "")).ok();
            bytes.map(|bytes| String::from_utf8_lossy(&bytes).into())
        }
        _ => Some(word.into()),
    };
    value.ok_or("has a value that does not fit its !! tag; remove the tag")
}

/// The null, boolean or number that a word stands for. `None` if the word is a string.
fn resolve(word: &str, version: Version) -> Option<Value> {
    let has_short_booleans = version == Version::Kubectl;
    match word {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(true.into()),
        "false" | "False" | "FALSE" => Some(false.into()),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" if has_short_booleans => Some(true.into()),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" if has_short_booleans => Some(false.into()),
        _ => number(word).map(Value::Number),
    }
}

fn number(word: &str) -> Option<Number> {
    if !word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
        return None;
    }
    let digits = word.replace('_', "");
    integer(&digits).or_else(|| Number::from_f64(digits.parse().ok()?))
}

fn integer(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    // `from_str_radix` would take a second sign.
    if digits.starts_with('+') {
        return None;
    }
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Number::from_i128(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn words_mean_what_they_do_to_kubectl() {
        for (why, word, want) in [
            ("Norway", "NO", Some(json!(false))),
            ("only three spellings count", "nO", None),
            ("a leading zero is octal", "0644", Some(json!(420))),
            ("unless a digit is too large for that", "089", Some(json!(89.0))),
            ("hexadecimal", "-0x1F", Some(json!(-31))),
            ("underscores group digits", "31_536_000", Some(json!(31_536_000))),
            ("an exponent", "1e3", Some(json!(1000.0))),
            ("a commit that is too large for a number", "12e03456", None),
            ("JSON has no infinity", "-inf", None),
            ("a date", "2026-01-02", None),
            ("an address", "10.0.0.1", None),
            ("two signs", "-+1", None),
        ] {
            assert_eq!(resolve(word, Version::Kubectl), want, "{why}");
        }
    }
}
