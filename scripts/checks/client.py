"""Calls the function with the stubs of Crossplane's Python SDK, as an independent client.

usage: client.py CERTIFICATES COMMAND...
  CERTIFICATES  a folder with ca.crt, client.crt and client.key, or - for plain text
"""

import json
import sys
from typing import Any

from crossplane.function import resource
from crossplane.function.proto.v1 import run_function_pb2 as v1
from crossplane.function.proto.v1 import run_function_pb2_grpc as v1_grpc
from crossplane.function.proto.v1beta1 import run_function_pb2 as v1beta1
from crossplane.function.proto.v1beta1 import run_function_pb2_grpc as v1beta1_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from project import ROOT, connect, expect, load, serving


def check(channel: Any, messages: Any, stubs: Any) -> None:
    request = messages.RunFunctionRequest(meta=messages.RequestMeta(tag="tag"))
    request.observed.composite.resource.update(load(ROOT / "examples/sites/report-short.yaml")[0])
    request.desired.resources["other"].resource.update({"kind": "Other", "numbers": [1, 2.5]})
    request.context.update({"kept": True})
    request.credentials["aws"].credential_data.data["key"] = b"secret"
    response = stubs.FunctionRunnerServiceStub(channel).RunFunction(request, timeout=10)

    expect((response.meta.tag, response.meta.ttl.seconds) == ("tag", 5), "the tag or the TTL")
    expect(response.context == request.context, "the context")
    expect(response.desired.resources["other"] == request.desired.resources["other"], "another step's resource")
    expect([shown.type for shown in response.conditions] == ["Valid", "Deployed", "Stable"], "the conditions")
    expect(response.conditions[0].status == messages.STATUS_CONDITION_TRUE, "Valid")
    distribution = resource.struct_to_dict(response.desired.resources["distribution"].resource)
    config = distribution["spec"]["forProvider"]["distributionConfig"]
    [behavior] = config["cacheBehaviors"]["items"]
    expect(behavior["allowedMethods"]["items"] == ["HEAD", "GET"] and behavior["compress"], "the behavior's defaults")
    expect("quantity" not in json.dumps(config) and config["aliases"] == {}, "the fixed point")

    request.observed.composite.resource["spec"]["parameters"]["ipv6"] = "maybe"
    refused = stubs.FunctionRunnerServiceStub(channel).RunFunction(request, timeout=10)
    expect([result.severity for result in refused.results] == [messages.SEVERITY_FATAL], "a refusal")


def main() -> None:
    certificates, *command = sys.argv[1:]
    with serving(command) as address, connect(address, certificates) as channel:
        check(channel, v1, v1_grpc)
        check(channel, v1beta1, v1beta1_grpc)
        services = ProtoReflectionDescriptorDatabase(channel).get_services()
        expect(sum(name.endswith("FunctionRunnerService") for name in services) == 2, f"reflection: {services}")
    print("the Python SDK's stubs are answered under v1 and v1beta1")


if __name__ == "__main__":
    main()
