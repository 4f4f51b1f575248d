"""A site comes back from a backup by the commands of the recovery guide, and AWS sees nothing of it."""

import re
import subprocess

import lab
import pytest

GUIDE = (lab.ROOT / "docs/guides/recovery.md").read_text()
SITE = """
domain: $DOMAIN
zone: example.com
bucket: {}
cacheBehaviors: [{pathPattern: /images/*, targetOriginID: s3Origin}]
tags: {Team: web, Stage: test}
"""


def follow(words, folder):
    """Runs the one block of the guide that has these words."""
    [block] = [block for block in re.findall(r"```sh\n(.*?)```", GUIDE, flags=re.DOTALL) if words in block]
    block = block if lab.NAMESPACE else block.replace("get websites", "get xwebsites")
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", block], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{block}\n{done.stdout}{done.stderr}"
    return done.stdout


def lose(site, resources):
    # With no finalizer, no provider is asked to delete anything.
    for one in resources:
        lab.patch(one, {"metadata": {"finalizers": None}})
    lab.delete(site.reference)
    lab.until(lambda: not any(map(lab.get, [site.reference, *resources])), lambda: site.composite)


@pytest.mark.alone
def test_a_restored_site_keeps_everything_and_takes_edits(site, tmp_path):
    routing = {} if lab.FAMILY == "provider-aws" else {"routing": "SinglePageApp"}
    site.start(lab.parse(SITE) | routing).wait_until_ready().let_polls_pass(2)
    status, resources = site.status, site.resources()
    follow("> resources.json", tmp_path)
    site.forget_writes()

    with lab.frozen():
        lose(site, resources.values())
        follow("create -f resources.json", tmp_path)
        site.reference = site.composite
        site.until(lambda: site.condition("Deployed"))
        listed = [line.split() for line in follow("DELETING", tmp_path).splitlines() if site.name in line]
        assert listed == [[resources["distribution"]["metadata"]["name"], "<none>"]]

    site.wait_until_ready().let_polls_pass(3)
    assert site.writes() == []
    assert site.resources().keys() == resources.keys()
    for field in ("distributionID", "certificateARN", "buckets"):
        assert site.status[field] == status[field]

    # What the restore wrote belongs to another field manager, which must not keep it from being removed.
    site.change({"cacheBehaviors": None, "tags": {"Stage": None}}, updates=1)
    assert site.live["CacheBehaviors"]["Quantity"] == 0
    assert "Stage" not in site.in_cloudfront["Tags"]
