//! Results go to stdout and messages to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use serde_json::Value;

/// A reader that hangs up, as `head` does, is no error.
pub fn print(text: impl Display) -> Result<()> {
    match write!(std::io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write the result"),
        _ => Ok(()),
    }
}

pub fn tell(message: impl Display) {
    _ = writeln!(std::io::stderr().lock(), "{message}");
}

pub fn complain(message: impl Display) {
    tell(format_args!("error: {message}"));
}

/// Quotes whatever YAML 1.1, and so kubectl, would read as something else.
pub fn yaml(document: &Value) -> Result<String> {
    Ok(serde_saphyr::to_string_with_options(
        document,
        serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: true },
    )?)
}

pub fn print_documents<'a>(documents: impl IntoIterator<Item = &'a Value>) -> Result<()> {
    documents.into_iter().try_for_each(|document| print(format_args!("---\n{}", yaml(document)?)))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn the_packaged_definitions_are_current() {
        for (name, definition) in crate::api::definitions() {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("package").join(name);
            let wanted =
                format!("# Generated from src/api by `UPDATE=1 cargo test`.\n{}", super::yaml(&definition).unwrap());
            if std::env::var_os("UPDATE").is_some() {
                fs::write(&path, &wanted).unwrap();
            }
            assert!(
                fs::read_to_string(&path).unwrap() == wanted,
                "package/{name} is out of date; run `UPDATE=1 cargo test`"
            );
        }
    }
}
