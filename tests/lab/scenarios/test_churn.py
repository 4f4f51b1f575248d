"""Distributions that are written by hand: the controls that must churn, and their cure by Stabilize."""

import time

import by_hand
import lab
import pytest
from by_hand import LOAD_BALANCER
from sites import STABILIZE, bases, expand, pause, step

SPARSE = {
    "pathPattern": "/images/*",
    "targetOriginID": "albOrigin",
    "viewerProtocolPolicy": "allow-all",
    "cachePolicyID": "658327ea-f89d-4fab-a63d-7e88639e58f6",
}
WITH_SPARSE_BEHAVIOR = {"distributionConfig": {"cacheBehaviors": {"items": [SPARSE]}}}
UNSORTED = [
    {"errorCode": code, "errorCachingMinTTL": 10, "responseCode": "", "responsePagePath": ""} for code in (503, 404)
]
# A name, and a merge patch to the spec of a Distribution that is quiet.
CONTROLS = {
    "provider-aws": [("A sparse behavior", {"forProvider": WITH_SPARSE_BEHAVIOR})],
    "upjet": [
        ("An empty list", {"forProvider": {"customErrorResponse": []}}),
        ("A TTL beside a cache policy", {"forProvider": {"defaultCacheBehavior": {"defaultTtl": 60}}}),
    ],
    "ack": [("Error responses out of order", {"distributionConfig": {"customErrorResponses": {"items": UNSORTED}}})],
}[lab.FAMILY]


def stabilize():
    return step("function-cloudfront", STABILIZE)


def wait_until_deployed(site):
    site.until(lambda: site.in_cloudfront["Status"] == "Deployed")


@pytest.mark.polls
@pytest.mark.parametrize(("title", "trap"), CONTROLS, ids=[title for title, _ in CONTROLS])
def test_the_control_churns_until_stabilize_is_appended(site, title, trap):
    start = time.time()
    site.start_by_hand(lab.merged(by_hand.distribution(site.name, LOAD_BALANCER), {"spec": trap}))
    site.let_polls_pass(10)
    site.until(lambda: site.resource("distribution"))
    site.until(lambda: len(site.updates()) >= 2 or site.generation >= 10)
    churn = {"updates": len(site.updates()), "generations": site.generation, "seconds": round(time.time() - start)}

    site.switch_pipeline(bases(), stabilize())
    site.wait_for("Stable", "Stable")
    site.let_polls_pass(10)
    wait_until_deployed(site)
    site.assert_quiet()
    lab.save_figure(f"Control: {title}", churn)


@pytest.mark.on("upjet")
def test_stabilize_leaves_caching_off_where_terraform_does(new_site):
    legacy = {"cachePolicyId": None, "originRequestPolicyId": None}
    legacy["forwardedValues"] = {"queryString": True, "cookies": {"forward": "all"}}
    plain, stabilized = new_site(), new_site()
    for site, later_steps in [(plain, []), (stabilized, [stabilize()])]:
        change = {"spec": {"forProvider": {"defaultCacheBehavior": legacy}}}
        site.start_by_hand(lab.merged(by_hand.distribution(site.name, LOAD_BALANCER), change), *later_steps)
    assert plain.live["DefaultCacheBehavior"]["DefaultTTL"] == 0
    assert stabilized.live["DefaultCacheBehavior"] == plain.live["DefaultCacheBehavior"]


@pytest.mark.on("provider-aws")
@pytest.mark.parametrize("mode", ["Expand", "Stabilize"])
def test_a_slow_later_step_does_not_restart_a_detour(site, mode):
    """The provider writes the spec between Crossplane's read and its apply."""
    with_behavior = LOAD_BALANCER | {"cacheBehaviors": [{"pathPattern": "/a/*", "targetOriginID": "albOrigin"}]}
    written = by_hand.distribution(site.name, with_behavior)
    if mode == "Expand":
        site.start(with_behavior, expand(), pause(0.3))
        addition, removal = {"parameters": with_behavior}, {"parameters": {"cacheBehaviors": None}}
    else:
        site.start_by_hand(written, stabilize(), pause(0.3))
        emptied = {"spec": {"forProvider": {"distributionConfig": {"cacheBehaviors": {"items": None}}}}}
        addition, removal = ({"resources": {"distribution": one}} for one in (written, emptied))

    def send(spec, behaviors):
        lab.patch(site.reference, {"spec": spec})
        site.until(lambda: site.live["CacheBehaviors"]["Quantity"] == behaviors)
        wait_until_deployed(site)
        site.let_polls_pass(3)

    site.leave_time_for_detours()
    for _ in range(2):
        send(addition, behaviors=1)
        site.forget_writes()
        generation = site.generation
        send(removal, behaviors=0)
        assert len(site.updates()) == 1
        assert site.generation - generation <= 4
