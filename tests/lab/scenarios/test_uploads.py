"""What a site gives the job that uploads to it, and what becomes of the files."""

import json

import lab
import pytest
from sites import CDN, condition

WRITERS = [f"arn:aws:iam::123456789012:role/{name}" for name in ("publish", "ci/backup")]
CREATED = {"bucket": {"name": "$NAME", "create": True}}
WITHOUT_A_BUCKET = {"bucket": None, "loadBalancer": {"endpoint": "lb.example.com"}}


def config_map(site, name):
    return site.login | {"kind": "ConfigMap", "metadata": site.login["metadata"] | {"name": name}}


def test_writers_versioning_and_tls_come_and_go(site):
    def in_s3():
        state = lab.aws("state")
        statements = json.loads(state["buckets"][site.name])["Statement"]
        writers = {one["Principal"]["AWS"] for one in statements if "s3:PutObject" in one["Action"]}
        denied = [one["Condition"] for one in statements if one["Effect"] == "Deny"]
        return writers, denied, state["versioning"][site.name]

    site.start(CREATED).wait_until_ready()
    site.edit({"bucket": {"writers": WRITERS, "versioning": True, "requireTLS": True}})
    site.until(site.is_ready, every=0.1)
    assert in_s3() == (set(WRITERS), [{"Bool": {"aws:SecureTransport": "false"}}], "Enabled")
    assert site.updates() == []
    site.assert_quiet(polls=3)
    site.change({"bucket": {"writers": None, "versioning": None, "requireTLS": None}}, updates=0)
    assert in_s3() == (set(), [], "Suspended")


def test_the_outputs_never_take_over_a_config_map(site):
    theirs = lab.create(config_map(site, site.name) | {"data": {"theirs": "yes"}})
    site.start(CREATED | {"outputs": {"configMapName": "$NAME"}}).wait_for("Deployed", "Failed", "is not this site's")
    site.until(lambda: site.status.get("distributionID"))
    site.edit({"outputs": {"configMapName": "$NAME-out"}})
    site.wait_until_ready().assert_quiet(polls=3)
    assert lab.get(theirs)["data"] == {"theirs": "yes"}
    wanted = {"URL": site.status["url"], "DISTRIBUTION_ID": site.distribution_id}
    assert lab.get(config_map(site, f"{site.name}-out"))["data"] == wanted | {
        "BUCKET": site.name,
        "REGION": "us-east-1",
    }
    site.change({"outputs": None}, updates=0)
    assert lab.get(config_map(site, f"{site.name}-out")) is None


@pytest.mark.on("upjet")
def test_files_are_deleted_if_that_was_stated(site):
    site.start(lab.merged(CREATED, {"bucket": {"versioning": True}})).wait_until_ready()
    lab.aws("upload", bucket=site.name)
    site.change({"bucket": {"deletionPolicy": "DeleteWithFiles"}}, updates=0)
    site.edit(WITHOUT_A_BUCKET)
    site.wait_until_ready().until(lambda: site.name not in lab.aws("state")["buckets"])
    assert site.hazards() == []


@pytest.mark.on("upjet")
def test_files_stay_once_that_is_taken_back(site):
    site.start(lab.merged(CREATED, {"bucket": {"deletionPolicy": "DeleteWithFiles"}})).wait_until_ready()
    lab.aws("upload", bucket=site.name)
    site.change({"bucket": {"deletionPolicy": "Delete"}}, updates=0)
    site.edit(WITHOUT_A_BUCKET)
    site.until(lambda: any("BucketNotEmpty" in one.get("error", "") for one in site.writes("DeleteBucket")))
    assert site.writes("DeleteObject") == []


def test_an_xrd_that_lacks_the_region_still_works(site):
    definition = lab.load("tests/lab/cdn-definition.yaml")
    definition["metadata"]["name"] = "olds.lab.example.com"
    definition["spec"] |= {
        "names": {"kind": "Old", "plural": "olds"},
        "scope": "Namespaced" if lab.NAMESPACE else "Cluster",
    }
    text = {"type": "string"}
    bucket = {"type": "object", "properties": dict.fromkeys(["originID", "name", "accessID"], text)}
    declared = dict.fromkeys(["url", "distributionID", "distributionARN", "domainName"], text)
    status = {"type": "object", "properties": declared | {"buckets": {"type": "array", "items": bucket}}}
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"] = status
    made = lab.create(definition)
    lab.until(lambda: condition(lab.get(made), "Established").get("status") == "True", lambda: lab.get(made))
    site.start(CREATED, kind=CDN | {"kind": "Old"}).wait_until_ready()
    assert sorted(site.status["buckets"][0]) == ["accessID", "name", "originID"]
    site.assert_quiet(polls=3)


def test_a_bucket_that_comes_later_gets_its_region(site):
    """The function holds it back until the shipped XRD's default shows that the field is declared."""
    site.start({"loadBalancer": {"endpoint": "lb.example.com"}}).wait_until_ready()
    site.edit(CREATED)
    site.wait_until_ready().until(lambda: site.status["buckets"][0]["region"] == "us-east-1")


@pytest.mark.on("provider-aws")
def test_the_demand_for_tls_goes_before_the_edge_uses_http(site):
    site.start(lab.merged(CREATED, {"bucket": {"requireTLS": True}})).wait_until_ready().let_polls_pass(1)
    site.leave_time_for_detours()
    site.edit({"bucket": {"requireTLS": None}, "defaultCacheBehavior": {"viewerProtocolPolicy": "allow-all"}})
    site.wait_until_ready()
    calls = [one["call"] for one in site.writes()]
    assert calls.index("s3:PutBucketPolicy") < calls.index("cloudfront:UpdateDistribution")
