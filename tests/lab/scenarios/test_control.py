"""Taking control, giving it up, upgrading, and tearing down."""

import json
import time

import by_hand
import lab
import pytest
from by_hand import LOAD_BALANCER
from sites import OURS, WEBSITE, condition, expand

OBSERVE, CONTROL = {"managementPolicies": ["Observe"]}, {"managementPolicies": ["*"]}
WEB_ACL = "arn:aws:wafv2:us-east-1:111122223333:global/webacl/base/1"
DISPOSABLE = "{domain: $DOMAIN, zone: example.com, bucket: {deletionPolicy: Delete}}"


def adopt(site, **more):
    id_ = by_hand.in_the_console(site.name)
    site.start(LOAD_BALANCER | {"distributionID": id_} | OBSERVE | more)
    site.wait_for("Deployed", "Observed")
    return id_


def test_a_described_distribution_is_taken_over_with_no_update(site):
    adopt(site)
    assert "would change nothing" in site.condition("Deployed")["message"]
    site.edit(CONTROL)
    site.wait_for("Deployed", "Deployed")
    site.let_polls_pass(2)
    assert site.updates() == []
    site.assert_quiet(polls=3)


def test_a_web_acl_that_was_attached_meanwhile_is_not_removed(site):
    id_ = adopt(site)
    lab.aws("console", id=id_, config={"WebACLId": WEB_ACL})
    site.edit(CONTROL)
    site.wait_for("Deployed", "AdoptionBlocked", "webACLID")
    site.edit({"webACLID": WEB_ACL})
    site.wait_for("Deployed", "Deployed")
    assert site.live["WebACLId"] == WEB_ACL


@pytest.mark.on("upjet")
def test_the_way_out_of_a_held_edit_needs_no_poll(site):
    site.start(LOAD_BALANCER | {"geoRestriction": {"allow": ["US"]}}).wait_until_ready()
    site.edit({"geoRestriction": None} | OBSERVE)
    site.wait_for("Deployed", "Observed")
    time.sleep(2)
    lab.aws(
        "console", id=site.distribution_id, config={"Restrictions": {"GeoRestriction": {"RestrictionType": "none"}}}
    )
    site.edit(CONTROL)
    site.wait_for("Deployed", "Deployed")
    assert site.live["Restrictions"]["GeoRestriction"]["RestrictionType"] == "none"
    assert (site.updates(), site.condition("Stable")["status"]) == ([], "True")


@pytest.mark.on("ack")
def test_an_adopted_distributions_last_tag_can_go(site):
    id_ = by_hand.in_the_console(site.name)
    lab.aws("tags", id=id_, tags={"Team": "web"})
    site.start(LOAD_BALANCER | {"distributionID": id_, "tags": {"Team": "web"}} | CONTROL)
    site.wait_for("Deployed", "Deployed")
    site.edit("{tags: null}")
    site.until(lambda: "Team" not in site.in_cloudfront["Tags"])


def test_a_wrong_id_is_pointed_out(site):
    site.start("{distributionID: EMISTYPED}")
    site.until(lambda: "check distributionID" in site.condition("Deployed").get("message", ""))


@pytest.mark.on("upjet")
def test_dropping_the_domain_during_creation_sends_nothing_invalid(site):
    certificate = lab.aws("certificate", names=[site.domain])
    lab.aws("slow", about=site.domain, seconds=3)
    site.start(LOAD_BALANCER | {"domain": site.domain, "certificateARN": certificate})
    site.until(lambda: site.resource("distribution"), every=0.1)
    site.edit("{domain: null, certificateARN: null}")

    def sent_until_ready():
        sent = site.resource("distribution")["spec"]["forProvider"]
        assert ("aliases" in sent) == ("acmCertificateArn" in sent["viewerCertificate"])
        return site.is_ready()

    site.until(sent_until_ready, every=0.2)
    assert site.live["Aliases"] == {"Quantity": 0}


@pytest.mark.on("upjet")
def test_an_access_control_whose_id_was_lost_can_be_found_again(site):
    """As after a provider that was killed before it had saved the id."""
    site.start("{bucket: {}}").wait_until_ready()
    found = {"crossplane.io/external-name": site.resource("origin-access")["status"]["atProvider"]["id"]}

    def without_its_id():
        """A reconcile that was under way has seen the id, and makes the object again with it."""
        access = site.resource("origin-access")
        if access and "crossplane.io/external-name" in access["metadata"]["annotations"]:
            lab.patch(access, {"metadata": {"finalizers": None, "annotations": {"crossplane.io/paused": "true"}}})
            lab.remove_at_once(access)
            return None
        return access

    access = site.until(without_its_id)
    site.wait_for("Deployed", "Failed", "crossplane.io/external-name")
    lab.patch(access, {"metadata": {"annotations": found}})
    site.wait_until_ready()


@pytest.mark.parametrize("example", ["mixed-site", "spa-with-api"])
def test_a_site_of_the_first_release_is_ready_with_no_update_and_loses_nothing(site, example):
    parameters = lab.load(f"examples/sites/{example}.yaml")["spec"]["parameters"] | {"domain": "$DOMAIN"}
    site.start(parameters | ({"routing": "None"} if lab.FAMILY == "provider-aws" else {}), expand("released"))
    if lab.FAMILY == "upjet":
        # That release never became Ready there.
        site.until(lambda: site.record("A") and site.record("AAAA"))
    else:
        site.until(site.is_ready)
    site.until(lambda: site.in_cloudfront["Status"] == "Deployed")
    site.let_polls_pass(3)

    def identities():
        """On upjet, each version of a function's code has a Secret of its own."""
        return {key: one["metadata"]["uid"] for key, one in site.resources().items() if not key.startswith("code-")}

    before = identities()
    site.disregard_hazards()

    site.switch_pipeline(expand())
    site.let_polls_pass(2)
    site.wait_until_ready().let_polls_pass(2)
    assert identities() == before
    assert site.updates() + site.writes("Delete") == []
    site.assert_quiet(polls=3)


def assert_nothing_is_left(site, id_):
    def left():
        state = lab.aws("state")
        names = [name for name in state["records"] if not name.startswith("CNAME _")]
        rest = [state[kind] for kind in ("buckets", "certificates", "access", "functions")]
        return id_ in state["distributions"] or site.name in json.dumps([names, rest])

    site.until(lambda: not left())


def test_a_disabled_site_is_deleted_without_a_trace(site):
    site.start(DISPOSABLE).wait_until_ready()
    site.edit("{enabled: false}")
    site.wait_until_ready()
    assert (site.live["Enabled"], site.record("A")) == (False, None)
    id_ = site.distribution_id
    lab.delete(site.reference)
    assert_nothing_is_left(site, id_)


@pytest.mark.on("provider-aws")
def test_a_claim_can_be_deleted_once_deployed_says_disabled(site):
    """A claim's Ready cannot be waited for, since Crossplane stamps the old one with the new generation."""
    site.compose_with(WEBSITE, [expand()])
    spec = {"compositionRef": {"name": site.name}, "parameters": site.filled_in(DISPOSABLE)}
    head = {"apiVersion": OURS, "kind": "Website", "metadata": {"name": site.name, "namespace": "web"}}
    claim = lab.create(head | {"spec": spec})
    site.until(lambda: condition(lab.get(claim), "Ready").get("status") == "True")
    id_ = lab.get(claim)["status"]["distributionID"]
    lab.patch(claim, {"spec": {"parameters": {"enabled": False}}})
    site.until(lambda: condition(lab.get(claim), "Deployed")["reason"] == "Disabled", every=0.1)
    assert lab.aws("state")["distributions"][id_]["Status"] == "Deployed"
    lab.delete(claim)
    assert_nothing_is_left(site, id_)


@pytest.mark.on("upjet", "ack")
def test_crossplane_1_is_refused_what_it_cannot_compose(site):
    """The step makes this Crossplane's requests look like those of 1.x."""
    site.start("{bucket: {}, routing: SinglePageApp}", expand("as-version-1"))
    site.wait_for("Valid", "Invalid", "upgrade to Crossplane 2")
    assert site.resources() == {}


@pytest.mark.on("ack")
def test_an_edit_to_a_list_that_cloudfront_reorders_is_one_update(site):
    site.start(LOAD_BALANCER).wait_until_ready()
    site.edit({"loadBalancer": {"headers": {f"X-{letter}": letter for letter in "ABCDE"}}})
    site.wait_until_ready()
    assert (len(site.updates()), site.condition("Stable")["status"]) == (1, "True")
    assert list(site.resources()) == ["distribution"]
    assert "services.k8s.aws/namespace" in site.in_cloudfront["Tags"], "the reader took nothing with it"
    site.assert_quiet()
