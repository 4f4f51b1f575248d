//! What an unquoted word in YAML means to kubectl, which follows version 1.1.

use serde_json::{Number, Value};

/// `None` is text. `has_short_booleans` makes booleans of `NO`, `on` and the like.
pub fn resolve(word: &str, has_short_booleans: bool) -> Option<Value> {
    match word {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(true.into()),
        "false" | "False" | "FALSE" => Some(false.into()),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" if has_short_booleans => Some(true.into()),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" if has_short_booleans => Some(false.into()),
        _ if word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
            let digits = word.replace('_', "");
            integer(&digits).or_else(|| Number::from_f64(digits.parse().ok()?)).map(Value::Number)
        }
        _ => None,
    }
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
    let size = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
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
            assert_eq!(resolve(word, true), want, "{why}");
        }
    }
}
