"""Measures the function beside its baselines. benches/compare builds them and runs this.

usage: compare.py BINARY RUST_SDK_BINARY SCRATCH [REFERENCE_BINARY]
"""

import contextlib
import copy
import json
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
import largest
import yaml
from crossplane.function import resource
from crossplane.function.proto.v1 import run_function_pb2 as v1
from crossplane.function.proto.v1 import run_function_pb2_grpc as v1_grpc
from project import ROOT, Object, examples, expect, request_for

METHOD = "/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction"
BINARY, RUST_SDK, SCRATCH = sys.argv[1], sys.argv[2], Path(sys.argv[3])
REFERENCE = sys.argv[4] if len(sys.argv) > 4 else ""
ROUNDS = 9
PAIRS = 61
Command = Callable[[str], list[str]]


def ours(address: str) -> list[str]:
    return [BINARY, "--insecure", "--address", address, "--metrics-address="]


def reference(address: str) -> list[str]:
    return [REFERENCE, *ours(address)[1:]]


def rust_sdk(address: str) -> list[str]:
    return [RUST_SDK, "--insecure", "--address", address, "--metrics-address="]


def python_sdk(address: str) -> list[str]:
    return [sys.executable, str(ROOT / "benches/baselines/python_sdk.py"), address]


@dataclass
class Figures:
    cpu: float
    p50: float
    p99: float
    megabytes: float


def call(address: str, request: Any) -> Any:
    with grpc.insecure_channel(address) as channel:
        return v1_grpc.FunctionRunnerServiceStub(channel).RunFunction(request, timeout=10)


@contextlib.contextmanager
def running(command: Command) -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        host, port = reserved.getsockname()
    with subprocess.Popen(command(f"{host}:{port}"), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(ConnectionRefusedError), socket.create_connection((host, port)):
                    break
                time.sleep(0.0005)
            yield f"{host}:{port}", server.pid
        finally:
            server.kill()


def cpu_microseconds(process: int) -> float:
    return sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e3


def measure(command: Command, request: Any, calls: int, in_flight: int) -> Figures:
    body, log, message = SCRATCH / "body", SCRATCH / "log", request.SerializeToString()
    body.write_bytes(b"\0" + len(message).to_bytes(4, "big") + message)
    log.unlink(missing_ok=True)
    with running(command) as (address, process):
        call(address, request)
        before = cpu_microseconds(process)
        flags = [f"-n{calls}", "-c1", f"-m{in_flight}", f"-d{body}", f"--log-file={log}"]
        headers = ["-Hcontent-type: application/grpc", "-Hte: trailers"]
        report = subprocess.check_output(["h2load", *flags, *headers, f"http://{address}{METHOD}"], text=True)
        expect(f"{calls} succeeded" in report and "(0) data" not in report, report)
        cpu = (cpu_microseconds(process) - before) / calls
        peak = int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    latencies = sorted(int(line.split()[2]) for line in log.read_text().splitlines())
    return Figures(cpu, latencies[calls // 2], latencies[calls * 99 // 100], peak)


def with_behaviors(recorded: Object, count: int) -> Any:
    """The settled site with this many behaviors, in its parameters and in what is observed."""
    site = copy.deepcopy(recorded)
    behaviors = [{"pathPattern": f"/section-{index}/*", "targetOriginID": "s3Origin"} for index in range(count)]
    site["composite"]["spec"]["parameters"]["cacheBehaviors"] = behaviors
    sent = distribution_from(ours, request_for(site))["orderedCacheBehavior"]
    seen = site["observed"]["distribution"]
    seen["spec"]["forProvider"]["orderedCacheBehavior"] = seen["status"]["atProvider"]["orderedCacheBehavior"] = sent
    return request_for(site)


def ten_times_observed(recorded: Object) -> Any:
    """The settled site beside nine times as much from other steps."""
    site = copy.deepcopy(recorded)
    for index in range(9):
        for key, observed in recorded["observed"].items():
            site["observed"][f"{index}-{key}"] = observed | {"metadata": observed["metadata"] | {"annotations": {}}}
    return request_for(site)


def distribution_from(command: Command, request: Any) -> Any:
    with running(command) as (address, _):
        desired = call(address, request).desired.resources["distribution"].resource
    return resource.struct_to_dict(desired)["spec"]["forProvider"]


def as_settled_by(command: Command, recorded: Object) -> Any:
    """Another build may generate other code for the site's routing, and would be busy publishing it."""
    with running(command) as (address, _):
        desired = call(address, request_for(recorded)).desired.resources
    [old] = [key for key in recorded["observed"] if key.startswith("code-")]
    new = next((key for key in desired if key.startswith("code-") and key != old), old)
    site = json.loads(json.dumps(recorded).replace(old.rpartition("-")[2], new.rpartition("-")[2]))
    site["observed"][new]["data"] = resource.struct_to_dict(desired[new].resource)["data"]
    return request_for(site)


def seconds(action: Callable[[], object]) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(ROUNDS))


def compare_servers(recorded: Object) -> None:
    request = request_for(recorded)
    expect(distribution_from(python_sdk, request) == distribution_from(ours, request), "Python builds another one")
    rows: list[tuple[str, Command, Any, int, int]] = [
        ("The empty call, on the Rust SDK", rust_sdk, v1.RunFunctionRequest(), 4000, 1),
        ("**function-cloudfront**, the whole job", ours, request, 4000, 1),
        ("Rust SDK, doing nothing", rust_sdk, request, 1500, 1),
        ("Python SDK, the Distribution alone", python_sdk, request, 500, 1),
        ("function-cloudfront, 100 calls in flight", ours, request, 4000, 100),
        ("function-cloudfront, 25 behaviors", ours, with_behaviors(recorded, 25), 800, 1),
        ("function-cloudfront, 250 behaviors", ours, with_behaviors(recorded, 250), 100, 1),
        ("function-cloudfront, ten times the observed size", ours, ten_times_observed(recorded), 800, 1),
    ]
    # Rounds are interleaved, so that a slow stretch of the machine hits every row alike.
    rounds = [[measure(*row[1:]) for row in rows] for _ in range(ROUNDS)]
    print("| Server | Request | CPU a call | p50 | p99 | Peak memory |\n|---|--:|--:|--:|--:|--:|")
    for (name, _, sent, *_), runs in zip(rows, zip(*rounds, strict=True), strict=True):
        cpu, p50, p99 = (statistics.median(getattr(run, field) for run in runs) for field in ("cpu", "p50", "p99"))
        size, peak = sent.ByteSize() / 1000, max(run.megabytes for run in runs)
        print(f"| {name} | {size:.0f} kB | {cpu:.0f} µs | {p50:.0f} µs | {p99:.0f} µs | {peak:.1f} MB |")
    print(f"\nStart to first answer: {seconds(lambda: distribution_from(ours, request)) * 1000:.0f} ms")


def compare_with_reference(recorded: Object) -> None:
    """The machine's speed drifts within seconds, so the two are measured in many short pairs."""
    large = with_behaviors(recorded, 250)
    for name, own, other, calls in [
        ("the whole job", as_settled_by(ours, recorded), as_settled_by(reference, recorded), 800),
        ("250 behaviors", large, large, 40),
    ]:
        ratios = [measure(ours, own, calls, 1).cpu / measure(reference, other, calls, 1).cpu for _ in range(PAIRS)]
        low, median, high = statistics.quantiles(ratios)
        print(f"CPU against the reference build, {name}: {median:.2f} (quartiles {low:.2f} and {high:.2f})")


def try_the_largest(recorded: Object) -> None:
    print("\n| Input | Request | CPU a call | Peak memory | With 100 in flight |\n|---|--:|--:|--:|--:|")
    for name, request in largest.requests(BINARY, recorded, SCRATCH):
        with running(ours) as (address, _):
            conditions = call(address, request).conditions
        for one in conditions:
            expect(one.reason != "Invalid" and "over the limit" not in one.message, f"{name}: {one.message}")
        alone, crowded = measure(ours, request, 10, 1), measure(ours, request, 100, 100)
        figures = f"{alone.cpu / 1000:.0f} ms | {alone.megabytes:.0f} MB | {crowded.megabytes:.0f} MB"
        print(f"| {name} | {request.ByteSize() / 1e6:.1f} MB | {figures} |", flush=True)
    print()


def time_commands(count: int) -> None:
    sites, fleet = [example.site for example in examples("aws.m.upbound.io")], SCRATCH / f"fleet-{count}"
    fleet.mkdir()
    for index in range(count):
        site = sites[index % len(sites)] | {"metadata": {"name": f"site-{index}", "namespace": "web"}}
        (fleet / f"{index}.yaml").write_text(yaml.safe_dump(site))
    old, new = ROOT / "examples/sites/zones.input.yaml", SCRATCH / "input.yaml"
    new.write_text(old.read_text() + "enforced: {priceClass: PriceClass_200}\n")
    for name, arguments, code in [
        ("check", ["check", fleet, "--input", old], 0),
        ("diff", ["diff", fleet, fleet, "--old-input", old, "--input", new], 1),
    ]:

        def run(arguments: list[Any] = arguments, code: int = code) -> None:
            done = subprocess.run([BINARY, *arguments], capture_output=True, text=True, check=False)
            expect(done.returncode == code, done.stderr)

        print(f"{name} of {count:,} sites: {seconds(run):.2f} s")


if __name__ == "__main__":
    SETTLED = json.loads((ROOT / "benches/settled-site.json").read_text())
    compare_servers(SETTLED)
    if REFERENCE:
        compare_with_reference(SETTLED)
    try_the_largest(SETTLED)
    time_commands(1000)
    time_commands(10_000)
