//! Every spelling of a Website gives the same bytes, and no text can make the function panic.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::author::Author;
use crate::support::client::Request;
use crate::support::effort::property_cases;
use crate::support::*;

const CASELESS: &str = "allowedMethods cachedMethods viewerProtocolPolicy priceClass httpVersion domain aliases endpoint domainName allow deny \
    cachePolicy originRequestPolicy responseHeadersPolicy eventType protocolPolicy forward routing";
const SETS: &str = "allowedMethods cachedMethods aliases allow deny trustedKeyGroups customErrorResponses lambdaFunctionAssociations whitelistedNames";

fn recase(word: &str, random: &mut fastrand::Rng) -> String {
    word.chars()
        .map(|letter| {
            if random.bool() {
                letter.to_ascii_uppercase()
            } else {
                letter.to_ascii_lowercase()
            }
        })
        .collect()
}

fn respell(value: &Value, name: &str, random: &mut fastrand::Rng) -> Value {
    let is_in = |names: &str| names.split_whitespace().any(|known| known == name);
    match value {
        Value::Object(_) if name == "tags" || name == "headers" => value.clone(),
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| {
                let pasted = if key.ends_with("Policy") && !key.contains("rotocol") && random.bool() {
                    format!("{key}ID")
                } else {
                    key.clone()
                };
                (recase(&pasted, random), respell(value, key, random))
            };
            Value::Object(fields.iter().map(field).collect())
        }
        Value::Array(entries) => {
            let mut entries: Vec<_> = entries.iter().map(|entry| respell(entry, name, random)).collect();
            if is_in(SETS) {
                random.shuffle(&mut entries);
            }
            match random.u8(..3) {
                0 => entries.into(),
                1 => json!({"items": entries}),
                _ => json!({"Quantity": random.usize(..=entries.len()), "Items": entries}),
            }
        }
        Value::String(word) if is_in(CASELESS) => recase(word, random).into(),
        Value::Number(number) if random.bool() => number.to_string().into(),
        other => other.clone(),
    }
}

fn junk() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        (-5..600_i64).prop_map(Value::from),
        "\\PC{0,12}".prop_map(Value::from),
        "[*?/.a]{0,6}".prop_map(Value::from)
    ];
    scalar.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map("items|quantity|id|\\PC{1,3}", inner, 0..3).prop_map(|map| json!(map))
        ]
    })
}

fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        pointers(inner, format!("{at}/{key}"), found);
    }
    for (index, inner) in items(value).iter().enumerate() {
        pointers(inner, format!("{at}/{index}"), found);
    }
    found.push(at);
}

proptest! {
    #![proptest_config(property_cases(12, 256))]

    #[test]
    fn every_spelling_gives_the_same_bytes(seed: u64, provider in prop::sample::select(&PROVIDERS[..])) {
        let plain = Author::new(seed, provider).site();
        let [left, right] = [respell(&plain, "", &mut fastrand::Rng::with_seed(seed)), plain].map(|site| Request::new(&website(provider, site), &input(provider)).run());
        prop_assert_eq!((left.fatal(), right.fatal()), (None, None));
        prop_assert!(left.desired == right.desired);
    }

    #[test]
    fn behaviors_keep_their_order(patterns in prop::collection::hash_set("/[a-z]{1,6}/\\*", 0..30), provider in prop::sample::select(&PROVIDERS[..])) {
        let behaviors: Value = patterns.iter().map(|pattern| json!({"pathPattern": pattern, "targetOriginID": "s3Origin"})).collect();
        let site = website(provider, json!({"bucket": {"name": "files"}, "cacheBehaviors": behaviors}));
        let sent = Request::new(&site, &input(provider)).run().resource("distribution").to_string();
        let found: Vec<_> = sent.split("\"pathPattern\":\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        prop_assert_eq!(found, patterns.iter().collect::<Vec<_>>());
    }

    #[test]
    fn any_value_in_any_place_is_answered_whole_or_refused(seed: u64, place: prop::sample::Index, junk in junk(), provider in prop::sample::select(&PROVIDERS[..])) {
let mut site = Author::new(seed, provider).site();
let mut places = Vec::new();
        pointers(&site, String::new(), &mut places);
        *site.pointer_mut(place.get(&places).as_str()).unwrap() = junk;
        let response = Request::new(&website(provider, site), &input(provider)).run();
        prop_assert_eq!(response.fatal().is_some(), response.keys().is_empty());
        prop_assert!(response.fatal().unwrap_or_default().lines().all(|line| line.starts_with("spec.parameters") && line.contains("; ")));
    }
}
