"""What a site reads from the cluster is followed, and its loss changes nothing."""

import json

import lab
import recordings
from sites import expand

HEADER = {"secretHeaders": {"X-Verify": {"secretName": "$NAME", "key": "password"}}}


def origin(site):
    """Its host and its headers' values, in CloudFront."""
    [live] = site.live["Origins"]["Items"]
    return live["DomainName"], [one["HeaderValue"] for one in live.get("CustomHeaders", {}).get("Items", [])]


def follow(site, change, probe):
    """Such a change starts no generation of the composite, so its last Ready may be the old one."""
    site.forget_writes()
    change()
    site.until(probe)
    site.let_polls_pass(3)
    site.wait_until_ready()
    assert len(site.updates()) == 1
    site.assert_quiet(polls=3)


def lose(site, one, restore, *condition):
    before = site.live, site.generation, set(site.resources())
    site.forget_writes()
    lab.delete(one)
    site.wait_for(*condition)
    site.let_polls_pass(3)
    restore()
    site.wait_for("Deployed", "Deployed")
    site.wait_until_ready().let_polls_pass(2)
    assert (site.writes(), (site.live, site.generation, set(site.resources()))) == ([], before)


def test_a_secret_header(site):
    site.start({"loadBalancer": {"endpoint": "lb.example.com"} | HEADER})
    site.wait_for("Deployed", "Waiting", "to be created")
    assert site.resources() == {}
    site.give_login("first-value")
    assert origin(site.wait_until_ready())[1] == ["first-value"]
    follow(site, lambda: site.give_login("second-value"), lambda: origin(site)[1] == ["second-value"])
    lose(site, site.login, lambda: site.give_login("second-value"), "Deployed", "Waiting", "to be created")
    shown = json.dumps([site.composite, lab.events(site.reference), site.resource("distribution")["metadata"]])
    assert "second-value" not in shown + (lab.FOLDER / "logs/function.log").read_text()

    site.leave_time_for_detours()
    site.edit({"loadBalancer": {"secretHeaders": None}})
    assert (origin(site.wait_until_ready())[1], len(site.updates())) == ([], 1)


def test_an_ingress_and_then_a_service(site):
    def give(host, kind="Ingress"):
        return site.give_load_balancer(kind, f"{host}.example.com")

    ingress = give("first")
    site.start({"loadBalancer": {"ingressName": "$NAME"}}).wait_until_ready()
    assert origin(site)[0] == "first.example.com"
    follow(site, lambda: give("second"), lambda: origin(site)[0] == "second.example.com")
    lose(site, ingress, lambda: give("second"), "Deployed", "Waiting", "to be created")

    give("third", "Service")
    site.edit({"loadBalancer": {"ingressName": None, "serviceName": "$NAME"}})
    assert (origin(site.wait_until_ready())[0], len(site.updates())) == ("third.example.com", 1)
    site.assert_quiet(polls=3)


def test_an_environment_config(site):
    head = {"apiVersion": "apiextensions.crossplane.io/v1beta1", "kind": "EnvironmentConfig"}
    config = head | {"metadata": {"name": site.name}}

    def settings(price_class):
        return {"data": {"cloudfront": {"enforced": {"priceClass": price_class}}}}

    site.start({"bucket": {}}, expand(environmentConfig=site.name)).wait_until_ready()
    site.let_polls_pass(1)
    site.forget_writes()
    lab.create(config | settings("PriceClass_All"))
    site.until(lambda: "environment-config" in json.dumps(site.resource("distribution")["metadata"]["annotations"]))
    site.let_polls_pass(3)
    assert site.writes() == [], "the note alone is no edit"

    follow(site, lambda: lab.patch(config, settings("PriceClass_100")), lambda: "100" in site.live["PriceClass"])
    lose(site, config, lambda: lab.create(config | settings("PriceClass_100")), "Valid", "Invalid", "does not exist")


def test_sources_for_the_replay(site):
    """Its calls are recorded."""
    site.give_login("first-value")
    site.give_load_balancer("Ingress", "first.example.com")
    site.start({"loadBalancer": {"ingressName": "$NAME"} | HEADER}, expand("recorder")).wait_until_ready()
    follow(site, lambda: site.give_login("second-value"), lambda: origin(site)[1] == ["second-value"])
    count = len(recordings.calls(site.name))
    site.until(lambda: len(recordings.calls(site.name)) > count)
    recordings.save_history("sources", site.name)
