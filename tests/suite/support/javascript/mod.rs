//! Runs a function's code in QuickJS, which is built in, and in njs, which behaves like CloudFront's runtime.

pub mod njs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// QuickJS has no modules of its own.
const CRYPTO: &str = "function require() { return { createHash: () => ({ update: (text) => ({ digest: (form) => sha256(text, form) }) }) }; }";

/// What the handler gives for each event. Both engines must agree.
pub fn run(code: &str, events: &[Value]) -> Vec<Value> {
    let events = json!(json!(events).to_string());
    let script = format!("{code}\nPromise.all(JSON.parse({events}).map((event) => handler(event)))");
    let answers = in_quickjs(&script);
    if njs::is_installed() {
        // njs cuts a long line short.
        let print = "(answers) => JSON.stringify(answers).match(/.{1,400}/g).forEach((part) => console.log(part))";
        let printed = njs::run(&format!("{script}.then({print})")).map(|lines| lines.replace('\n', ""));
        let printed = printed.unwrap_or_else(|error| panic!("njs: {error} in\n{code}"));
        assert_eq!(
            serde_json::from_str::<Value>(&printed).unwrap(),
            answers,
            "njs and QuickJS differ on\n{code}"
        );
    }
    serde_json::from_value(answers).unwrap()
}

/// The value of the script's last expression, once it has settled.
pub fn in_quickjs(script: &str) -> Value {
    let engine = rquickjs::Context::full(&rquickjs::Runtime::new().unwrap()).unwrap();
    let text: String = engine.with(|context| {
        let evaluate = || {
            context
                .globals()
                .set("sha256", rquickjs::Function::new(context.clone(), sha256))?;
            let value: rquickjs::Value = context.eval(format!("{CRYPTO}\n{script}"))?;
            let settle: rquickjs::Function = context.eval("async (value) => JSON.stringify(await value)")?;
            settle.call::<_, rquickjs::Promise>((value,))?.finish()
        };
        evaluate().unwrap_or_else(|_| panic!("QuickJS: {:?} in\n{script}", context.catch()))
    });
    serde_json::from_str(&text).unwrap()
}

fn sha256(text: String, form: String) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, text.as_bytes());
    match form.as_str() {
        "hex" => digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect(),
        _ => BASE64_STANDARD.encode(digest),
    }
}
