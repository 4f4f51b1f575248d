//! The flag `--exclude`.

use std::path::{Path, PathBuf};

use glob::Pattern;

#[derive(clap::Args, Default)]
pub struct Exclusions {
    /// Leave out the files and folders whose name, or the end of whose path, matches. Repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Pattern>,
}

impl Exclusions {
    /// Whether the path, or a folder that it is in, is excluded.
    pub(super) fn covers(&self, path: &Path) -> bool {
        let covers = |pattern| path.ancestors().any(|path| matches_suffix(pattern, path));
        self.exclude.iter().any(covers)
    }
}

fn matches_suffix(pattern: &Pattern, path: &Path) -> bool {
    (0..path.iter().count()).any(|start| {
        let end: PathBuf = path.iter().skip(start).collect();
        pattern.matches_path(&end)
    })
}
