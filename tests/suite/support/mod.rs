//! What the tests share: examples, an independent client, and the binary.

pub mod client;
pub mod javascript;
pub mod reference;
pub mod server;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use serde_json::{Value, json};

pub const PROVIDER_AWS: &str = "aws.crossplane.io";
pub const UPJET_CLUSTER: &str = "aws.upbound.io";
pub const UPJET: &str = "aws.m.upbound.io";
pub const ACK: &str = "services.k8s.aws";
pub const PROVIDERS: [&str; 4] = [PROVIDER_AWS, UPJET_CLUSTER, UPJET, ACK];
pub const ZONE: &str = "Z0123456789ABCDEFGHIJ";
pub const CERTIFICATE: &str = "arn:aws:acm:us-east-1:111122223333:certificate/given-1";
pub const LAMBDA: &str = "arn:aws:lambda:us-east-1:111122223333:function:login:7";
pub const WEB_ACL: &str = "arn:aws:wafv2:us-east-1:111122223333:global/webacl/base/1";

/// One test for each provider, so that they run side by side and fail apart.
#[macro_export]
macro_rules! on_each_provider {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            use $crate::support::*;
            #[test] $(#[$attribute])* fn provider_aws() { super::$test(PROVIDER_AWS) }
            #[test] $(#[$attribute])* fn upjet_cluster() { super::$test(UPJET_CLUSTER) }
            #[test] $(#[$attribute])* fn upjet() { super::$test(UPJET) }
            #[test] $(#[$attribute])* fn ack() { super::$test(ACK) }
        }
    )*};
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn documents(text: &str) -> Vec<Value> {
    serde_saphyr::from_str_multiple(text).unwrap()
}

pub fn read(path: impl AsRef<Path>) -> Value {
    yaml(&fs::read_to_string(root().join(path)).unwrap())
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A JSON merge patch: null removes.
pub fn patch(value: &mut Value, change: &Value) {
    let (Some(fields), Some(changes)) = (value.as_object_mut(), change.as_object()) else {
        return *value = change.clone();
    };
    for (key, change) in changes {
        if change.is_null() {
            fields.remove(key);
        } else {
            patch(
                fields
                    .entry(key)
                    .or_insert(if change.is_object() { json!({}) } else { Value::Null }),
                change,
            );
        }
    }
}

/// YAML in which `$CERTIFICATE`, `$LAMBDA` and `$WEB_ACL` stand for ARNs.
pub fn parameters(source: &str) -> Value {
    let arns = [
        ("$CERTIFICATE", CERTIFICATE),
        ("$LAMBDA", LAMBDA),
        ("$WEB_ACL", WEB_ACL),
    ];
    yaml(&arns.iter().fold(source.to_owned(), |source, (name, arn)| {
        source.replace(name, &format!("{arn:?}"))
    }))
}

pub fn is_namespaced(provider: &str) -> bool {
    provider == UPJET || provider == ACK
}

pub fn website(provider: &str, parameters: Value) -> Value {
    let mut site =
        yaml("{apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Website, metadata: {name: site, uid: uid-1}}");
    site["spec"] = json!({"parameters": parameters});
    if is_namespaced(provider) {
        site["metadata"]["namespace"] = "web".into();
    }
    site
}

pub fn input(provider: &str) -> Value {
    json!({"apiVersion": "cloudfront.fn.crossplane.io/v1alpha1", "kind": "Input", "provider": provider, "zones": {"example.com": ZONE}})
}

/// A Secret for `basicAuth`, of the user ann.
pub fn login(name: &str, password: &str) -> Value {
    let metadata = json!({"name": name, "labels": {"cloudfront.fn.crossplane.io/readable": "true"}});
    let data = json!({"username": BASE64_STANDARD.encode("ann"), "password": BASE64_STANDARD.encode(password)});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
}

/// A Secret for `secretHeaders`, with the key `value`.
pub fn header_secret(value: &str) -> Value {
    let mut secret = login("origin-verify", "");
    secret["data"] = json!({"value": BASE64_STANDARD.encode(value)});
    secret
}

/// An Ingress or a Service.
pub fn with_load_balancer(host: &str) -> Value {
    json!({"status": {"loadBalancer": {"ingress": [{"hostname": host}]}}})
}

/// Whether the provider lacks what an example needs, as its snapshot there shows.
pub fn is_lacking(provider: &str, refusal: &str) -> bool {
    let words: &[_] = match provider {
        PROVIDER_AWS => &[
            "needs a CloudFront Function",
            "the input's policies",
            "has no VPC origins",
            "needs an origin access control",
        ],
        ACK => &["has no provider configurations"],
        _ => &[],
    };
    words.iter().any(|word| refusal.contains(word))
}

pub struct Example {
    pub name: String,
    pub site: Value,
    pub input: Value,
}

/// The sites in `examples/sites`, in the scope that the provider needs.
pub fn examples(provider: &str) -> Vec<Example> {
    let files = fs::read_dir(root().join("examples/sites"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = files
        .filter_map(|file| Some(file.strip_suffix(".yaml")?.to_owned()))
        .filter(|name| !name.ends_with(".input"))
        .collect();
    names.sort();
    names.iter().map(|name| example(provider, name)).collect()
}

pub fn example(provider: &str, name: &str) -> Example {
    let mut site = read(format!("examples/sites/{name}.yaml"));
    let own = format!("examples/sites/{name}.input.yaml");
    let mut input = read(if root().join(&own).exists() {
        &own
    } else {
        "examples/sites/zones.input.yaml"
    });
    input["provider"] = provider.into();
    if !is_namespaced(provider) {
        input["namespace"] = site["metadata"]
            .as_object_mut()
            .unwrap()
            .remove("namespace")
            .unwrap_or("web".into());
    }
    Example {
        name: name.to_owned(),
        site,
        input,
    }
}

/// A folder of third-party data, which the repository does not hold. Tests that call this are ignored by default.
pub fn corpus(folder: &str) -> PathBuf {
    Path::new(&env::var_os("CLOUDFRONT_TEST_DATA").expect("CLOUDFRONT_TEST_DATA names a folder")).join(folder)
}

pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

impl client::Request {
    pub fn answer_bytes(&self) -> Vec<u8> {
        let request = self.encode_to_vec();
        let answer = function_cloudfront::run_function(request.clone()).expect("the request decodes");
        reference::compare_call(&request, &answer);
        answer
    }

    /// Calls the function in process.
    pub fn run(&self) -> client::Response {
        client::Response::decode(&*self.answer_bytes()).unwrap()
    }
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary in a folder that holds `files`.
pub fn cli(arguments: &str, files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let output = reference::compare_command(|mut binary| {
        let stdin = fs::File::open(folder.path().join("stdin")).map_or(Stdio::null(), Stdio::from);
        let arguments = arguments
            .split_whitespace()
            .map(|argument| argument.replace("$ROOT", root().to_str().unwrap()));
        binary
            .args(arguments)
            .current_dir(folder.path())
            .stdin(stdin)
            .output()
            .unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output.status.code().expect("it was not killed"),
        out,
        err,
    }
}

pub fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}
