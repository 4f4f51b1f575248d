//! A real API server, behind `kubectl proxy` on loopback. Field validation is strict.

use serde_json::Value;

use crate::support::text;

pub struct Kube {
    url: String,
    agent: ureq::Agent,
}

impl Kube {
    pub fn from_environment() -> Option<Self> {
        let url = std::env::var("E2E_API").ok()?;
        assert!(url.starts_with("http://127.0.0.1:"), "E2E_API must be on loopback");
        Some(Self { url, agent: ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into() })
    }

    fn send(&self, method: &str, object: &Value, suffix: &str, content_type: &str) -> Result<Value, String> {
        let (version, kind) = (text(&object["apiVersion"]), text(&object["kind"]).to_lowercase());
        let plural = kind.strip_suffix('y').map_or(format!("{kind}s"), |stem| format!("{stem}ies"));
        let scope = object["metadata"]["namespace"]
            .as_str()
            .map(|namespace| format!("namespaces/{namespace}/"))
            .unwrap_or_default();
        let api = if version == "v1" { "api" } else { "apis" };
        let url = format!("{}/{api}/{version}/{scope}{plural}/{}{suffix}", self.url, text(&object["metadata"]["name"]));
        let body = if method == "DELETE" { String::new() } else { object.to_string() };
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(&url)
            .header("content-type", content_type)
            .body(body)
            .unwrap();
        let mut response = self.agent.run(request).unwrap();
        let body = response.body_mut().read_to_string().unwrap();
        if response.status().is_success() {
            Ok(serde_json::from_str(&body).unwrap())
        } else {
            Err(format!("{method} {url}: {body}"))
        }
    }

    pub fn apply(&self, object: &Value, manager: &str) -> Result<Value, String> {
        self.send(
            "PATCH",
            object,
            &format!("?fieldManager={manager}&force=true&fieldValidation=Strict"),
            "application/apply-patch+yaml",
        )
    }

    pub fn replace(&self, object: &Value, subresource: &str, manager: &str) -> Value {
        self.send(
            "PUT",
            object,
            &format!("{subresource}?fieldManager={manager}&fieldValidation=Strict"),
            "application/json",
        )
        .unwrap()
    }

    pub fn delete(&self, object: &Value) {
        self.send("DELETE", object, "", "application/json").unwrap();
    }
}
