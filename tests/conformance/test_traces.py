"""Every player does what the traces expect."""

import pytest

from tests.conformance.scripts import TRACES, job


@pytest.fixture(scope="module", params=["python", "javascript", "csharp"])
def reports(request, runner):
    jobs = [job(script) for script in TRACES.values()]
    return dict(zip(TRACES, runner(request.param)(jobs), strict=True))


@pytest.mark.parametrize("trace", TRACES)
def test_the_player_follows_the_trace(reports, trace):
    _new_player, *after_calls = reports[trace]
    for call, report in zip(TRACES[trace], after_calls, strict=True):
        expected = {"faults": 0, **call.get("expect", {})}
        if "log_length" not in expected:
            expected.setdefault("log", [])
        seen = {**report, "log_length": len(report["log"])}
        assert {field: seen[field] for field in expected} == expected, call
