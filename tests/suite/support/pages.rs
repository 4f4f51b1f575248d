//! The generated parts of the manual.

use std::fs;

use super::files::root;

/// Compares a generated part of a page, or with `UPDATE=1` rewrites it.
pub fn assert_page_has(page: &str, marker: &str, wanted: &str) {
    let path = root().join(page);
    let open = format!("<!-- {marker} -->\n");
    let close = format!("<!-- end of {marker} -->");
    let old = fs::read_to_string(&path).unwrap();
    let start = old.find(&open).unwrap() + open.len();
    let end = old.find(&close).unwrap();
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, format!("{}{wanted}{}", &old[..start], &old[end..])).unwrap();
    } else {
        assert_eq!(
            &old[start..end],
            wanted,
            "{page} is out of date; run `UPDATE=1 cargo test`"
        );
    }
}
