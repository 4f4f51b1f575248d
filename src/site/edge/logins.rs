//! The logins that `basicAuth` names.

use super::Owner;
use super::cluster::{Cluster, Fetch, Source, SourceKind, secret_value};
use super::edge_rules::password::Password;
use crate::api::parameters::BasicAuth;
use crate::cloudfront::Text;
use crate::document::{Code, Diagnostics, Node, Path, digest};

pub struct Login {
    pub source: Source,
    pub password: Password,
    pub unread: Option<Unread>,
}

#[derive(Clone, PartialEq)]
pub struct Unread {
    /// What has to happen before the login can be used.
    pub awaited: String,
    /// False in the first call of a reconcile, before Crossplane has fetched anything.
    pub was_looked_for: bool,
}

/// `None` for `basicAuth: {}`, and for a name that no Secret can have.
pub fn secret_name(stated: BasicAuth, path: impl FnOnce() -> Path, found: &mut Diagnostics) -> Option<Text> {
    let name = stated.secret_name?;
    if name.is_empty() {
        // A template gives this for a value that is not set.
        let fix = "name the Secret, or write `basicAuth: {}` if that is meant";
        found.warn(
            Code::Surprising,
            path().field("secretName"),
            "is empty, so there is no password",
            fix,
        );
        return None;
    }
    Some(Source::named(SourceKind::Secret, &name, || path().field("secretName"), found)?.name)
}

pub fn read(name: &Text, owner: &Owner, cluster: &dyn Cluster) -> Login {
    let source = Source {
        kind: SourceKind::Secret,
        name: name.clone(),
    };
    let login = source.read(owner, cluster, login_in);
    let was_looked_for = !matches!(cluster.get(&source), Fetch::NotFetchedYet);
    let unread = login.as_ref().err().map(|awaited| Unread {
        awaited: awaited.clone(),
        was_looked_for,
    });
    let salt = digest(&[&owner.seed, name], 16);
    Login {
        source,
        password: Password::new(name.clone(), salt, login.ok().flatten().as_deref()),
        unread,
    }
}

/// `user:password`, or what the Secret lacks.
fn login_in(secret: Node) -> Result<Vec<u8>, String> {
    let value = |key| secret_value(secret, key).ok_or_else(|| format!("to get a {key}"));
    let (user, password) = (value("username")?, value("password")?);
    if user.contains(&b':') {
        return Err("to get a username without a colon".to_owned());
    }
    Ok([user, password].join(&b':'))
}
