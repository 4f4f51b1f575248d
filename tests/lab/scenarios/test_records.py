"""Names that have records already, and records that Route 53 will not delete."""

import by_hand
import lab
import pytest
from lab import ZONE

SITE = "{domain: $DOMAIN, zone: example.com, loadBalancer: {endpoint: lb.example.com}}"
ALIAS = {"DNSName": "old.elb.amazonaws.com.", "HostedZoneId": "Z35SXDOTRQ7X7K"}
EXISTING = {
    "plain": {"TTL": 60, "ResourceRecords": [{"Value": "192.0.2.1"}]},
    "alias": {"AliasTarget": ALIAS | {"EvaluateTargetHealth": False}},
    "alias with health evaluation": {"AliasTarget": ALIAS | {"EvaluateTargetHealth": True}},
}


def change_record(site, action, kind):
    lab.aws("record", zone=ZONE, action=action, record={"Name": site.domain, "Type": "A"} | EXISTING[kind])


def is_served(site):
    hosts = [(site.record(type_) or {}).get("DNSName") for type_ in ("A", "AAAA")]
    return hosts == [site.in_cloudfront["DomainName"] + "."] * 2


def adopt(site):
    """The id of a distribution that has the site's name, and the parameters that take control of it."""
    certificate = lab.aws("certificate", names=[site.domain])
    served = {"ACMCertificateArn": certificate, "SSLSupportMethod": "sni-only"}
    id_ = by_hand.in_the_console(site.name, Aliases={"Items": [site.domain]}, ViewerCertificate=served)
    taken_over = {"distributionID": id_, "managementPolicies": ["*"], "certificateARN": certificate}
    return id_, lab.parse(SITE) | by_hand.LOAD_BALANCER | taken_over


@pytest.mark.parametrize("kind", EXISTING)
def test_a_record_that_points_elsewhere_is_left_alone_until_it_may_be_replaced(site, kind):
    change_record(site, "CREATE", kind)
    before = site.record("A")
    message = site.start(SITE).wait_for("Deployed", "Failed", "replaceRecords")
    assert site.domain in message
    site.let_polls_pass(2)
    assert (site.record("A"), site.record("AAAA")) == (before, None)
    assert site.status["url"] == f"https://{site.status['domainName']}"

    site.edit("{replaceRecords: true}")
    site.wait_until_ready()
    assert is_served(site)
    assert str(site.record("A")["EvaluateTargetHealth"]).lower() == "false"
    assert [one for one in site.writes() if "delete" in one.get("changes", [])] == []
    if lab.FAMILY == "provider-aws":
        message = site.wait_for("Deployed", "Deployed", f"replaced the A record of {site.domain}")
        assert ("192.0.2.1" in message) == (kind == "plain")
    site.assert_quiet()


def test_an_adopted_site_leaves_a_record_that_points_elsewhere_even_when_it_is_deleted(site):
    change_record(site, "CREATE", "plain")
    id_, parameters = adopt(site)
    site.start(parameters).wait_for("Deployed", "Failed", "replaceRecords")
    records = [one for key, one in site.resources().items() if "record-a" in key]
    assert records
    lab.delete(site.reference)
    lab.until(lambda: not any(map(lab.get, records)), lambda: [lab.get(one) for one in records])
    assert site.record("A") == ["192.0.2.1"], id_


@pytest.mark.on("provider-aws", "upjet")
def test_a_record_that_points_here_already_is_taken_over(site):
    id_, parameters = adopt(site)
    host = lab.aws("state")["distributions"][id_]["DomainName"]
    alias = {"DNSName": host, "HostedZoneId": "Z2FDTNDATAQYW2", "EvaluateTargetHealth": False}
    lab.aws("record", zone=ZONE, action="CREATE", record={"Name": site.domain, "Type": "A", "AliasTarget": alias})
    site.start(parameters).wait_until_ready()
    assert is_served(site)
    assert not site.resource("lookup-")
    site.assert_quiet(polls=3)


@pytest.mark.on("provider-aws", "upjet")
@pytest.mark.polls
def test_a_lookup_follows_a_record_and_never_puts_it_back(site):
    change_record(site, "CREATE", "plain")
    site.start(SITE).wait_for("Deployed", "Failed", "points at 192.0.2.1")
    change_record(site, "UPSERT", "alias")
    site.until(lambda: "192.0.2.1" not in site.condition("Deployed")["message"])
    site.let_polls_pass(2)
    assert site.record("A")["DNSName"] == ALIAS["DNSName"]

    change_record(site, "DELETE", "alias")
    site.wait_until_ready()
    assert is_served(site)


def test_a_name_stays_until_route_53_has_deleted_its_records(site):
    site.start(SITE).wait_until_ready()
    with lab.denied("route53:ChangeResourceRecordSets", site.domain):
        site.edit("{domain: null}")
        site.wait_for("Deployed", "Failed", "AccessDenied")
        site.let_polls_pass(2)
        assert site.updates() == []
    site.wait_until_ready()
    assert (site.record("A"), site.record("AAAA"), site.live["Aliases"]) == (None, None, {"Quantity": 0})
