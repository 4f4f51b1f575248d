"""Releases go live and back with one edit, and no visitor notices anything but the new pages."""

import json

import lab
import pytest
import recordings
from browser import Browser
from sites import expand
from upload_job import UploadJob

pytestmark = pytest.mark.on("upjet", "ack")

NAMED = {"domain": "$DOMAIN", "zone": "example.com", "bucket": {}, "outputs": {"configMapName": "$NAME"}}
APP = NAMED | {"routing": "SinglePageApp", "release": {"name": "1", "shared": ["/assets/*"]}}
ERROR_PAGE = {"customErrorResponses": [{"errorCode": 404, "responseCode": 404, "responsePagePath": "/404.html"}]}


def build(folder, name):
    """An app whose script has the release's name, as a hash would be in it."""
    dist = folder / name / "dist"
    (dist / "assets").mkdir(parents=True)
    (dist / "index.html").write_text(f'<title>{name}</title><script src="/assets/app-{name}.js"></script>')
    (dist / "404.html").write_text(f"not in {name}")
    (dist / f"assets/app-{name}.js").write_text("start()")
    return dist.parent


def start(site, parameters, folder, *pipeline):
    site.visitor.stays_away = True
    site.start(parameters, *pipeline)
    job = UploadJob(site)
    job.upload("1", build(folder, "1"))
    site.wait_until_ready()
    return job


def titles(pages):
    texts = [page.response.text for page in pages]
    return {text.removeprefix("<title>").partition("<")[0] for text in texts if text.startswith("<title>")}


def served_by(site, **options):
    """The releases that some requests get, each of them at a location of its own choice."""
    return titles(Browser(**options).get(f"https://{site.domain}/deep/link") for _ in range(10))


def keys_in(site):
    return lab.aws("files", bucket=site.status["buckets"][0]["name"])


@pytest.mark.parametrize("error_page", [{}, ERROR_PAGE], ids=["plain", "with an error page"])
def test_a_site_goes_to_a_release_and_back(site, tmp_path, error_page):
    job = start(site, APP | error_page, tmp_path, expand("recorder"))
    job.upload("2", build(tmp_path, "2"))
    with Browser().reloading(f"https://{site.domain}/deep/link") as answers:
        for name in ("2", "1"):
            site.edit({"release": {"name": name}})
            site.wait_until_ready()
            assert served_by(site) == {name}
            assert (site.status["release"], job.outputs()["RELEASE"]) == (name, name)
            assert len(site.updates()) == len(error_page)
            assert site.writes("Invalidation") + site.writes("s3:") == []
            missing = Browser().get(f"https://{site.domain}/missing-{name}.css").response
            assert missing.status_code == 404
            assert not error_page or missing.text == f"not in {name}"
    assert titles(answers) == {"1", "2"}
    controls = {page.url.endswith(".js"): page.response.headers["cache-control"] for page in answers}
    assert controls == {False: "no-cache", True: "public, max-age=31536000, immutable"}
    site.assert_quiet()
    if not error_page:
        lab.save_figure("requests through two changes of release", len(answers))
        recordings.save_history("releases", site.name)


@pytest.mark.parametrize("more", [{}, {"routing": "DirectoryIndex"} | ERROR_PAGE], ids=["plain", "with an error page"])
def test_a_running_site_adopts_releases_and_drops_them(site, more):
    """The lab's own visitor asks for every page, at every location, after each write."""
    site.start(NAMED | more).wait_until_ready()
    site.change({"release": {"name": "1", "shared": ["/assets/*"]}}, updates=1)
    assert site.status["release"] == "1"
    site.change({"release": None}, updates=1)
    assert "release" not in site.status


def test_a_release_arrives_with_the_password_of_the_same_edit(site, tmp_path):
    site.give_login("first")
    start(site, APP, tmp_path).upload("2", build(tmp_path, "2"))
    guarded = {"pathPattern": "/deep/*", "targetOriginID": "s3Origin", "basicAuth": {"secretName": "$NAME"}}
    site.edit({"release": {"name": "2"}, "cacheBehaviors": [guarded]})
    seen = set()
    site.until(lambda: seen.update(served_by(site)) or site.is_ready(), every=0.1)
    assert (seen, served_by(site), served_by(site, login=("ann", "first"))) == ({"1"}, set(), {"2"})


@pytest.mark.on("upjet")
def test_a_release_that_is_not_there_does_not_go_live(site, tmp_path):
    job = start(site, APP | ERROR_PAGE, tmp_path)
    with Browser().reloading(f"https://{site.domain}/"):
        for name in ("typo", "2"):
            site.edit({"release": {"name": name}})
            site.wait_for("Deployed", "Waiting", f"the release {name} to be uploaded")
            site.let_polls_pass(3)
            assert (served_by(site), site.status["release"], site.writes()) == ({"1"}, "1", [])
            assert not site.is_ready()
        job.upload("2", build(tmp_path, "2"))
        uploaded = keys_in(site)
        site.wait_until_ready()
    assert (served_by(site), keys_in(site)) == ({"2"}, uploaded)
    site.until(lambda: not site.resource("release-lookup-"))
    assert {"s3:PutObject", "s3:DeleteObject"}.isdisjoint(lab.aws("calls"))


@pytest.mark.on("upjet")
def test_a_new_site_gets_its_name_only_once_its_first_release_is_served(site, tmp_path):
    """The previews' password is published before the release is uploaded, in code that answers 404 for the site."""
    previews = {"domain": "*.preview.$DOMAIN", "basicAuth": {"secretName": "$NAME"}}
    site.give_login("first")
    site.visitor.stays_away = True
    site.start(lab.merged(APP, {"release": {"previews": previews}}))
    job = UploadJob(site)
    job.outputs()
    site.until(lambda: site.in_cloudfront["Status"] == "Deployed" and site.live["Aliases"]["Quantity"] == 2)
    site.let_polls_pass(3)
    job.upload("1", build(tmp_path, "1"))
    site.until(lambda: site.record("A"), every=0.1)
    assert {Browser().get(f"https://{site.domain}/").response.status_code for _ in range(20)} == {200}
    site.wait_until_ready()


def test_a_canary_keeps_each_address_on_its_side(site, tmp_path):
    def addresses_of_the_canary():
        browsers = {n: Browser(headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(100)}
        return {n for n, browser in browsers.items() if titles([browser.get(f"https://{site.domain}/")]) == {"2"}}

    start(site, APP, tmp_path).upload("2", build(tmp_path, "2"))
    site.change({"release": {"canary": {"name": "2", "percent": 10}}}, updates=0)
    few = addresses_of_the_canary()
    site.change({"release": {"canary": {"percent": 50}}}, updates=0)
    half = addresses_of_the_canary()
    assert few < half and 3 <= len(few) <= 20 and 35 <= len(half) <= 65
    assert site.status["release"] == "1"


def test_thirty_previews_are_thirty_uploads(site, tmp_path):
    previews = {"domain": "*.preview.$DOMAIN", "basicAuth": {"secretName": "$NAME"}}
    site.give_login("first")
    job = start(site, lab.merged(NAMED, {"release": {"name": "1", "previews": previews}}), tmp_path)
    site.forget_writes()
    for label in (f"pr-{number}" for number in range(30)):
        job.upload(label, build(tmp_path, label))
        home = f"https://{label}.{job.outputs()['PREVIEW_DOMAIN']}/"
        pages = Browser(login=("ann", "first")).crawl(home)
        assert (titles(pages.values()), [page.response.status_code for page in pages.values()]) == ({label}, [200, 200])
        assert {Browser().get(url).response.status_code for url in pages} == {401}
    assert [one for one in site.writes() if not one["call"].startswith("s3:")] == []
    assert "Disallow: /" in Browser(login=("ann", "first")).get(home + "robots.txt").response.text
    assert titles([Browser().get(f"https://{site.domain}/")]) == {"1"}
    assert Browser().get(f"https://{site.domain}/releases/pr-0/index.html").response.status_code == 404


def test_clearing_leaves_the_newest_releases_and_those_in_use(site, tmp_path):
    job = start(site, lab.merged(APP, {"bucket": {"path": "/2/releases"}}), tmp_path)
    for name in ("2", "pr-1", "3", "4"):
        site.let_polls_pass(1)
        job.upload(name, build(tmp_path, name))
    site.change({"release": {"canary": {"name": "2", "percent": 5}}}, updates=0)
    before = keys_in(site)
    for name in ("1", "2"):
        with pytest.raises(AssertionError, match="is live"):
            job.upload(name, tmp_path / name)
    for mistake in ("", "five"):
        with pytest.raises(AssertionError):
            job.clear(keep=mistake)
    assert keys_in(site) == before
    job.clear(keep=1)
    gone = {key.removeprefix("2/releases/releases/") for key in before.keys() - keys_in(site).keys()}
    assert gone == {"3/404.html", "3/assets/app-3.js", "3/index.html"}
    puts = [one["id"] for one in lab.aws("log") if one["call"] == "s3:PutObject" and site.name in json.dumps(one)]
    assert puts[0].endswith("/2/releases/assets/app-1.js") and puts[3].endswith("/1/index.html")


def test_a_release_waits_for_the_firewall_of_the_same_edit(site, tmp_path):
    start(site, APP, tmp_path).upload("2", build(tmp_path, "2"))
    site.edit({"release": {"name": "2"}, "firewall": {"allowIPs": ["203.0.113.0/24"]}})
    seen = set()
    site.until(lambda: seen.update(served_by(site)) or site.is_ready(), every=0.1)
    assert (seen, served_by(site, headers={"X-Forwarded-For": "203.0.113.1"})) == ({"1"}, {"2"})
