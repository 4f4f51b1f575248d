//! Which of AWS's services stands behind an origin, as far as its host tells.

use super::bucket::{S3Bucket, is_website_endpoint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Service {
    Bucket,
    WebsiteEndpoint,
    /// Under the name that AWS gave it, which no certificate covers.
    LoadBalancer {
        is_internal: bool,
    },
    FunctionUrl,
    ApiGateway,
    Unknown,
}

impl Service {
    pub fn at(host: &str) -> Self {
        if host.ends_with(".on.aws") && host.contains(".lambda-url.") {
            return Self::FunctionUrl;
        }
        let Some(name) = host.strip_suffix(".amazonaws.com") else {
            return Self::Unknown;
        };
        // A service's own label is the last, or the one before the region.
        let is_of = |service: &str| name.rsplit('.').take(2).any(|label| label == service);
        if is_website_endpoint(host) {
            Self::WebsiteEndpoint
        } else if S3Bucket::at(host, "").is_some() {
            Self::Bucket
        } else if is_of("elb") {
            Self::LoadBalancer {
                is_internal: name.trim_start_matches("dualstack.").starts_with("internal-"),
            }
        } else if is_of("execute-api") && !name.starts_with("d-") {
            // `d-` is the target of a custom domain, which goes by that domain's name.
            Self::ApiGateway
        } else {
            Self::Unknown
        }
    }

    /// What a message calls the service, if it finds its resource by the Host header and so refuses the site's.
    pub fn needing_its_own_host(self) -> Option<&'static str> {
        match self {
            Self::Bucket | Self::WebsiteEndpoint => Some("a bucket"),
            Self::FunctionUrl => Some("a function URL"),
            Self::ApiGateway => Some("API Gateway"),
            Self::LoadBalancer { .. } | Self::Unknown => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Service::{self, *};

    #[test]
    fn a_host_tells_its_service() {
        for (host, want) in [
            ("logs.elb.example.com.s3.us-east-1.amazonaws.com", Bucket),
            ("s3.eu-west-1.amazonaws.com", Bucket),
            ("files.s3-website.eu-central-1.amazonaws.com", WebsiteEndpoint),
            ("app-1.eu-west-1.elb.amazonaws.com", LoadBalancer { is_internal: false }),
            ("app-1.elb.eu-west-1.amazonaws.com", LoadBalancer { is_internal: false }),
            (
                "dualstack.internal-app-1.eu-west-1.elb.amazonaws.com",
                LoadBalancer { is_internal: true },
            ),
            ("abc.lambda-url.eu-west-1.on.aws", FunctionUrl),
            ("abc.execute-api.eu-west-1.amazonaws.com", ApiGateway),
            ("d-abc.execute-api.eu-west-1.amazonaws.com", Unknown),
            ("app.elb.example.com", Unknown),
        ] {
            assert_eq!(Service::at(host), want, "{host}");
        }
    }
}
