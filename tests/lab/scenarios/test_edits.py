"""Each edit of docs/internals/churn.md ends Ready after one update, or held after none."""

import json

import lab
import pytest

TABLE = lab.load("tests/edits.yaml")


@pytest.mark.parametrize("row", TABLE["edits"], ids=lambda row: row["name"])
def test_edit(site, row):
    own = json.dumps([lab.merged(TABLE["base"], row["before"]), row["edit"]])
    before, edit = json.loads(own.replace("a.example.com", site.domain).replace("given-", f"{site.name}-"))
    for arn in filter(None, [before["certificateARN"], edit.get("certificateARN")]):
        lab.aws("certificate", names=[site.domain], arn=arn)
    site.start(before).wait_until_ready()
    site.let_polls_pass(1)
    old, generation = site.live, site.generation

    site.leave_time_for_detours()
    site.edit(edit)
    site.wait_until_ready()
    site.let_polls_pass(2)
    updates, held = site.updates(), row.get("held", {}).get(lab.FAMILY)
    cost = {"updates": len(updates), "generations": site.generation - generation}
    lab.save_figure(row["name"], "held" if held else cost)
    if held:
        assert site.wait_for("Stable", "CannotApply").startswith(f"{held}: ")
        assert (updates, site.live) == ([], old)
    else:
        assert [bool(update.get("changed")) for update in updates] == [True]
        assert site.condition("Stable")["status"] == "True"
    site.assert_quiet(polls=3)
