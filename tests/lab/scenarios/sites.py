"""One composite resource with a Composition of its own, and what it has done in the cluster and in AWS."""

import base64
import json
import re
import time
import uuid
from typing import Any

import lab
from lab import NAMESPACE, PROVIDER, ZONE, Object
from visitor import Visitor

OURS = "cloudfront.fn.crossplane.io/v1alpha1"
WEBSITE = {"apiVersion": OURS, "kind": "Website" if NAMESPACE else "XWebsite"}
CDN = {"apiVersion": "lab.example.com/v1", "kind": "Cdn"}
STABILIZE = {"apiVersion": OURS, "kind": "Input", "mode": "Stabilize"}
# provider-aws sends this on every poll of every bucket, whatever the spec says. It changes nothing.
UNAVOIDABLE = "s3:PutBucketOwnershipControls"


def step(function: str, given: Object | None = None) -> Object:
    return {"step": f"step-{uuid.uuid4().hex[:6]}", "functionRef": {"name": function}} | (
        {"input": given} if given else {}
    )


def bases() -> Object:
    return step("bases")


def pause(seconds: float) -> Object:
    return step("bases", {"apiVersion": "lab.example.com/v1", "kind": "Pause", "seconds": seconds})


def later_step(fields: Object) -> Object:
    return step("bases", {"apiVersion": "lab.example.com/v1", "kind": "Set", "fields": fields})


def expand(function: str = "function-cloudfront", **more: object) -> Object:
    given = {"apiVersion": OURS, "kind": "Input", "provider": PROVIDER, "zones": {"example.com": ZONE}}
    return step(function, given | more)


class Site:
    """In parameters, `$NAME` stands for the site's name and `$DOMAIN` for a domain that is its alone."""

    def __init__(self) -> None:
        self.name = f"s{uuid.uuid4().hex[:8]}"
        self.domain = f"{self.name}.example.com"
        self.reference: Object = {}
        # What `start_in_a_namespace` has created: the composite, or its claim.
        self.applied: Object = {}
        self.composition: Object = {}
        # What tells this site's calls from others' in the stand-in's log.
        self._identifiers = {self.name}
        self._disregarded: list[str] = []
        self._may_be_unseen = False
        self.visitor = Visitor()
        self.forget_writes()

    def filled_in(self, value: str | Object) -> Object:
        text = value if isinstance(value, str) else json.dumps(value)
        filled: Object = lab.parse(text.replace("$NAME", self.name).replace("$DOMAIN", self.domain))
        return filled

    def start(self, parameters: str | Object, *pipeline: Object, kind: Object = WEBSITE) -> "Site":
        return self._create(kind, {"parameters": self.filled_in(parameters)}, list(pipeline) or [expand()])

    def start_in_a_namespace(self, parameters: str | Object, *pipeline: Object) -> "Site":
        """As a team applies it: a claim where the provider is cluster-scoped. It has no visitor."""
        self.compose_with(WEBSITE, list(pipeline) or [expand()])
        chosen: Object = {"compositionRef": {"name": self.name}}
        spec = {"parameters": self.filled_in(parameters)} | ({"crossplane": chosen} if NAMESPACE else chosen)
        metadata = {"name": self.name, "namespace": "web"}
        self.applied = lab.create({"apiVersion": OURS, "kind": "Website", "metadata": metadata, "spec": spec})
        if NAMESPACE:
            self.reference = self.applied
        else:
            bound = lab.until(lambda: (lab.get(self.applied) or {})["spec"].get("resourceRef"), lambda: self.applied)
            self.reference = lab.until(lambda: lab.get(bound), lambda: bound)
        return self

    def start_by_hand(self, distribution: Object, *later_steps: Object) -> "Site":
        return self._create(CDN, {"resources": {"distribution": distribution}}, [bases(), *later_steps])

    def compose_with(self, kind: Object, pipeline: list[Object]) -> None:
        spec = {"compositeTypeRef": kind, "mode": "Pipeline", "pipeline": pipeline}
        head = {"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition"}
        self.composition = lab.create(head | {"metadata": {"name": self.name}, "spec": spec})

    def _create(self, kind: Object, spec: Object, pipeline: list[Object]) -> "Site":
        self.compose_with(kind, pipeline)
        chosen: Object = {"compositionRef": {"name": self.name}}
        chosen = chosen if kind["kind"] == "XWebsite" or lab.CROSSPLANE == 1 else {"crossplane": chosen}
        return self.apply(kind | {"metadata": {"name": self.name, "namespace": NAMESPACE}, "spec": spec | chosen})

    def apply(self, composite: Object) -> "Site":
        parameters = composite["spec"].get("parameters", {})
        # A distribution that is adopted was not made from the Website, and need not serve what that says.
        if parameters and "distributionID" not in parameters:
            self.visitor.start(composite["metadata"]["name"], parameters)
        self.reference = lab.create(composite)
        self._identifiers.add(parameters.get("domain") or self.name)
        return self

    def edit(self, change: str | Object) -> None:
        """Also starts the count of writes anew."""
        self.forget_writes()
        self.visitor.expect_edit(lab.merged(self.composite["spec"]["parameters"], self.filled_in(change)))
        lab.patch(self.reference, {"spec": {"parameters": self.filled_in(change)}})
        self._may_be_unseen = True

    @property
    def login(self) -> Object:
        """A reference to the Secret that has the site's name."""
        metadata = {"name": self.name, "namespace": NAMESPACE or "crossplane-system"}
        return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata}

    def change(self, edit: str | Object, updates: int) -> "Site":
        """Makes an edit that takes this many updates, has no write refused, and leaves the site quiet."""
        self.leave_time_for_detours()
        self.edit(edit)
        self.wait_until_ready().let_polls_pass(2)
        assert len(self.updates()) == updates
        assert [one for one in self.writes() if "error" in one] == []
        self.assert_quiet(polls=3)
        return self

    def give_login(self, password: str, is_readable: bool = True) -> None:
        labels = {"cloudfront.fn.crossplane.io/readable": str(is_readable).lower()}
        content = {"metadata": {"labels": labels}, "stringData": {"username": "ann", "password": password}}
        if is_readable:
            self.visitor.learn_login("ann", password)
        if lab.get(self.login):
            lab.patch(self.login, content)
        else:
            lab.create(lab.merged(self.login, content))

    def give_keys(self, **values: str | None) -> None:
        """Puts values into the Secret that has the site's name. None removes one."""
        if not lab.get(self.login):
            lab.create(
                lab.merged(self.login, {"metadata": {"labels": {"cloudfront.fn.crossplane.io/readable": "true"}}})
            )
        data = {name: value and base64.b64encode(value.encode()).decode() for name, value in values.items()}
        lab.patch(self.login, {"data": data})
        if self.reference:
            # Crossplane does not watch the Secret, and would see it only at its next poll.
            self._start_another_generation()
            self._may_be_unseen = True

    def give_load_balancer(self, kind: str, host: str) -> Object:
        """An Ingress or a Service with the site's name. No controller runs here, so its status is written for it."""
        backend = {"defaultBackend": {"service": {"name": self.name, "port": {"number": 80}}}}
        service = {"type": "LoadBalancer", "ports": [{"port": 443}]}
        version, spec = ("v1", service) if kind == "Service" else ("networking.k8s.io/v1", backend)
        one = self.login | {"apiVersion": version, "kind": kind, "spec": spec}
        shown = {"status": {"loadBalancer": {"ingress": [{"hostname": host}]}}}
        return lab.patch(lab.get(one) or lab.create(one), shown, "/status")

    def switch_pipeline(self, *pipeline: Object) -> None:
        def revision() -> object:
            return self._crossplane_fields()["compositionRevisionRef"]

        old = revision()
        self.forget_writes()
        lab.patch(self.composition, {"spec": {"pipeline": pipeline}})
        self.until(lambda: revision() != old)

    # The cluster

    @property
    def composite(self) -> Object:
        return lab.get(self.reference) or {}

    def _crossplane_fields(self) -> Object:
        spec: Object = self.composite.get("spec", {})
        return dict(spec.get("crossplane", spec))

    @property
    def status(self) -> Object:
        return dict(self.composite.get("status", {}))

    def condition(self, name: str) -> Object:
        return condition(self.composite, name)

    def resources(self) -> dict[str, Object]:
        references = self._crossplane_fields().get("resourceRefs", [])
        found = filter(None, (lab.get({"namespace": NAMESPACE} | reference) for reference in references))
        by_key = {one["metadata"]["annotations"]["crossplane.io/composition-resource-name"]: one for one in found}
        shown = json.dumps([one.get("status") for one in by_key.values()])
        self._identifiers.update(re.findall(r'(?<="id": ")E[A-Z0-9]{13}\b|(?<=certificate/)[-0-9a-f]{36}', shown))
        self._identifiers.update(re.findall(r'(?<="id": ")[-0-9a-f]{36}(?=")', shown))
        self._identifiers.update(re.findall(r"\bvo_[0-9a-f]{22}\b", shown))
        return by_key

    def resource(self, key_prefix: str) -> Object:
        return next((one for key, one in self.resources().items() if key.startswith(key_prefix)), {})

    @property
    def generation(self) -> int:
        return int(self.resource("distribution")["metadata"]["generation"])

    def warnings(self) -> list[str]:
        """The events that the function caused."""
        return [event["message"] for event in lab.events(self.reference) if "Pipeline step" in event["message"]]

    # AWS

    @property
    def distribution_id(self) -> str:
        def found() -> str | None:
            shown = json.dumps(self.resource("distribution").get("status"))
            return next(iter(re.findall(r":distribution/(\w+)", shown)), None)

        return str(self.until(found))

    @property
    def in_cloudfront(self) -> Object:
        id_ = self.distribution_id
        return dict(lab.aws("state")["distributions"][id_])

    @property
    def live(self) -> Object:
        return dict(self.in_cloudfront["DistributionConfig"])

    def record(self, type_: str, name: str | None = None) -> Any:
        return lab.aws("state")["records"].get(f"{type_} {name or self.domain}.")

    def leave_time_for_detours(self) -> None:
        """provider-aws updates again if a detour outlasts the deployment, which really takes minutes."""
        if lab.FAMILY == "provider-aws":
            lab.aws("prolong", id=self.distribution_id, seconds=30)

    def forget_writes(self) -> None:
        self._mark = len(lab.aws("log"))

    def _is_mine(self, text: str) -> bool:
        return any(identifier in text for identifier in self._identifiers)

    def writes(self, call: str = "") -> list[Object]:
        """Its mutating calls since the last edit, refused ones included, whose name contains `call`."""
        self.resources()
        entries = [one for one in lab.aws("log", since=self._mark) if self._is_mine(json.dumps(one))]
        return [one for one in entries if call in one["call"] and one["call"] != UNAVOIDABLE]

    def updates(self) -> list[Object]:
        return self.writes("UpdateDistribution")

    def seconds_without_a_name(self) -> float:
        """In a change of domain: from the deletion of the old A record to the writing of the new, if that is later."""
        changes = [one for one in self.writes("ChangeResourceRecordSets") if "a" in one["changes"]]
        made = [one for one in changes if "error" not in one]
        deleted = min(one["t"] for one in made if one["changes"][0] == "delete")
        written = min(one["t"] for one in made if one["changes"][0] != "delete")
        return float(max(written - deleted, 0))

    def hazards(self) -> list[str]:
        self.resources()
        found = [one for one in lab.aws("state")["hazards"] if self._is_mine(one) and one not in self._disregarded]
        return found + list(self.visitor.report()["complaints"])

    def disregard_hazards(self) -> None:
        """For those that another release has caused. From here on, the site must serve what its Website says."""
        self._disregarded += self.hazards()
        self.visitor.report(then="forget")
        self.visitor.expect_only_the_last_edit(self.distribution_id)

    # Waiting

    def until(self, probe: Any, every: float = 1) -> Any:
        return lab.until(probe, lambda: json.dumps(self.status.get("conditions"), indent=1), every)

    def is_ready(self) -> bool:
        composite = self.composite
        # Only a person can mend this, so waiting for Ready would take the scenario's whole patience.
        failure = condition(composite, "Deployed").get("message", "")
        assert not re.search("async create failed.*WAFDuplicateItemException", failure), f"upjet lost an id: {failure}"
        ready = condition(composite, "Ready")
        if ready.get("observedGeneration") != composite["metadata"]["generation"]:
            return False
        is_doubtful, self._may_be_unseen = self._may_be_unseen, False
        if ready["status"] == "True" and is_doubtful:
            self._start_another_generation()
            return False
        return bool(ready["status"] == "True")

    def _start_another_generation(self) -> None:
        """A reconcile that was under way during an edit stamps its Ready with a generation that it never read."""
        name = "compositionRevisionSelector"
        change: Object = {name: None if name in self._crossplane_fields() else {"matchLabels": {}}}
        lab.patch(self.reference, {"spec": change if self.reference["kind"] == "XWebsite" else {"crossplane": change}})

    def wait_until_ready(self) -> "Site":
        """Also holds Ready to its word: the edge serves what the Website says, and no visitor was ever at risk."""
        self.until(self.is_ready)
        assert self.in_cloudfront["Status"] == "Deployed", "Ready came before the deployment had ended"
        assert not self.is_code_arriving(), "Ready came before the new code had reached the edge"
        # A site that reports an edit as held goes on serving the version before it.
        if self.condition("Stable").get("reason") != "CannotApply":
            self.visitor.expect_only_the_last_edit(self.distribution_id)
        assert self.hazards() == []
        return self

    def is_code_arriving(self) -> bool:
        return any(name.startswith(self.name) for name in lab.aws("state")["arriving"])

    def wait_for(self, name: str, reason: str, words: str = "") -> str:
        def found() -> Object | None:
            shown = self.condition(name)
            return shown if shown.get("reason") == reason and words in shown.get("message", "") else None

        return str(self.until(found).get("message", ""))

    def let_polls_pass(self, count: int) -> None:
        # At the providers' default polls that would take hours, so only what watches cause is seen.
        time.sleep(count * (lab.POLL_SECONDS or 3))

    def assert_quiet(self, polls: int = 10) -> None:
        def snapshot() -> Object:
            generations = {key: one["metadata"].get("generation") for key, one in self.resources().items()}
            # Any event closes Crossplane's circuit breaker, once it has been open for five minutes.
            status = self.status
            conditions = [one for one in status["conditions"] if one["type"] != "Responsive"]
            return {"generations": generations, "status": status | {"conditions": conditions}}

        self.let_polls_pass(1)
        self.forget_writes()
        before, start = snapshot(), time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.let_polls_pass(polls)
        assert self.writes() == []
        after = snapshot()
        assert after == before, f"it went from {json.dumps(before)} to {json.dumps(after)}"
        # An event can be stored long after it was sent.
        recent = [one for one in lab.events(self.reference) if one["lastTimestamp"] > start]
        assert [one["message"] for one in recent if one["type"] == "Warning"] == []

    def abandon(self) -> None:
        """Takes it out of the cluster without waiting for AWS, so that its polls end."""
        if not self.reference:
            return
        report = self.visitor.report(then="leave")
        resources = self.resources().values()
        if self.applied:
            lab.remove_at_once(self.applied)
        lab.delete(self.reference)
        for one in resources:
            lab.remove_at_once(one)
        with (lab.FOLDER / "logs/visitors.log").open("a") as log:
            log.write(f"{self.name} {report['requests']} requests\n")
        assert report["complaints"] == []


def condition(one: Object, name: str) -> Object:
    return next((shown for shown in one.get("status", {}).get("conditions", []) if shown["type"] == name), {})
