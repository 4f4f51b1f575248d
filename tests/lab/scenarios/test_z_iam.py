"""It looks back on all that the provider has done, so its name makes it the last."""

import iam
import lab
import pytest


@pytest.mark.alone
def test_the_shipped_policy_allows_each_call():
    calls = lab.aws("calls")
    (lab.FOLDER / "logs/calls.txt").write_text("\n".join(calls) + "\n")
    assert iam.denied(calls) == []
