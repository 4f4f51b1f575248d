"""A later step of the pipeline sets fields on what a site composes."""

import json

import lab
import recordings
from sites import expand, later_step

SITE = {
    "bucket": {"name": "$NAME", "create": True},
    "loadBalancer": {"endpoint": "lb.example.com"},
    "cacheBehaviors": [{"pathPattern": "/a/*", "targetOriginID": "s3Origin"}],
}
CONFIG = {"provider-aws": "spec.forProvider.distributionConfig", "ack": "spec.distributionConfig"}
SHIELD = {"enabled": True, "originShieldRegion": "eu-west-2"}
POLICY = "67f7725c-6f97-4210-82d7-5512b31e9d03"
METHODS = ["HEAD", "DELETE", "POST", "GET", "OPTIONS", "PUT", "PATCH"]


def on_the_distribution():
    """Fields that a detour would remove, and those by which ACK is nudged."""
    if lab.FAMILY == "upjet":
        fields = {"origin.0.originShield": SHIELD, "orderedCacheBehavior.0.responseHeadersPolicyId": POLICY}
    else:
        fields = {"origins.items.0.originShield": SHIELD, "cacheBehaviors.items.0.responseHeadersPolicyID": POLICY}
        fields["defaultCacheBehavior.allowedMethods.items"] = METHODS
    fields["priceClass"] = "PriceClass_100"
    return {f"{CONFIG.get(lab.FAMILY, 'spec.forProvider')}.{path}": value for path, value in fields.items()}


def are_live(site):
    live = json.dumps(site.live)
    return [word in live for word in ("eu-west-2", POLICY, "PriceClass_100")]


def has_followed(site, has_the_step):
    """The function hears of a step only in the next reconcile, which Crossplane's circuit breaker can put off."""
    is_deployed = are_live(site) == [has_the_step] * 3 and site.in_cloudfront["Status"] == "Deployed"
    return is_deployed and ("a later step sets" in site.condition("Deployed").get("message", "")) == has_the_step


def test_a_new_site_is_ready_and_takes_edits(site):
    fields = {"distribution": on_the_distribution()}
    versioning = {"provider-aws": "spec.forProvider.versioningConfiguration", "ack": "spec.versioning"}
    on_bucket = {versioning[lab.FAMILY]: {"status": "Enabled"}} if lab.FAMILY in versioning else {}
    fields[f"named-bucket-{site.name}"] = on_bucket or {"spec.forProvider.forceDestroy": True}
    site.start(SITE, expand(), later_step(fields)).wait_until_ready()
    assert (are_live(site), site.condition("Stable")["status"]) == ([True] * 3, "True")
    assert "priceClass" in site.wait_for("Deployed", "Deployed", "a later step sets")
    site.assert_quiet(polls=3)
    assert site.change({"description": "edited"}, updates=1).live["Comment"] == "edited"
    assert are_live(site) == [True] * 3


def test_an_edit_that_the_step_overrides_is_not_waited_for(site):
    price_class = {path: value for path, value in on_the_distribution().items() if path.endswith("priceClass")}
    site.start(SITE, expand(), later_step({"distribution": price_class})).wait_until_ready().let_polls_pass(1)
    site.change({"priceClass": "PriceClass_200"}, updates=0)


def test_a_step_comes_to_a_running_site_and_goes(site):
    site.start(SITE).wait_until_ready().let_polls_pass(1)
    for pipeline, is_live in [([later_step({"distribution": on_the_distribution()})], True), ([], False)]:
        site.leave_time_for_detours()
        site.switch_pipeline(expand(), *pipeline)
        site.until(lambda is_live=is_live: has_followed(site, is_live))
        site.let_polls_pass(2)
        site.wait_until_ready()
        # The function learns that the step is gone only when provider-aws has refilled what it had set.
        assert len(site.updates()) in ((1, 2) if lab.FAMILY == "provider-aws" and not is_live else (1,))
        site.assert_quiet(polls=3)


def test_connections_for_the_replay(site):
    """Its calls are recorded: private origins where there are any, external-dns, an upload job and a later step."""
    parameters = {"domain": "$DOMAIN", "outputs": {"configMapName": "$NAME"}}
    parameters["bucket"] = {"writers": ["arn:aws:iam::123456789012:role/a"], "versioning": True, "requireTLS": True}
    edit = {"description": "edited"}
    if lab.FAMILY != "provider-aws":
        arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1"
        parameters["loadBalancer"] = {"endpoint": "lb.example.com", "arn": arn}
        url = {"id": "app", "domainName": "$NAME.lambda-url.eu-west-1.on.aws", "lambdaFunction": "$NAME"}
        parameters |= {"origins": [url], "viewerMTLS": {"trustStoreID": "ts_1"}}
        edit = {"loadBalancer": {"httpsPort": 8443}, "origins": None, "viewerMTLS": None}
    price_class = {path: value for path, value in on_the_distribution().items() if path.endswith("priceClass")}
    site.start(parameters, expand("recorder", dns={"externalDNS": True}), later_step({"distribution": price_class}))
    site.wait_until_ready().change(edit, updates=1)
    count = len(recordings.calls(site.name))
    site.until(lambda: len(recordings.calls(site.name)) > count)
    recordings.save_history("connections", site.name)
