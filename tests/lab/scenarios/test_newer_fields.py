"""Each newer field comes and goes with one update, and is not lost by taking control."""

import json

import lab
import pytest

SHARED = {"id": "shared", "domainName": "a.example.com", "vpcOriginID": "vo_shared"}
SITE = {"loadBalancer": {"endpoint": "lb.example.com"}, "origins": [SHARED]}
PATHS = [{"pathPattern": pattern, "targetOriginID": "albOrigin"} for pattern in ("/a/*", "/b/*")]
ONLY_UPJET = pytest.mark.on("upjet")


def row(name, stated, removed, shown, *marks):
    return pytest.param(stated, removed, shown, id=name, marks=marks or pytest.mark.on("upjet", "ack"))


ROWS = [
    row("mtls", {"viewerMTLS": {"trustStoreID": "ts_1"}}, {"viewerMTLS": None}, "ts_1"),
    row("timeout", *({"loadBalancer": {"responseCompletionTimeout": one}} for one in (77, None)), 'Timeout": 77'),
    row("addresses", *({"loadBalancer": {"ipAddressType": one}} for one in ("dualstack", None)), "dualstack"),
    row("owner", {"origins": [SHARED | {"vpcOriginOwnerID": "444455556666"}]}, {"origins": [SHARED]}, "444455556666"),
    row("anycast", {"anycastIPListID": "aip_1"}, {"anycastIPListID": None}, "aip_1", ONLY_UPJET),
    row(
        "grpc",
        {"cacheBehaviors": [PATHS[0] | {"grpc": True}, PATHS[1]]},
        {"cacheBehaviors": PATHS[1:]},
        '"GrpcConfig": {"Enabled": true}',
        ONLY_UPJET,
    ),
]


@pytest.mark.parametrize(("stated", "removed", "shown"), ROWS)
def test_it_comes_and_goes(site, stated, removed, shown):
    site.start(SITE).wait_until_ready().let_polls_pass(1)
    assert shown in json.dumps(site.change(stated, updates=1).live)
    assert shown not in json.dumps(site.change(removed, updates=1).live)


@pytest.mark.on("upjet", "ack")
def test_taking_control_keeps_them(new_site):
    fitting = [one.values for one in ROWS if lab.FAMILY in one.marks[0].args]
    everything = SITE
    for stated, _, _ in fitting:
        everything = lab.merged(everything, stated)
    first = new_site().start(everything).wait_until_ready()
    id_ = lab.aws("distribution", config=first.live | {"CallerReference": first.name})
    adopting = {"distributionID": id_, "managementPolicies": ["*"], "cacheBehaviors": everything.get("cacheBehaviors")}
    site = new_site().start(lab.merged(SITE, adopting))
    site.wait_for("Deployed", "AdoptionBlocked", "taking control would remove viewerMTLS")
    site.edit(everything)
    site.wait_until_ready().assert_quiet(polls=3)
    assert [shown for _, _, shown in fitting if shown not in json.dumps(site.live)] == []
    assert [one for one in lab.aws("log") if one.get("id") == id_ and one.get("changed")] == []


@ONLY_UPJET
def test_what_was_patched_onto_the_distribution_is_held(site):
    site.start(SITE).wait_until_ready().let_polls_pass(1)
    lab.patch(site.resource("distribution"), {"spec": {"forProvider": {"anycastIpListId": "aip_1"}}})
    site.wait_for("Stable", "CannotApply", "anycastIPListID")
    site.until(lambda: "aip_1" in json.dumps(site.live) and site.in_cloudfront["Status"] == "Deployed")
    site.let_polls_pass(2)
    site.wait_until_ready().assert_quiet(polls=3)
    lab.patch(site.resource("distribution"), {"spec": {"forProvider": {"anycastIpListId": None}}})
    site.wait_for("Stable", "Stable")
    site.until(lambda: "aip_1" not in json.dumps(site.live))
