"""Checks two unpacked packages against Crossplane's own schemas.

usage: metadata.py UNPACKED CRDS
"""

import json
import sys
from pathlib import Path
from typing import Any

import jsonschema
from project import Object, expect, load


def closed(schema: Any) -> Any:
    """The schema, refusing the fields that an API server would prune."""
    if not isinstance(schema, dict):
        return schema
    result = dict(schema)
    if "items" in schema:
        result["items"] = closed(schema["items"])
    if "properties" in schema:
        result["properties"] = {name: closed(field) for name, field in schema["properties"].items()}
        result.setdefault("additionalProperties", schema.get("x-kubernetes-preserve-unknown-fields", False))
    return result


def validate(document: Object, crds: Path) -> None:
    group, version = document["apiVersion"].split("/")
    [crd] = load(crds / f"{group}_{document['kind'].lower()}s.yaml")
    [served] = [one for one in crd["spec"]["versions"] if one["name"] == version]
    jsonschema.Draft4Validator(closed(served["schema"]["openAPIV3Schema"])).validate(document)


def main() -> None:
    unpacked, crds = map(Path, sys.argv[1:])
    config = json.loads((unpacked / "function.json").read_text())
    expect(config["config"]["Entrypoint"] == ["/function-cloudfront"] and not config["config"].get("Cmd"), "entrypoint")
    expect((config["config"]["User"], config["os"]) == ("2000:2000", "linux"), "the user or the platform")
    files = sorted(path.name for path in (unpacked / "function").iterdir() if not path.name.startswith("."))
    expect(files == ["function-cloudfront", "package.yaml"], f"the image holds {files}")

    function, *inputs = load(unpacked / "function/package.yaml")
    expect([one["kind"] for one in [function, *inputs]] == ["Function", "CustomResourceDefinition"], "its objects")
    configuration, *objects = load(unpacked / "configuration/package.yaml")
    for document in [function, configuration, *objects]:
        validate(document, crds)
    [dependency] = configuration["spec"]["dependsOn"]
    installed_as = dependency["package"].split("/", 1)[1].replace("/", "-").replace(".", "-")
    references = [step["functionRef"]["name"] for one in objects for step in one["spec"].get("pipeline", [])]
    expect(references == [installed_as] * 2, f"the function installs as {installed_as}, not {references}")
    print("both packages fit Crossplane's schemas")


main()
