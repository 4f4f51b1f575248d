//! Function URLs that only the distribution may call. It signs through an access control, and the function admits it.

use super::behaviors::BehaviorNotes;
use super::{OwnResource, Site};
use crate::cloudfront::names::{is_region, made_of, parse_arn};
use crate::cloudfront::{Identifier, Origin, OriginKind, OriginProtocolPolicy, Ref, Reference, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Capabilities;
use crate::plan::kinds::access::{self, AccessControl};
use crate::plan::kinds::permission::{self, LambdaFunction, Permission};

#[derive(PartialEq)]
pub struct PrivateFunction {
    pub origin_id: Text,
    /// The first label of the URL's host.
    pub url_id: Text,
    pub function: LambdaFunction,
}

/// The id and the region in `ID.lambda-url.REGION.on.aws`.
fn parse_url(host: &str) -> Option<(&str, &str)> {
    let (id, region) = host.strip_suffix(".on.aws")?.split_once(".lambda-url.")?;
    if is_region(region) { Some((id, region)) } else { None }
}

/// `region` is the URL's. An error is the fault.
fn parse_function(stated: &str, region: &str) -> Result<LambdaFunction, &'static str> {
    const MALFORMED: &str = "is neither a function's name nor its ARN";
    let own_part = match parse_arn(stated, "lambda") {
        Some((other, _)) if other != region => return Err("is in another region than the function URL"),
        Some((_, resource)) => resource.strip_prefix("function:").ok_or(MALFORMED)?,
        None => stated,
    };
    let (bare, alias) = own_part
        .split_once(':')
        .map_or((own_part, None), |(bare, alias)| (bare, Some(alias)));
    let is_word = |word: &str| !word.is_empty() && made_of(word, "-_");
    if !is_word(bare) || alias.is_some_and(|alias| !is_word(alias)) || !made_of(stated, "-_:") {
        return Err(MALFORMED);
    }
    if alias.is_some_and(|alias| alias.parse::<u64>().is_ok()) {
        return Err("names a version, which has no function URL");
    }
    let name = if alias.is_some() {
        stated.rsplit_once(':').map_or(stated, |(name, _)| name)
    } else {
        stated
    };
    Ok(LambdaFunction {
        region: region.into(),
        name: name.into(),
        alias: alias.unwrap_or_default().into(),
    })
}

/// `path` is that of the entry of `origins`.
pub fn resolve(
    origin: &mut Origin<Ref>,
    (stated, path): (&str, &Path),
    site: &mut Site,
    provider: &Capabilities,
    found: &mut Diagnostics,
) {
    let here = path.join("lambdaFunction");
    if provider.needs_identity {
        let fault = format!(
            "needs an origin access control, which {} would update for ever",
            provider.name
        );
        return found.error(
            Code::Unsupported,
            here,
            fault,
            "use upjet or ACK; or a public URL with secretHeaders",
        );
    }
    let (Some((url_id, region)), OriginKind::Custom { protocol_policy, .. }) = (parse_url(origin.host()), &origin.kind)
    else {
        let fix = "give ID.lambda-url.REGION.on.aws as domainName, with no bucket and no vpcOriginID";
        return found.error(
            Code::Conflict,
            here,
            "is for a function URL, and this origin is none",
            fix,
        );
    };
    if *protocol_policy != OriginProtocolPolicy::HttpsOnly {
        found.error(
            Code::Conflict,
            path.join("protocolPolicy"),
            "a function URL speaks only HTTPS",
            "remove it",
        );
    }
    match parse_function(stated, region) {
        Ok(function) => {
            site.private_functions.push(PrivateFunction {
                origin_id: origin.id.clone(),
                url_id: url_id.into(),
                function,
            });
        }
        Err(fault) => found.error(
            Code::Malformed,
            here.clone(),
            fault,
            "give the URL's function as NAME or NAME:ALIAS",
        ),
    }
    if !origin.access_control_id.is_empty() {
        return;
    }
    // The function does the guarding: without this it refuses to be called.
    origin.access_control_id = Ref::Own {
        key: access::FOR_LAMBDA.into(),
        guards: false,
    };
    if !site.asks_for(access::FOR_LAMBDA) {
        site.resources.push(OwnResource::new(
            access::FOR_LAMBDA.into(),
            here,
            AccessControl::ForLambda,
        ));
    }
}

impl PrivateFunction {
    /// What it takes for the distribution to call it.
    pub fn permissions(&self) -> [Permission; 2] {
        permission::ACTIONS.map(|action| Permission {
            url_id: self.url_id.clone(),
            function: self.function.clone(),
            action,
        })
    }
}

pub fn add_permissions(site: &mut Site) {
    for permission in site.private_functions.iter().flat_map(PrivateFunction::permissions) {
        // `rollout` completes the key, once it knows the distribution's ARN.
        let resource = OwnResource::new(permission.key(""), "origins".into(), permission);
        site.resources
            .push(resource.referring_to(permission::SOURCE, Ref::Distribution(Identifier::Arn)));
    }
}

/// CloudFront signs a request without reading its body. Whoever states `allowedMethods` has heard this.
pub fn warn_of_bodies(site: &Site, notes: &[BehaviorNotes], found: &mut Diagnostics) {
    for private in &site.private_functions {
        for (behavior, notes) in site.config.behaviors().zip(notes) {
            if behavior.target == private.origin_id && !notes.states_methods {
                let fault = format!(
                    "{} refuses a POST or PUT unless the client sends the body's SHA-256 in x-amz-content-sha256, which forms and webhooks do not",
                    quoted(&private.origin_id)
                );
                let fix = "state the methods: GET and HEAD, or all seven if your clients send it";
                found.warn(Code::CannotServe, notes.place.path("allowedMethods"), fault, fix);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_named_with_or_without_its_alias() {
        let arn = "arn:aws:lambda:eu-west-1:111122223333:function:app";
        for (why, stated, want) in [
            ("a name", "app".to_owned(), Some(("app", ""))),
            ("an alias", "app:live".to_owned(), Some(("app", "live"))),
            ("an ARN", arn.to_owned(), Some((arn, ""))),
            ("an alias's ARN", format!("{arn}:live"), Some((arn, "live"))),
            ("a version has no URL", "app:7".to_owned(), None),
            ("another region", arn.replace("west", "north"), None),
            ("a layer", arn.replace("function", "layer"), None),
            ("upjet would evaluate it", arn.replace("1111", "${a()}"), None),
            ("half an alias", "app:".to_owned(), None),
        ] {
            let function = parse_function(&stated, "eu-west-1").ok();
            assert_eq!(
                function.as_ref().map(|function| (&*function.name, &*function.alias)),
                want,
                "{why}"
            );
        }
    }
}
