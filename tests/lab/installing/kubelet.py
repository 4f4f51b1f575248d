"""Runs the function's Deployment as a kubelet would: its image, its user, its certificates and its readiness probe.

A provider's Deployment is only marked as available, since the lab runs those controllers itself.
"""

import base64
import json
import os
import subprocess
import time
from pathlib import Path

import lab
import requests
from lab import Object

NAMESPACE = "crossplane-system"
# The pod shares the lab's loopback, where Crossplane's RBAC manager has 8080.
PORTS = {8080: 18080}


def secret(name: str) -> dict[str, bytes]:
    found = lab.get({"apiVersion": "v1", "kind": "Secret", "name": name, "namespace": NAMESPACE}) or {}
    return {key: base64.b64decode(value) for key, value in found.get("data", {}).items()}


def pull(pod: Object, folder: Path) -> list[str]:
    """Unpacks the image with the pod's own pull secret, and returns its entrypoint."""
    (folder / "root").mkdir(parents=True)
    for reference in pod.get("imagePullSecrets", []):
        (folder / "config.json").write_bytes(secret(reference["name"])[".dockerconfigjson"])
    image, variables = pod["containers"][0]["image"], os.environ | {"DOCKER_CONFIG": str(folder)}
    files = subprocess.check_output(["crane", "export", image, "-"], env=variables)
    subprocess.run(["tar", "--extract", "--directory", folder / "root"], input=files, check=True)
    return list(json.loads(subprocess.check_output(["crane", "config", image], env=variables))["config"]["Entrypoint"])


def start(pod: Object, folder: Path) -> subprocess.Popen[bytes]:
    [container], entrypoint, root = pod["containers"], pull(pod, folder), folder / "root"
    volumes = {volume["name"]: volume["secret"]["secretName"] for volume in pod["volumes"]}
    for mount in container["volumeMounts"]:
        target = root / mount["mountPath"].lstrip("/")
        target.mkdir(parents=True)
        for name, content in secret(volumes[mount["name"]]).items():
            (target / name).write_bytes(content)
    user = "{runAsUser}:{runAsGroup}".format(**container["securityContext"])
    variables = {one["name"]: one["value"] for one in container["env"] if "value" in one}
    command = ["chroot", "--userspec", user, str(root), *entrypoint, *container.get("args", [])]
    with (lab.FOLDER / "logs/pod.log").open("a") as log:
        command.append(f"--metrics-address=:{PORTS[8080]}")
        process = subprocess.Popen(command, env=variables | {"PATH": os.environ["PATH"]}, stdout=log, stderr=log)
    (lab.FOLDER / "pids/pod").write_text(str(process.pid))
    return process


def is_ready(pod: Object) -> bool:
    probe = pod["containers"][0].get("readinessProbe", {}).get("httpGet")
    try:
        return probe is None or requests.get(f"http://127.0.0.1:{PORTS[probe['port']]}{probe['path']}", timeout=5).ok
    except requests.ConnectionError:
        return False


def main() -> None:
    running: tuple[Object, subprocess.Popen[bytes]] | None = None
    while True:
        for deployment in lab.every("apps/v1", "Deployment", NAMESPACE):
            pod, labels = deployment["spec"]["template"]["spec"], deployment["spec"]["template"]["metadata"]["labels"]
            if "pkg.crossplane.io/function" in labels and (running is None or running[0] != pod):
                if running:
                    running[1].terminate()
                    running[1].wait()
                running = pod, start(pod, lab.FOLDER / f"pods/{time.time_ns()}")
            if not deployment["status"] and "pkg.crossplane.io/revision" in labels and is_ready(pod):
                available = {"status": {"conditions": [{"type": "Available", "status": "True"}]}}
                lab.patch(deployment | {"apiVersion": "apps/v1", "kind": "Deployment"}, available, "/status")
        time.sleep(1)


if __name__ == "__main__":
    main()
