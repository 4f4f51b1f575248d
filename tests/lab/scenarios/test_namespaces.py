"""Deleting a namespace that holds a site, by the commands of the guide.

upjet notes each use of a provider configuration in the resource's namespace, and can create nothing in one that is
being deleted.
"""

import re
import subprocess
import time

import lab
import pytest
from sites import WEBSITE, condition, expand

GUIDE = (lab.ROOT / "docs/guides/adopting.md").read_text()
LOAD_BALANCER = {"loadBalancer": {"endpoint": "lb.example.com"}}

pytestmark = pytest.mark.on("aws.m.upbound.io")


def follow(words, namespace):
    """Runs the one block of the guide that has these words."""
    [block] = [block for block in re.findall(r"```sh\n(.*?)```", GUIDE, flags=re.DOTALL) if words in block]
    command = ["bash", "-euo", "pipefail", "-c", block.replace("previews", namespace)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=lab.PATIENCE_SECONDS)
    assert done.returncode == 0, f"{block}\n{done.stdout}{done.stderr}"
    return done.stdout


def start_in_own_namespace(site):
    """Returns the namespace, and the id of the distribution."""
    namespace = lab.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": site.name}})
    site.compose_with(WEBSITE, [expand()])
    spec = {"crossplane": {"compositionRef": {"name": site.name}}, "parameters": LOAD_BALANCER}
    website = lab.create(WEBSITE | {"metadata": {"name": site.name, "namespace": site.name}, "spec": spec})
    lab.until(lambda: condition(lab.get(website), "Ready").get("status") == "True", lambda: lab.get(website))
    return namespace, lab.get(website)["status"]["distributionID"]


def test_deleting_the_sites_first_leaves_nothing(site):
    namespace, id_ = start_in_own_namespace(site)
    follow("--cascade=foreground", site.name)
    assert lab.get(namespace) is None
    assert id_ not in lab.aws("state")["distributions"]


def test_there_is_a_way_out_of_a_namespace_that_hangs(site):
    namespace, id_ = start_in_own_namespace(site)
    lab.delete(namespace)

    def is_held_by_a_provider():
        held = condition(lab.get(namespace), "NamespaceFinalizersRemaining")
        return "finalizer.managedresource.crossplane.io" in held.get("message", "")

    lab.until(is_held_by_a_provider, lambda: lab.get(namespace))
    # Long enough for a provider that works to delete a distribution.
    time.sleep(2 * lab.DEPLOY_SECONDS + 90)
    assert is_held_by_a_provider()
    assert id_ in follow('"finalizers": null', site.name)
    lab.until(lambda: lab.get(namespace) is None, lambda: lab.get(namespace))
