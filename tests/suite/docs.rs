//! The parts of the docs that are generated or that quote the product.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::*;

/// Compares a generated part of a page, or with `UPDATE=1` rewrites it.
pub fn assert_page_has(page: &str, marker: &str, wanted: &str) {
    let (path, (open, close)) =
        (root().join(page), (format!("<!-- {marker} -->\n"), format!("<!-- end of {marker} -->")));
    let old = fs::read_to_string(&path).unwrap();
    let (start, end) = (old.find(&open).unwrap() + open.len(), old.find(&close).unwrap());
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, format!("{}{wanted}{}", &old[..start], &old[end..])).unwrap();
    } else {
        assert_eq!(&old[start..end], wanted, "{page} is out of date; run `UPDATE=1 cargo test`");
    }
}

fn type_of(schema: &Value) -> String {
    let choices: Vec<_> = items(&schema["enum"]).iter().map(|choice| format!("`{}`", text(choice))).collect();
    match text(&schema["type"]) {
        _ if !choices.is_empty() => choices.join(", "),
        "array" => format!("list of {}", type_of(&schema["items"])),
        "object" if schema.get("properties").is_none() => "map".to_owned(),
        "integer" if schema.get("maximum").is_some() => format!("{} to {}", schema["minimum"], schema["maximum"]),
        other => other.to_owned(),
    }
}

/// The fields of `schema`, and of the objects within it that have no table of their own.
fn rows(schema: &Value, prefix: &str, is_listed: &dyn Fn(&str) -> bool) -> String {
    let own_table =
        "bucket loadBalancer origins cacheBehaviors defaultCacheBehavior allCacheBehaviors defaults enforced";
    let fields = schema.get("items").unwrap_or(schema)["properties"].as_object().into_iter().flatten();
    let row = |(name, field): (&String, &Value)| {
        let inner = if own_table.split(' ').any(|own| own == name) {
            String::new()
        } else {
            rows(field, &format!("{prefix}{name}."), &|_| true)
        };
        format!(
            "| `{prefix}{name}` | {} | {} |\n{inner}",
            type_of(field),
            text(&field["description"]).replace('*', "\\*")
        )
    };
    fields.filter(|(name, field)| is_listed(name) && field.get("description").is_some()).map(row).collect()
}

#[test]
fn the_parameter_reference_is_current() {
    let schema = |file: &str| read(file)["spec"]["versions"][0]["schema"]["openAPIV3Schema"].clone();
    let (input, site) = (
        schema("package/input.yaml"),
        schema("package/configuration/definition.yaml")["properties"]["spec"]["properties"]["parameters"].clone(),
    );
    let [bucket, load_balancer, origins, behaviors] =
        ["bucket", "loadBalancer", "origins", "cacheBehaviors"].map(|name| &site["properties"][name]);
    let has = |schema: &Value, name: &str| schema["properties"].get(name).is_some();
    let tables = [
        ("The site", rows(&site, "", &|_| true)),
        ("Every origin", rows(bucket, "", &|name| has(load_balancer, name))),
        ("`bucket` and `origins[].bucket`", rows(bucket, "", &|name| !has(load_balancer, name))),
        (
            "`loadBalancer`, and all but `endpoint`, `arn` and the two names for other hosts",
            rows(load_balancer, "", &|name| !has(bucket, name)),
        ),
        ("An entry of `origins`", rows(origins, "", &|name| !has(load_balancer, name))),
        ("A behavior", rows(behaviors, "", &|_| true)),
        ("Input", rows(&input, "", &|_| true)),
    ];
    let page: String = tables
        .map(|(title, rows)| format!("### {title}\n\n| Field | Type | Meaning |\n|---|---|---|\n{rows}\n"))
        .concat();
    assert_page_has("docs/parameters.md", "reference", &page);
}

#[test]
fn the_readme_shows_the_example_and_what_it_becomes() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let blocks: Vec<_> =
        readme.split("```yaml\n").skip(1).map(|block| yaml(block.split("```").next().unwrap())).collect();
    let rendered = documents(&cli("render $ROOT/examples/website.yaml --settled", &[]).out);
    let distribution = rendered.iter().find(|document| document["kind"] == "Distribution").unwrap();
    assert_eq!(blocks[0], read("examples/website.yaml"));
    assert_eq!(blocks[1], distribution["spec"]["forProvider"]["orderedCacheBehavior"]);
    assert_eq!(blocks[2][0], read("examples/stabilize/composition.yaml")["spec"]["pipeline"][1]);
}

/// The README and every page, by its path.
pub fn pages() -> Vec<(PathBuf, String)> {
    let (mut paths, mut folders) = (vec![root().join("README.md")], vec![root().join("docs")]);
    while let Some(folder) = folders.pop() {
        paths.extend(files_in(&folder, "md"));
        folders.extend(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()));
    }
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What stands between the fences of this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// A `console` block is one command, and what it prints.
#[test]
fn each_command_prints_what_its_page_shows() {
    reference::expect_differences();
    let mut count = 0;
    for (path, page) in pages() {
        for block in blocks(&page, "console") {
            let command = block.lines().next().unwrap();
            let arguments = command.strip_prefix("$ function-cloudfront ").unwrap().split(' ');
            let printed = server::binary().args(arguments).current_dir(root()).output().unwrap().stdout;
            let wanted = format!("{command}\n{}", String::from_utf8(printed).unwrap());
            if std::env::var_os("UPDATE").is_some() {
                fs::write(&path, fs::read_to_string(&path).unwrap().replace(block, &wanted)).unwrap();
            } else {
                assert_eq!(block, wanted, "{path:?} is out of date; run `UPDATE=1 cargo test`");
            }
            assert!(wanted.lines().count() > 1, "{command} prints nothing");
            count += 1;
        }
    }
    assert!(count >= 3, "{count}");
}
