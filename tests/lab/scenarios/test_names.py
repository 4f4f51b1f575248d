"""A change of names. The stand-in's hazards say if an old name loses its record before a new one has its own."""

import lab
import pytest
from lab import ZONE

SITE = "{domain: $DOMAIN, zone: example.com, loadBalancer: {endpoint: lb.example.com}}"


def assert_answers(site, name):
    assert site.record("A", name)["DNSName"] == site.in_cloudfront["DomainName"] + "."
    assert name in site.live["Aliases"]["Items"]
    assert site.status["url"] == f"https://{name}"
    assert site.hazards() == []


def test_a_change_of_domain_makes_the_new_name_before_it_breaks_the_old(site):
    site.start(SITE).wait_until_ready()
    new = f"new.{site.domain}"
    site.edit({"domain": new})
    site.wait_until_ready()
    assert_answers(site, new)
    assert site.seconds_without_a_name() == 0
    assert (site.record("A"), site.live["Aliases"]["Items"], len(site.updates())) == (None, [new], 2)

    def certificates():
        return [names for names in lab.aws("state")["certificates"].values() if site.name in names[0]]

    site.until(lambda: certificates() == [[new]])
    site.assert_quiet(polls=3)


def test_two_sites_that_swap_their_names_fail_and_both_go_on_serving(new_site):
    one, other = new_site().start(SITE), new_site().start(SITE)
    for site in (one, other):
        site.wait_until_ready()
    one.edit({"domain": other.domain})
    other.edit({"domain": one.domain})
    for site in (one, other):
        site.wait_for("Deployed", "Failed", "another distribution has one of the site's names")
    one.let_polls_pass(3)
    for site in (one, other):
        assert_answers(site, site.domain)

    # The name that was refused does not hold up the next one.
    one.edit({"domain": f"new.{one.domain}"})
    one.wait_until_ready()
    assert_answers(one, f"new.{one.domain}")


@pytest.mark.parametrize("owner", ["new", "*"])
def test_a_name_whose_dns_points_at_another_distribution_is_refused_with_the_way_out(site, owner):
    new = f"new.{site.domain}"
    record = {"Name": f"{owner}.{site.domain}", "Type": "CNAME", "TTL": 60}
    record["ResourceRecords"] = [{"Value": "dother.cloudfront.net"}]
    lab.aws("record", zone=ZONE, action="CREATE", record=record)
    site.start(SITE).wait_until_ready()
    site.edit({"domain": new})
    site.wait_for("Deployed", "Failed", "or a wildcard record that covers it, points at another distribution")
    assert_answers(site, site.domain)

    lab.aws("record", zone=ZONE, action="DELETE", record=record)
    site.wait_until_ready()
    assert_answers(site, new)
