//! The Secrets that `basicAuth` names. Nothing of their content is ever put into a message.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Owner;
use super::edge_rules::password::Password;
use crate::api::parameters::BasicAuth;
use crate::cloudfront::Text;
use crate::document::{Code, Diagnostics, Node, Path, digest, quoted};

/// Without it, writing a Website would be a way to read any Secret.
const READABLE: &str = "cloudfront.fn.crossplane.io/readable";

/// The Secrets of the site's own namespace.
pub trait Secrets {
    fn get(&self, name: &str) -> Secret<'_>;
}

pub enum Secret<'a> {
    Found(Node<'a>),
    NotFound,
    NotFetchedYet,
    /// A command was not given it, and shows the site as if it were there.
    Placeholder,
}

pub struct Login {
    pub password: Password,
    /// What has to happen before it can be used.
    pub awaited: Option<String>,
}

/// `None` for `basicAuth: {}`, and for a name that no Secret can have.
pub fn secret_name(stated: BasicAuth, path: impl FnOnce() -> Path, found: &mut Diagnostics) -> Option<Text> {
    let name = stated.secret_name?;
    if name.is_empty() {
        // A template gives this for a value that is not set.
        let fix = "name the Secret, or write `basicAuth: {}` if that is meant";
        found.warn(Code::Surprising, path().field("secretName"), "is empty, so there is no password", fix);
        return None;
    }
    let is_label = |label: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        !label.is_empty() && label.trim_matches('-') == label && label.bytes().all(is_allowed)
    };
    if !name.split('.').all(is_label) {
        // It may be a password that was put here by mistake.
        let fix = "give the name of a Secret in the site's own namespace";
        found.error(Code::Malformed, path().field("secretName"), "is not a Secret's name", fix);
        return None;
    }
    Some(name.into())
}

pub fn read(name: &Text, owner: &Owner, secrets: &dyn Secrets) -> Login {
    let login = match secrets.get(name) {
        Secret::Found(secret) => login_in(secret).map(Some),
        Secret::NotFound => Err("to be created".to_owned()),
        Secret::NotFetchedYet => Err("to be fetched".to_owned()),
        Secret::Placeholder => Ok(None),
    };
    let namespace = &owner.known_as.1;
    let awaited = login.as_ref().err().map(|what| format!("the Secret {} in {namespace} {what}", quoted(name)));
    let salt = digest(&[&owner.seed, name], 16);
    Login { password: Password::new(name.clone(), salt, login.ok().flatten().as_deref()), awaited }
}

/// `user:password`, or what the Secret lacks.
fn login_in(secret: Node) -> Result<Vec<u8>, String> {
    if secret.at(&["metadata", "labels", READABLE]).text() != "true" {
        return Err(format!("to get the label {READABLE}: \"true\""));
    }
    let (user, password) = (value(secret, "username")?, value(secret, "password")?);
    if user.contains(&b':') {
        return Err("to get a username without a colon".to_owned());
    }
    Ok([user, password].join(&b':'))
}

/// Only a Secret in a file has `stringData`. A value from a file often ends in a line break, which nobody can type.
fn value(secret: Node, key: &str) -> Result<Vec<u8>, String> {
    let mut bytes = match secret.at(&["stringData", key]).as_str() {
        Some(text) => text.into(),
        None => BASE64_STANDARD.decode(secret.at(&["data", key]).text()).unwrap_or_default(),
    };
    while bytes.pop_if(|last| matches!(last, b'\r' | b'\n')).is_some() {}
    if bytes.is_empty() { Err(format!("to get a {key}")) } else { Ok(bytes) }
}
