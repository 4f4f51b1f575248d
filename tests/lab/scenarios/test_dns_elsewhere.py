"""Records in another account, and records that the real external-dns writes."""

import pytest
from sites import expand


@pytest.mark.on("provider-aws", "upjet")
def test_another_account(site):
    def host_of(name):
        return (site.record("A", f"{name}.{site.name}.example.org") or {}).get("DNSName")

    given = {"zones": {"example.org": "Z0OTHERACCOUNT"}, "dns": {"providerConfigRef": {"name": "dns"}}}
    site.start({"domain": "a.$NAME.example.org", "zone": "example.org", "bucket": {}}, expand(**given))
    host = site.wait_until_ready().in_cloudfront["DomainName"] + "."
    assert host_of("a") == host
    site.assert_quiet(polls=3)

    site.edit({"domain": "b.$NAME.example.org"})
    site.wait_until_ready()
    assert (host_of("a"), host_of("b"), len(site.updates())) == (None, host, 2)
    site.edit({"enabled": False})
    site.wait_for("Deployed", "Disabled")
    assert (host_of("b"), site.hazards()) == (None, [])


def test_external_dns(site):
    def hosts_of(name):
        return [(site.record(type_, f"{name}.{site.domain}") or {}).get("DNSName") for type_ in ("A", "AAAA")]

    site.start({"domain": "a.$DOMAIN", "bucket": {}}, expand(dns={"externalDNS": True})).wait_until_ready()
    both = [site.in_cloudfront["DomainName"] + "."] * 2
    site.until(lambda: hosts_of("a") == both)
    assert "dnsRecords" not in site.status
    site.assert_quiet(polls=3)

    site.edit({"domain": "b.$DOMAIN"})
    site.wait_until_ready().until(lambda: hosts_of("b") == both)
    assert (hosts_of("a"), len(site.updates())) == ([None, None], 2)
    site.edit({"enabled": False})
    site.wait_for("Deployed", "Disabled")
    assert (hosts_of("b"), site.hazards()) == ([None, None], [])


def test_external_dns_owns_and_removes_the_records_of_an_apex(site):
    def records():
        return [site.record(type_, "example.net") for type_ in ("A", "AAAA")]

    parameters = {"domain": "example.net", "loadBalancer": {"endpoint": "lb.example.com"}}
    site.start(parameters, expand(dns={"externalDNS": True})).wait_until_ready().until(lambda: all(records()))
    assert [str(one["EvaluateTargetHealth"]).lower() for one in records()] == ["false", "false"]
    site.assert_quiet(polls=3)

    site.edit({"enabled": False})
    site.wait_for("Deployed", "Disabled")
    assert (records(), site.hazards()) == ([None, None], [])
