//! The lab's measurements: the models agree with them, and `docs/internals/churn.md` shows them.

use serde_json::Value;

use crate::model::{World, cloudfront};
use crate::support::by_hand::by_hand;
use crate::support::edits::{edits, make_edit, settled};
use crate::support::effort::sample;
use crate::support::pages::assert_page_has;
use crate::support::recordings::recorded;
use crate::support::*;

const COLUMNS: [(&str, &str); 3] = [(PROVIDER_AWS, "provider-aws"), (UPJET, "upjet"), (ACK, "ACK")];

fn figures(provider: &str) -> Value {
    read(recorded(provider, "figures.json"))
}

fn each_edit_costs_the_models_what_it_cost_the_real_controllers(provider: &str) {
    let figures = figures(provider);
    for edit in sample(2, provider, edits()) {
        let real = &figures[edit.0];
        assert!(!real.is_null(), "{} has not run in the lab", edit.0);
        assert_eq!(
            make_edit(provider, edit).map(|cost| cost.updates as u64),
            real["updates"].as_u64(),
            "{}",
            edit.0
        );
    }
}

crate::on_each_provider!(each_edit_costs_the_models_what_it_cost_the_real_controllers);

/// What becomes of the edit in a Distribution that is written by hand, at its fixed point before and after.
fn without_function(provider: &str, (_, before, edit): (&str, &str, &str)) -> &'static str {
    let mut world = World::passing_through(by_hand(provider, &[before]));
    world.idle(6);
    world
        .earlier
        .insert("distribution".into(), by_hand(provider, &[before, edit]));
    world.idle(8);
    let later = world.idle(6);
    if later.updates > 0 || later.generation > 0 {
        "never ends"
    } else if cloudfront::meaning(world.live()) == cloudfront::meaning(settled(provider, &[before, edit]).live()) {
        "arrives"
    } else {
        "lost"
    }
}

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows
        .into_iter()
        .map(|row| format!("| {} |\n", row.join(" | ")))
        .collect();
    format!("| {} |\n|{}\n{rows}", head.join(" | "), "---|".repeat(head.len()))
}

fn controls() -> String {
    let mut rows = Vec::new();
    for (provider, title) in COLUMNS {
        for (name, figure) in figures(provider).as_object().unwrap() {
            let Some(name) = name.strip_prefix("Control: ") else {
                continue;
            };
            let numbers = ["seconds", "updates", "generations"].map(|field| figure[field].to_string());
            rows.push([title.to_owned(), name.to_owned()].into_iter().chain(numbers).collect());
        }
    }
    table(&["Provider", "The trap", "Seconds", "Updates", "Generations"], rows)
}

fn costs() -> String {
    let measured = COLUMNS.map(|(provider, _)| (provider, figures(provider)));
    let row = |edit: (&str, &str, &str)| {
        let cells = measured.iter().flat_map(|(provider, figures)| {
            let real = &figures[edit.0];
            let cost = real
                .as_str()
                .map_or(format!("{} / {}", real["updates"], real["generations"]), str::to_owned);
            [cost, without_function(provider, edit).to_owned()]
        });
        [edit.0.replace("/*", "`/*`")].into_iter().chain(cells).collect()
    };
    table(
        &["Edit", "provider-aws", "by hand", "upjet", "by hand", "ACK", "by hand"],
        edits().map(row),
    )
}

fn waiting() -> String {
    const SITE: &str = "A site with a domain and a bucket";
    const BARE: &str = "A load balancer alone";
    let rows = [
        ("A domain and a bucket: seconds to Ready", SITE, "seconds"),
        ("… of which after the last deployment", SITE, "after deployment"),
        ("… writes to the composite", SITE, "composite"),
        ("… writes to its resources", SITE, "composed"),
        ("… the circuit breaker opened", SITE, "breaker opened"),
        ("A load balancer alone: seconds to Ready", BARE, "seconds"),
        (
            "A change of domain: seconds in which neither name resolves",
            "A change of domain",
            "gap",
        ),
        ("… seconds to Ready", "A change of domain", "seconds"),
    ];
    let cell = |figure: &Value| match figure {
        Value::Bool(is_so) => (if *is_so { "yes" } else { "no" }).to_owned(),
        number => number.as_u64().expect("the lab has measured it").to_string(),
    };
    let row = |(title, name, field): (&str, &str, &str)| {
        let cells = COLUMNS.map(|(provider, _)| cell(&figures(provider)[name][field]));
        [title.to_owned()].into_iter().chain(cells).collect()
    };
    table(&["", "provider-aws", "upjet", "ACK"], rows.map(row))
}

#[test]
fn the_tables_in_the_docs_are_what_the_lab_measured() {
    for (marker, table) in [("controls", controls()), ("edits", costs()), ("waiting", waiting())] {
        assert_page_has("docs/internals/churn.md", marker, &table);
    }
}
