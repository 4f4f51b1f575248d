"""A status is taken for no more than it says: nothing irreversible happens before the edge has the change."""

import json
import time

import by_hand
import lab
import pytest
from by_hand import LOAD_BALANCER

SITE = "{domain: $DOMAIN, zone: example.com, bucket: {deletionPolicy: Delete}}"


def policy(site):
    [text] = [text for name, text in lab.aws("state")["buckets"].items() if name.startswith(site.name)]
    return text


def test_a_bucket_outlives_an_edit_that_cloudfront_refuses(site):
    site.start(SITE).wait_until_ready()
    with lab.denied("cloudfront:UpdateDistribution", site.distribution_id):
        site.edit({"bucket": None} | LOAD_BALANCER)
        site.wait_for("Deployed", "Failed", "AccessDenied")
        site.let_polls_pass(2)
        assert site.writes("Delete") == []
    site.wait_until_ready()
    [deletion] = site.until(lambda: [one for one in site.writes() if one["call"] == "s3:DeleteBucket"])
    assert deletion["t"] >= site.in_cloudfront["DeployedAt"]
    assert site.hazards() == []


def test_a_name_that_is_taken_gets_no_records_and_costs_no_certificate(site):
    wildcard = f"*.{site.domain}"
    certificate = {"ACMCertificateArn": lab.aws("certificate", names=[wildcard]), "SSLSupportMethod": "sni-only"}
    by_hand.in_the_console(site.name, Aliases={"Items": [wildcard]}, ViewerCertificate=certificate)
    site.start(SITE).wait_until_ready()
    site.edit({"aliases": [wildcard]})
    site.wait_for("Deployed", "Failed", "CNAMEAlreadyExists")
    site.let_polls_pass(2)
    assert site.record("A", f"\\052.{site.domain}") is None
    assert site.writes("DeleteCertificate") == []
    assert site.hazards() == []


@pytest.mark.alone
def test_an_edit_is_not_deployed_while_the_controller_stands_still(site):
    site.start(LOAD_BALANCER).wait_until_ready()
    with lab.frozen("cloudfront"):
        site.edit("{description: edited}")
        time.sleep(5)
        assert site.condition("Deployed")["reason"] == "Waiting"
        site.edit("{description: null}")
        time.sleep(2)
    site.wait_until_ready()
    assert site.live["Comment"] == ""


def test_an_edit_that_is_undone_at_once_is_ready_only_when_the_edge_has_undone_it(site):
    site.start(LOAD_BALANCER).wait_until_ready()
    site.edit("{description: edited}")
    site.until(site.updates, every=0.2)
    site.edit("{description: null}")
    site.wait_until_ready()
    assert site.live["Comment"] == ""


@pytest.mark.alone
@pytest.mark.on("upjet")
def test_an_undo_is_not_ready_while_an_unseen_update_runs(site):
    """The status is put back, as if the provider's write had come late."""
    site.start(LOAD_BALANCER).wait_until_ready()
    lab.aws("prolong", id=site.distribution_id, seconds=40)
    distribution = site.resource("distribution")
    site.edit("{description: edited}")
    site.until(site.updates, every=0.2)
    with lab.frozen("cloudfront"):
        lab.patch(distribution, {"status": distribution["status"]}, "/status")
        site.edit("{description: null}")
        site.until(lambda: site.resource("distribution")["spec"]["forProvider"]["comment"] == "")
    site.wait_until_ready()
    assert site.live["Comment"] == ""
    site.until(lambda: list(site.resources()) == ["distribution"])


@pytest.mark.alone
@pytest.mark.on("upjet")
def test_the_undo_of_an_added_block_is_not_ready_while_cloudfront_has_the_block(site):
    site.start(LOAD_BALANCER).wait_until_ready()
    lab.aws("prolong", id=site.distribution_id, seconds=25)
    distribution = site.resource("distribution")
    site.edit("{loadBalancer: {shieldRegion: eu-west-1}}")
    site.until(site.updates, every=0.2)
    with lab.frozen("cloudfront"):
        lab.patch(distribution, {"status": distribution["status"]}, "/status")
        site.edit("{loadBalancer: {shieldRegion: null}}")
        site.until(lambda: "originShield" not in site.resource("distribution")["spec"]["forProvider"]["origin"][0])
    site.wait_until_ready()
    assert not site.live["Origins"]["Items"][0].get("OriginShield", {}).get("Enabled")
    site.until(lambda: list(site.resources()) == ["distribution"])


@pytest.mark.alone
@pytest.mark.on("upjet")
def test_a_removed_block_is_not_taken_for_an_unseen_update(site):
    site.start({"loadBalancer": {"endpoint": "lb.example.com", "shieldRegion": "eu-west-1"}}).wait_until_ready()
    distribution = site.resource("distribution")
    site.edit("{description: edited}")
    site.until(site.updates, every=0.2)
    with lab.frozen("cloudfront"):
        lab.patch(distribution, {"status": distribution["status"]}, "/status")
        site.edit("{loadBalancer: {shieldRegion: null}}")
        time.sleep(5)
        assert "originShield" in site.resource("distribution")["spec"]["forProvider"]["origin"][0]
    site.wait_until_ready()
    assert not site.live["Origins"]["Items"][0].get("OriginShield", {}).get("Enabled")
    assert len(site.updates()) == 1


def test_the_root_is_not_reached_while_s3_refuses_to_withdraw_listing(site):
    site.start(SITE).wait_until_ready()
    site.until(lambda: "s3:ListBucket" in policy(site))
    with lab.denied("s3:PutBucketPolicy", site.name):
        site.edit("{defaultRootObject: ''}")
        site.wait_for("Deployed", "Failed", "AccessDenied")
        site.let_polls_pass(3)
        assert site.updates() == []
    site.wait_until_ready()
    assert (site.live["DefaultRootObject"], "s3:ListBucket" in policy(site)) == ("", False)


@pytest.mark.alone
@pytest.mark.on("ack")
def test_the_root_is_not_reached_while_the_s3_controller_stands_still(site):
    site.start(SITE).wait_until_ready()
    with lab.frozen("s3"):
        site.edit("{defaultRootObject: ''}")
        time.sleep(8)
        assert site.updates() == []
    site.wait_until_ready()
    assert site.live["DefaultRootObject"] == ""


def test_a_grant_keeps_listing_while_its_buckets_status_is_stale(site):
    site.start("{bucket: {}}").wait_until_ready()
    site.until(lambda: "s3:ListBucket" in policy(site))
    # The status is stale for as long as S3 takes over the tag.
    lab.aws("slow", about=f"slow-{site.name}", seconds=12)
    site.edit("{description: edited, tags: {Team: slow-$NAME}}")

    def lists_until_ready():
        assert "s3:ListBucket" in json.dumps((site.resource("policy-") or site.resource("bucket-"))["spec"])
        return site.is_ready()

    site.until(lists_until_ready, every=0.3)
    assert site.writes("PutBucketPolicy") == []


@pytest.mark.on("upjet")
def test_what_a_status_has_kept_never_comes_back(site):
    forwarding = {"forwardedValues": {"headers": ["Host", "Authorization"]}}
    site.start(LOAD_BALANCER | {"defaultCacheBehavior": forwarding}).wait_until_ready()
    for edit in ["{defaultCacheBehavior: null}", "{defaultCacheBehavior: {forwardedValues: {headers: []}}}"]:
        site.edit(edit)
        site.wait_until_ready()
    assert site.live["DefaultCacheBehavior"]["ForwardedValues"]["Headers"] == {"Quantity": 0}
    assert site.condition("Stable")["status"] == "True"


@pytest.mark.on("upjet")
def test_the_commands_read_a_live_distribution(site):
    site.start("{bucket: {}, loadBalancer: {endpoint: lb.example.com, shieldRegion: eu-west-1}}").wait_until_ready()
    site.edit("{loadBalancer: null}")
    live = site.wait_until_ready().resource("distribution")
    checked, imported = (by_hand.command(name, "-", given=live) for name in ("check", "import"))
    assert checked.returncode == 0, checked.stdout
    assert imported.returncode == 0, imported.stderr
    assert "shieldRegion" not in imported.stdout
    again = by_hand.command("check", "-", "--input", by_hand.input_file(site.name), given=lab.parse(imported.stdout))
    assert again.returncode == 0, again.stdout


@pytest.mark.on("provider-aws")
def test_an_access_control_from_the_console_is_reported(site):
    site.start("{bucket: {name: theirs, access: None}}").wait_until_ready()
    origins = json.loads(json.dumps(site.live["Origins"]).replace('ControlId": ""', 'ControlId": "E1SHAREDEXAMPLE"'))
    lab.aws("console", id=site.distribution_id, config={"Origins": origins})
    site.wait_for("Stable", "CannotApply", "originAccessControlID")
    site.wait_until_ready()


@pytest.mark.on("ack")
def test_plain_waiting_is_no_failure(site):
    """The second edit meets a distribution that is still deploying."""
    site.start("{bucket: {}, routing: SinglePageApp, tags: {Team: web}}").wait_until_ready()
    site.edit("{description: one}")
    site.until(site.updates, every=0.2)
    site.edit("{description: two}")
    site.wait_until_ready()
    assert (site.live["Comment"], site.warnings()) == ("two", [])
