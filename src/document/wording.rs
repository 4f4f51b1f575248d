//! The pieces that messages are made of: quotations, lists of choices, and hints for a misspelt word.

use std::fmt;

/// The most bytes in a condition's message. Kubernetes allows 32 kB, but this much is still readable.
const MAX_MESSAGE: usize = 8000;
const MAX_QUOTED: usize = 80;
const MAX_CHOICES: usize = 16;
/// The Jaro-Winkler distance up to which a word counts as misspelt. A typo is well within this distance.
const MAX_DISTANCE: f64 = 0.16;

/// Joins as many lines as fit a condition, and counts the rest. `more` is how many the caller left out.
pub fn join_capped(lines: &[impl fmt::Display], more: usize) -> String {
    let shown = fitting_lines(lines);
    let message = shown.join("\n");
    match lines.len() - shown.len() + more {
        0 => message,
        hidden => format!("{message}\nand {hidden} more"),
    }
}

/// The first lines, as many as fit a condition's message. The first line is always included, cut short if need be.
pub fn fitting_lines(lines: &[impl fmt::Display]) -> Vec<String> {
    let mut fitting = Vec::new();
    let mut bytes = 0;
    for line in lines {
        let mut line = line.to_string();
        if fitting.is_empty() {
            line.truncate(line.floor_char_boundary(MAX_MESSAGE));
        } else if bytes + line.len() > MAX_MESSAGE {
            break;
        } else {
            bytes += "\n".len();
        }
        bytes += line.len();
        fitting.push(line);
    }
    fitting
}

/// A user's text in quotes, escaped and cut short.
#[cold]
pub fn quoted(text: &str) -> String {
    let shown = cut(text, MAX_QUOTED);
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{shown:?}{ellipsis}")
}

/// The first few choices, as `"a", "b" or "c"`.
#[cold]
pub fn one_of<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    let mut choices: Vec<_> = choices.into_iter().take(MAX_CHOICES).map(quoted).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        last
    } else {
        format!("{} or {last}", choices.join(", "))
    }
}

/// The known word that was probably meant. `None` if no word is near enough.
#[cold]
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = cut(word, MAX_QUOTED).to_lowercase();
    let mut best = None;
    let mut best_distance = f64::INFINITY;
    for candidate in known {
        let distance = 1.0 - strsim::jaro_winkler(&word, &candidate.to_lowercase());
        if distance <= MAX_DISTANCE && distance < best_distance {
            best = Some(candidate);
            best_distance = distance;
        }
    }
    best
}

/// The advice for an unknown field: the nearest of the `known` names, or else to remove the field.
#[cold]
pub fn advice_for_unknown_field<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(hint) => format!("the nearest known one is {}", quoted(hint)),
        None if (1..=MAX_CHOICES).contains(&known.len()) => format!("remove it, or use {}", one_of(known)),
        None => "remove it, since no such setting is supported here".to_owned(),
    }
}

/// The whole characters within the first `max_bytes`.
pub fn cut(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_word_is_suggested() {
        let known = ["domain", "restrictions", "certificateARN", "cacheBehaviors", "webACLID"];
        for (why, word, want) in [
            ("two letters swapped", "domian", Some("domain")),
            ("another spelling", "cacheBehaviours", Some("cacheBehaviors")),
            ("the start of a name", "certificate", Some("certificateARN")),
            ("the same first letters", "region", None),
            ("another word for it", "waf", None),
        ] {
            assert_eq!(nearest(word, known), want, "{why}");
        }
    }
}
