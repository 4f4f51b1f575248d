"""Each setting that composes a policy is added, changed and removed, and leaves nothing behind."""

import lab
import pytest
import recordings
from sites import expand

BUCKET = {"bucket": {}, "defaultCacheBehavior": {"compress": True}}
KEY = "ParametersInCacheKeyAndForwardedToOrigin"


def policies(site):
    """By id."""
    made = lab.aws("state")["access"].items()
    return {id_: one for id_, one in made if one.get("Name", "").startswith(site.name) and "SigningBehavior" not in one}


def cors_rules(site):
    return lab.aws("state")["cors"][site.status["buckets"][0]["name"]]


def change(site, behavior):
    """Edits the default behavior, and returns the one policy that is then left, if there is one."""
    site.leave_time_for_detours()
    site.edit({"defaultCacheBehavior": behavior})
    site.wait_until_ready()
    live = site.live["DefaultCacheBehavior"]
    attached = {live.get("CachePolicyId"), live.get("ResponseHeadersPolicyId")}
    site.until(lambda: set(policies(site)) <= attached)
    assert len(site.updates()) == 1
    assert [one for one in site.writes() if "Polic" in one["call"] and "error" in one] == []
    assert site.writes("UpdateCachePolicy") + site.writes("UpdateResponseHeadersPolicy") == []
    site.assert_quiet(polls=3)
    return next(iter(policies(site).values()), None)


def assert_nothing_is_left(site, keys):
    assert policies(site) == {}
    site.until(lambda: set(site.resources()) == keys)


def test_cache_key(site):
    keys = set(site.start(BUCKET).wait_until_ready().resources())
    policy = change(site, {"cacheKey": {"query": ["*"], "cookies": ["wordpress_*"]}, "defaultTTL": 0})
    assert (policy["DefaultTTL"], policy[KEY]["QueryStringsConfig"]) == (0, {"QueryStringBehavior": "all"})
    more = {} if lab.FAMILY == "provider-aws" else {"headers": ["rsc", "Accept", "next-url"]}
    policy = change(site, {"cacheKey": {"query": ["v"], "cookies": None} | more, "compress": False})
    assert policy[KEY]["QueryStringsConfig"]["QueryStrings"]["Items"] == ["v"]
    assert not policy[KEY]["EnableAcceptEncodingGzip"]
    change(site, {"cacheKey": None, "defaultTTL": None})
    assert_nothing_is_left(site, keys)


@pytest.mark.on("upjet", "ack")
def test_response_headers(site):
    keys = set(site.start(BUCKET).wait_until_ready().resources())
    headers = {
        "X-B": "1",
        "X-A": "2",
        "Server": "",
        "X-Powered-By": "",
        "Content-Security-Policy": "default-src 'self'",
    }
    policy = change(site, {"responseHeaders": headers})
    assert [one["Header"] for one in policy["RemoveHeadersConfig"]["Items"]].count("Server") == 1
    others = {"X-XSS-Protection": "1; report=https://example.com/r", "Strict-Transport-Security": "max-age=9; preload"}
    laid_over = {"responseHeadersPolicy": "CORS-and-SecurityHeadersPolicy"}
    policy = change(site, {"responseHeaders": dict.fromkeys(headers) | others} | laid_over)
    assert policy["SecurityHeadersConfig"]["FrameOptions"] == {"FrameOption": "SAMEORIGIN", "Override": False}
    assert policy["SecurityHeadersConfig"]["XSSProtection"]["ReportUri"] == "https://example.com/r"
    change(site, {"responseHeaders": None, "responseHeadersPolicy": None})
    assert_nothing_is_left(site, keys)


@pytest.mark.on("upjet", "ack")
def test_cors(site):
    keys = set(site.start(BUCKET).wait_until_ready().resources())
    assert change(site, {"cors": {"origins": ["*"]}})["CorsConfig"]["OriginOverride"]
    assert cors_rules(site) == [["*"]]
    origins = ["https://a.example.com", "https://b.example.com"]
    cors = {"origins": origins, "credentials": True, "exposeHeaders": ["ETag", "X-A"], "maxAge": 600}
    site.edit({"defaultCacheBehavior": {"cors": cors}})
    site.until(site.is_ready, every=0.1)
    assert [sorted(rule) for rule in cors_rules(site)] == [origins]
    assert change(site, {"cors": {"maxAge": 60}})["CorsConfig"]["AccessControlMaxAgeSec"] == 60
    change(site, {"cors": None})
    assert cors_rules(site) == []
    assert_nothing_is_left(site, keys)


def test_a_refused_policy_is_reported_and_nothing_is_served_without_it(site):
    with lab.denied("cloudfront:CreateCachePolicy", site.name):
        site.start(lab.merged(BUCKET, {"defaultCacheBehavior": {"cacheKey": {"query": ["v"]}}}))
        site.wait_for("Deployed", "Failed", "AccessDenied")
        assert not site.resource("distribution")
    site.wait_until_ready()


def test_a_shared_policy_by_its_name(site):
    id_ = lab.aws("policy", name=f"shared-{site.name}")
    site.start(
        {"bucket": {}, "defaultCacheBehavior": {"responseHeadersPolicy": "strict"}}, expand(policies={"strict": id_})
    )
    assert site.wait_until_ready().live["DefaultCacheBehavior"]["ResponseHeadersPolicyId"] == id_
    site.assert_quiet(polls=3)


@pytest.mark.on("upjet", "ack")
def test_policies_and_a_password_for_the_replay(site):
    """Its calls are recorded."""
    behavior = {"cacheKey": {"query": ["a", "b"]}, "responseHeaders": {"X-Frame-Options": "DENY", "X-A": "1"}}
    rules = {"basicAuth": {"secretName": "$NAME"}, "redirects": [{"from": "/a", "to": "/b"}]}
    site.give_login("first")
    site.start({"bucket": {}, "defaultCacheBehavior": behavior} | rules, expand("recorder")).wait_until_ready()
    site.edit(
        {
            "defaultCacheBehavior": {"cacheKey": None, "cors": {"origins": ["*"]}},
            "redirects": [{"from": "/c", "to": "/b"}],
        }
    )
    site.wait_until_ready().until(lambda: len(policies(site)) == 1)
    count = len(recordings.calls(site.name))
    site.until(lambda: len(recordings.calls(site.name)) > count)
    recordings.save_history("policies", site.name)
