"""VPC origins and private function URLs are added, replaced and removed, and leave nothing behind."""

import lab
import pytest

pytestmark = pytest.mark.on("upjet", "ack")

NAMED = {"domain": "$DOMAIN", "zone": "example.com", "loadBalancer": {"endpoint": "lb.example.com"}}
BALANCER = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/$NAME/1"


def vpc_origins(site):
    return {id_: one for id_, one in lab.aws("state")["vpcOrigins"].items() if one["Name"].startswith(site.name)}


def test_a_vpc_origin_is_replaced_beside_the_old_one(site):
    def attached():
        return site.live["Origins"]["Items"][0].get("VpcOriginConfig", {}).get("VpcOriginId")

    site.start(lab.merged(NAMED, {"loadBalancer": {"arn": BALANCER}, "tags": {"Team": "web"}})).wait_until_ready()
    assert [one for one in site.writes() if "VpcOrigin" in one.get("error", "")] == []
    first = attached()
    site.assert_quiet(polls=3)

    site.edit({"loadBalancer": {"httpsPort": 8443, "sslProtocols": ["TLSv1.1", "TLSv1.2"]}})
    site.wait_until_ready().until(lambda: list(vpc_origins(site)) == [attached()])
    assert (attached() != first, vpc_origins(site)[attached()]["HTTPSPort"]) == (True, 8443)
    assert (len(site.updates()), site.writes("UpdateVpcOrigin")) == (1, [])
    assert [one for one in site.writes() if "error" in one] == []
    site.assert_quiet(polls=3)

    site.edit({"loadBalancer": {"arn": None}})
    site.wait_until_ready().until(lambda: vpc_origins(site) == {})
    assert (attached(), len(site.updates())) == (None, 1)
    site.assert_quiet(polls=3)


def private_function(site, suffix, alias=""):
    name, host = f"{site.name}-{suffix}{alias}", f"{site.name}{suffix}.lambda-url.eu-west-1.on.aws"
    if lab.FAMILY == "upjet":
        lab.aws("function", name=name, host=host)
    origin = {"id": "app", "domainName": f"https://{host}/", "lambdaFunction": name}
    return {"origins": [origin], "defaultCacheBehavior": {"targetOriginID": "app", "allowedMethods": ["GET", "HEAD"]}}


def granted(site):
    """The functions that admit the site, with the actions. On ACK, those that it asks for."""
    if lab.FAMILY == "ack":
        return sorted((one["functionName"], one["action"]) for one in site.status.get("lambdaPermissions", []))
    own = [(name, ones) for name, ones in lab.aws("state")["permissions"].items() if name.startswith(site.name)]
    return sorted((name, one["Action"]) for name, ones in own for one in ones)


def test_a_private_function_is_replaced_and_removed(site):
    def both(name):
        return [(f"{site.name}-{name}", f"lambda:InvokeFunction{suffix}") for suffix in ("", "Url")]

    site.start(NAMED | private_function(site, "one")).wait_until_ready()
    assert granted(site) == both("one")
    site.assert_quiet(polls=3)

    site.edit(private_function(site, "two", ":live"))
    site.wait_until_ready().until(lambda: granted(site) == both("two:live"))
    assert (len(site.updates()), site.hazards()) == (1, [])
    site.assert_quiet(polls=3)

    site.edit({"origins": None, "defaultCacheBehavior": None})
    site.wait_until_ready().until(lambda: granted(site) == [] and not site.resource("lambda-access"))
    assert (len(site.updates()), site.hazards()) == (1, [])
