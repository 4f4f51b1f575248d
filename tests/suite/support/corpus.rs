//! Third-party data, which the repository does not hold.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use super::files::{files_in, read};
use crate::model::cloudfront;

/// A folder of third-party data, which the repository does not hold. Tests that call this are ignored by default.
pub fn corpus(folder: &str) -> PathBuf {
    Path::new(&env::var_os("CLOUDFRONT_TEST_DATA").expect("CLOUDFRONT_TEST_DATA names a folder")).join(folder)
}

/// Specs, each with what provider-aws's own code made of it.
pub fn verdicts() -> Vec<Value> {
    let folder = corpus("verdicts");
    let named = files_in(&folder, "json")
        .into_iter()
        .map(|file| fs::read_to_string(file).unwrap());
    let random = fs::read_to_string(folder.join("random.jsonl")).unwrap();
    named
        .chain(random.lines().map(str::to_owned))
        .map(|case| serde_json::from_str(&case).unwrap())
        .collect()
}

/// Each recorded Get, Create or Update response, by file name.
pub fn readbacks() -> Vec<(String, Value)> {
    let files = files_in(&corpus("readback"), "json");
    let all = files
        .iter()
        .map(|file| (file.file_name().unwrap().to_str().unwrap().to_owned(), read(file)));
    all.filter(|(name, _)| !name.contains("-list-") && !name.contains("cloudcontrol"))
        .collect()
}

pub fn config_in(response: &Value) -> Value {
    cloudfront::from_api(
        response
            .pointer("/Distribution/DistributionConfig")
            .or(response.get("DistributionConfig"))
            .unwrap_or(response),
    )
}
