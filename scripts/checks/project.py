"""What the Python checks and benchmarks share: the examples, and the binary as a server."""

import contextlib
import json
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
import yaml
from crossplane.function.proto.v1 import run_function_pb2 as v1

Object = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
CLUSTER_SCOPED = ["aws.crossplane.io", "aws.upbound.io"]
PROVIDERS = [*CLUSTER_SCOPED, "aws.m.upbound.io", "services.k8s.aws"]


@dataclass
class Example:
    name: str
    site: Object
    input: Object


def load(path: Path) -> list[Object]:
    return parse(path.read_text())


def parse(text: str) -> list[Object]:
    return [document for document in yaml.safe_load_all(text) if document]


def examples(provider: str) -> Iterator[Example]:
    """Each site in examples/sites, in the scope that the provider needs."""
    for path in sorted((ROOT / "examples/sites").glob("*.yaml")):
        if path.name.endswith(".input.yaml"):
            continue
        own = path.with_suffix(".input.yaml")
        [site], [step_input] = load(path), load(own if own.exists() else path.with_name("zones.input.yaml"))
        if provider in CLUSTER_SCOPED:
            site["metadata"].pop("namespace", None)
        else:
            site["metadata"].setdefault("namespace", "web")
        yield Example(path.stem, site, {**step_input, "provider": provider})


def request_for(recorded: Object) -> Any:
    request = v1.RunFunctionRequest()
    request.observed.composite.resource.update(recorded["composite"])
    request.input.update(recorded["input"])
    for key, observed in recorded["observed"].items():
        request.observed.resources[key].resource.update(observed)
    return request


def expect(holds: bool, failure: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {failure}")


def connect(address: str, certificates: str) -> Any:
    if certificates == "-":
        return grpc.insecure_channel(address)
    pems = [(Path(certificates) / name).read_bytes() for name in ("ca.crt", "client.key", "client.crt")]
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(*pems))


@contextlib.contextmanager
def serving(command: Sequence[str]) -> Iterator[str]:
    """Runs the function on a free loopback port, and yields its address."""
    flags = ["--address=127.0.0.1:0", "--metrics-address="]
    with subprocess.Popen([*command, *flags], stderr=subprocess.PIPE, text=True) as server:
        try:
            first = server.stderr.readline() if server.stderr else ""
            expect(first.startswith("{"), f"the function did not start: {first}")
            yield json.loads(first)["address"]
        finally:
            server.terminate()
    expect(server.returncode == 0, f"the function exited with {server.returncode}")
