//! A comparison as Markdown, for a comment on a pull request.

use super::comparison::{Comparison, Effect};
use super::text::{site_lines, summary};
use crate::cli::files::passed_over;

/// GitHub takes 65,536 characters in a comment.
const MAX_BYTES: usize = 60_000;
const MAX_LINES_OF_A_SITE: usize = 60;
const MAX_LINES_OF_REMARKS: usize = 10;
const MAX_LINE_BYTES: usize = 400;

pub fn page(comparison: &Comparison) -> String {
    let mut page = String::new();
    if let Some((headline, alarms)) = summary(comparison).split_first() {
        page += &format!("### {}\n\n", headline.text);
        for alarm in alarms {
            page += &format!("**{}**\n\n", alarm.text);
        }
    }
    let unreadable = "**Some files could not be read, so sites may be missing here:**";
    page += &remarks(unreadable, &comparison.unreadable);
    page += &remarks("Warnings:", &comparison.caveats);
    page += &remarks("Not compared:", &passed_over::lines(&comparison.passed_over));

    // The sites with the most severe effects come first, since the end may be cut off.
    let by_severity = [Effect::Unguarded, Effect::Deleted, Effect::Refused];
    let mut sites: Vec<_> = comparison.changed.iter().collect();
    sites.sort_by_key(|site| by_severity.map(|effect| effect.count_in(&site.diff) == 0));
    for (shown, site) in sites.iter().enumerate() {
        let lines: Vec<_> = site_lines(site).into_iter().map(|line| line.text).collect();
        let block = fenced(&lines, MAX_LINES_OF_A_SITE);
        if page.len() + block.len() > MAX_BYTES {
            page += &format!(
                "{} more sites change. `--format text` shows them all.\n",
                sites.len() - shown
            );
            break;
        }
        page += &block;
    }
    page
}

fn remarks(heading: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{heading}\n\n{}", fenced(lines, MAX_LINES_OF_REMARKS))
}

/// Puts the lines into a code block. The fence is longer than any run of backticks in them, so a user's text cannot
/// close it.
fn fenced(lines: &[String], max_lines: usize) -> String {
    let mut text = String::new();
    for line in lines.iter().take(max_lines) {
        let cut = line.floor_char_boundary(MAX_LINE_BYTES);
        text += &line[..cut].replace(char::is_control, " ");
        text += if cut < line.len() { "…\n" } else { "\n" };
    }
    if lines.len() > max_lines {
        text += &format!("  and {} more lines\n", lines.len() - max_lines);
    }
    let runs_of_backticks = text.split(|character| character != '`');
    let longest_run = runs_of_backticks.map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}
