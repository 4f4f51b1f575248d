//! A comparison as text, as JSON, and as Markdown for a pull request.

use clap::builder::styling::Style;
use serde_json::{Value, json};

use super::{Comparison, Effect};
use crate::cli::output::{GRAVE, NOTABLE};
use crate::cli::passed_over;
use crate::document::Masked;
use crate::engine::{Fate, ResourceDiff, SiteDiff};
use crate::trace::Loss;

/// GitHub takes 65,536 characters in a comment.
const MAX_MARKDOWN: usize = 60_000;
const MAX_MARKDOWN_LINES: usize = 60;
const MAX_MARKDOWN_LINE: usize = 400;
const PLAIN: Style = Style::new();

type Line = (Style, String);

fn summary(comparison: &Comparison) -> Vec<Line> {
    let mut lines = vec![(
        PLAIN,
        format!(
            "{} of {} sites redeploy",
            comparison.count(Effect::Redeploy),
            comparison.total
        ),
    )];
    let refused = comparison
        .sites
        .iter()
        .filter(|(_, site)| !site.refused.is_empty())
        .count();
    for (count, one, several) in [
        (
            comparison.count(Effect::Deleted),
            "RESOURCES WOULD BE DELETED",
            "RESOURCES WOULD BE DELETED",
        ),
        (
            comparison.count(Effect::Unguarded),
            "SITE LOSES A GUARD",
            "SITES LOSE A GUARD",
        ),
        (refused, "SITE IS REFUSED", "SITES ARE REFUSED"),
    ] {
        if count > 0 {
            lines.push((GRAVE, format!("{count} {}", if count == 1 { one } else { several })));
        }
    }
    lines
}

fn site_lines(title: &str, site: &SiteDiff) -> Vec<Line> {
    let mut lines = vec![(
        PLAIN,
        format!("{title}{}", if site.redeploys { " redeploys" } else { "" }),
    )];
    lines.extend(site.refused.iter().map(|line| (GRAVE, format!("  refused {line}"))));
    lines.extend(
        site.unguarded
            .iter()
            .map(|loss| (GRAVE, format!("  ! {}", loss_text(loss)))),
    );
    lines.extend(site.held.iter().map(|line| (NOTABLE, format!("  not applied {line}"))));
    for ResourceDiff {
        key,
        kind,
        fate,
        changes,
        code_changes,
        ..
    } in &site.resources
    {
        lines.push(match fate {
            Fate::Deleted => (GRAVE, format!("  - DELETED {key} ({kind})")),
            Fate::Released => (NOTABLE, format!("  - {key} ({kind}), which stays in AWS")),
            Fate::Replaced => (PLAIN, format!("  - {key} ({kind}), which is replaced")),
            Fate::Created => (PLAIN, format!("  + {key} ({kind})")),
            Fate::Changed => (PLAIN, format!("  ~ {key} ({kind})")),
        });
        if *code_changes {
            lines.push((PLAIN, "      its code changes".to_owned()));
        }
        let others = changes.iter().filter(|change| !(*code_changes && is_code(change)));
        lines.extend(others.map(|change| (PLAIN, format!("      {change}"))));
    }
    lines
}

fn is_code(change: &Masked) -> bool {
    change
        .label
        .fields()
        .any(|field| field == "functionCode" || field == "codeSecretRef")
}

fn loss_text(
    Loss {
        what,
        url,
        old_behavior,
        new_behavior,
        is_certain,
        ..
    }: &Loss,
) -> String {
    let others = match (old_behavior, new_behavior) {
        (Some(old), Some(new)) if old == new => format!("as does each that the behavior {old} keeps"),
        (Some(old), Some(new)) => format!("as it goes from the behavior {old} to {new}"),
        _ => "as does every URL".to_owned(),
    };
    if *is_certain {
        format!("{url} loses {what}, {others}")
    } else {
        format!("a URL such as {url} may lose {what}, {others}; the patterns are too intricate to be sure")
    }
}

pub fn text(comparison: &Comparison) -> String {
    let paragraph = |lines: Vec<Line>| -> String {
        lines
            .iter()
            .map(|(style, line)| format!("{style}{}{style:#}\n", line.replace(char::is_control, " ")))
            .collect()
    };
    let sites = comparison.sites.iter().map(|(title, site)| site_lines(title, site));
    [summary(comparison)]
        .into_iter()
        .chain(sites)
        .map(paragraph)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The gravest sites come first, since the end may be cut off.
pub fn markdown(comparison: &Comparison) -> String {
    let mut lines = summary(comparison).into_iter().map(|(_, line)| line);
    let mut page = format!("### {}\n\n", lines.next().unwrap_or_default());
    page.extend(lines.map(|line| format!("**{line}**\n\n")));
    for (heading, lines) in [
        (
            "**Some files could not be read, so sites may be missing here:**",
            &comparison.unreadable,
        ),
        ("Warnings:", &comparison.caveats),
        ("Not compared:", &passed_over::lines(&comparison.passed_over)),
    ] {
        if !lines.is_empty() {
            page += &format!("{heading}\n\n{}", fenced(lines, MAX_MARKDOWN_LINES / 6));
        }
    }
    let mut sites: Vec<_> = comparison.sites.iter().collect();
    sites.sort_by_key(|(_, site)| {
        [Effect::Unguarded, Effect::Deleted, Effect::Refused].map(|one| one.count_in(site) == 0)
    });
    for (shown, (title, site)) in sites.iter().enumerate() {
        let lines: Vec<_> = site_lines(title, site).into_iter().map(|(_, line)| line).collect();
        let block = fenced(&lines, MAX_MARKDOWN_LINES);
        if page.len() + block.len() > MAX_MARKDOWN {
            return format!(
                "{page}{} more sites change. `--format text` shows them all.\n",
                sites.len() - shown
            );
        }
        page += &block;
    }
    page
}

/// A user's text stays text: no line of it can close the fence, which has a longer run of backticks.
fn fenced(lines: &[String], most: usize) -> String {
    let fit = |line: &String| {
        let cut = line.floor_char_boundary(MAX_MARKDOWN_LINE);
        format!(
            "{}{}\n",
            line[..cut].replace(char::is_control, " "),
            if cut < line.len() { "…" } else { "" }
        )
    };
    let mut text: String = lines.iter().take(most).map(fit).collect();
    if lines.len() > most {
        text += &format!("  and {} more lines\n", lines.len() - most);
    }
    let longest_run = text
        .split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}

pub fn json(comparison: &Comparison) -> Value {
    json!({
        "total": comparison.total,
        "redeploying": comparison.count(Effect::Redeploy),
        "deletedResources": comparison.count(Effect::Deleted),
        "unguardedSites": comparison.count(Effect::Unguarded),
        "sites": comparison.sites.iter().map(|(title, site)| site_json(title, site)).collect::<Value>(),
        "warnings": comparison.caveats,
        "unreadable": comparison.unreadable,
        "passedOver": comparison.passed_over,
    })
}

fn site_json(title: &str, site: &SiteDiff) -> Value {
    let resource = |ResourceDiff {
                        key,
                        kind,
                        fate,
                        changes,
                        code_changes,
                        ..
                    }: &ResourceDiff| {
        let action = match fate {
            Fate::Deleted => "deleted",
            Fate::Released => "released",
            Fate::Replaced => "replaced",
            Fate::Created => "created",
            Fate::Changed => "changed",
        };
        let fields = changes
            .iter()
            .map(|change| json!({"field": change.label.to_string(), "old": change.old, "new": change.new}));
        json!({"key": key, "kind": kind, "action": action, "changes": fields.collect::<Value>(), "codeChanges": code_changes})
    };
    json!({
        "site": title,
        "redeploys": site.redeploys,
        "refused": site.refused,
        "unguarded": site.unguarded,
        "notApplied": site.held,
        "resources": site.resources.iter().map(resource).collect::<Value>(),
    })
}
