"""A command that was acknowledged is in the log exactly once, and no client shows what is not in the log."""

import sys
from pathlib import Path

import pytest

from tests.faults.storm import Plan, weather
from tests.support.processes import PATIENCE

PLANTED = (sys.executable, "-P", Path(__file__).with_name("planted.py"))


@pytest.mark.parametrize(("store", "kinds"), [("redis", 9), ("cluster", 9), ("sqlite", 6)])
async def test_nothing_acknowledged_is_lost_or_doubled(store, kinds, tmp_path):
    report = await weather(Plan(store, faults=kinds, pace=1), tmp_path)
    assert report.breaches == []
    assert len(report.faults) == kinds
    assert report.figures["sent again"] > 0


@pytest.mark.parametrize(("bug", "breach"), [("forgetful", "doubled"), ("hasty", "lost"), ("careless", "misshown")])
async def test_the_checker_finds_a_planted_bug(bug, breach, tmp_path):
    plan = Plan(
        "redis", 2, tables=1, nodes=1, pace=0.01, chatter=1, only=("lose_redis_reply",), program=(*PLANTED, bug)
    )
    report = await weather(plan, tmp_path)
    assert breach in {found.partition(":")[0] for found in report.breaches}


@pytest.mark.parametrize(
    ("store", "replicas", "only"),
    [
        ("sentinel", 2, ("promote_replica_that_is_behind", "pause_primary")),
        ("replicated-cluster", 1, ("kill_primary_ahead_of_replicas", "switch_over")),
    ],
)
async def test_nothing_acknowledged_or_shown_is_lost_in_a_failover(store, replicas, only, tmp_path):
    report = await weather(Plan(store, len(only), tables=6, nodes=2, pace=0.2, replicas=replicas, only=only), tmp_path)
    assert report.breaches == []
    assert set(report.faults) == set(only)


async def test_the_checker_finds_a_node_that_does_not_wait_for_replicas(tmp_path):
    how = {"only": ("kill_primary_ahead_of_replicas",), "program": (*PLANTED, "impatient"), "cut_off_seconds": PATIENCE}
    report = await weather(Plan("sentinel", 1, tables=1, nodes=1, pace=0.01, chatter=1, replicas=1, **how), tmp_path)
    assert any("was acknowledged as entry" in breach for breach in report.breaches)
