//! What a newer version composed survives this one.

use serde_json::{Value, json};

use crate::support::client::Request;
use crate::support::*;

crate::on_each_provider!(
    a_kind_that_this_version_lacks_is_kept_with_its_parts,
    another_steps_resource_is_left_alone
);

const PART_OF: &str = "cloudfront.fn.crossplane.io/part-of";
const EXTERNAL_NAME: &str = "crossplane.io/external-name";

fn unknown(provider: &str, annotations: Value) -> Value {
    let spec = if provider == ACK {
        json!({"size": 3})
    } else {
        json!({"forProvider": {"size": 3}})
    };
    json!({
        "apiVersion": format!("cloudfront.{provider}/v1"), "kind": "Novelty", "metadata": {"annotations": annotations},
        "spec": spec, "status": {"atProvider": {"id": "assigned"}},
    })
}

fn site(provider: &str) -> Request {
    Request::new(&website(provider, json!({"bucket": {}})), &input(provider))
}

fn a_kind_that_this_version_lacks_is_kept_with_its_parts(provider: &str) {
    let core = |kind| json!({"apiVersion": "v1", "kind": kind, "metadata": {"annotations": {PART_OF: "novelty"}}, "data": {"a": "b"}});
    let observed = [
        (
            "novelty",
            unknown(provider, json!({PART_OF: "novelty", EXTERNAL_NAME: "chosen"})),
        ),
        (
            "part-of-a-bucket",
            unknown(provider, json!({PART_OF: "bucket-s3Origin"})),
        ),
        ("its-secret", core("Secret")),
        ("its-settings", core("ConfigMap")),
    ];
    let response = observed
        .iter()
        .fold(site(provider), |request, (key, object)| request.observing(key, object))
        .run();
    for (key, object) in &observed {
        let kept = response.resource(key);
        for field in ["/spec/size", "/spec/forProvider", "/data"] {
            assert_eq!(kept.pointer(field), object.pointer(field), "{key}: {field}");
        }
        for name in [PART_OF, EXTERNAL_NAME] {
            assert_eq!(
                kept["metadata"]["annotations"][name], object["metadata"]["annotations"][name],
                "{key}: {name}"
            );
        }
    }
}

fn another_steps_resource_is_left_alone(provider: &str) {
    let response = site(provider).observing("theirs", &unknown(provider, json!({}))).run();
    assert_eq!(response.fatal(), None);
    assert!(!response.keys().contains(&"theirs"));
}
