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


@pytest.mark.on("provider-aws")
@pytest.mark.parametrize("kind", EXISTING)
def test_an_existing_record_is_replaced_and_named(site, kind):
    change_record(site, "CREATE", kind)
    site.start(SITE).wait_until_ready()
    assert site.record("A")["DNSName"] == site.in_cloudfront["DomainName"] + "."
    assert str(site.record("A")["EvaluateTargetHealth"]).lower() == "false"
    message = site.wait_for("Deployed", "Deployed", f"replaced the A record of {site.domain}")
    assert ("192.0.2.1" in message) == (kind == "plain")
    site.assert_quiet()


def test_an_adopted_site_overwrites_the_record_of_its_name(site):
    change_record(site, "CREATE", "plain")
    certificate = lab.aws("certificate", names=[site.domain])
    served = {"ACMCertificateArn": certificate, "SSLSupportMethod": "sni-only"}
    id_ = by_hand.in_the_console(site.name, Aliases={"Items": [site.domain]}, ViewerCertificate=served)
    taken_over = {"distributionID": id_, "managementPolicies": ["*"], "certificateARN": certificate}
    site.start(lab.parse(SITE) | by_hand.LOAD_BALANCER | taken_over).wait_until_ready()
    assert site.record("A")["DNSName"] == site.in_cloudfront["DomainName"] + "."


@pytest.mark.on("upjet", "ack")
def test_an_existing_record_keeps_all_visitors_until_it_is_removed(site):
    change_record(site, "CREATE", "plain")
    site.start(SITE).wait_for("Deployed", "Failed", "delete that record")
    site.let_polls_pass(2)
    assert (site.record("A"), site.record("AAAA")) == (["192.0.2.1"], None)

    change_record(site, "DELETE", "plain")
    if lab.FAMILY == "ack":
        lab.delete(site.resource("record-a-"))
    site.wait_until_ready()
    assert site.record("AAAA")["DNSName"] == site.in_cloudfront["DomainName"] + "."


def test_a_name_stays_until_route_53_has_deleted_its_records(site):
    site.start(SITE).wait_until_ready()
    with lab.denied("route53:ChangeResourceRecordSets", site.domain):
        site.edit("{domain: null}")
        site.wait_for("Deployed", "Failed", "AccessDenied")
        site.let_polls_pass(2)
        assert site.updates() == []
    site.wait_until_ready()
    assert (site.record("A"), site.record("AAAA"), site.live["Aliases"]) == (None, None, {"Quantity": 0})
