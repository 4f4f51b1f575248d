//! Function URLs that only the distribution may call. The distribution signs its requests through an access control,
//! and the Lambda function has permissions that admit them.

use crate::cloudfront::names::{is_alphanumeric_or, is_region, parse_arn};
use crate::cloudfront::{Identifier, Origin, OriginKind, OriginProtocolPolicy, Ref, Text};
use crate::document::{Code, Diagnostics, Path};
use crate::plan::Capabilities;
use crate::plan::kinds::permission::{self, LambdaFunction, Permission};
use crate::site::own_resource::OwnResource;

#[derive(PartialEq)]
pub struct PrivateFunction {
    pub origin_id: Text,
    /// The first label of the URL's host.
    pub url_id: Text,
    pub function: LambdaFunction,
}

/// The parts of `ID.lambda-url.REGION.on.aws`.
pub struct FunctionUrl<'a> {
    id: &'a str,
    region: &'a str,
}

impl<'a> FunctionUrl<'a> {
    /// `None` if the origin cannot be a private function. `path` is that of its entry in `origins`.
    pub fn of(
        origin: &'a Origin<Ref>,
        path: &Path,
        provider: &Capabilities,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        if provider.needs_identity {
            let fault = format!(
                "needs an origin access control, which {} would update for ever",
                provider.name
            );
            let fix = "use upjet or ACK; or a public URL with secretHeaders";
            diagnostics.error(Code::Unsupported, path.join("lambdaFunction"), fault, fix);
            return None;
        }
        let (Some(url), OriginKind::Custom { protocol_policy, .. }) = (Self::parse(origin.host()), &origin.kind) else {
            let fault = "is for a function URL, and this origin is none";
            let fix = "give ID.lambda-url.REGION.on.aws as domainName, with no bucket and no vpcOriginID";
            diagnostics.error(Code::Conflict, path.join("lambdaFunction"), fault, fix);
            return None;
        };
        if *protocol_policy != OriginProtocolPolicy::HttpsOnly {
            let fault = "a function URL speaks only HTTPS";
            diagnostics.error(Code::Conflict, path.join("protocolPolicy"), fault, "remove it");
        }
        Some(url)
    }

    fn parse(host: &'a str) -> Option<Self> {
        let (id, region) = host.strip_suffix(".on.aws")?.split_once(".lambda-url.")?;
        if is_region(region) {
            Some(Self { id, region })
        } else {
            None
        }
    }
}

/// `stated` is the `lambdaFunction` of the entry of `origins` at `path`.
pub fn resolve(
    stated: &str,
    url: FunctionUrl,
    origin_id: &Text,
    path: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<PrivateFunction> {
    match parse_function(stated, url.region) {
        Ok(function) => Some(PrivateFunction {
            origin_id: origin_id.clone(),
            url_id: url.id.into(),
            function,
        }),
        Err(fault) => {
            let fix = "give the URL's function as NAME or NAME:ALIAS";
            diagnostics.error(Code::Malformed, path.join("lambdaFunction"), fault, fix);
            None
        }
    }
}

/// `region` is the URL's. The error says what is wrong with `stated`.
fn parse_function(stated: &str, region: &str) -> Result<LambdaFunction, &'static str> {
    const MALFORMED: &str = "is neither a function's name nor its ARN";
    let name_and_alias = match parse_arn(stated, "lambda") {
        Some((other, _)) if other != region => return Err("is in another region than the function URL"),
        Some((_, resource)) => resource.strip_prefix("function:").ok_or(MALFORMED)?,
        None => stated,
    };
    let is_word = |word: &str| !word.is_empty() && is_alphanumeric_or(word, "-_");
    if !is_alphanumeric_or(stated, "-_:") || !name_and_alias.splitn(2, ':').all(is_word) {
        return Err(MALFORMED);
    }
    // The name stays an ARN if it is stated as one.
    let (name, alias) = match stated.rsplit_once(':') {
        Some(parts) if name_and_alias.contains(':') => parts,
        _ => (stated, ""),
    };
    if alias.parse::<u64>().is_ok() {
        return Err("names a version, which has no function URL");
    }
    Ok(LambdaFunction {
        region: region.into(),
        name: name.into(),
        alias: alias.into(),
    })
}

impl PrivateFunction {
    /// The permissions that the distribution needs to call the function.
    pub fn permissions(&self) -> [Permission; 2] {
        permission::ACTIONS.map(|action| Permission {
            url_id: self.url_id.clone(),
            function: self.function.clone(),
            action,
        })
    }
}

/// The resources that let the distribution call these functions.
pub fn permissions(functions: &[PrivateFunction]) -> Vec<OwnResource> {
    let mut resources = Vec::new();
    for permission in functions.iter().flat_map(PrivateFunction::permissions) {
        // `rollout` completes the key, once it knows the distribution's ARN.
        let resource = OwnResource::new(permission.key(""), "origins".into(), permission);
        resources.push(resource.referring_to(permission::SOURCE, Ref::Distribution(Identifier::Arn)));
    }
    resources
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
            let parts = function.as_ref().map(|function| (&*function.name, &*function.alias));
            assert_eq!(parts, want, "{why}");
        }
    }
}
