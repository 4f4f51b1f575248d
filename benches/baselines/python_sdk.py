"""A baseline for benches/compare: the benchmark site's Distribution, built on Crossplane's Python SDK.

It reads only what that needs, and validates nothing.
"""

import sys
from typing import Any

from crossplane.function import resource, response, runtime
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from crossplane.function.proto.v1 import run_function_pb2_grpc as stubs


def behavior(target: str, routing_arn: str) -> dict[str, Any]:
    common = {
        "targetOriginId": target,
        "viewerProtocolPolicy": "redirect-to-https",
        "cachedMethods": ["HEAD", "GET"],
        "compress": True,
        "smoothStreaming": False,
    }
    if target == "s3Origin":
        return common | {
            "allowedMethods": ["HEAD", "GET"],
            "cachePolicyId": "658327ea-f89d-4fab-a63d-7e88639e58f6",
            "functionAssociation": [{"eventType": "viewer-request", "functionArn": routing_arn}],
        }
    return common | {
        "allowedMethods": ["HEAD", "DELETE", "POST", "GET", "OPTIONS", "PUT", "PATCH"],
        "cachePolicyId": "4135ea2d-6df8-44a3-9df3-4b5a84be39ad",
        "originRequestPolicyId": "216adef6-5c7f-47e4-b989-5492eafa07d3",
    }


def distribution(request: Any) -> dict[str, Any]:
    site = resource.struct_to_dict(request.observed.composite.resource)["spec"]["parameters"]

    def output(prefix: str, field: str) -> str:
        [seen] = [one for key, one in request.observed.resources.items() if key.startswith(prefix)]
        return str(seen.resource["status"]["atProvider"][field])

    routing_arn, connection = output("routing-", "arn"), {"connectionAttempts": 3, "connectionTimeout": 10}
    custom = {
        "httpPort": 80,
        "httpsPort": 443,
        "originKeepaliveTimeout": 5,
        "originProtocolPolicy": "https-only",
        "originReadTimeout": 30,
        "originSslProtocols": ["TLSv1.2"],
    }
    bucket_host = output("bucket-", "arn").split(":")[-1] + ".s3.us-east-1.amazonaws.com"
    load_balancer = {"domainName": site["loadBalancer"]["endpoint"], "customOriginConfig": custom}
    bucket = {"domainName": bucket_host, "originAccessControlId": output("origin-access", "id")}
    return {
        "aliases": [site["domain"]],
        "comment": "",
        "defaultCacheBehavior": behavior(site["defaultCacheBehavior"]["targetOriginID"], routing_arn),
        "defaultRootObject": "index.html",
        "enabled": True,
        "httpVersion": "http2and3",
        "isIpv6Enabled": True,
        "orderedCacheBehavior": [
            behavior(one["targetOriginID"], routing_arn) | {"pathPattern": one["pathPattern"]}
            for one in site["cacheBehaviors"]
        ],
        "origin": [
            connection | load_balancer | {"originId": "albOrigin"},
            connection | bucket | {"originId": "s3Origin"},
        ],
        "priceClass": "PriceClass_All",
        "restrictions": {"geoRestriction": {"restrictionType": "none"}},
        "viewerCertificate": {
            "acmCertificateArn": output("certificate-", "arn"),
            "minimumProtocolVersion": "TLSv1.2_2021",
            "sslSupportMethod": "sni-only",
        },
        "waitForDeployment": False,
        "webAclId": "",
    }


class Function(stubs.FunctionRunnerServiceServicer):
    async def RunFunction(self, request: fnv1.RunFunctionRequest, _: Any) -> fnv1.RunFunctionResponse:
        answer = response.to(request)
        head = {"apiVersion": "cloudfront.aws.m.upbound.io/v1beta1", "kind": "Distribution"}
        wanted = head | {"spec": {"forProvider": distribution(request)}}
        resource.update(answer.desired.resources["distribution"], wanted)
        return answer


runtime.serve(Function(), sys.argv[1], creds=None, insecure=True)
