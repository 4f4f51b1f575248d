//! Which of AWS's services stands behind an origin, as far as its host tells.

use super::bucket::{S3Bucket, is_website_endpoint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Service {
    Bucket,
    WebsiteEndpoint,
    /// A load balancer under the host name that AWS gave it, which no certificate covers.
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
        // The service's label is the last one, or the one before the region.
        let has_label = |service: &str| name.rsplit('.').take(2).any(|label| label == service);
        if is_website_endpoint(host) {
            Self::WebsiteEndpoint
        } else if S3Bucket::at(host, "").is_some() {
            Self::Bucket
        } else if has_label("elb") {
            Self::LoadBalancer {
                is_internal: name.trim_start_matches("dualstack.").starts_with("internal-"),
            }
        } else if has_label("execute-api") && !name.starts_with("d-") {
            // A host that starts with `d-` is the target of a custom domain, and expects that domain as its Host
            // header.
            Self::ApiGateway
        } else {
            Self::Unknown
        }
    }

    /// The service's name for a message, if the service routes by the Host header and so fails when the visitor's Host
    /// is forwarded. `None` for other services.
    pub fn name_if_it_routes_by_host(self) -> Option<&'static str> {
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
