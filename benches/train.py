"""Runs an instrumented build through ordinary work, so that the compiler learns which code is hot.

The calls are those of the lab's recordings. The benchmark's own request is not among them.
The commands run on the examples.

usage: train.py BINARY CERTIFICATES
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from crossplane.function.proto.v1 import run_function_pb2_grpc as v1_grpc
from project import ROOT, connect, examples, expect, request_for, serving

BINARY, CERTIFICATES = sys.argv[1:]
RECORDINGS = ROOT / "tests/recordings"
REPEATS = 10


def patched(old: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    merged = old if isinstance(old, dict) else {}
    merged = merged | {key: patched(merged.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}


def recorded_calls() -> Iterator[Any]:
    for path in sorted(RECORDINGS.glob("*/history.jsonl")):
        call = {"input": {"provider": path.parent.name}}
        for line in path.read_text().splitlines():
            call = patched(call, json.loads(line))
            yield request_for(call)
    # Nearly all calls are for a site that has settled.
    for path in sorted(RECORDINGS.glob("*/first-release/*.json")):
        yield from [request_for(json.loads(path.read_text()))] * 20


def serve(requests: list[Any], certificates: str, *flags: str) -> None:
    with serving([BINARY, *flags]) as address, connect(address, certificates) as channel:
        stub = v1_grpc.FunctionRunnerServiceStub(channel)
        for request in requests * REPEATS:
            valid = stub.RunFunction(request, timeout=10).conditions[0]
            expect(valid.reason != "Invalid", f"a recorded call is refused: {valid.message}")


def run_commands() -> None:
    old, new = (str(ROOT / f"examples/sites/{name}.input.yaml") for name in ("zones", "fleet-logging"))
    with tempfile.TemporaryDirectory() as sites:
        for example in examples("aws.m.upbound.io"):
            # Some examples share a name, which diff refuses.
            example.site["metadata"]["name"] = example.name
            Path(sites, f"{example.name}.yaml").write_text(yaml.safe_dump(example.site))
        commands = [["check", sites, "--input", old], ["diff", sites, sites, "--old-input", old, "--input", new]]
        for command in commands * REPEATS:
            done = subprocess.run([BINARY, *command], capture_output=True, text=True, check=False)
            expect(done.returncode in (0, 1), f"{command[0]} did not do its work: {done.stderr}")


calls = list(recorded_calls())
serve(calls, "-", "--insecure")
serve(calls, CERTIFICATES, "--tls-certs-dir", CERTIFICATES)
run_commands()
