//! Reads parameters that may be left out.

use crate::cloudfront::{Set, Text, values};

pub fn text_or(word: Option<impl Into<Text>>, default: &str) -> Text {
    word.map_or_else(|| default.into(), Into::into)
}

/// Empty if the list is left out.
pub fn set_of(words: Option<impl IntoIterator<Item = impl Into<Text>>>) -> Set {
    words.into_iter().flatten().map(Into::into).collect()
}

/// `default` if the list is left out. A list that is stated as empty stays empty.
pub fn set_or(words: Option<impl IntoIterator<Item = impl Into<Text>>>, default: &[&str]) -> Set {
    if words.is_some() {
        set_of(words)
    } else {
        values::set(default)
    }
}

/// `None` for empty text too. Empty text lets a site undo a platform's default.
pub fn non_empty(text: Option<impl Into<Text>>) -> Option<Text> {
    text.map(Into::into).filter(|text| !text.is_empty())
}
